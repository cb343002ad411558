// Package grade runs solutions on a problem's cases, and decides their verdicts. It never prints.
package grade

import (
	"context"
	"fmt"
	"slices"

	"bfsroutes/tests/internal/compat"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/parallel"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/toolchain"
)

// maxConsecutiveTimeouts is the number of timeouts in a row after which the remaining cases are skipped.
const maxConsecutiveTimeouts = 2

// A Grader judges sources on one problem.
type Grader struct {
	Problem        problem.Problem
	Builder        *toolchain.Builder
	UserLimits     problem.Limits // each replaces the problem's and the language's, unless it is 0
	Cores          parallel.Semaphore
	RunsEveryCase  bool // even after timeouts
	KeepsFullTexts bool // keep each case's texts whole, even after a pass
}

// An Observer is notified of the progress on one source, in order.
type Observer interface {
	BuildFinished(SourceResult)
	CaseFinished(*CaseResult) // not called for a random input
	ShowProgress(string)
}

// Grade runs source on every case. Its verdict is that of the first failure. An error means that there is no verdict.
func (g Grader) Grade(ctx context.Context, source fsutil.File, o Observer) (SourceResult, error) {
	s, err := g.startSession(ctx, source, len(g.Problem.Cases), o)
	if err != nil || !s.result.Program.Compiled {
		return s.result, err
	}
	r, timeoutCount := &s.result, 0
	r.SkippedCount = r.CaseCount
	err = runInOrder(ctx, s, slices.Values(g.Problem.Cases), s.runCase, func(result *CaseResult) bool {
		r.enforceTotalTimeLimit(result)
		o.CaseFinished(result)
		r.addCase(result)
		r.SkippedCount--
		if timeoutCount++; result.Verdict != problem.TimeLimitExceeded {
			timeoutCount = 0
		}
		return g.RunsEveryCase || timeoutCount < maxConsecutiveTimeouts
	})
	if err == nil {
		err = s.finalizeVerdict(ctx)
	}
	return s.result, err
}

// RunCases runs p on cases concurrently, and passes the results to consume in order, until that returns false.
func (g Grader) RunCases(ctx context.Context, p *toolchain.Program, limits problem.Limits, cases []problem.Case,
	consume func(*CaseResult) bool) error {
	runCase := func(ctx context.Context, c problem.Case) (*CaseResult, error) {
		return g.runProgramOnCase(ctx, p, c, limits)
	}
	return parallel.RunInOrder(ctx, cap(g.Cores), slices.Values(cases), runCase, consume)
}

// build builds source for the memory limit that getLimits returns for its language.
func (g Grader) build(ctx context.Context, source fsutil.File,
	getLimits func(toolchain.LimitAllowance) problem.Limits) (*toolchain.Program, error) {
	release := g.Cores.Acquire()
	defer release()
	program, err := g.Builder.Build(ctx, source, func(a toolchain.LimitAllowance) int64 {
		return getLimits(a).MemoryKB
	})
	if err == nil {
		compat.RejectNewerGo(program)
	}
	return program, err
}

// checkOpenJudgeCompatibility sets r.Review where it can matter. If OpenJudge is the target and would refuse a source
// whose outputs are all correct, it changes the verdict to Compile Error.
func (g Grader) checkOpenJudgeCompatibility(ctx context.Context, r *SourceResult) error {
	// On OpenJudge's own Python, what it would refuse crashes here, and the finding is still needed.
	mayBeRefused := r.Verdict == problem.RuntimeError && r.Program.Toolchain.IsOpenJudgeVersion()
	if g.Problem.Target == problem.OtherJudge || r.Verdict != problem.Accepted && !mayBeRefused {
		return nil
	}
	r.Review = compat.CheckForOpenJudge(ctx, r.Program)
	switch {
	case g.Problem.Target != problem.OpenJudge || r.Verdict != problem.Accepted:
	case r.Review.Rejections != nil:
		r.Verdict, r.PassedCount = problem.CompileError, 0
	case r.Review.Err != nil:
		return fmt.Errorf("no verdict: %w; to judge it without that check, give -openjudge=false", r.Review.Err)
	}
	return nil
}
