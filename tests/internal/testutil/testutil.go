// Package testutil provides the helpers and flags that the tests of several packages share. The judge does not import
// it.
package testutil

import (
	"flag"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/process"
)

// The problems' names.
const (
	Maze  = "p_maze"
	Horse = "p_t07206"
)

// A sample of the horse.
const (
	HorseInput  = "0 0\n2 2\n0\n"
	HorseAnswer = "16\n"
)

// Timeout only turns a hang into a failure; no test asserts a speed.
const Timeout = 2 * time.Minute

// All test flags are defined here, so that every package accepts them under go test ./...
var (
	Full        = flag.Bool("full", false, "also run the slow, exhaustive tests")
	Require     = flag.Bool("require", false, "fail, and do not skip, where a compiler or another tool is missing")
	sandboxFlag = flag.Bool("confine", true, "run solutions in the sandbox, where the system has one")
	coverDir    = flag.String("coverdir", "", "record the maze's and the horse's coverage in this absolute `directory`")

	Wine = flag.String("wine", "", "the `directory` that .ci/wine has set up (an absolute path)")

	// GetFlagOrSkip reads these.
	_ = flag.String("old-python", "", "the `path` of a Python 3.8 with pylint 2.5 to 2.8, as on OpenJudge")
	_ = flag.String("new-python", "", "the `path` of a Python 3.13 or later")
	_ = flag.String("newest-python", "", "the `path` of a Python 3.14 or later")
	_ = flag.String("old-gcc", "", "the `directory` of a gcc and a g++ of version 11 or older")
	_ = flag.String("new-gcc", "", "the `directory` of a gcc and a g++ of version 15 or later")
	_ = flag.String("new-clang", "", "the `directory` of a clang and a clang++ of version 18 or later, with libc++")
)

// SkipOrFailWithReason skips t with reason, or fails it under -require. It does nothing if reason is empty.
func SkipOrFailWithReason(t testing.TB, reason string) {
	t.Helper()
	if reason != "" && *Require {
		t.Fatal(reason)
	} else if reason != "" {
		t.Skip(reason)
	}
}

// UnderWine is true if the Windows tests run under Wine, which sets WINECONFIGDIR.
var UnderWine = runtime.GOOS == "windows" && os.Getenv("WINECONFIGDIR") != ""

// LikeMac is true if the build tag likemac selects the code for macOS on Linux, as in .ci/as-on.
var LikeMac = strings.Contains(os.Getenv("GOFLAGS"), "likemac")

// UsesSandbox reports whether the tests run solutions in the sandbox.
func UsesSandbox() bool { return *sandboxFlag && process.HasSandbox() }

// RecordsCoverage reports whether the maze and the horse write their coverage to a directory.
func RecordsCoverage() bool { return *coverDir != "" }

// SkipUnlessFullSuite skips t unless -full is given.
func SkipUnlessFullSuite(t *testing.T) {
	if !*Full {
		t.Skip("slow; use -full")
	}
}

// ScaleIterations returns the iteration count of a randomized test: n, or 20*n with -full.
func ScaleIterations(n int) int {
	if *Full {
		return 20 * n
	}
	return n
}

// RequireNoError fails t immediately if err is not nil.
func RequireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// RequireMatch fails t immediately unless text matches the regular expression pattern.
func RequireMatch(t testing.TB, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Fatalf("no match for %#q in:\n%s", pattern, text)
	}
}

// RequireErrorMatch fails t immediately unless err is an error whose message matches pattern.
func RequireErrorMatch(t testing.TB, err error, pattern string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want a match for %#q", pattern)
	}
	RequireMatch(t, err.Error(), pattern)
}

// CollapseWhitespace returns report with each run of whitespace replaced by one space.
func CollapseWhitespace(report string) string { return strings.Join(strings.Fields(report), " ") }

// ExtractLikelyCause returns the block "Likely cause" of report as one line, or "" if there is none.
func ExtractLikelyCause(report string) string {
	_, rest, _ := strings.Cut(report, "\nLikely cause:\n")
	block, _, _ := strings.Cut(rest, "\n\n")
	return CollapseWhitespace(block)
}

// GetFlagOrSkip returns the value of the flag name, and calls SkipOrFailWithReason if it is empty.
func GetFlagOrSkip(t testing.TB, name string) string {
	t.Helper()
	value := flag.Lookup(name).Value.String()
	if value == "" {
		SkipOrFailWithReason(t, "needs -"+name)
	}
	return value
}
