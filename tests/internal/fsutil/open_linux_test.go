package fsutil_test

import (
	"os"
	"path/filepath"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
)

// By flock(2), a lock on NFS needs write access. The mode of a link in /proc/self/fd shows how its file is open.
func TestLockIsOpenForWriting(t *testing.T) {
	dir := t.TempDir()
	unlock, err := fsutil.Lock(filepath.Join(dir, "m.csv"))
	testutil.RequireNoError(t, err)
	defer unlock()
	links, _ := filepath.Glob("/proc/self/fd/*")
	for _, link := range links {
		info, err := os.Lstat(link)
		if err == nil && fsutil.IsSameFile(link, filepath.Join(dir, ".m.csv.lock")) && info.Mode()&0o200 != 0 {
			return
		}
	}
	t.Error("the lock file is not open for writing")
}

func TestZipSurvivesReplacementUntilItIsClosed(t *testing.T) {
	dir := t.TempDir()
	path := testutil.WriteFile(t, dir, "a.zip", testutil.BuildZip(t, testutil.NewZipEntry("a", "text")))
	var zips fsutil.ZipSet
	archive, err := zips.OpenDirOrZip(path)
	testutil.RequireNoError(t, err)
	testutil.RequireNoError(t, os.Rename(testutil.WriteFile(t, dir, "new.zip", "other contents"), path))
	testutil.RequireMatch(t, testutil.MustReadText(t, archive.File("a").Opener()), `^text$`)
	zips.Close()
	_, err = archive.File("a").Opener().ReadAll()
	testutil.RequireErrorMatch(t, err, "already closed")
}
