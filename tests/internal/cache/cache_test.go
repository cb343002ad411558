package cache_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/cache"
	"bfsroutes/tests/internal/testutil"
)

func TestCacheEvictsLRUEntry(t *testing.T) {
	c := cache.Cache{Dir: t.TempDir(), MaxBytes: 35_000}
	file := testutil.WriteFile(t, t.TempDir(), "file", strings.Repeat("x", 10_000))
	for i, key := range []string{"a", "b", "c"} {
		c.Store(key, []string{file}, &cache.Provenance{})
		testutil.RequireNoError(t, os.Chtimes(filepath.Join(c.Dir, key), time.Time{}, time.Unix(int64(1e9+i), 0)))
	}
	c.Find("a")
	c.Store("d", []string{file}, &cache.Provenance{})
	for key, want := range map[string]bool{"a": true, "b": false, "c": true, "d": true} {
		if _, found := c.Find(key); found != want {
			t.Errorf("%s: found is %t, want %t", key, found, want)
		}
	}
}

func TestChangedHeaderInvalidatesEntry(t *testing.T) {
	c := cache.Cache{Dir: t.TempDir(), MaxBytes: 1 << 20}
	dir := t.TempDir()
	binary, header := testutil.WriteFile(t, dir, "main.exe", "1"), testutil.WriteFile(t, dir, "n.h", "#define N 1")
	info, err := os.Stat(header)
	testutil.RequireNoError(t, err)
	c.Store("key", []string{binary}, &cache.Provenance{Inputs: []string{header}, StartTime: time.Now().Add(time.Hour)})
	if !c.Restore("key", t.TempDir()) {
		t.Fatal("got a miss for an unchanged header, want a hit")
	}

	testutil.WriteFile(t, dir, "n.h", "#define N 2")
	testutil.RequireNoError(t, os.Chtimes(header, time.Time{}, info.ModTime())) // only the contents differ
	if _, found := c.Find("key"); found || c.Restore("key", t.TempDir()) {
		t.Error("got a hit for a changed header, want a miss")
	}
}

func TestHeaderChangedDuringTheBuildPreventsStore(t *testing.T) {
	c := cache.Cache{Dir: t.TempDir(), MaxBytes: 1 << 20}
	dir := t.TempDir()
	binary, header := testutil.WriteFile(t, dir, "main.exe", "1"), testutil.WriteFile(t, dir, "n.h", "#define N 2")
	c.Store("key", []string{binary}, &cache.Provenance{Inputs: []string{header}, StartTime: time.Now().Add(-time.Hour)})
	if _, found := c.Find("key"); found {
		t.Error("got a hit for a header that is newer than the build's start, want a miss")
	}
}
