package presubmit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
)

// These tests run TestCases from the test binary of ./tests, each in a small temporary project.

var buildTestBinaryOnce = sync.OnceValue(func() error {
	return testutil.RunGo(testutil.ProjectPath(),
		"test", "-c", "-vet=off", "-ldflags=-s -w", "-o", testutil.ExecutablePath("tests"), "./tests")
})

// buildTestBinary returns the path of the test binary of ./tests, which it builds once.
func buildTestBinary(t *testing.T) string {
	testutil.RequireNoError(t, buildTestBinaryOnce())
	return testutil.ExecutablePath("tests")
}

// runTestBinary runs TestCases with flags in the project at root, requires the exit code status, and returns the
// output.
func runTestBinary(t *testing.T, root string, status int, flags ...string) string {
	t.Helper()
	testutil.WriteFile(t, root, "go.mod", "")
	cmd := exec.Command(buildTestBinary(t), append([]string{"-test.run=^TestCases$"}, flags...)...)
	cmd.Dir = root
	return filepath.ToSlash(testutil.RunExpectingExitCode(t, cmd, status))
}

func TestUnreadFileFailsTheTestsAndTheSolutionIsStillJudged(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"tests/testdata/sum/1.in", "p_sum/new.py.txt", sumDataDir + "/cases/notes.txt"} {
		root := newTestProject(t, file, "", sumName+"/sum.go", correctSum).Bundle.Root
		testutil.RequireMatch(t, runTestBinary(t, root, 1),
			`p_sum/sum.go: Accepted(?s:.*)`+file+" was not used: .* A note belongs in p_")
	}
}

func TestProblemMayBeOneDirectory(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	testutil.WriteFiles(t, root, "p_sum/main.go", correctSum, "p_sum/flags.txt", "-generator helpers/gen.go",
		"p_sum/helpers/gen.go", "not a solution", "p_sum/a.in", "", "p_sum/a.out", "\x7fELF\xff",
		"p_sum/test/sample-1.in", "3 5", "p_sum/test/sample-1.out", "8")
	testutil.RequireMatch(t, runTestBinary(t, root, 0), `^p_sum/main.go: Accepted: 1 of 1 cases passed\nPASS\n$`)

	testutil.WriteFile(t, root, sumDataDir+"/flags.txt", "")
	testutil.RequireMatch(t, runTestBinary(t, root, 1), `both tests/testdata/p_sum/flags.txt and p_sum/flags.txt`)
}

func TestProblemDirMayBeSymlinkWithCppAndMainGo(t *testing.T) {
	t.Parallel()
	if testutil.UnderWine {
		t.Skip("under Wine, os.Symlink succeeds but creates nothing")
	}
	root := newTestProject(t, "elsewhere/main.go", correctSum, "elsewhere/sum.cpp", "// WRONG").Bundle.Root
	if err := os.Symlink("elsewhere", filepath.Join(root, sumName)); err != nil {
		t.Skip(err) // as on Windows
	}
	testutil.RequireMatch(t, runTestBinary(t, root, 0, "-test.v"),
		`(?s)\np_sum: warning: Go rejects .*\np_sum/main.go: Accepted.*PASS: TestCases/p_sum/answers/a `)
}

func TestMissingCheckerCompilerFailsProblem(t *testing.T) {
	root := newTestProject(t, sumName+"/main.go", correctSum,
		sumDataDir+"/flags.txt", "-checker c.py", sumDataDir+"/c.py", "").Bundle.Root
	buildTestBinary(t) // while Go is on the PATH
	t.Setenv("PATH", t.TempDir())
	testutil.RequireMatch(t, runTestBinary(t, root, 1), `cannot find the program python3, which .*c.py needs`)
}

// The program prints a + b, unless its argument selects another behaviour.
func TestScriptsAreSubtestsWithLimitsForEachRun(t *testing.T) {
	t.Parallel()
	const edges = sumDataDir + "/edges/"
	root := newTestProject(t,
		sumName+"/main.go", formatSumProgram(`runtime.LockOSThread() // Linux's ps shows only the main thread's state
			for len(os.Args) > 1 && os.Args[1] == "print" { fmt.Printf("%9999d\n", a) }
			for len(os.Args) > 1 && os.Args[1] == "spin" {}
			if len(os.Args) > 1 && os.Args[1] == "hold" { b = len(bytes.Repeat([]byte{1}, 1e8)) }
			if self, _ := os.FindProcess(os.Getpid()); len(os.Args) > 1 && os.Args[1] == "die" { self.Kill() }
			if len(os.Args) > 1 { time.Sleep(400 * time.Millisecond) }
			fmt.Println(a + b)`, "bytes", "os", "runtime", "time"),
		sumDataDir+"/flags.txt", "-time 500ms", // so the idle timeout is 2 s
		edges+"slow.txtar", strings.Repeat("exec p_sum wait\n", 6),
		edges+"wrong.txtar", "exec p_sum\nstdout 1\n",
		edges+"endless.txtar", "# Even a script that expects a failure.\n! exec p_sum print\n",
		edges+"none.txtar", "# This script is longer than the one that is wrong, and has no command.\n",
		edges+"spin.txtar", "# Nor may it take too long.\n! exec p_sum spin\n",
		edges+"hold.txtar", "# Nor too much memory.\nexec p_sum hold\n",
		edges+"die.txtar", "# A signal is no success.\nexec p_sum die\n",
	).Bundle.Root
	for _, c := range []struct {
		run     string
		status  int
		pattern string
	}{
		{"TestCases/p_sum/edges|TestCases/p_sum/answers", 1, `--- FAIL: TestCases/p_sum/edges/wrong `},
		{"TestCases/p_sum/edges/emtpy", 0, `no tests to run`},
		{"TestCases/p_sum/answers/a", 0, `--- PASS: TestCases/p_sum/answers/a `},
		{"TestCases/p_sum/edges/slow", 0, `--- PASS: TestCases/p_sum/edges/slow `},
		{"TestCases/p_sum/edges/endless", 1, `p_sum(.exe)? was stopped: it printed more than 4 MiB`},
		{"TestCases/p_sum/edges/none", 1, `the script has no command`},
		{"TestCases/p_sum/edges/spin", 1, `was stopped: it ran for more than 500 ms`},
		{"TestCases/p_sum/edges/hold", 1, `was stopped: it needed more than 65535 kB`},
		{"TestCases/p_sum/edges/die", 1, `die.txtar:2: unexpected command failure`},
	} {
		testutil.RequireMatch(t, runTestBinary(t, root, c.status, "-test.v", "-test.run="+c.run), c.pattern)
	}
}

func TestScriptFailureShowsDiff(t *testing.T) {
	t.Parallel()
	root := newTestProject(t, sumName+"/main.go", formatSumProgram("fmt.Println(a - b)")).Bundle.Root
	const failure = `FAIL: a.txtar:3: stdout and answer differ\n`
	testutil.RequireMatch(t, runTestBinary(t, root, 1, "-test.run=TestCases/p_sum/answers/a"),
		`--2\n +\+8\n(?s:.*)`+failure)
	testutil.RequireMatch(t, runTestBinary(t, root, 1),
		`main.go is not accepted(?s:.*)/answers/a \(.*\n[^\n]*`+failure+`FAIL\n$`)

	testutil.WriteFile(t, root, sumName+"/main.go", formatSumProgram("absent()"))
	testutil.RequireMatch(t, runTestBinary(t, root, 1, "-test.run=TestCases/p_sum/answers/a"), `undefined: absent`)
	if output := runTestBinary(t, root, 1); strings.Count(output, "undefined: absent") != 1 {
		t.Errorf("want the compiler's message exactly once; got:\n%s", output)
	}
}

func TestBrokenMazeFailsATestThatRunsWithoutTestCases(t *testing.T) {
	t.Parallel()
	const data = "tests/testdata/p_maze/cases/"
	root := newTestProject(t, "p_maze/main.go", correctSum, data+"1.in", "", data+"1.out", "1").Bundle.Root
	output := runTestBinary(t, root, 1, "-test.run=", "-test.skip=TestCases|Horse|Stored|Endless|Input|Text|Separators")
	testutil.RequireMatch(t, output, `p_maze is not accepted: see `)
	if strings.Count(output, "p_maze is not accepted") != 1 {
		t.Errorf("want exactly one test to report p_maze; got:\n%s", output)
	}
}

func TestSolutionsAndScriptsRunInSandbox(t *testing.T) {
	if !testutil.UsesSandbox() {
		t.Skip("there is no sandbox")
	}
	t.Parallel()
	protectedFile := testutil.WriteFile(t, t.TempDir(), "protected", "")
	program := formatSumProgram(fmt.Sprintf("os.Remove(%q); fmt.Println(a + b)", protectedFile), "os")
	root := newTestProject(t, sumName+"/main.go", program).Bundle.Root
	if runTestBinary(t, root, 0); !fsutil.Exists(protectedFile) {
		t.Errorf("the solution deleted %s, want the sandbox to deny that", protectedFile)
	}
	if runTestBinary(t, root, 0, "-confine=false"); fsutil.Exists(protectedFile) {
		t.Errorf("%s exists, want the solution to delete it under -confine=false", protectedFile)
	}
}
