package fsutil_test

import (
	"path/filepath"
	"runtime"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
)

func TestScratchFileKeepsItsTextUntilRemoved(t *testing.T) {
	diskPath := filepath.Join(t.TempDir(), "scratch")
	for _, preferMemory := range []bool{false, true} {
		file := fsutil.NewScratchFile(diskPath, preferMemory)
		testutil.RequireNoError(t, fsutil.CreateFile(file.Path, fsutil.NewStringOpener("text").CopyTo))
		if got := testutil.ReadFile(t, file.Path); got != "text" {
			t.Errorf("%s contains %q, want text", file.Path, got)
		}
		if want := !preferMemory || runtime.GOOS != "linux"; fsutil.Exists(diskPath) != want {
			t.Errorf("preferMemory=%t: the file is on the disk: got %t, want %t", preferMemory, !want, want)
		}
		if file.Remove(); fsutil.Exists(file.Path) {
			t.Errorf("%s exists after Remove", file.Path)
		}
	}
}
