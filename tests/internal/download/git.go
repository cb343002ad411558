package download

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/textutil"
)

// A clone is a shallow, blobless clone of a repository. It is bare, so no setting of the user's and no attribute in the
// repository changes a file's bytes, and git writes no path that the repository names.
type clone struct {
	dir      string
	url      string
	progress *os.File // a terminal for git's progress; may be nil
}

// A gitError is a failure of git itself, as opposed to one of the disk or of the repository's contents.
type gitError struct{ message string }

func (e gitError) Error() string { return e.message }

var (
	// gitConfig keeps git from asking for a password, from waiting on a dead connection, and from working on
	// afterwards.
	gitConfig = strings.Fields(`-c credential.helper= -c core.askPass= -c http.lowSpeedLimit=1 -c http.lowSpeedTime=60
		-c gc.auto=0 -c maintenance.auto=false`)

	// droppedVariablePattern matches the variables that would point git at another repository, or let it prompt.
	droppedVariablePattern = regexp.MustCompile(
		`^(GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|\w*OBJECT_DIRECTOR\w+|NO_LAZY_FETCH|\w+_PATHSPECS)|\w+_ASKPASS)=`)

	gitFailurePattern = regexp.MustCompile(`(?m)^(?:fatal|error): (.*)`)
)

// newGitCommand returns a run of git with args.
func newGitCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", slices.Concat(gitConfig, args)...)
	cmd.Env = slices.Concat([]string{"GIT_SSH_COMMAND=ssh -o BatchMode=yes"}, // the user's own comes later, and wins
		slices.DeleteFunc(os.Environ(), droppedVariablePattern.MatchString),
		[]string{"GIT_TERMINAL_PROMPT=0", "GIT_LITERAL_PATHSPECS=1", "LC_ALL=C"})
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that git removes its temporary files
	cmd.WaitDelay = 2 * time.Second
	return cmd
}

// checkGitInstalled returns an error if git is missing, or is only a stub.
func checkGitInstalled(ctx context.Context) error {
	if newGitCommand(ctx, "--version").Run() != nil {
		return errors.New("download needs git 2.26 or later; install it (on a Mac, with xcode-select --install)")
	}
	return nil
}

// runGit runs cmd, and returns its stdout. It gives git the terminal progress as its stderr, unless that is nil.
func runGit(cmd *exec.Cmd, progress *os.File) ([]byte, error) {
	var stderr bytes.Buffer
	if cmd.Stderr = &stderr; progress != nil {
		cmd.Stderr = progress
	}
	stdout, err := cmd.Output()
	if err == nil {
		return stdout, nil
	}
	if m := gitFailurePattern.FindStringSubmatch(stderr.String()); m != nil {
		return nil, gitError{textutil.Truncate(m[1], 300)}
	}
	return nil, gitError{err.Error()}
}

// command returns a run of git in the clone.
func (c clone) command(ctx context.Context, args ...string) *exec.Cmd {
	return newGitCommand(ctx, append([]string{"--git-dir", c.dir}, args...)...)
}

// create makes the clone. An existing one is replaced only when the new one is complete.
func (c clone) create(ctx context.Context) error {
	draft := c.dir + ".draft"
	fsutil.RemoveAll(draft) // a killed download may have left one
	defer fsutil.RemoveAll(draft)
	_, err := runGit(newGitCommand(ctx, "clone", "--bare", "--depth=1", "--filter=blob:none", "--no-local", "--no-tags",
		"--template=", "--origin=origin", "--", c.url, draft), c.progress)
	if err != nil {
		return err
	}
	fsutil.RemoveAll(c.dir)
	return fsutil.Rename(draft, c.dir)
}

// update moves the clone to the repository's newest commit.
func (c clone) update(ctx context.Context) error {
	if _, err := runGit(c.command(ctx, "fetch", "--depth=1", "--no-tags", "origin", "HEAD"), c.progress); err != nil {
		return err
	}
	_, err := runGit(c.command(ctx, "update-ref", "HEAD", "FETCH_HEAD"), nil)
	return err
}

// A treeEntry is a file or a directory in the clone's commit.
type treeEntry struct{ mode, objectID, path string }

// listTree returns the entries that git ls-tree -r lists with args.
func (c clone) listTree(ctx context.Context, args ...string) (entries []treeEntry, err error) {
	output, err := runGit(c.command(ctx, append([]string{"ls-tree", "-r", "-z", "--full-tree"}, args...)...), nil)
	for _, line := range strings.Split(string(output), "\x00") {
		header, path, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(header); len(fields) == 3 {
			entries = append(entries, treeEntry{fields[0], fields[2], path})
		}
	}
	return entries, err
}

// extract writes the files at and below paths into destination. It fetches those that the clone lacks.
func (c clone) extract(ctx context.Context, destination string, paths ...string) error {
	entries, err := c.listTree(ctx, append([]string{"HEAD", "--"}, paths...)...)
	if err != nil {
		return err
	}
	var objectIDs strings.Builder
	for _, entry := range entries {
		isRegular := entry.mode == "100644" || entry.mode == "100755"
		if !isRegular || !fs.ValidPath(entry.path) || strings.Contains(entry.path, `\`) ||
			!filepath.IsLocal(entry.path) {
			return fmt.Errorf("the repository has %q, which is a link or has an unsafe name", entry.path)
		}
		objectIDs.WriteString(entry.objectID + "\n")
	}
	// A diff fetches all missing files in one request, where cat-file would make one for each.
	diff := c.command(ctx, append([]string{"diff-tree", "-r", "--root", "--shortstat", "HEAD", "--"}, paths...)...)
	if _, err := runGit(diff, c.progress); err != nil {
		return err
	}

	cmd := c.command(ctx, "cat-file", "--batch")
	cmd.Stdin = strings.NewReader(objectIDs.String())
	contents, _ := fsutil.NewPipeOpener(func(w io.Writer) error { cmd.Stdout = w; return cmd.Run() })()
	defer contents.Close()
	reader := bufio.NewReader(contents)
	for _, entry := range entries {
		if err := extractGitBlob(reader, filepath.Join(destination, entry.path)); err != nil {
			return err
		}
	}
	return nil
}

// extractGitBlob reads one object in the format of git cat-file --batch from reader, and writes it to path.
func extractGitBlob(reader *bufio.Reader, path string) error {
	var objectID string
	var size int64
	if _, err := fmt.Fscanf(reader, "%s blob %d\n", &objectID, &size); err != nil {
		return gitError{"cannot read the file " + filepath.Base(path) + " from the clone"}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return fsutil.CreateFile(path, func(w io.Writer) error {
		_, err := io.CopyN(w, reader, size)
		var diskErr *fs.PathError
		if _, newlineErr := reader.Discard(1); !errors.As(err, &diskErr) && cmp.Or(err, newlineErr) != nil {
			return gitError{"cannot read the file " + filepath.Base(path) + " from the clone"}
		}
		return err
	})
}
