package fsutil

import (
	"io/fs"
	"syscall"
)

// lockFile opens a file that no one else may open. The system removes it when it is closed.
func lockFile(path string) (unlock func(), err error) {
	const shareNothing, deleteOnClose, sharingViolation = 0, 0x04000000, syscall.Errno(32)
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	file, err := syscall.CreateFile(name, syscall.GENERIC_WRITE, shareNothing, nil,
		syscall.OPEN_ALWAYS, deleteOnClose, 0)
	if err == sharingViolation {
		return nil, errLocked
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return func() { syscall.CloseHandle(file) }, nil
}

// isOwnedByUser is true of any path in the temporary directory, as each user has one.
func isOwnedByUser(string) bool { return true }
