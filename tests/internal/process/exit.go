package process

import (
	"fmt"
	"syscall"
)

// An Exit is a program's exit status or fatal signal. The zero Exit is a success.
type Exit struct {
	Code   uint32         // the exit status, unless there is a signal
	Signal syscall.Signal // always 0 on Windows
}

// windowsExceptionNames maps the exit statuses of crashes on Windows to their descriptions.
var windowsExceptionNames = map[uint32]string{
	0xC0000005: "access violation",
	0xC000001D: "illegal instruction",
	0xC0000094: "division by zero",
	0xC00000FD: "stack overflow",
	0xC0000135: "a DLL is missing",
	0xC0000374: "heap corruption",
	0xC0000409: "abort, or a buffer overrun",
}

// Failed reports whether the exit is anything but exit status 0.
func (e Exit) Failed() bool { return e != Exit{} }

func (e Exit) String() string {
	switch {
	case e.Signal != 0:
		return "signal: " + e.Signal.String()
	case windowsExceptionNames[e.Code] != "":
		return fmt.Sprintf("exit status %#x (%s)", e.Code, windowsExceptionNames[e.Code])
	case e.Code >= 1<<16:
		return fmt.Sprintf("exit status %#x", e.Code)
	}
	return fmt.Sprint("exit status ", e.Code)
}
