package report

import (
	"os"
	"syscall"
)

// IsTerminal reports whether file is an interactive terminal.
func IsTerminal(file *os.File) bool {
	var mode uint32
	return syscall.GetConsoleMode(syscall.Handle(file.Fd()), &mode) == nil
}

// enableColor enables escape sequences on the console file, and reports success. An old console lacks them.
func enableColor(file *os.File) bool {
	const virtualTerminalProcessing = 4
	var mode uint32
	syscall.GetConsoleMode(syscall.Handle(file.Fd()), &mode)
	setMode := syscall.NewLazyDLL("kernel32.dll").NewProc("SetConsoleMode")
	ok, _, _ := setMode.Call(file.Fd(), uintptr(mode|virtualTerminalProcessing))
	return ok != 0
}
