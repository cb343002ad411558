//go:build unix

package fsutil

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func lockFile(path string) (unlock func(), err error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666) // NFS locks need write access
	if errors.Is(err, fs.ErrPermission) {                        // another user's run has created it
		file, err = os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o666)
	}
	if err != nil {
		return nil, err
	}
	switch err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); {
	case err == syscall.EWOULDBLOCK:
		file.Close()
		return nil, errLocked
	case err == syscall.ENOLCK || errors.Is(err, errors.ErrUnsupported):
		// The judge should still work on a file system without locks.
	case err != nil:
		file.Close()
		return nil, &fs.PathError{Op: "lock", Path: path, Err: err}
	}
	locked, _ := file.Stat()
	if now, _ := os.Stat(path); !os.SameFile(locked, now) { // another run has just unlocked and removed it
		file.Close()
		return nil, errLocked
	}
	return func() {
		os.Remove(path)
		file.Close()
	}, nil
}

func isOwnedByUser(path string) bool {
	var info syscall.Stat_t
	return syscall.Lstat(path, &info) == nil && int(info.Uid) == os.Geteuid()
}
