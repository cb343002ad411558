package process

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"syscall"
	"time"
	"unsafe"
)

const defaultSampleInterval = 20 * time.Millisecond

// Run runs the command in a job object. The program starts suspended, so that it
// is in the job before it can have children, and in a process group that does not receive Ctrl-C.
func (c Command) Run(ctx context.Context) (Usage, error) {
	const createSuspended = 0x4
	j, err := newJob()
	if err != nil {
		return Usage{}, fmt.Errorf("cannot create a job object for %s: %w", c.Args[0], err)
	}
	defer j.close()
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = c.Dir, c.Env, c.Stdout, c.Stderr
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	cmd.WaitDelay = cleanupTimeout // in case a child has escaped with a pipe
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: createSuspended | syscall.CREATE_NEW_PROCESS_GROUP}
	m := newUsageMeter(c.Limits, c.Dir, c.Stdin, c.Stdout)
	if err := cmd.Start(); err != nil {
		return Usage{}, fmt.Errorf("cannot run %s: %w", c.Args[0], err)
	}
	if err := j.assignAndResume(cmd.Process.Pid); err != nil {
		cmd.Process.Kill()
		cmd.Wait()
		return Usage{}, fmt.Errorf("cannot supervise %s: %w", c.Args[0], err)
	}

	for elapsed := c.Limits.sampleInterval(); !j.waitForProgram(elapsed) && !m.addSample(j.takeSample(), elapsed); {
	}
	m.addSample(j.readTotalUsage(), 0)
	j.terminate()
	if err := cmd.Wait(); cmd.ProcessState == nil {
		return Usage{}, err
	}
	m.Exit = Exit{Code: uint32(cmd.ProcessState.ExitCode())}
	return m.Usage, ctx.Err()
}

// StopSupervisors does nothing, as a run on Windows has no supervisor process.
func StopSupervisors() {}

// Go has already loaded both libraries, so the DLL search path cannot substitute another file.
var (
	kernel32 = syscall.NewLazyDLL("kernel32.dll")
	ntdll    = syscall.NewLazyDLL("ntdll.dll")

	createJobObject           = kernel32.NewProc("CreateJobObjectW")
	setInformationJobObject   = kernel32.NewProc("SetInformationJobObject")
	queryInformationJobObject = kernel32.NewProc("QueryInformationJobObject")
	assignProcessToJobObject  = kernel32.NewProc("AssignProcessToJobObject")
	terminateJobObject        = kernel32.NewProc("TerminateJobObject")
	getProcessMemoryInfo      = kernel32.NewProc("K32GetProcessMemoryInfo")
	resumeProcess             = ntdll.NewProc("NtResumeProcess")
)

// timeUnit is the unit of Windows' CPU times.
const timeUnit = 100 * time.Nanosecond

// A job is a job object, which contains a program and its descendants.
type job struct {
	handle        uintptr
	programHandle syscall.Handle
	lastCPU       time.Duration
	lister        processLister
}

func newJob() (*job, error) {
	handle, _, err := createJobObject.Call(0, 0)
	if handle == 0 {
		return nil, err
	}
	const extendedLimits, noCrashDialog, killOnClose = 9, 0x400, 0x2000
	var limits struct { // JOBOBJECT_EXTENDED_LIMIT_INFORMATION: 144 bytes, or 112 on 32 bits
		_     [2]int64
		flags uint32
		_     [15]uint32
		_     [8]uintptr
	}
	limits.flags = noCrashDialog | killOnClose
	j := &job{handle: handle}
	if ok, _, err := setInformationJobObject.Call(handle, extendedLimits,
		uintptr(unsafe.Pointer(&limits)), unsafe.Sizeof(limits)); ok == 0 {
		j.close()
		return nil, err
	}
	return j, nil
}

func (j *job) close() {
	syscall.CloseHandle(syscall.Handle(j.handle))
	syscall.CloseHandle(j.programHandle) // the error is ignored if there is no handle
}

// assignAndResume assigns the suspended process pid to the job, and resumes it.
func (j *job) assignAndResume(pid int) (err error) {
	const readMemory, setQuota, query, suspendResume = 0x10, 0x100, 0x400, 0x800
	const access = syscall.SYNCHRONIZE | syscall.PROCESS_TERMINATE | query | readMemory | setQuota | suspendResume
	if j.programHandle, err = syscall.OpenProcess(access, false, uint32(pid)); err != nil {
		return err
	}
	if ok, _, err := assignProcessToJobObject.Call(j.handle, uintptr(j.programHandle)); ok == 0 {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(j.programHandle)); uint32(status) != 0 {
		return fmt.Errorf("cannot resume process %d: NTSTATUS %#x", pid, status)
	}
	return nil
}

// waitForProgram reports whether the program exits within timeout.
func (j *job) waitForProgram(timeout time.Duration) bool {
	event, _ := syscall.WaitForSingleObject(j.programHandle, uint32(timeout.Milliseconds()))
	return event != syscall.WAIT_TIMEOUT
}

// terminate kills every process, and waits until they have exited, so that their files can be deleted.
func (j *job) terminate() {
	terminateJobObject.Call(j.handle, 1)
	for start := time.Now(); len(j.listProcessIDs()) > 0 && time.Since(start) < cleanupTimeout; {
		time.Sleep(time.Millisecond)
	}
}

// listProcessIDs returns the IDs of the job's running processes.
func (j *job) listProcessIDs() []uintptr {
	const processIDList = 3
	var list struct { // JOBOBJECT_BASIC_PROCESS_ID_LIST
		_, idCount uint32
		ids        [1024]uintptr
	}
	queryInformationJobObject.Call(j.handle, processIDList, uintptr(unsafe.Pointer(&list)), unsafe.Sizeof(list), 0)
	return list.ids[:list.idCount]
}

// readTotalUsage returns the job's CPU time and process count, and the program's peak resident size, which Windows
// keeps after its exit. (The job's own memory counter is of committed bytes.)
func (j *job) readTotalUsage() sample {
	const basicAccounting = 1
	var times struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel             int64
		_                        [2]int64
		_, _, activeProcesses, _ uint32
	}
	queryInformationJobObject.Call(j.handle, basicAccounting, uintptr(unsafe.Pointer(&times)), unsafe.Sizeof(times), 0)
	var memory struct { // PROCESS_MEMORY_COUNTERS
		_, _           uint32
		peakWorkingSet uintptr
		_              [7]uintptr
	}
	getProcessMemoryInfo.Call(uintptr(j.programHandle), uintptr(unsafe.Pointer(&memory)), unsafe.Sizeof(memory))
	return sample{
		cpu: timeUnit * time.Duration(times.user+times.kernel), memoryKB: int64(memory.peakWorkingSet / 1024),
		processCount: int(times.activeProcesses),
	}
}

// takeSample returns readTotalUsage, plus what only the system's process list has: the children's
// memory, whether a thread is runnable and, under Wine, the CPU time.
func (j *job) takeSample() sample {
	var running sample
	processIDs := j.listProcessIDs()
	for p := range j.lister.processes {
		if slices.Contains(processIDs, p.id) {
			running.cpu += timeUnit * time.Duration(p.user+p.kernel)
			running.memoryKB += int64(p.workingSet / 1024)
			running.isActive = running.isActive || slices.ContainsFunc(p.threads(), threadInfo.isActive)
		}
	}
	s := j.readTotalUsage()
	s.cpu, s.memoryKB = max(s.cpu, running.cpu), max(s.memoryKB, running.memoryKB)
	s.isActive, j.lastCPU = running.isActive || s.cpu > j.lastCPU, s.cpu
	return s
}

var querySystemInformation = ntdll.NewProc("NtQuerySystemInformation")

// processInfo is SYSTEM_PROCESS_INFORMATION. Its threads follow it in memory.
type processInfo struct {
	next, threadCount uint32
	_                 [4]int64
	user, kernel      int64
	_                 [3]uintptr
	id                uintptr
	_                 uintptr
	_                 [2]uint32
	_                 [5]uintptr
	workingSet        uintptr
	_                 [7]uintptr
	_                 [6]int64
}

// threadInfo is SYSTEM_THREAD_INFORMATION.
type threadInfo struct {
	_     [3]int64
	_     [4]uintptr
	_     [3]uint32
	state uint32
	_     [2]uint32
}

func (p *processInfo) threads() []threadInfo {
	return unsafe.Slice((*threadInfo)(unsafe.Add(unsafe.Pointer(p), unsafe.Sizeof(*p))), p.threadCount)
}

func (t threadInfo) isActive() bool {
	const ready, running, standby, deferredReady = 1, 2, 3, 7
	return t.state == ready || t.state == running || t.state == standby || t.state == deferredReady
}

// A processLister queries the system's process list, and reuses its buffer.
type processLister struct{ buffer []uint64 }

func (l *processLister) processes(yield func(*processInfo) bool) {
	const processInformation, lengthMismatch = 5, 0xC0000004
	for {
		var requiredBytes uint32
		status, _, _ := querySystemInformation.Call(processInformation,
			uintptr(unsafe.Pointer(unsafe.SliceData(l.buffer))), uintptr(8*len(l.buffer)),
			uintptr(unsafe.Pointer(&requiredBytes)))
		if status == 0 {
			break
		}
		if uint32(status) != lengthMismatch {
			return
		}
		l.buffer = make([]uint64, max(len(l.buffer), int(requiredBytes/8))+8192)
	}
	for p := (*processInfo)(unsafe.Pointer(&l.buffer[0])); yield(p) && p.next != 0; {
		p = (*processInfo)(unsafe.Add(unsafe.Pointer(p), p.next))
	}
}
