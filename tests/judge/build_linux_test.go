package main_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

// In a clone, go build runs git to get the commit, and fails if git fails. With -n it does that, but compiles nothing.
func TestDocumentedBuildWorksWithGitStub(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	root, bin := testutil.CopyProject(t), t.TempDir()
	testutil.WriteFile(t, root, ".git/HEAD", "")
	testutil.WriteShellScript(t, bin, "git", "exit 1")
	for _, page := range []string{"../../README.md", "README.md", "README.zh.md"} {
		command := regexp.MustCompile(`go build (.*)`).FindStringSubmatch(testutil.ReadFile(t, page))
		if command == nil {
			t.Fatalf("%s has no go build command, want one", page)
		}
		cmd := exec.Command("go", strings.Fields("build -n "+command[1])...)
		cmd.Dir = root
		cmd.Env = append(cmd.Environ(), "GOFLAGS=-buildvcs=auto", "PATH="+bin)
		testutil.RunExpectingExitCode(t, cmd, 0)
	}
}
