package testutil

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/toolchain"
)

func TestBypassPythonWrapperKeepsGoOnPath(t *testing.T) {
	dir := t.TempDir()
	newGo, python := WriteShellScript(t, dir, "new/go", ""), WriteShellScript(t, dir, "old/python3", "")
	WriteShellScript(t, dir, "old/go", "")
	WriteShellScript(t, dir, "wrappers/python3", "echo "+python)
	t.Setenv("PATH", filepath.Join(dir, "new")+":"+filepath.Join(dir, "wrappers"))
	addRealPythonToPATH()
	for name, want := range map[string]string{"go": newGo, "python3": python} {
		if got, _ := exec.LookPath(name); got != want {
			t.Errorf("LookPath(%q) = %s, want %s", name, got, want)
		}
	}
}

func TestProbeRejectsStubOnPath(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	for _, name := range []string{"python3", "g++", "gcc", "clang++", "javac", "git"} {
		for _, stub := range []string{"echo See the Store.; exit 49", "echo No developer tools. >&2; exit 1"} {
			WriteShellScript(t, dir, name, stub)
			if probeTool(name) == nil {
				t.Errorf("probeTool(%q) accepts the stub %q, want an error", name, stub)
			}
		}
	}
}

func TestMakeExecutableAvoidsETXTBSY(t *testing.T) {
	for worker := range 4 {
		t.Run(fmt.Sprint(worker), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			padding := "#" + strings.Repeat(" ", 1<<20) // a large file is open for longer
			for range 25 {
				RequireNoError(t, exec.Command(WriteShellScript(t, dir, "new", "exit\n"+padding)).Run())
			}
		})
	}
}

// The stub installs a Python unless PYTHON_MANAGER_AUTOMATIC_INSTALL is false, as the install manager on Windows does.
func TestPythonDetectionInstallsNothing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("PYTHON_MANAGER_AUTOMATIC_INSTALL", "true")
	installed := filepath.Join(dir, "installed")
	for _, name := range []string{"python3", "python", "py"} {
		WriteShellScript(t, dir, name, `[ "$PYTHON_MANAGER_AUTOMATIC_INSTALL" = false ] || : >'`+installed+`'; exit 1`)
	}
	addRealPythonToPATH()
	settings := toolchain.Settings{Env: os.Environ(), WorkDir: dir, Limits: toolchain.CompilerLimits}
	found := toolchain.DetectLanguage(".py").FindOpenJudgeCompiler(context.Background(), settings)
	if err := probeTool("python3"); err == nil || found != "" || fsutil.Exists(installed) {
		t.Errorf("got probe error %v, compiler %q, installed %t; want an error, no compiler and no installation",
			err, found, fsutil.Exists(installed))
	}
}
