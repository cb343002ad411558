package fsutil

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"unsafe"
)

// memfdCreateNumber is the number of memfd_create(2), which package syscall lacks, or 0 on another architecture.
var memfdCreateNumber = map[string]uintptr{"amd64": 319, "386": 356, "arm64": 279}[runtime.GOARCH]

// createMemoryFile returns an empty file that belongs to no file system.
func createMemoryFile() (*os.File, error) {
	if memfdCreateNumber == 0 {
		return nil, errors.ErrUnsupported
	}
	const closeOnExec = 1
	var emptyName byte
	fd, _, errno := syscall.Syscall(memfdCreateNumber, uintptr(unsafe.Pointer(&emptyName)), closeOnExec, 0)
	if errno != 0 {
		return nil, errno
	}
	return os.NewFile(fd, "memory file"), nil
}
