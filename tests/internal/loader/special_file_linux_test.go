package loader_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

func TestNamedPipeIsRefusedAsSettingsOrCase(t *testing.T) {
	t.Parallel()
	for problemDir, pipes := range map[string][]string{
		"plain":            {"flags.txt", "1.in", "1.out", "problem.xml", "problem.yaml"},
		"kattis":           {".timelimit", "domjudge-problem.ini"},
		"tests/a/001_made": {"../../../limits.json", "../../../catalog.json"},
	} {
		for _, pipe := range pipes {
			root := t.TempDir()
			dir := filepath.Join(root, problemDir)
			testutil.WriteFile(t, root, "kattis/problem.yaml", "")
			testutil.WriteFiles(t, dir, "1.in", "", "1.out", "")
			os.Remove(filepath.Join(dir, pipe))
			testutil.RequireNoError(t, syscall.Mkfifo(filepath.Join(dir, pipe), 0o666))
			_, _, err := loadCases(dir)
			testutil.RequireErrorMatch(t, err, filepath.Base(pipe)+" is a pipe")
		}
	}
}
