package compat

import (
	"context"
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

// The interpreter claims to be 3.8, accepts any source, and fails on a script that it is given on stdin.
func TestFailedReviewReturnsAnError(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	python := testutil.WriteShellScript(t, dir, "python",
		`[ "$1" = - ] && exit 3; echo "python=$0|cpython|a|b|c|3.8.0"`)
	review := CheckForOpenJudge(context.Background(), buildSource(t, toolchain.Settings{Compiler: python}, "a.py", ""))
	testutil.RequireMatch(t, strings.Join(review.Warnings, "\n"),
		`^The source was not checked by pylint, which ended with exit status 3.$`)
	testutil.RequireErrorMatch(t, review.Err, `^the OpenJudge compatibility check ended with exit status 3$`)
	if !review.ImitatesPylint || review.Rejections != nil {
		t.Errorf("%+v", review)
	}
}

// The test combines a fake pylint with the real imitation, which reports an undefined name in this source.
func TestSupportedPylintOverridesTheImitation(t *testing.T) {
	testutil.RequireTools(t, "python3")
	const imitated = `Line 1: pylint makes this a Compile Error: absent is not defined\. [^|]*`
	for _, c := range []struct{ version, output, want string }{
		{"2.8.3", "", ``},
		{"2.5.0", "1 E1123 Odd", `Line 1: .* Odd \(E1123\)\.\|Line 1: absent is not defined\. .*skip-file.*`},
		{"2.8.3", "1 E0602 Unset", `Line 1: .* Unset \(E0602\)\.\|.*`},
		{"2.8.3", "1 F0002 RecursionError", imitated + `\|.* by pylint, which crashed on it \(F0002\)\.`},
		{"2.4.4", "1 E1123 Odd", imitated},
		{"2.9.0", "1 E1123 Odd", imitated},
	} {
		dir := t.TempDir()
		t.Setenv("PYTHONPATH", dir)
		testutil.WriteFile(t, dir, "pylint/__init__.py", "__version__ = '"+c.version+"'")
		testutil.WriteFile(t, dir, "pylint/lint.py", "def Run(args): print('"+c.output+"')")
		program := buildSource(t, toolchain.Settings{}, "a.py", "0 and absent")
		program.Toolchain.Title = "Python 3.8"
		review := CheckForOpenJudge(context.Background(), program)
		testutil.RequireMatch(t, strings.Join(append(review.Rejections, review.Warnings...), "|"), "^"+c.want+"$")
	}
}
