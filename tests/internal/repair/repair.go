// Package repair searches for one small change with which a failing source passes every case. It serves -suggest.
package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/parallel"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/toolchain"
)

// DefaultTimeout is how long -suggest searches.
const DefaultTimeout = 20 * time.Second

// HasEnoughCasesToVerifyFix reports whether p has so many cases that a change is unlikely to pass them all by chance.
func HasEnoughCasesToVerifyFix(p problem.Problem) bool { return len(p.Cases) >= 3 }

// A Search looks for a fix to the source of Failed, which has a failing case.
type Search struct {
	Grader   grade.Grader
	Failed   grade.SourceResult
	Progress func(message string)
}

// IsFailureFlaky reports whether the unchanged source passes its first failing case in the reruns that a change gets.
func (s Search) IsFailureFlaky(ctx context.Context) bool {
	results := s.Grader.CollectCaseResults(ctx, s.Failed.Program, s.Failed.LimitsForTestingFix(),
		s.repeatFirstFailingCase()...)
	return slices.ContainsFunc(results, func(r *grade.CaseResult) bool { return r.Verdict == problem.Accepted })
}

// repeatFirstFailingCase returns the first failing case as many times as a second allows, up to ten.
func (s Search) repeatFirstFailingCase() []problem.Case {
	failure := s.Failed.FirstFailure
	count := min(10, 1+int(time.Second/(1+failure.CPU)))
	if failure.Verdict.IsOverLimit() {
		count = 1
	}
	return slices.Repeat([]problem.Case{failure.Case}, count)
}

// FindFix tries the changes in order, until one makes every case pass or ctx is done. It returns that change or nil,
// and how many it has tried. A panic in a worker is raised again in the caller's goroutine.
func (s Search) FindFix(ctx context.Context) (fix *Change, triedCount int) {
	var listErr error
	changes := func(yield func(Change) bool) {
		defer recoverAsError(&listErr)
		generateCandidateFixes(ctx, s.Failed.Program)(yield)
	}
	err := parallel.RunInOrder(ctx, cap(s.Grader.Cores), changes, s.tryChange, func(result *Change) bool {
		fix, triedCount = result, triedCount+1
		s.Progress(fmt.Sprint("change ", triedCount))
		return fix == nil
	})
	if err := cmp.Or(listErr, err); errors.Is(err, errPanic) {
		panic(err)
	}
	return fix, triedCount
}

var errPanic = errors.New("a panic in -suggest")

// recoverAsError stores a panic in err. It is deferred in a worker's goroutine, where a panic would end the judge.
func recoverAsError(err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("%w: %v", errPanic, value)
	}
}

// tryChange returns c if it makes every case pass, and else nil. It runs the first failing case alone at first, as
// most changes fail there. A change that passes all cases must do so twice, as it may have passed by chance.
func (s Search) tryChange(ctx context.Context, c Change) (fix *Change, err error) {
	defer recoverAsError(&err)
	failed, cases := s.Failed, s.Grader.Problem.Cases
	variant := s.Grader.BuildWithTokenReplaced(ctx, failed.Program, c.Old, c.Text)
	defer variant.Remove()
	if variant != nil && s.passesAllCases(ctx, variant, failed.LimitsForTestingFix(), failed.FirstFailure.Case) &&
		s.passesAllCases(ctx, variant, failed.LimitsForRerun(failed.MaxCPU),
			slices.Concat(cases, s.repeatFirstFailingCase(), cases)...) {
		return &c, nil
	}
	return nil, ctx.Err() // a canceled change does not count as tried
}

// passesAllCases reports whether p passes all of cases. It stops at the first that fails.
func (s Search) passesAllCases(ctx context.Context, p *toolchain.Program, limits problem.Limits,
	cases ...problem.Case) bool {
	passedCount := 0
	s.Grader.RunCases(ctx, p, limits, cases, func(r *grade.CaseResult) bool {
		if r.Verdict != problem.Accepted {
			return false
		}
		passedCount++
		return true
	})
	return passedCount == len(cases)
}
