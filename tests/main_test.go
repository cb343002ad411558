package tests_test

import (
	"context"
	"io"
	"os"
	"regexp"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"bfsroutes/tests"
	"bfsroutes/tests/internal/presubmit"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/testutil/oracle"
	"bfsroutes/tests/internal/toolchain"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // the tests allocate many large, short-lived strings
	testutil.RunTestMain(m)
}

// chooseRandomInputCount returns the number of random inputs to run: fullCount under -full, and otherwise 2% of it, as
// each input starts a process.
func chooseRandomInputCount(fullCount int) int {
	if *testutil.Full {
		return fullCount
	}
	return fullCount / 50
}

// requireProgramPrints runs the program of the problem name with args on input, and requires exactly answer on stdout,
// an empty stderr and exit status 0.
func requireProgramPrints(t *testing.T, input, answer, name string, args ...string) {
	t.Helper()
	got := testutil.RunProgram(t, strings.NewReader(input), buildAcceptedProgram(t, name), args...)
	if got != (testutil.RunOutput{Stdout: answer}) {
		t.Fatalf("%s %q on input\n%.4000s\ngot %v\nwant only stdout\n%.4000s", name, args, input, got, answer)
	}
}

const (
	maze  = testutil.Maze
	horse = testutil.Horse
)

var loadProject = sync.OnceValue(func() presubmit.Project {
	buildSettings := toolchain.Settings{
		Env: os.Environ(), WorkDir: testutil.PackageTempDir(), Cache: testutil.UserBuildCache(),
		Limits: toolchain.CompilerLimits,
	}
	buildSettings.Sandboxed = testutil.UsesSandbox()
	return presubmit.NewProject(context.Background(), testutil.OpenBundle(), buildSettings, tests.ForOpenJudge)
})

// openOnceByName maps a problem's name to a function that loads it once.
var openOnceByName sync.Map

func openProblemOnce(name string) (*presubmit.Problem, error) {
	load := func() (*presubmit.Problem, error) { return loadProject().OpenProblem(context.Background(), name) }
	once, _ := openOnceByName.LoadOrStore(name, sync.OnceValues(load))
	return once.(func() (*presubmit.Problem, error))()
}

// reportedProblems is the set of problems whose failure buildAcceptedProgram has reported.
var reportedProblems sync.Map

// buildAcceptedProgram returns the path of the program of the problem name, for a test that runs it without limits.
// Such a test might hang on a program that is not Accepted, so in that case the first caller fails immediately, and
// later callers are skipped.
func buildAcceptedProgram(t testing.TB, name string) string {
	t.Helper()
	p, err := openProblemOnce(name)
	if err != nil || p.CheckSolution(context.Background(), p.MainGo).Status != presubmit.Passed {
		if _, wasReported := reportedProblems.LoadOrStore(name, true); wasReported {
			t.Skipf("%s is not accepted", name)
		}
		t.Fatalf("%s is not accepted: see go test ./tests -run TestCases/%[1]s", name)
	}
	return testutil.BuildProgram(t, name)
}

// measureUsage runs the command args with inputPath as its stdin, requires it to succeed, and returns its resource
// usage.
func measureUsage(t testing.TB, inputPath string, stdout io.Writer, args ...string) process.Usage {
	t.Helper()
	stdin, err := os.Open(inputPath)
	testutil.RequireNoError(t, err)
	defer stdin.Close()
	usage, err := process.Command{
		Args: args, Stdin: stdin, Stdout: stdout,
		Limits: process.Limits{CPU: testutil.Timeout, IdleTimeout: testutil.Timeout, MemoryKB: 4 << 20},
	}.Run(context.Background())
	testutil.RequireNoError(t, err)
	if usage.Exit.Failed() {
		t.Fatalf("%s failed: %s", args, usage.Exit)
	}
	return usage
}

// requireAnswerOrError runs the program of the problem name with args on input. It requires the answer of instance or,
// if instance is nil, exit status 1 and a one-line error.
func requireAnswerOrError(t *testing.T, input string, instance solver.Instance, name string, args ...string) {
	got := testutil.RunProgram(t, strings.NewReader(input), buildAcceptedProgram(t, name), args...)
	errorPattern := regexp.MustCompile(`^` + name + `: [^\n]{1,400}\n$`)
	switch {
	case !utf8.ValidString(got.Stderr):
		t.Fatalf("input %q: got %v\nwant valid UTF-8 on stderr", input, got)
	case instance == nil && (got.Status != 1 || got.Stdout != "" || !errorPattern.MatchString(got.Stderr)):
		t.Fatalf("input %q: got %v\nwant exit status 1, no stdout and a one-line error", input, got)
	case instance != nil && (got.Status != 0 || got.Stdout != oracle.ComputeAnswer(t, instance)):
		t.Fatalf("input %q: got %v\nwant exit status 0 and stdout\n%s", input, got, oracle.ComputeAnswer(t, instance))
	}
}
