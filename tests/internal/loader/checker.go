package loader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// CheckerLimits are the default limits of a checker.
var CheckerLimits = process.Limits{
	CPU: 10 * time.Second, IdleTimeout: 5 * time.Second, MemoryKB: 2 << 20, OutputBytes: maxTextBytes, Coarse: true,
}

// ErrChecker marks a checker's failure, which says nothing of the solution.
var ErrChecker = errors.New("the checker failed")

// courseWrongAnswer is the exit with which the course's checkers reject an output, and Kattis's validators accept one.
var courseWrongAnswer = process.Exit{Code: 42}

// checkerVerdicts are testlib's, and the course's.
var checkerVerdicts = map[process.Exit]problem.Verdict{
	{Code: 0}:         problem.Accepted,
	{Code: 1}:         problem.WrongAnswer,
	{Code: 2}:         problem.PresentationError,
	courseWrongAnswer: problem.WrongAnswer,
}

// setUpOutputCheck sets p.Check. p must have its cases, as a checker is probed on one.
func (l *loader) setUpOutputCheck(ctx context.Context, p *problem.Problem) error {
	comparison, source := l.settings.Comparison, l.settings.Checker
	hasNoAnswers := p.Solve == nil && !l.needsCaseFiles()
	if hasNoAnswers || source.Name != "" || comparison.ByTokens || !comparison.Tolerance.IsZero() {
		p.ExtraOutputBytes = maxTextBytes // a correct output may be much longer than the answer
	}
	if hasNoAnswers {
		p.Check = func(context.Context, problem.Texts) (problem.CheckResult, error) {
			return problem.CheckResult{Verdict: problem.Unchecked}, nil
		}
		return nil
	}
	if source.Name == "" || l.Purpose == ForReading {
		p.Check = comparison.NewCheckForProblem(*p)
		return nil
	}
	checker, err := l.buildHelperProgram(ctx, p, "checker", source, CheckerLimits)
	if err != nil {
		return err
	}
	p.Check = checker.checkOutput
	if c, ok := selectCaseToTestChecker(ctx, *p); ok {
		return checker.verifyRejectsWrongOutput(ctx, c)
	}
	return nil
}

// checkOutput is the checker as a problem.Check. It returns an error for a verdict that contradicts the case's answer.
func (h helperProgram) checkOutput(ctx context.Context, texts problem.Texts) (problem.CheckResult, error) {
	result, exit, err := h.runChecker(ctx, texts)
	if err != nil {
		return result, err
	}
	if result.Verdict == problem.Accepted {
		if isBlank(texts.Output) && !isBlank(texts.Answer) {
			err = newCheckerError("it accepts an empty output for an answer that is not empty")
		}
		return result, err
	}
	byDefault, err := compare.Comparison{}.Check(ctx, texts)
	equalsAnswer := byDefault.Verdict == problem.Accepted && !isBlank(texts.Answer)
	if err != nil || !equalsAnswer && exit != courseWrongAnswer {
		return result, err
	}
	// The output may differ from the answer in whitespace, which a checker may reject.
	texts.Output = withFinalNewline(texts.Answer)
	onAnswer, exit, err := h.runChecker(ctx, texts)
	switch {
	case err == nil && exit == courseWrongAnswer:
		err = newCheckerError("it exits with 42 for a case's own answer, so it is a validator for Kattis, " +
			"or the answer or the reference is wrong")
	case err == nil && equalsAnswer && onAnswer.Verdict != problem.Accepted:
		err = fmt.Errorf("%w: it rejects an output that equals the answer (%s), "+
			"so the checker, the answer or the reference is wrong", ErrChecker,
			toolchain.ExtractErrorLine(onAnswer.Reason))
	}
	return result, err
}

// isBlank reports whether text has only whitespace. It reads just the start.
func isBlank(text fsutil.TextOpener) bool {
	const maxBytes = 1 << 10
	start, _ := text.ReadPrefix(maxBytes)
	return strings.TrimSpace(start) == "" && len(start) < maxBytes
}

// runChecker runs the checker once on texts.
func (h helperProgram) runChecker(ctx context.Context, texts problem.Texts) (problem.CheckResult, process.Exit, error) {
	run, err := h.program.Run(ctx, toolchain.Job{
		Args: []string{"input", "output", "answer"},
		Files: map[string]fsutil.TextOpener{
			"input": texts.Input, "output": texts.Output, "answer": withFinalNewline(texts.Answer),
		},
		Limits: h.limits,
	})
	defer run.Remove()
	if err != nil {
		return problem.CheckResult{}, run.Exit, fmt.Errorf("%w: %w", ErrChecker, err)
	}
	stdout, _ := textutil.CaptureExcerpt(run.Output.CopyTo, textutil.DefaultExcerptBytes)
	verdict, message := checkerVerdicts[run.Exit], cmp.Or(run.Stderr.String(), stdout.String())
	switch {
	case isPartialScore(run.Exit, message):
		err = newCheckerError("it gives points, and points are not counted here (" +
			toolchain.ExtractErrorLine(message) + ")")
	case verdict == "" || run.StopReason != "":
		err = newCheckerError(h.describeFailure(run, message))
	default:
		return problem.CheckResult{Verdict: verdict, Reason: message, ByChecker: true}, run.Exit, nil
	}
	return problem.CheckResult{}, run.Exit, err
}

// withFinalNewline returns answer with the final newline that an editor may have lost, as a checker may read by lines.
func withFinalNewline(answer fsutil.TextOpener) fsutil.TextOpener {
	return fsutil.NewPipeOpener(func(w io.Writer) error {
		end := &textutil.ExcerptWriter{BytesPerEnd: 1}
		err := answer.CopyTo(io.MultiWriter(w, end))
		if kept := end.Excerpt().String(); err == nil && kept != "" && !strings.HasSuffix(kept, "\n") {
			_, err = io.WriteString(w, "\n")
		}
		return err
	})
}

// newCheckerError returns an ErrChecker with reason, and with the convention that a checker must follow.
func newCheckerError(reason string) error {
	return fmt.Errorf("%w: %s; here it gets the files INPUT OUTPUT ANSWER and must exit with 0, 1 or 2, as in testlib "+
		"(Kattis's, CMS's and HUSTOJ's checkers are called in other ways)", ErrChecker, reason)
}

// These are what testlib prints for _pc(N), and for quitp.
var (
	partialScorePattern = regexp.MustCompile(`(?m)^partially correct \(\d+\)`)
	pointsPattern       = regexp.MustCompile(`(?m)^points (\d|points_info)`)
)

func isPartialScore(exit process.Exit, message string) bool {
	const quitpStatus, oldQuitpStatus = 7, 0
	mayBeQuitp := exit.Code == quitpStatus || exit.Code == oldQuitpStatus
	return partialScorePattern.MatchString(message) || mayBeQuitp && pointsPattern.MatchString(message)
}
