// Package process runs a program within limits, and measures what it used.
//
// Each system has its own Command.Run, which returns when the program has exited, has exceeded a limit,
// or is cancelled. It leaves no descendant running.
package process

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// A Command is a program to run.
type Command struct {
	Args           []string // the program's path, then its arguments
	Dir            string
	Env            []string // nil for the caller's environment
	Stdin          *os.File
	Stdout, Stderr io.Writer
	Limits         Limits

	// Readable, if not empty, puts the program in the sandbox, if CanConfine. It may then read only at and below
	// these paths, and write only below Dir and to Stdin and Stdout.
	Readable []string

	// FilterSyscalls also denies the program the system calls in syscallRules, if CanConfine. A linker needs some.
	FilterSyscalls bool
}

// listOnlyPrefix marks an entry of Command.Readable that MarkDirListOnly has made. No absolute path starts with it.
const listOnlyPrefix = "list:"

// MarkDirListOnly returns a Command.Readable entry that allows listing dir and its subdirectories, but opening no file.
func MarkDirListOnly(dir string) string { return listOnlyPrefix + dir }

// Limits are the thresholds at which a program is killed. They apply to it and its descendants together.
type Limits struct {
	CPU          time.Duration
	IdleTimeout  time.Duration // the total time in which no thread is runnable
	MemoryKB     int64         // the resident size
	StackKB      int64         // the stack size, where the system can set it for a run; 0 for MemoryKB
	OutputBytes  int64         // the size of Stdout, if that is a file; 0 for no limit
	FileBytes    int64         // the size of the files in Dir, plus the growth of Stdin; 0 for no limit
	ProcessCount int           // the number of concurrent processes, not threads; 0 for no limit

	// Coarse lowers the sampling rate. It is for generous limits, when no measurement is shown.
	Coarse bool
}

// The Limits.FileBytes and Limits.ProcessCount of a solution. The latter allows a pool with a process for each core.
const (
	SolutionFileBytes    = 64 << 20
	SolutionProcessCount = 256
)

// IdleTimeoutFor returns the Limits.IdleTimeout of a solution whose problem has the time limit limit.
func IdleTimeoutFor(limit time.Duration) time.Duration { return 2*limit + time.Second }

// sampleInterval returns the time between two samples of a program.
func (l Limits) sampleInterval() time.Duration {
	if l.Coarse {
		return 200 * time.Millisecond
	}
	return defaultSampleInterval
}

// Usage is the result of a run: its resource usage, the limits that it exceeded, and its exit.
type Usage struct {
	CPU               time.Duration
	PeakKB            int64 // resident memory
	TimedOut          bool  // it exceeded Limits.CPU or Limits.IdleTimeout
	IdleTimedOut      bool  // it exceeded Limits.IdleTimeout
	OutputExceeded    bool  // it exceeded Limits.OutputBytes
	FilesExceeded     bool  // it exceeded Limits.FileBytes
	ProcessesExceeded bool  // it exceeded Limits.ProcessCount
	Exit              Exit
}

// DescribeExceededLimit describes the limit of l that the run exceeded, as in "ran for more than 1000 ms", or returns
// "".
func (u Usage) DescribeExceededLimit(l Limits) string {
	switch {
	case u.OutputExceeded:
		return fmt.Sprintf("printed more than %d MiB", l.OutputBytes>>20)
	case u.FilesExceeded:
		return fmt.Sprintf("wrote more than %d MiB to files", l.FileBytes>>20)
	case u.PeakKB > l.MemoryKB:
		return fmt.Sprintf("needed more than %d kB of memory", l.MemoryKB)
	case u.IdleTimedOut:
		return fmt.Sprintf("waited for more than %d ms", l.IdleTimeout.Milliseconds())
	case u.TimedOut:
		return fmt.Sprintf("ran for more than %d ms", l.CPU.Milliseconds())
	case u.ProcessesExceeded:
		return fmt.Sprintf("had more than %d processes at once", l.ProcessCount)
	}
	return ""
}

// StopSignals returns the signals that ask this process to stop. They include SIGHUP, except under nohup.
func StopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

// cleanupTimeout bounds each wait for a run's processes to exit, or for their pipes to close, after they are killed.
const cleanupTimeout = 10 * time.Second
