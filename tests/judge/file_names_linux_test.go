package main_test

import (
	"os"
	"path/filepath"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

// C2 ED is 马 in GBK. Only Linux allows a file name that is not UTF-8.
func TestFileNamesAreNotTreatedAsPatterns(t *testing.T) {
	testutil.RequireTools(t, "python3")
	t.Parallel()
	names := []string{"m\xc2\xed.py", "a(1 [$1.py"}
	class, reportsDir, tempDir := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "t\xc2\xed[")
	testutil.RequireNoError(t, os.Mkdir(tempDir, 0o777))
	for _, name := range names {
		testutil.WriteFile(t, class, name, "\n1//0\n")
	}
	cmd := testutil.NewJudgeCommand(t, writeCasesDir(t, ""), class, "-reports", reportsDir)
	cmd.Env = append(cmd.Env, "TMPDIR="+tempDir)
	testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, cmd, 1), `\n0 of 2 sources accepted\n$`)
	for _, name := range names {
		report := testutil.ReadFile(t, filepath.Join(reportsDir, name+".txt"))
		testutil.RequireMatch(t, testutil.ExtractLikelyCause(report), `^Line 2 stops with ZeroD`)
	}
}
