package main_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

// newCourseRepository returns a git repository with the course's layout. Its problem 02754 has one case, the horse's
// sample.
func newCourseRepository(t *testing.T) testutil.Repository {
	const dir = "data/openjudge/tests/2000-2999/02754_made/data/"
	return testutil.NewRepository(t, dir+"1.in", testutil.HorseInput, dir+"1.out", testutil.HorseAnswer,
		"data/openjudge/limits.json", `{"limits": {"2754": {"total_ms": 3000, "memory_kb": 131072}}}`)
}

func TestDownloadedProblemCanBeJudgedByNumber(t *testing.T) {
	t.Parallel()
	course, dir := newCourseRepository(t), t.TempDir()
	config := testutil.WriteFile(t, t.TempDir(), "config", "[core]\nautocrlf = true\n")
	judge := func(args ...string) *exec.Cmd {
		cmd := testutil.NewJudgeCommand(t, args...)
		cmd.Dir, cmd.Env = dir, append(cmd.Env, "GIT_CONFIG_GLOBAL="+config, "GIT_DIR="+dir)
		return cmd
	}
	source := testutil.HorseSolutionPath(".go")
	testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, judge("02754", source), 2),
		`^.*no problem "02754" here; .* download 02754\n$`)
	testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, judge("download", "horse"), 2),
		`^.*expected a problem's number.*\n$`)

	output := testutil.RunExpectingExitCode(t,
		judge("download", "http://cs101.openjudge.cn/practice/02754/", "-repository", course.URL), 0)
	testutil.RequireMatch(t, output,
		`^02754: 1 cases are in 02754, from the course's 02754_made.\nThey were made for .*\n$`)
	if got := testutil.ReadFile(t, filepath.Join(dir, "02754/cases/1.in")); got != testutil.HorseInput {
		t.Errorf("got the input %q, want %q", got, testutil.HorseInput)
	}
	testutil.RequireMatch(t, requireVerdict(t, judge("02754", source), ac),
		`^02754: horse.go, within 3000 ms and 131072 kB\n`)
}
