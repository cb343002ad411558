package grade

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

// shrinkTimeout bounds the search for a smaller input, as each run of a solution that hangs takes seconds.
const shrinkTimeout = 10 * time.Second

// Stress runs source on count random inputs from seed, until one fails. The result's FirstFailure is that input,
// minimized if the problem has a Shrink function.
func (g Grader) Stress(ctx context.Context, source fsutil.File, count int, seed int64,
	o Observer) (SourceResult, error) {
	if g.generatesOnlyBlankInputs(ctx, seed) {
		return SourceResult{}, errors.New("the generator's inputs are empty: it must print each to stdout, " +
			"and not to a file")
	}
	s, err := g.startSession(ctx, source, count, o)
	if err != nil || !s.result.Program.Compiled {
		return s.result, err
	}

	r := &s.result
	runCase := func(ctx context.Context, random problem.RandomInput) (*CaseResult, error) {
		c, err := g.Problem.MakeRandomCase(ctx, random)
		if err != nil {
			return nil, err
		}
		result, err := s.runCase(ctx, c)
		if err != nil {
			return nil, fmt.Errorf("on %s: %w", random.Name, err)
		}
		result.RandomInputName = random.Name
		if !result.Verdict.IsFailure() && isLargeCase(c) {
			// Results are kept in memory until all earlier ones have ended, and a generator's texts may be large.
			result.Case, result.Output, result.outputBytes = problem.Case{Name: c.Name}, nil, 0
		}
		return result, nil
	}
	distinctNames := map[string]bool{} // a case is named for its input
	err = runInOrder(ctx, s, g.Problem.RandomInputs(seed, count), runCase, func(result *CaseResult) bool {
		r.addCase(result)
		o.ShowProgress(fmt.Sprintf("input %d of %d", r.PassedCount, count))
		distinctNames[result.Case.Name] = true
		return r.FirstFailure == nil
	})
	r.DistinctInputCount = len(distinctNames)
	if err == nil && r.PassedCount > 1 && r.DistinctInputCount == 1 {
		err = fmt.Errorf("all %d inputs were the same: "+
			"the generator must take its seed from its argument, and not from the clock", r.PassedCount)
	}
	if err == nil {
		err = s.finalizeVerdict(ctx)
	}
	if err != nil || r.FirstFailure == nil {
		return *r, err
	}
	r.CaseCount = r.PassedCount + 1
	if g.Problem.Shrink != nil {
		o.ShowProgress("looking for a smaller input")
		err = g.shrinkFailure(ctx, r, runCase)
	}
	return *r, err
}

// generatesOnlyBlankInputs reports whether the first inputs are all blank. A single blank input may be valid.
func (g Grader) generatesOnlyBlankInputs(ctx context.Context, seed int64) bool {
	for random := range g.Problem.RandomInputs(seed, 10) {
		if input, err := random.Generate(ctx); err != nil || strings.TrimSpace(input) != "" {
			return false
		}
	}
	return true
}

// shrinkFailure replaces r.FirstFailure with smaller inputs, for as long as one has the same verdict.
func (g Grader) shrinkFailure(ctx context.Context, r *SourceResult,
	runCase func(context.Context, problem.RandomInput) (*CaseResult, error)) error {
	deadline := time.Now().Add(shrinkTimeout)
	queue := g.Problem.Shrink(r.FirstFailure.InputExcerpt.Head)
	for len(queue) > 0 && time.Now().Before(deadline) {
		next := queue[0]
		queue = queue[1:]
		result, err := runCase(ctx, problem.NewConstantInput(r.FirstFailure.RandomInputName, next))
		if err != nil {
			return err
		}
		r.storeCaseForDiagnosis(result)
		if result.Verdict == r.Verdict {
			r.FirstFailure, queue = result, g.Problem.Shrink(next)
		}
	}
	return nil
}
