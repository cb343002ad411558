package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

// go list loads every package that a build would, and with GOPROXY=off it cannot download a module.
func TestJudgeBuildsWithNoNetwork(t *testing.T) {
	t.Parallel()
	for _, goos := range []string{"linux", "darwin", "windows"} {
		cmd := exec.Command("go", "list", "-buildvcs=false", "-deps", ".")
		cmd.Env = append(cmd.Environ(), "GOOS="+goos, "GOPROXY=off", "GOMODCACHE="+t.TempDir())
		testutil.RunExpectingExitCode(t, cmd, 0)
	}
}

func TestUnembeddableFileNamesDoNotBreakBuild(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	for _, name := range []string{"go.mod", "tests/stored.go"} {
		testutil.WriteFile(t, root, name, testutil.ReadFile(t, testutil.ProjectPath(name)))
	}
	for _, name := range []string{maze, horse} {
		data := filepath.Join(root, "tests", "testdata", name)
		testutil.WriteFile(t, data, "answers/sample.txtar", "")
		for _, unembeddableName := range []string{
			"answers/sample.txtar:Zone.Identifier", "answers/Icon\r", "Icon\r", "it's.md",
			"answers/._sample.txtar", "answers/sample (Bo's copy).txtar", "answers/sample（1）.txtar",
		} {
			os.WriteFile(filepath.Join(data, unembeddableName), nil, 0o666) // Windows rejects some of these names
		}
	}
	cmd := exec.Command("go", "list", "-f", "{{.EmbedFiles}}", "./tests")
	cmd.Dir = root
	testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, cmd, 0), `^\[\S+/sample.txtar \S+/sample.txtar\]\n$`)
}
