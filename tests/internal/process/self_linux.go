//go:build !likemac

package process

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

// findExecutable returns a path of this executable that stays valid if the file is rebuilt.
func findExecutable() (string, error) { return "/proc/self/exe", nil }

// becomeSubreaper makes this process the parent of any orphaned descendant, so that none can escape.
func becomeSubreaper() error {
	const setChildSubreaper = 36 // see prctl(2)
	return prctl(setChildSubreaper, 1)
}

// prctl sets an option of prctl(2) to value.
func prctl(option, value uintptr) error {
	if _, _, errno := syscall.Syscall6(syscall.SYS_PRCTL, option, value, 0, 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// startWithTimerSlack calls start, and gives the process that it starts the timer slack slack: see PR_SET_TIMERSLACK.
func startWithTimerSlack(slack time.Duration, start func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	prctl(syscall.PR_SET_TIMERSLACK, uintptr(slack))
	defer prctl(syscall.PR_SET_TIMERSLACK, 0) // the thread's default
	start()
}

// A cpuSet is the mask of sched_getaffinity(2).
type cpuSet [16]uint64

func readCPUAffinity() (set cpuSet) {
	syscall.RawSyscall(syscall.SYS_SCHED_GETAFFINITY, 0, unsafe.Sizeof(set), uintptr(unsafe.Pointer(&set)))
	return set
}

// shrinkResidentSet lowers this process's peak memory, at which each child's starts, by about 1 MB. It unmaps the
// pages of code and constants, many of which only the start-up needs. The kernel maps a page again when it is used.
func shrinkResidentSet() {
	code, _, _, _ := runtime.Caller(0)
	constant := uintptr(unsafe.Pointer(unsafe.StringData(supervisorFlag)))
	mappings, _ := os.ReadFile("/proc/self/maps")
	for _, line := range strings.Split(string(mappings), "\n") {
		var start, end uintptr
		var permissions string
		fmt.Sscanf(line, "%x-%x %s", &start, &end, &permissions)
		contains := func(address uintptr) bool { return start <= address && address < end }
		if (contains(code) || contains(constant)) && !strings.Contains(permissions, "w") {
			syscall.Syscall(syscall.SYS_MADVISE, start, end-start, syscall.MADV_DONTNEED)
		}
	}
	const resetPeak = "5" // see proc_pid_clear_refs(5)
	os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0)
}
