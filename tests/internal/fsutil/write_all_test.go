package fsutil_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
)

func TestWriteAllWritesEverythingOrNothing(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "new", "dir")
	first := fsutil.Output{Path: "cases/1.in", Text: fsutil.NewStringOpener("1")}
	failing := fsutil.Output{Path: "2", Text: func() (io.ReadCloser, error) { return nil, errors.New("disk full") }}
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	testutil.RequireErrorMatch(t, fsutil.WriteMissingFiles(context.Background(), dir, []fsutil.Output{first, failing}),
		"disk full")
	testutil.RequireErrorMatch(t, fsutil.WriteMissingFiles(cancelled, dir, []fsutil.Output{first}), "canceled")
	if entries, _ := os.ReadDir(parent); len(entries) > 0 {
		t.Errorf("a failure has left %v", entries)
	}
	testutil.RequireNoError(t, fsutil.WriteMissingFiles(context.Background(), dir, []fsutil.Output{first}))
	testutil.RequireMatch(t, testutil.ReadFile(t, filepath.Join(dir, first.Path)), "^1$")
}
