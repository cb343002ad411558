package main_test

import (
	"fmt"
	"os/exec"
	"sync"
	"testing"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

const (
	maze  = testutil.Maze
	horse = testutil.Horse
)

const (
	ac = problem.Accepted
	pe = problem.PresentationError
	wa = problem.WrongAnswer
)

// scriptedSolution is the path of a solution whose input selects its behaviour. The correct output is "done".
var scriptedSolution = testutil.SolutionPath("scripted.go")

func TestMain(m *testing.M) { testutil.RunTestMain(m) }

// findPython returns the command of the first working Python 3, in the judge's search order.
var findPython = sync.OnceValue(func() string {
	for _, name := range []string{"python3", "python"} {
		if exec.Command(name, "-c", "print(end='')").Run() == nil {
			return name
		}
	}
	return "py"
})

// readSolutionWithoutLegRule returns the code of a Go solution of the horse that ignores the leg rule.
func readSolutionWithoutLegRule(t *testing.T) string {
	return testutil.ReadFileAndReplaceOnce(t, testutil.SolutionPath("horse.go"), "piece[leg]", "false && piece[leg]")
}

// runJudge runs the judge with args, requires the exit code status, and returns its output.
func runJudge(t testing.TB, status int, args ...string) string {
	t.Helper()
	return testutil.RunExpectingExitCode(t, testutil.NewJudgeCommand(t, args...), status)
}

// runJudgeForVerdict calls requireVerdict on the judge with args.
func runJudgeForVerdict(t *testing.T, verdict problem.Verdict, args ...string) string {
	t.Helper()
	return requireVerdict(t, testutil.NewJudgeCommand(t, args...), verdict)
}

// requireVerdict runs cmd, requires verdict in its last line and the matching exit status, and returns its output.
func requireVerdict(t *testing.T, cmd *exec.Cmd, verdict problem.Verdict) string {
	t.Helper()
	status := 1
	if verdict == problem.Accepted {
		status = 0
	}
	output := testutil.RunExpectingExitCode(t, cmd, status)
	testutil.RequireMatch(t, output, `\n`+string(verdict)+`: \d+ of \d+ [a-z ]+ passed\n$`)
	return output
}

// writeCasesDir returns a temporary directory with a case for each of inputs. Every answer is "done".
func writeCasesDir(t testing.TB, inputs ...string) string {
	dir := t.TempDir()
	for i, input := range inputs {
		testutil.WriteFile(t, dir, fmt.Sprint(i+1, ".in"), input+"\n")
		testutil.WriteFile(t, dir, fmt.Sprint(i+1, ".out"), "done\n")
	}
	return dir
}
