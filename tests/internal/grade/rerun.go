package grade

import (
	"context"
	"time"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/toolchain"
)

// This file serves the runs that follow a verdict, and never change it.

// CollectCaseResults returns the results of program on cases, up to the first that cannot be run.
func (g Grader) CollectCaseResults(ctx context.Context, program *toolchain.Program, limits problem.Limits,
	cases ...problem.Case) (results []*CaseResult) {
	g.RunCases(ctx, program, limits, cases, func(result *CaseResult) bool {
		results = append(results, result)
		return true
	})
	return results
}

// BuildWithTokenReplaced calls program.BuildWithTokenReplaced when a core is free.
func (g Grader) BuildWithTokenReplaced(ctx context.Context, program *toolchain.Program, old toolchain.Token,
	text string) *toolchain.Program {
	release := g.Cores.Acquire()
	defer release()
	return program.BuildWithTokenReplaced(ctx, old, text)
}

// LimitsForRerun returns r.Limits with somewhat more time than cpuTime, so that a rerun that loops costs little.
func (r SourceResult) LimitsForRerun(cpuTime time.Duration) problem.Limits {
	limits := r.Limits
	limits.Time = min(limits.Time, 3*cpuTime+max(limits.Time/10, 200*time.Millisecond))
	return limits
}

// LimitsForTestingFix returns the limits for r's first failing case, after a change that should make it pass.
func (r SourceResult) LimitsForTestingFix() problem.Limits {
	if r.FirstFailure.Verdict.IsOverLimit() {
		return r.LimitsForRerun(0)
	}
	return r.LimitsForRerun(r.FirstFailure.CPU)
}
