package fsutil

import (
	"os"
	"path/filepath"
	"testing"
)

func TestMakeTempDirRemovesOnlyStaleDirs(t *testing.T) {
	parent := t.TempDir()
	t.Setenv("TMPDIR", parent)
	t.Setenv("TMP", parent)
	live, removeLive, err := MakeTempDir("work-")
	if err != nil {
		t.Fatal(err)
	}
	defer removeLive()
	stale, unmarked := filepath.Join(parent, "work-stale"), filepath.Join(parent, "work-notes")
	for _, path := range []string{filepath.Join(stale, markerName), filepath.Join(unmarked, "notes.txt")} {
		os.Mkdir(filepath.Dir(path), 0o700)
		os.WriteFile(path, nil, 0o600)
	}

	latest, removeLatest, err := MakeTempDir("work-")
	if err != nil {
		t.Fatal(err)
	}
	removeLatest()
	for dir, want := range map[string]bool{
		filepath.Join(live, markerName): true, unmarked: true, stale: false, latest: false,
	} {
		if got := Exists(dir); got != want {
			t.Errorf("Exists(%s) = %t, want %t", dir, got, want)
		}
	}
}
