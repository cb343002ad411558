package diagnosis

import (
	"fmt"
	"slices"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
)

func noteOlderCppStandard(e evidence) []Finding {
	standard := e.program.Toolchain.FallbackCppStandard()
	if standard == "" {
		return nil
	}
	return newNote("This compiler does not have C++17, so the source was compiled as " + standard + ".")
}

func noteClangStricterThanGCC(e evidence) []Finding {
	gnuCompiler := e.program.Toolchain.EquivalentGCCName()
	if e.program.Compiled || gnuCompiler == "" {
		return nil
	}
	return newNote(
		"The compiler here is clang. Judges mostly use " + gnuCompiler + ", which takes some code that clang refuses.")
}

// noteLimitsMayDifferOnJudge notes an exceeded limit that may not be the real judge's. It omits the time limit if
// scanFindings, the result of findUnbufferedScan, has the cause.
func noteLimitsMayDifferOnJudge(e evidence, scanFindings []Finding) (findings []Finding) {
	hasVerdict := func(v problem.Verdict) bool {
		return slices.ContainsFunc(e.report.Cases, func(r grade.CaseResult) bool { return r.Verdict == v })
	}
	text := e.describeTimeLimitDifference()
	if text != "" && hasVerdict(problem.TimeLimitExceeded) && !hasCause(scanFindings) {
		findings = newNote(text)
	}
	if e.report.HasDefaultMemory && hasVerdict(problem.MemoryLimitExceeded) {
		findings = append(findings, newNote(e.formatLimitIsDefaultNote("memory"))...)
	}
	return findings
}

// describeTimeLimitDifference returns the reason that the time limit may not be OpenJudge's, or "". It never suggests
// the -time flag for a language that gets extra time, as that flag's value is not scaled.
func (e evidence) describeTimeLimitDifference() string {
	t := e.program.Toolchain
	isCPython := strings.HasPrefix(t.Title, "Python")
	switch {
	case e.failure.ExceededTotalTime:
		return ""
	case e.problem.Target == problem.OtherJudge && isCPython && !e.failure.IdleTimedOut:
		return "This problem has one time limit for all languages, and its judge may run Python with PyPy. " +
			"To do the same, give -compiler pypy3."
	case e.report.HasDefaultTime && t.Allowance.ExtendsTimeLimit():
		return fmt.Sprintf("The time limit is only the judge's default. If the problem states more, write that in %s, "+
			"as in -time 2s. There, %s still gets its extra time.", e.problem.FlagsFile, t.Language.Name)
	case e.report.HasDefaultTime:
		return e.formatLimitIsDefaultNote("time")
	case e.grader.UserLimits.Time > 0 && isCPython && !e.failure.IdleTimedOut:
		return "-time is taken as you typed it, but OpenJudge allows Python about ten times the stated limit. " +
			"If you typed the stated one, give ten times as much."
	}
	return ""
}

func (e evidence) formatLimitIsDefaultNote(resource string) string {
	return fmt.Sprintf("The %s limit is only the judge's default. If the problem allows more, give its limit with "+
		"-%[1]s. To keep it, write that in %s.", resource, e.problem.FlagsFile)
}

func noteLimitsWereRaised(e evidence) []Finding {
	if !e.report.HasRaisedLimits {
		return nil
	}
	return newNote(fmt.Sprintf("The solution exceeded a limit that the problem does not state, so it ran within "+
		"%d ms and %d kB.", e.report.Limits.Time.Milliseconds(), e.report.Limits.MemoryKB))
}

// findSandboxDenial notes the sandbox if the run or the compiler reported a denied access.
func findSandboxDenial(e evidence) []Finding {
	if !e.program.Toolchain.MayHaveDeniedAccess(e.messages) {
		return nil
	}
	return newNote("The solution ran in a sandbox, where it may use only the files in its own directory, " +
		"as on an online judge. To run it without, give -confine=false.")
}

func findOpenJudgeRejection(e evidence) []Finding {
	if !e.report.IsRejectedByOpenJudge() {
		return nil
	}
	return newNote("Every output was right, but OpenJudge would refuse the source, so it is a " +
		"Compile Error. For another judge, give -openjudge=false.")
}

// findInputBOM notes a byte-order mark that -exact left in the input, which may break a correct solution.
func findInputBOM(e evidence) []Finding {
	if !strings.HasPrefix(e.failure.InputExcerpt.Head, fsutil.BOM) {
		return nil
	}
	return newNote("The input starts with a byte-order mark, and reaches the solution unchanged.")
}

func findDuplicateInputs(e evidence) []Finding {
	r := e.report
	if r.DistinctInputCount == 0 || 2*r.DistinctInputCount >= r.PassedCount {
		return nil
	}
	return newNote(fmt.Sprintf("Only %d of the %d inputs were different, so this shows little. "+
		"Check that the generator takes its seed from its argument, and not from the clock.",
		r.DistinctInputCount, r.CaseCount))
}
