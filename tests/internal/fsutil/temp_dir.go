package fsutil

import (
	"os"
	"path/filepath"
	"strings"
)

// A temporary directory is stale if it has markerName, and no process has locked its lockName.
const lockName, markerName = ".lock", ".stale-if-unlocked"

// MakeTempDir creates a temporary directory whose name starts with prefix, and returns its absolute path.
// It first removes the user's stale ones, which a killed process has left.
func MakeTempDir(prefix string) (dir string, remove func(), err error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", nil, err
	}
	removeStaleDirs(parent, prefix)
	if dir, err = os.MkdirTemp(ToASCIIPath(parent), prefix); err != nil {
		return "", nil, err
	}
	unlock, err := lockFile(filepath.Join(dir, lockName))
	if err != nil {
		RemoveAll(dir)
		return "", nil, err
	}
	if isTempDirLocked(dir) { // false on a file system without locks
		os.WriteFile(filepath.Join(dir, markerName), nil, 0o600)
	}
	return dir, func() {
		unlock()
		RemoveAll(dir)
	}, nil
}

func removeStaleDirs(parent, prefix string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		if isOwnedByUser(dir) && Exists(filepath.Join(dir, markerName)) && !isTempDirLocked(dir) {
			forceRemove(dir)
		}
	}
}

// isTempDirLocked reports whether the lock of the temporary directory dir cannot be taken.
func isTempDirLocked(dir string) bool {
	unlock, err := lockFile(filepath.Join(dir, lockName))
	if err == nil {
		unlock()
	}
	return err != nil
}
