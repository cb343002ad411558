package fsutil

import (
	"syscall"
	"unicode/utf8"
)

// ToASCIIPath returns the 8.3 short form of path, if path is not ASCII and the volume has short names.
// g++ and Java cannot open a path that is outside the system's code page.
func ToASCIIPath(path string) string {
	long, err := syscall.UTF16PtrFromString(path)
	if err != nil || utf8.RuneCountInString(path) == len(path) {
		return path
	}
	var short [syscall.MAX_PATH]uint16
	size, err := syscall.GetShortPathName(long, &short[0], uint32(len(short)))
	if err != nil || int(size) >= len(short) {
		return path
	}
	return syscall.UTF16ToString(short[:])
}
