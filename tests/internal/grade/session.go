package grade

import (
	"cmp"
	"context"
	"iter"
	"sync"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/parallel"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
)

// A session is the grading of one source. It raises the unstated limits if a case shows that they are too low.
type session struct {
	Grader
	source fsutil.File
	result SourceResult

	// limitsLock guards result.Program and result.Limits. A retry holds it exclusively, and so runs alone.
	limitsLock sync.RWMutex

	// isConfirmed has the verdicts that a retry has repeated. No further case is retried for them.
	isConfirmed map[problem.Verdict]bool
}

// startSession builds source, and fills in the start of a result for caseCount cases.
func (g Grader) startSession(ctx context.Context, source fsutil.File, caseCount int, o Observer) (*session, error) {
	s := &session{Grader: g, source: source, isConfirmed: map[problem.Verdict]bool{}}
	r := &s.result
	r.Source, r.CaseCount = source.Name, caseCount
	o.ShowProgress("building")
	var err error
	if r.Program, err = g.build(ctx, source, g.initialLimits); err != nil {
		return s, err
	}
	allowance := r.Program.Toolchain.Allowance
	r.Limits = g.initialLimits(allowance)
	if err := checkMemoryLimitMeasurable(r.Limits.MemoryKB); err != nil {
		return s, err
	}
	stated := g.statedLimits(allowance)
	r.HasDefaultTime, r.HasDefaultMemory = stated.Time == 0, stated.MemoryKB == 0
	r.Verdict = problem.Accepted
	if !r.Program.Compiled {
		r.Verdict = problem.CompileError
	}
	o.BuildFinished(*r)
	return s, nil
}

// runCase runs the source on c, within the current limits. It is safe for concurrent use.
func (s *session) runCase(ctx context.Context, c problem.Case) (*CaseResult, error) {
	s.limitsLock.RLock()
	defer s.limitsLock.RUnlock()
	return s.runProgramOnCase(ctx, s.result.Program, c, s.result.Limits)
}

// runInOrder calls run on items concurrently, and passes the results to consume in order, until that returns false.
// A result that exceeds an unstated limit is first replaced by that of its retry.
func runInOrder[Item any](ctx context.Context, s *session, items iter.Seq[Item],
	run func(context.Context, Item) (*CaseResult, error), consume func(*CaseResult) bool) error {
	var confirmErr error
	err := parallel.RunInOrder(ctx, cap(s.Cores), items, run, func(result *CaseResult) bool {
		if result, confirmErr = s.retryWithRaisedLimits(ctx, result); confirmErr == nil && result.Verdict.IsFailure() {
			confirmErr = ruleOutEnvironmentFailure(result, s.result.Program, process.MaxStackKB())
		}
		return confirmErr == nil && consume(result)
	})
	return cmp.Or(err, confirmErr)
}

// retryWithRaisedLimits returns result, unless that has exceeded an unstated limit and its case gets another verdict
// within the raised limits. Then it returns the new result, and the raised limits hold from now on.
func (s *session) retryWithRaisedLimits(ctx context.Context, result *CaseResult) (*CaseResult, error) {
	r := &s.result
	raised := s.limitsForRetry(r.Program.Toolchain.Allowance)
	mayNeedTime := result.Verdict == problem.TimeLimitExceeded && !result.IdleTimedOut &&
		result.Limits.Time < raised.Time
	mayNeedMemory := result.Verdict == problem.MemoryLimitExceeded && result.Limits.MemoryKB < raised.MemoryKB
	if !mayNeedTime && !mayNeedMemory || s.isConfirmed[result.Verdict] {
		return result, nil
	}
	s.limitsLock.Lock()
	defer s.limitsLock.Unlock()
	program, err := s.build(ctx, s.source, s.limitsForRetry) // the memory limit sets the stack's size and Java's heap
	defer func() { program.Remove() }()
	if err != nil || !program.Compiled {
		return result, err
	}
	retry, err := s.runProgramOnCase(ctx, program, result.Case, raised)
	if err != nil {
		return nil, err
	}
	if retry.Verdict == result.Verdict {
		s.isConfirmed[result.Verdict] = r.Limits != raised
		return result, nil
	}
	r.Program, program, r.Limits, r.HasRaisedLimits = program, r.Program, raised, true
	retry.RandomInputName = result.RandomInputName
	return retry, nil
}

// finalizeVerdict applies the rules that need the results of all cases.
func (s *session) finalizeVerdict(ctx context.Context) error {
	if err := s.checkOpenJudgeCompatibility(ctx, &s.result); err != nil {
		return err
	}
	return s.checkPassIsWithinDefaultLimits(s.result)
}
