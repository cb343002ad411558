package grade

import (
	"context"
	"os"
	"runtime"
	"syscall"
	"testing"
	"time"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/parallel"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

type silentObserver struct{}

func (silentObserver) BuildFinished(SourceResult) {}
func (silentObserver) CaseFinished(*CaseResult)   {}
func (silentObserver) ShowProgress(string)        {}

// gradeScriptedSolution grades scripted.go on a problem that states limits, and has a case for each of its commands.
func gradeScriptedSolution(t *testing.T, limits problem.Limits, commands ...string) (SourceResult, error) {
	ctx := context.Background()
	p := problem.Problem{StatedLimits: limits, FlagsFile: "p/flags.txt", Check: compare.Comparison{}.Check}
	for _, command := range commands {
		p.Cases = append(p.Cases, problem.NewCase(command, command, "done\n"))
	}
	tools := toolchain.Settings{Env: os.Environ(), WorkDir: t.TempDir(), Cache: testutil.UserBuildCache(),
		Limits: toolchain.CompilerLimits}
	g := Grader{Problem: p, Builder: toolchain.NewBuilder(ctx, tools), Cores: make(parallel.Semaphore, 2)}
	return g.Grade(ctx, fsutil.NewFile(testutil.SolutionPath("scripted.go")), silentObserver{})
}

func TestFirstFailureDecidesVerdict(t *testing.T) {
	t.Parallel()
	r, err := gradeScriptedSolution(t, problem.Limits{}, "correct", "wrong", "exit")
	if err != nil || r.Verdict != problem.WrongAnswer || r.FirstFailureName() != "wrong" || r.PassedCount != 1 {
		t.Errorf("got %s on %q with %d passed, and the error %v", r.Verdict, r.FirstFailureName(), r.PassedCount, err)
	}
}

func TestExceedingUnstatedMemoryLimitFailsNoCase(t *testing.T) {
	t.Parallel()
	if testutil.UnderWine {
		t.Skip("Wine keeps no peak of memory")
	}
	_, err := gradeScriptedSolution(t, problem.Limits{}, "correct", "allocate-some", "allocate-some", "allocate-some")
	testutil.RequireErrorMatch(t, err,
		`^no verdict: the solution needs 1\d{5} kB, .* with -memory, or write that in p/flags.txt$`)

	r, err := gradeScriptedSolution(t, problem.Limits{}, "allocate-some", "allocate-some", "wrong")
	if err != nil || r.Verdict != problem.WrongAnswer || r.PassedCount != 2 {
		t.Errorf("with another failure: got %s with %d passed, and the error %v", r.Verdict, r.PassedCount, err)
	}
	if r, err = gradeScriptedSolution(t, problem.DefaultLimits, "allocate-some"); err != nil ||
		r.Verdict != problem.MemoryLimitExceeded {
		t.Errorf("with a stated limit: got %s, and the error %v", r.Verdict, err)
	}
}

// The solution's time limit has Python's allowance, which the idle timeout does not get.
func TestProcessLimitsAreThoseOfTheManual(t *testing.T) {
	g := Grader{Problem: problem.Problem{StatedLimits: problem.Limits{Time: 2 * time.Second}}}
	solutionLimits := problem.Limits{Time: 20 * time.Second, MemoryKB: 9000}
	got := g.makeProcessLimits(problem.NewCase("1", "", "done\n"), solutionLimits)
	want := process.Limits{
		CPU: 20 * time.Second, IdleTimeout: 5 * time.Second, MemoryKB: 9000,
		OutputBytes: 2*5 + 1<<20, FileBytes: 64 << 20, ProcessCount: 256,
	}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCaseThatTakesSumOverTotalTimeIsTimeout(t *testing.T) {
	r := SourceResult{Verdict: problem.Accepted, Limits: problem.Limits{Time: time.Second, TotalTime: time.Second}}
	for _, name := range []string{"1", "2", "3", "4"} {
		result := &CaseResult{Case: problem.NewCase(name, "", ""),
			CheckResult: problem.CheckResult{Verdict: problem.Accepted}}
		result.CPU = time.Second / 2
		r.enforceTotalTimeLimit(result)
		r.addCase(result)
	}
	if r.Verdict != problem.TimeLimitExceeded || r.FirstFailureName() != "3" || r.PassedCount != 2 {
		t.Errorf("got %s on %q with %d passed", r.Verdict, r.FirstFailureName(), r.PassedCount)
	}
}

func TestStatedLimitsGetLanguageAllowance(t *testing.T) {
	const s, mb = time.Second, 1 << 10
	python, java, native := toolchain.DetectLanguage(".py").Allowance, toolchain.DetectLanguage(
		".java").Allowance, toolchain.LimitAllowance{}
	stated := problem.Problem{StatedLimits: problem.Limits{Time: s, MemoryKB: mb, TotalTime: 2 * s}}
	stated.Cases = make([]problem.Case, 3)
	onOpenJudge, onKattis := stated, stated
	onOpenJudge.Target, onKattis.SameTimeInAllLanguages, onKattis.StatedLimits.TotalTime = problem.OpenJudge, true, 0
	typed := problem.Limits{Time: 3 * s, MemoryKB: 2 * mb, TotalTime: 4 * s}
	for i, c := range []struct {
		grader    Grader
		allowance toolchain.LimitAllowance
		want      problem.Limits
	}{
		{Grader{}, python, problem.Limits{}},
		{Grader{Problem: stated}, python, problem.Limits{Time: 10 * s, MemoryKB: mb, TotalTime: 20 * s}},
		{Grader{Problem: stated}, java, problem.Limits{Time: 3 * s, MemoryKB: 65 * mb, TotalTime: 8 * s}},
		{Grader{Problem: onOpenJudge}, python, problem.Limits{Time: 10 * s, TotalTime: 20 * s}},
		{Grader{Problem: onOpenJudge}, native, stated.StatedLimits},
		{Grader{Problem: onKattis}, python, problem.Limits{Time: s, MemoryKB: mb}},
		{Grader{Problem: onOpenJudge, UserLimits: typed}, python, typed},
		{Grader{UserLimits: problem.Limits{TotalTime: 4 * s}}, python, problem.Limits{Time: 4 * s, TotalTime: 4 * s}},
	} {
		if got := c.grader.statedLimits(c.allowance); got != c.want {
			t.Errorf("row %d: got %+v, want %+v", i, got, c.want)
		}
	}
}

func TestMinMemoryLimitIsMeasurable(t *testing.T) {
	minKB := process.MinMemoryLimitKB()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux is known to have such a floor")
	}
	if checkMemoryLimitMeasurable(minKB) != nil || checkMemoryLimitMeasurable(minKB-1) == nil {
		t.Errorf("the floor is not at %d kB", minKB)
	}
}

func TestOpenJudgeRejectionChangesOnlyAcceptedOnOpenJudge(t *testing.T) {
	testutil.RequireTools(t, "python3")
	t.Parallel()
	ctx, dir := context.Background(), t.TempDir()
	g := Grader{Builder: toolchain.NewBuilder(ctx,
		toolchain.Settings{Env: os.Environ(), WorkDir: dir, Limits: toolchain.CompilerLimits})}
	g.Cores = make(parallel.Semaphore, 1)
	program, err := g.build(ctx, fsutil.NewFile(testutil.WriteFile(t, dir, "a.py", "def f(a: list[str]): pass")),
		g.initialLimits)
	testutil.RequireNoError(t, err)
	for _, c := range []struct {
		target         problem.Target
		python         string
		before, after  problem.Verdict
		wantsRejection bool
	}{
		{problem.OpenJudge, "Python 3.11", problem.Accepted, problem.CompileError, true},
		{problem.AnyJudge, "Python 3.11", problem.Accepted, problem.Accepted, true},
		{problem.OtherJudge, "Python 3.11", problem.Accepted, problem.Accepted, false},
		{problem.OpenJudge, "Python 3.11", problem.RuntimeError, problem.RuntimeError, false},
		{problem.OpenJudge, "Python 3.8", problem.RuntimeError, problem.RuntimeError, true},
	} {
		g.Problem.Target, program.Toolchain.Title = c.target, c.python
		r := SourceResult{Program: program, Verdict: c.before, PassedCount: 1}
		testutil.RequireNoError(t, g.checkOpenJudgeCompatibility(ctx, &r))
		if r.Verdict != c.after || (r.Review.Rejections != nil) != c.wantsRejection ||
			(r.PassedCount == 0) != r.IsRejectedByOpenJudge() {
			t.Errorf("%+v gives %s with %d passed, and %q", c, r.Verdict, r.PassedCount, r.Review.Rejections)
		}
	}
}

func TestSegfaultUnderHardStackLimitGivesNoVerdict(t *testing.T) {
	const limitKB = 32 << 10
	for _, c := range []struct {
		signal     syscall.Signal
		maxStackKB int64
		wantsErr   bool
	}{
		{syscall.SIGSEGV, limitKB, false}, {syscall.SIGSEGV, limitKB - 1, true}, {syscall.SIGABRT, limitKB - 1, false},
	} {
		result := &CaseResult{Limits: problem.Limits{MemoryKB: limitKB}}
		result.Verdict, result.Exit.Signal = problem.RuntimeError, c.signal
		program := &toolchain.Program{Toolchain: &toolchain.Toolchain{}}
		if err := ruleOutEnvironmentFailure(result, program, c.maxStackKB); (err != nil) != c.wantsErr {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}
