package grade

import (
	"cmp"
	"context"
	"errors"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// fullExcerptBytes is the number of bytes kept of each end of a text, for Grader.KeepsFullTexts.
const fullExcerptBytes = 2 << 20

// These bound SourceResult.Cases, so that a diagnosis is quick.
const (
	maxKeptOutputBytes = 2 << 20
	maxKeptBytes       = 6 << 20 // in all, with their answers
	maxKeptCount       = 300
)

// A CaseResult is one run of a solution on one case.
type CaseResult struct {
	Case            problem.Case
	RandomInputName string // empty for a stored case
	Limits          problem.Limits
	process.Usage
	problem.CheckResult

	ExceededTotalTime bool // it is a timeout only because of the cases before it

	ReadNoInput  bool // of a stdin that was not empty
	ReadAllInput bool // of its stdin
	Stderr       textutil.Excerpt

	PrintedAnswer bool // it did not end normally, but its output was the whole answer

	// The rest is kept after a failure, or for Grader.KeepsFullTexts.
	InputExcerpt, AnswerExcerpt, OutputExcerpt textutil.Excerpt
	CreatedFile                                string // a file that it created in its working directory

	Output      fsutil.TextOpener // nil if the run did not end normally, or if it was too long to keep
	outputBytes int64
}

// EndedNormally reports whether the verdict is about the output.
func (r *CaseResult) EndedNormally() bool {
	return r.Verdict == problem.Accepted || r.Verdict == problem.WrongAnswer || r.Verdict == problem.PresentationError
}

// makeProcessLimits returns the limits that are enforced on a run of c, for a solution that has limits.
func (g Grader) makeProcessLimits(c problem.Case, limits problem.Limits) process.Limits {
	return process.Limits{
		CPU: limits.Time, MemoryKB: limits.MemoryKB,
		OutputBytes: 2*c.AnswerBytes + cmp.Or(g.Problem.ExtraOutputBytes, 1<<20),
		// This is the same in every language: only computing is slower in some.
		IdleTimeout: process.IdleTimeoutFor(g.UserLimits.WithDefaults(g.Problem.Limits()).Time),
		FileBytes:   process.SolutionFileBytes, ProcessCount: process.SolutionProcessCount,
	}
}

func isLargeCase(c problem.Case) bool { return c.InputBytes+c.AnswerBytes >= 16<<10 }

// runProgramOnCase runs program on c within limits, and checks its output.
func (g Grader) runProgramOnCase(ctx context.Context, program *toolchain.Program, c problem.Case,
	limits problem.Limits) (*CaseResult, error) {
	release := g.Cores.Acquire()
	defer release()
	job := toolchain.Job{
		Input: c.Input, StderrExcerptBytes: textutil.DefaultExcerptBytes, Limits: g.makeProcessLimits(c, limits),
		HasSmallStreams: !isLargeCase(c),
	}
	if program.Toolchain.Language.UsesHashSeed { // it costs a pass over the input
		job.HashSeed = c.PythonHashSeed()
	}
	if g.KeepsFullTexts {
		job.StderrExcerptBytes = fullExcerptBytes
	}
	run, err := program.Run(ctx, job)
	defer run.Remove()
	if err != nil {
		return nil, err
	}
	result := &CaseResult{Case: c, Limits: limits, Usage: run.Usage, Stderr: run.Stderr}
	result.ReadNoInput, result.ReadAllInput = run.ReadNoInput, run.ReadAllInput
	texts := problem.Texts{Input: c.Input, Output: run.Output, Answer: c.Answer}
	if run.Verdict == "" {
		check := g.Problem.Check
		if c.IsScript && g.Problem.ExactScripts {
			check = compare.Comparison{Exact: true}.Check
		}
		result.CheckResult, err = check(ctx, texts)
	} else if c.AnswerBytes > 0 {
		// This only shows how far it got. A checker is not run on such an output.
		result.CheckResult, err = compare.Comparison{}.Check(ctx, texts)
		result.PrintedAnswer = result.Verdict == problem.Accepted
		result.CheckResult = problem.CheckResult{Difference: result.Difference}
	}
	if err != nil {
		return nil, err
	}
	result.Verdict = cmp.Or(run.Verdict, result.Verdict)
	result.storeOutputIfSmall(run.Output)
	if !result.Verdict.IsFailure() && !g.KeepsFullTexts {
		return result, nil
	}
	if result.Verdict.IsFailure() && result.Verdict != problem.OutputLimitExceeded {
		if err := run.CheckDiskSpace(); err != nil {
			return nil, err
		}
	}
	result.CreatedFile = run.FindCreatedFile()
	return result, result.captureExcerpts(texts, job.StderrExcerptBytes)
}

// storeOutputIfSmall sets r.Output from output, unless that is over maxKeptOutputBytes. A correct output is not read.
func (r *CaseResult) storeOutputIfSmall(output fsutil.TextOpener) {
	if r.Verdict == problem.Accepted {
		r.Output, r.outputBytes = r.Case.Answer, r.Case.AnswerBytes
		return
	}
	if !r.EndedNormally() {
		return
	}
	text, err := output.ReadPrefix(maxKeptOutputBytes + 1)
	if err == nil && len(text) <= maxKeptOutputBytes {
		r.Output, r.outputBytes = fsutil.NewStringOpener(text), int64(len(text))
	}
}

func (r *CaseResult) captureExcerpts(texts problem.Texts, bytesPerEnd int) error {
	var errs [3]error
	r.InputExcerpt, errs[0] = textutil.CaptureExcerpt(texts.Input.CopyTo, bytesPerEnd)
	r.AnswerExcerpt, errs[1] = textutil.CaptureExcerpt(texts.Answer.CopyTo, bytesPerEnd)
	r.OutputExcerpt, errs[2] = textutil.CaptureExcerpt(texts.Output.CopyTo, bytesPerEnd)
	return errors.Join(errs[:]...)
}
