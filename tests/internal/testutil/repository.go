package testutil

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A Repository is a local git repository that allows blobless clones.
type Repository struct{ Dir, URL string }

// NewRepository returns a repository with one commit of the files in namesAndTexts, as for WriteFiles. It needs git.
func NewRepository(t testing.TB, namesAndTexts ...string) Repository {
	RequireTools(t, "git")
	dir := t.TempDir()
	r := Repository{dir, "file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}
	r.RunGit(t, "", "init")
	r.RunGit(t, "", "config", "uploadpack.allowFilter", "true")
	r.Commit(t, namesAndTexts...)
	return r
}

// Commit writes the files in namesAndTexts, as WriteFiles does, and commits them.
func (r Repository) Commit(t testing.TB, namesAndTexts ...string) {
	WriteFiles(t, r.Dir, namesAndTexts...)
	r.RunGit(t, "", "add", ".")
	r.RunGit(t, "", "commit", "-m", "Add files")
}

// RunGit runs git with args and stdin in r, without the user's configuration, and returns its trimmed stdout.
func (r Repository) RunGit(t testing.TB, stdin string, args ...string) string {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email="}, args...)...)
	cmd.Dir, cmd.Stdin = r.Dir, strings.NewReader(stdin)
	for _, name := range []string{"PATH", "SYSTEMROOT"} {
		cmd.Env = append(cmd.Env, name+"="+os.Getenv(name))
	}
	cmd.Env = append(cmd.Env, "GIT_CONFIG_NOSYSTEM=1")
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("git %q: %v", args, err)
	}
	return strings.TrimSpace(string(stdout))
}
