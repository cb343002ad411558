package loader_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/loader"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

func TestMain(m *testing.M) { testutil.RunTestMain(m) }

// scriptedChecker exits with the first number in its input, or with the second if the output is exactly the answer.
const scriptedChecker = `package main

import ("fmt"; "os")

func main() {
	input, _ := os.ReadFile(os.Args[1])
	output, _ := os.ReadFile(os.Args[2])
	answer, _ := os.ReadFile(os.Args[3])
	var status, statusOnAnswer int
	if fmt.Sscan(string(input), &status, &statusOnAnswer); string(output) == string(answer) {
		status = statusOnAnswer
	}
	os.Exit(status)
}
`

func TestCheckerExitStatusIsVerdictUnlessItContradictsAnswer(t *testing.T) {
	t.Parallel()
	ctx, dir := context.Background(), t.TempDir()
	tools := toolchain.Settings{Env: os.Environ(), WorkDir: dir, Limits: toolchain.CompilerLimits}
	check, err := loader.BuildChecker(ctx, testutil.WriteFile(t, dir, "check.go", scriptedChecker), tools,
		loader.CheckerLimits)
	testutil.RequireNoError(t, err)
	for _, c := range []struct {
		statuses, output, answer string
		want                     problem.Verdict
		errPattern               string
	}{
		{"0 0", "2\n", "1\n", problem.Accepted, ""},
		{"1 0", "2\n", "1\n", problem.WrongAnswer, ""},
		{"2 0", "2\n", "1\n", problem.PresentationError, ""},
		{"42 0", "2\n", "1\n", problem.WrongAnswer, ""},
		{"3 0", "2\n", "1\n", "", "exit status 3"},
		{"42 42", "2\n", "1\n", "", "exits with 42 for a case's own answer"},
		{"0 0", "\n", "1\n", "", "accepts an empty output"},
		{"0 0", "\n", "", problem.Accepted, ""},
		{"1 1", "1\n", "1\n", "", "the checker, the answer or the reference is wrong"},
		{"1 1", "", "", problem.WrongAnswer, ""},              // this checker needs no answer
		{"1 1", "2\n", "1\n", problem.WrongAnswer, ""},        // the answer need not be a valid output
		{"2 0", "1 \n", "1\n", problem.PresentationError, ""}, // a checker may be strict about whitespace
	} {
		got, err := check(ctx, problem.Texts{
			Input: fsutil.NewStringOpener(c.statuses), Output: fsutil.NewStringOpener(c.output),
			Answer: fsutil.NewStringOpener(c.answer),
		})
		if c.want == "" && errors.Is(err, loader.ErrChecker) {
			testutil.RequireMatch(t, fmt.Sprint(err), c.errPattern)
		} else if got.Verdict != c.want || err != nil || !got.ByChecker {
			t.Errorf("%+v gives %+v, and the error %v", c, got, err)
		}
	}
}
