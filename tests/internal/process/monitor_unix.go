//go:build unix

package process

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"runtime"
	"syscall"
	"time"
)

// A processSample is a sample of one process: the program, or a descendant.
type processSample struct {
	pid, parentPID int
	sample
}

// supervise runs the program of r with streams, and returns once it and its descendants have exited.
func (s *supervisor) supervise(r request, streams []*os.File) (Usage, error) {
	if err := s.setUp(r); err != nil {
		return Usage{}, err
	}
	if len(s.stopSignals) > 0 { // it arrived between two runs, so it was not meant for this one
		<-s.stopSignals
	}
	setStackLimit(cmp.Or(r.Limits.StackKB, r.Limits.MemoryKB))
	m := newUsageMeter(r.Limits, r.Dir, streams[0], streams[1])
	programPID, err := startInSandbox(r, streams, func() (int, error) { return startProgram(r, streams) })
	if err != nil {
		return Usage{}, fmt.Errorf("cannot run %s: %w", r.Args[0], err)
	}
	s.send(response{StartedPID: programPID})

	poll := time.NewTicker(r.Limits.sampleInterval())
	defer poll.Stop()
	var reaped reapedChildren
	var sinceHeartbeat time.Duration
	var interruptErr error // not nil if the program was killed for a reason other than a limit
	for isStopping, hasChildren, cancellations := false, true, s.requests; hasChildren; {
		var elapsed time.Duration // the time that this sample covers
		select {
		case <-s.childExits:
		case <-s.heartbeats:
			sinceHeartbeat = 0
		case signal := <-s.stopSignals:
			interruptErr = fmt.Errorf("the supervisor of %s received a signal (%v)", r.Args[0], signal)
		case <-cancellations: // or the caller has exited
			interruptErr, cancellations = context.Canceled, nil
		case <-poll.C:
			elapsed = r.Limits.sampleInterval()
		}
		hasChildren = reaped.reap(programPID)
		isStopping = isStopping || reaped.hasProgram || interruptErr != nil
		var running []processSample
		// Not on every signal, as the end of ps sends one. On macOS, an orphan is only in the process group.
		if (isStopping || elapsed > 0) && (hasChildren || syscall.Kill(-programPID, 0) == nil) {
			running = listDescendants(programPID)
		}
		isCallerSuspended := sinceHeartbeat > 3*heartbeatInterval
		sinceHeartbeat += elapsed
		if isStopping || isCallerSuspended { // the program may be waiting for the caller to read its stderr
			elapsed = 0
		}
		total := reaped.sumUsageWithRunning(running, m.memoryThresholdKB())
		total.unlinkedBytes = sumUnlinkedFileSizes(running, streams)
		if isOverLimit := m.addSample(total, elapsed); isOverLimit || isStopping {
			isStopping = true
			killAll(programPID, running)
		}
	}
	m.Exit = convertWaitStatus(reaped.status)
	return m.Usage, interruptErr
}

// killAll kills the process group programPID, and descendants.
func killAll(programPID int, descendants []processSample) {
	syscall.Kill(-programPID, syscall.SIGKILL)
	for _, p := range descendants {
		syscall.Kill(p.pid, syscall.SIGKILL)
	}
}

// memoryThresholdKB returns the memory usage up to which a sample changes neither the verdict nor a peak that is shown.
func (m *usageMeter) memoryThresholdKB() int64 {
	if m.limits.Coarse {
		return m.limits.MemoryKB
	}
	return m.PeakKB
}

// setStackLimit sets the stack limit that children inherit to kB, or as near to it as the system permits.
func setStackLimit(kB int64) {
	for kB > 1<<20 && !canReserveAddressSpace(kB) { // each new thread reserves a stack of this size
		kB /= 2
	}
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &limit) == nil {
		limit.Cur = clampRlimit(limit.Max, kB<<10)
		syscall.Setrlimit(syscall.RLIMIT_STACK, &limit)
	}
}

// canReserveAddressSpace reports whether kB of address space can be mapped.
func canReserveAddressSpace(kB int64) bool {
	size := int(min(kB<<10, math.MaxInt))
	memory, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return err == nil && syscall.Munmap(memory) == nil
}

// clampRlimit returns the minimum of n and bound, in the type of a resource limit, which differs between systems.
func clampRlimit[N int64 | uint64](n N, bound int64) N { return min(n, N(bound)) }

// startProgram starts the program of r with streams, in a new process group, and returns its process ID.
func startProgram(r request, streams []*os.File) (pid int, err error) {
	attributes := &syscall.ProcAttr{Dir: r.Dir, Env: r.Env, Sys: &syscall.SysProcAttr{Setpgid: true}}
	for _, stream := range streams {
		attributes.Files = append(attributes.Files, stream.Fd())
	}
	for range 100 {
		// A file that the judge has just written is busy while a parallel fork holds it open.
		startWithTimerSlack(defaultTimerSlack, func() { pid, err = syscall.ForkExec(r.Args[0], r.Args, attributes) })
		if err != syscall.ETXTBSY {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return pid, err
}

// reapedChildren accumulates the resource usage of the children that have exited.
type reapedChildren struct {
	cpu        time.Duration
	peakKB     int64
	lastCount  int // how many the last call of reap collected
	hasProgram bool
	status     syscall.WaitStatus // the program's
}

// reap collects the children that have exited, without blocking, and reports whether any child remains.
// It keeps the exit status of the process programPID.
func (e *reapedChildren) reap(programPID int) (hasChildren bool) {
	for e.lastCount = 0; ; e.lastCount++ {
		var status syscall.WaitStatus
		var usage syscall.Rusage
		pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, &usage)
		if pid <= 0 {
			return err != syscall.ECHILD
		}
		if runtime.GOOS == "darwin" {
			usage.Maxrss /= 1024 // it counts bytes
		}
		e.cpu += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		e.peakKB = max(e.peakKB, int64(usage.Maxrss))
		if pid == programPID {
			e.hasProgram, e.status = true, status
		}
	}
}

// sumUsageWithRunning returns the total of the reaped children and running. See sumMemoryKB for thresholdKB.
func (e *reapedChildren) sumUsageWithRunning(running []processSample, thresholdKB int64) sample {
	total := sample{cpu: e.cpu, processCount: e.lastCount + len(running)}
	for _, p := range running {
		total.cpu += p.cpu
		total.isActive = total.isActive || p.isActive
	}
	total.memoryKB = max(sumMemoryKB(running, thresholdKB), e.peakKB)
	return total
}

func convertWaitStatus(status syscall.WaitStatus) Exit {
	if status.Signaled() {
		return Exit{Signal: status.Signal()}
	}
	return Exit{Code: uint32(status.ExitStatus())}
}
