package process

import (
	"cmp"
	"io"
	"os"
	"time"
)

// stallTimeout is how long an active program may use no CPU time, before further time counts as idle.
const stallTimeout = time.Minute

// A sample is one measurement of a program and its children.
type sample struct {
	cpu      time.Duration // the total since the start
	memoryKB int64
	isActive bool // a thread is runnable, or blocked on a disk

	processCount  int
	unlinkedBytes int64 // the size of the open files that have no name
}

// A usageMeter accumulates samples into a Usage, and compares that with limits.
type usageMeter struct {
	Usage
	limits              Limits
	dir                 string
	stdin               *os.File
	stdout              io.Writer
	maxFileBytes        int64 // limits.FileBytes, plus the size of stdin before the run
	idleTime, stallTime time.Duration
}

// newUsageMeter returns a usageMeter for a program that is about to start in dir, with the streams stdin and stdout.
func newUsageMeter(limits Limits, dir string, stdin *os.File, stdout io.Writer) *usageMeter {
	return &usageMeter{
		limits: limits, dir: dir, stdin: stdin, stdout: stdout, maxFileBytes: limits.FileBytes + readFileSize(stdin),
	}
}

// addSample records s, which covers the time elapsed, and reports whether the program has exceeded a limit.
//
// Idle time is summed from the samples and not read from the clock, so neither a
// busy machine nor a suspended one adds to it.
func (m *usageMeter) addSample(s sample, elapsed time.Duration) (mustStop bool) {
	m.stallTime += elapsed
	if s.cpu > m.CPU {
		m.stallTime = 0
	}
	if !s.isActive || m.stallTime > stallTimeout {
		m.idleTime += elapsed
	}
	m.CPU, m.PeakKB = max(m.CPU, s.cpu), max(m.PeakKB, s.memoryKB)
	m.IdleTimedOut = m.idleTime > m.limits.IdleTimeout
	m.TimedOut = m.IdleTimedOut || m.CPU > m.limits.CPU
	if file, ok := m.stdout.(*os.File); ok && m.limits.OutputBytes > 0 && readFileSize(file) > m.limits.OutputBytes {
		m.OutputExceeded = true
	}
	if m.limits.FileBytes > 0 && !m.FilesExceeded {
		dirBytes := computeDirSize(cmp.Or(m.dir, "."), m.maxFileBytes)
		m.FilesExceeded = readFileSize(m.stdin)+dirBytes+s.unlinkedBytes > m.maxFileBytes
	}
	if m.limits.ProcessCount > 0 && s.processCount > m.limits.ProcessCount {
		m.ProcessesExceeded = true
	}
	return m.TimedOut || m.OutputExceeded || m.FilesExceeded || m.ProcessesExceeded || m.PeakKB > m.limits.MemoryKB
}
