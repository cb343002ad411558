package main_test

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/testutil"
)

// stdin stays open, as in a terminal. The extra space in a row occurs in the widely copied form of the maze's sample.
func TestPythonExamplesAnswerAPastedSample(t *testing.T) {
	testutil.RequireTools(t, "python3")
	t.Parallel()
	addWhitespace := strings.NewReplacer("\n", " \r\n\r\n", " ", " \t ", "#.##...#", "# .##...#")
	for file, name := range map[string]string{"maze.py": maze, "horse.py": horse} {
		for _, c := range testutil.LoadBundledCases(t, name) {
			if c.Name == catalog.SampleCaseName(name) {
				checkPythonAnswer(t, testutil.ExamplePath(name, file), c.Input, c.Answer)
				checkPythonAnswer(t, testutil.ExamplePath(name, file), "\n"+addWhitespace.Replace(c.Input), c.Answer)
			}
		}
	}
	// The piece is on the leg of the second jump.
	checkPythonAnswer(t, testutil.ExamplePath(horse, "no_leg_rule.py"), "0 0\n2 4\n1\n1 3\n", "(0,0)-(1,2)-(2,4)\n")
}

// checkPythonAnswer checks that script prints exactly answer for input, while its stdin stays open.
func checkPythonAnswer(t *testing.T, script, input, answer string) {
	t.Helper()
	testutil.ReadFile(t, script) // so that go test tracks it
	got := testutil.RunProgram(t, testutil.OpenEndlessStdin(t, input), findPython(), script)
	if got.Stdout = strings.ReplaceAll(got.Stdout, "\r\n", "\n"); got != (testutil.RunOutput{Stdout: answer}) {
		t.Errorf("%s on %q: got %v\nwant only stdout %q", script, input, got, answer)
	}
}

// An example is a solution for students, and an input of its problem that has no route.
type example struct{ problem, path, unsolvableInput string }

func listExamples(extension string) []example {
	return []example{
		{maze, testutil.ExamplePath(maze, "maze"+extension), "2 3\nS#.\n.#G\n"},
		{horse, testutil.ExamplePath(horse, "horse"+extension), "0 0\n5 5\n2\n0 1\n1 0\n"},
	}
}

// requireCorrect judges x with flags. It requires the exact output of the problem's main.go, and no OpenJudge finding
// or note.
func (x example) requireCorrect(t *testing.T, flags ...string) {
	dir := t.TempDir()
	answer := testutil.RunProgram(t, strings.NewReader(x.unsolvableInput), testutil.BuildProgram(t, x.problem)).Stdout
	crlfInput := strings.TrimSpace(strings.ReplaceAll(x.unsolvableInput, "\n", "\r\n"))
	for name, text := range map[string]string{
		"1.in": x.unsolvableInput, "1.out": answer, "2.in": crlfInput, "2.out": answer,
	} {
		testutil.WriteFile(t, dir, name, text)
	}
	stressFlags := sliceutil.Filter(flags, func(flag string) bool { return flag != "-sanitize" })
	for _, args := range [][]string{
		append([]string{x.problem}, flags...),
		append([]string{dir}, flags...),
		append([]string{"stress", x.problem}, stressFlags...),
	} {
		report := runJudge(t, 0, append(args, "-exact", x.path)...)
		if strings.Contains(report, "On OpenJudge") || strings.Contains(report, "Note:") {
			t.Errorf("want no OpenJudge finding and no note; got:\n%s", report)
		}
	}
}

func TestExamplesInCpp(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "g++")
	t.Parallel()
	flags := []string{"-flags", "-std=c++11 -Wall -Wextra -Werror"}
	if runtime.GOOS == "linux" { // the sanitizers were tested only on Linux
		flags = append(flags, "-sanitize")
	}
	for _, x := range listExamples(".cpp") {
		x.requireCorrect(t, flags...)
	}
}

func TestExamplesInPython(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "python3")
	t.Parallel()
	for _, x := range listExamples(".py") {
		x.requireCorrect(t)
	}
}

// OpenJudge runs pylint, and then Python 3.8.
func TestExamplesPassOnOpenJudgePython(t *testing.T) {
	python := testutil.GetFlagOrSkip(t, "old-python")
	t.Parallel()
	for _, x := range listExamples(".py") {
		testutil.RunExpectingExitCode(t,
			exec.Command(python, "-m", "pylint", "--persistent=n", "--disable=C,R", x.path), 0)
		x.requireCorrect(t, "-compiler", python)
	}
}
