package main_test

import (
	"runtime"
	"strings"
	"testing"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

// The programs in testdata/mistakes were written independently of the mutants. Their bugs are model-labelled.
func TestBeginnerMistakesAreDiagnosed(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	const everyRoute = ` does not seem to explain the first failure: .* follow every route`
	for name, cause := range map[string]string{
		"every_route.py":   `^It ends on .* has 177000 shortest routes\. So it seems to follow every route`,
		"depth_first.py":   `^It ends on .* ways to make \d+ moves\. So it seems to follow every route`,
		"counts_longer.py": `^On an empty board, .* prints "8"\. .* takes or counts is longer\.$`,
		"jump_typo.py":     `^On an empty board, .* from \(5,5\) to \(3,6\) or to \(3,4\), .* table of jumps`,
		"shared_rows.py": `^It prints the jump from \(5,5\) to \(7,6\) on an empty board, ` +
			`but not with a piece on \(4,5\), `,
		"list_and_tuple.py":      `^On all \d+ cases, .* the pieces have no effect`,
		"arrows.py":              `^It prints ">" .* only the punctuation .*` + everyRoute,
		"full_width.py":          `^It prints "（" .* full-width .*` + everyRoute,
		"debug_print.py":         `^The answer is there, but so is the line "\[\[.*` + everyRoute,
		"never_called.py":        `^Line \d+ defines main, which is never called`,
		"arrays_of_10.cpp":       `may bear on it: Line \d+ uses the index 10, in an array of 10\.`,
		"leg_before_edge.cpp":    `^Line 9 uses an index that is outside its vector`,
		"break_for_continue.cpp": `^It prints the jump .* but not with a piece on .* does not end the loop`,
		"no_pop.cpp":             `^It goes over a limit even on .* a loop that never ends`,
		"count_from_0.cpp":       `^It prints "0" on all \d+ cases`,
	} {
		t.Run(name, func(t *testing.T) {
			testutil.RequireTools(t, testutil.DefaultCompilerName(name))
			if runtime.GOOS != "linux" {
				t.Skip("the sanitizers and the memory measurements were tested only on Linux")
			}
			t.Parallel()
			report := runJudge(t, 1, horse, testutil.ProjectPath("tests/judge/testdata/mistakes", name))
			testutil.RequireMatch(t, testutil.ExtractLikelyCause(report), cause)
			if strings.HasPrefix(cause, `^It prints "（"`) && strings.Contains(report, "What it checks") {
				t.Errorf("want no block \"What it checks\"; got:\n%s", report)
			}
		})
	}
}

// Each bug has a side effect that resembles another bug.
func TestSideEffectIsNotReportedAsCause(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "gcc")
	t.Parallel()
	const neverPops = "#include <stdlib.h>\nint main(void) { for (volatile int n = 1;; " +
		"n += n) *(volatile char *)malloc(999) = 1; }"
	const invalidBool = "#include <stdio.h>\n#include <string.h>\n" +
		"int main(void) { _Bool b[9]; memset(b, 47, 9); printf(\"%d\", b[getchar() % 9]); }"
	for code, cause := range map[string]string{
		neverPops: `^It goes over a limit even on .* too much memory .* ` +
			`does not seem to explain .*: Line 2 works out`,
		invalidBool: `^Line 3 reads a bool that is neither true nor false`,
	} {
		source := testutil.WriteFile(t, t.TempDir(), "mine.c", code)
		report := runJudge(t, 1, horse, source, "-case", "count-of-two")
		testutil.RequireMatch(t, testutil.ExtractLikelyCause(report), cause)
	}
}

func TestSlowRecursionIsNotDiagnosedAsInfiniteLoop(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "python3")
	t.Parallel()
	source := testutil.WriteFile(t, t.TempDir(), "mine.py",
		"def fib(n): return n < 2 or fib(n - 1) + fib(n - 2)\nfib(60)\n")
	report := runJudgeForVerdict(t, problem.TimeLimitExceeded, "-time", "600", writeCasesDir(t, "60"), source)
	if strings.Contains(report, "Likely cause") || strings.Contains(report, "loop") {
		t.Errorf("want no likely cause and no mention of a loop; got:\n%s", report)
	}
}

// These are the three ways in which the listing in the maze's article differs from the manual.
func TestMazeListingFromArticleIsDiagnosed(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	code := strings.NewReplacer(
		`out.WriteString("\n")`, "",
		"if dist[goal.y][goal.x] >= 0", "grid[goal.y][goal.x] = 'o'; if dist[goal.y][goal.x] >= 0",
		"farthest >= 100", "false",
	).Replace(testutil.ReadFile(t, testutil.SolutionPath("maze.go")))
	source := testutil.WriteFile(t, t.TempDir(), "mine.go", code)
	sample := []string{maze, source, "-case", "sample-16-steps"}
	testutil.RequireMatch(t, runJudgeForVerdict(t, ac, sample...), `\nForgiven: no empty line before the picture `)
	runJudgeForVerdict(t, pe, append(sample, "-exact")...)
	testutil.RequireMatch(t, testutil.ExtractLikelyCause(runJudgeForVerdict(t, wa, maze, source)),
		`^It draws an o on a G that cannot be reached\. .* does not seem to explain the first failure: `+
			`.* always 3 wide`)
}
