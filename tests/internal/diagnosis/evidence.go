package diagnosis

import (
	"context"
	"regexp"
	"sync"

	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/toolchain"
)

// evidence is the input of every analyzer.
type evidence struct {
	ctx      context.Context
	grader   grade.Grader // for reruns
	options  Options
	problem  problem.Problem
	report   grade.SourceResult
	program  *toolchain.Program
	failure  grade.CaseResult // the first failure; zero if there is none
	messages string           // the stderr of failure, or else the compiler's errors

	failedTexts func() textPair // the answer and output of failure, read on first use
}

func collectEvidence(ctx context.Context, g grade.Grader, r grade.SourceResult, options Options) evidence {
	e := evidence{ctx: ctx, grader: g, options: options, problem: g.Problem, report: r, program: r.Program}
	switch {
	case r.FirstFailure != nil:
		e.failure, e.messages = *r.FirstFailure, r.FirstFailure.Stderr.String()
		e.failedTexts = sync.OnceValue(func() textPair { return readTextPair(*r.FirstFailure) })
	case r.Verdict == problem.CompileError && !r.IsRejectedByOpenJudge():
		e.messages = r.Program.Messages.String()
	}
	return e
}

func (e evidence) language() *toolchain.Language { return e.program.Toolchain.Language }

// findRegexpInSource returns the submatches of pattern in the source. pattern is nil if the language has none.
func (e evidence) findRegexpInSource(pattern *regexp.Regexp) [][]string {
	if pattern == nil {
		return nil
	}
	return pattern.FindAllStringSubmatch(e.program.Code, -1)
}

// printedNothing reports whether the first failure ended normally, with no output.
func (e evidence) printedNothing() bool {
	return e.failure.Verdict == problem.WrongAnswer && e.failure.OutputExcerpt.LineCount == 0
}
