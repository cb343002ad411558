package grade

import (
	"cmp"
	"fmt"
	"syscall"
	"time"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// retryLimits replace unstated limits for a case that has exceeded one. They cover 98% of the course's problems.
var retryLimits = problem.Limits{Time: 5 * time.Second, MemoryKB: 1 << 20}

// statedLimits returns the limits that the user or the problem states for a language with allowance a.
// Each is 0 if neither does.
func (g Grader) statedLimits(a toolchain.LimitAllowance) problem.Limits {
	stated, hasInterpreter := g.Problem.StatedLimits, a != toolchain.LimitAllowance{}
	if g.Problem.Target == problem.OpenJudge && hasInterpreter && stated.MemoryKB < problem.DefaultLimits.MemoryKB {
		stated.MemoryKB = 0 // the course's Python solutions exceed such limits
	}
	limits := a.ExtendLimits(stated, len(g.Problem.Cases))
	if g.Problem.SameTimeInAllLanguages {
		limits.Time = stated.Time
	}
	limits = g.UserLimits.WithDefaults(limits)
	limits.Time = cmp.Or(limits.Time, limits.TotalTime)
	return limits
}

// initialLimits returns statedLimits, with the default for each unstated one.
func (g Grader) initialLimits(a toolchain.LimitAllowance) problem.Limits {
	return g.statedLimits(a).WithDefaults(a.ExtendLimits(problem.DefaultLimits, 0))
}

// limitsForRetry returns initialLimits, with each unstated one raised to that in retryLimits.
func (g Grader) limitsForRetry(a toolchain.LimitAllowance) problem.Limits {
	initial := g.initialLimits(a)
	return g.statedLimits(a).WithDefaults(problem.Limits{
		Time: max(initial.Time, retryLimits.Time), MemoryKB: max(initial.MemoryKB, retryLimits.MemoryKB),
	})
}

// enforceTotalTimeLimit makes result a timeout if its CPU time takes the sum of r's over the total time limit.
func (r *SourceResult) enforceTotalTimeLimit(result *CaseResult) {
	isOverTotal := r.Limits.TotalTime > 0 && r.TotalCPU+result.CPU > r.Limits.TotalTime
	if !isOverTotal || !result.EndedNormally() {
		return
	}
	result.CheckResult, result.ExceededTotalTime = problem.CheckResult{Verdict: problem.TimeLimitExceeded}, true
	result.Output = nil
	if result.InputExcerpt.LineCount == 0 { // it is not kept after a pass
		result.InputExcerpt, _ = textutil.CaptureExcerpt(result.Case.Input.CopyTo, textutil.DefaultExcerptBytes)
	}
}

// checkPassIsWithinDefaultLimits returns an error if r has no failure, but only because an unstated limit was raised.
func (g Grader) checkPassIsWithinDefaultLimits(r SourceResult) error {
	const format = "no verdict: the solution needs %d %s, over the default of %d %[2]s, and the problem states no " +
		"%[4]s limit that applies; give it with -%[4]s, or write that in %s"
	switch initial := g.initialLimits(r.Program.Toolchain.Allowance); {
	case r.Verdict.IsFailure():
	case r.PeakKB > initial.MemoryKB:
		return fmt.Errorf(format, r.PeakKB, "kB", initial.MemoryKB, "memory", g.Problem.FlagsFile)
	case r.MaxCPU > initial.Time:
		return fmt.Errorf(format, r.MaxCPU.Milliseconds(), "ms", initial.Time.Milliseconds(), "time",
			g.Problem.FlagsFile)
	}
	return nil
}

// checkMemoryLimitMeasurable returns an error for a memory limit of kB that every program would seem to exceed.
func checkMemoryLimitMeasurable(kB int64) error {
	const measurableKB = 32 << 10 // most runs thus skip the measurement
	if kB >= measurableKB || kB >= process.MinMemoryLimitKB() {
		return nil
	}
	return fmt.Errorf("no verdict: a memory limit of %d kB is too small to be measured on this machine; "+
		"the minimum is -memory %dk", kB, process.MinMemoryLimitKB())
}

// ruleOutEnvironmentFailure returns an error if result, a failure of program, may be due to its runtime, to the
// sandbox, or to a hard limit of maxStackKB on the stack, and not to the solution.
func ruleOutEnvironmentFailure(result *CaseResult, program *toolchain.Program, maxStackKB int64) error {
	tools := program.Toolchain
	crashed := result.Verdict == problem.RuntimeError
	failedAtStart := crashed && result.Stderr.LineCount > 0 && (result.ReadNoInput || result.Case.InputBytes == 0)
	switch {
	case result.Verdict == problem.MemoryLimitExceeded && tools.RuntimeMemoryKB() > result.Limits.MemoryKB:
		return fmt.Errorf("no verdict: %s itself needs %d kB here, over the memory limit of %d kB; "+
			"give more with -memory",
			tools.Language.Name, tools.RuntimeMemoryKB(), result.Limits.MemoryKB)
	case tools.IsSandboxed() && program.ContainsToken("tmpfile", "multiprocessing"):
		return fmt.Errorf("no verdict: the solution fails on the case %s, but tmpfile and multiprocessing do not work "+
			"in the sandbox; %s", result.Case.Name, toolchain.SandboxHint)
	case crashed && result.Exit.Signal == syscall.SIGSEGV && maxStackKB < result.Limits.MemoryKB:
		return fmt.Errorf("no verdict: the solution crashed on the case %s, and may only lack stack, which cannot be "+
			"raised above %d kB here; run the judge in a shell that has not run ulimit -s",
			result.Case.Name, maxStackKB)
	case failedAtStart:
		return tools.CheckRunsInSandbox()
	}
	return nil
}
