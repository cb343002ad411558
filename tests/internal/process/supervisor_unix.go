//go:build unix

package process

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"syscall"
)

// init turns a process that startSupervisor has started into a supervisor, before the other packages are set up.
func init() {
	if len(os.Args) != 2 || os.Args[1] != supervisorFlag {
		return
	}
	go func() {
		newSupervisor().serve()
		os.Exit(0)
	}()
	select {} // init is locked to the main thread, which must start no program: it cannot exit to leave a sandbox
}

// A supervisor is the state of a process that runs programs for its parent, one at a time.
type supervisor struct {
	*connection
	requests                            chan receivedRequest // closed when the parent exits
	childExits, heartbeats, stopSignals chan os.Signal
	statm                               *os.File // see proc_pid_statm(5); nil on a system without /proc
	isSetUp                             bool
	initialResidentKB                   int64 // the resident size after setUp
}

type receivedRequest struct {
	request
	streams []*os.File // stdin, stdout and stderr
}

func newSupervisor() *supervisor {
	syscall.CloseOnExec(socketFD)
	inheritedFDs, _ := os.ReadDir("/dev/fd") // the parent passes on those that it has itself inherited
	for _, entry := range inheritedFDs {
		fd, _ := strconv.Atoi(entry.Name())
		syscall.CloseOnExec(fd)
	}
	statm, _ := os.Open("/proc/self/statm")
	return &supervisor{
		connection: newConnection(socketFD), requests: make(chan receivedRequest),
		childExits: newSignalChannel(syscall.SIGCHLD), heartbeats: newSignalChannel(syscall.SIGCONT),
		stopSignals: newSignalChannel(StopSignals()...), statm: statm,
	}
}

// newSignalChannel returns a channel that receives signals.
func newSignalChannel(signals ...os.Signal) chan os.Signal {
	channel := make(chan os.Signal, 1)
	signal.Notify(channel, signals...)
	return channel
}

// serve answers requests until the parent exits.
func (s *supervisor) serve() {
	go s.receiveRequests()
	initialAttributes := readInheritedAttributes()
	for r := range s.requests {
		if r.Args == nil { // it cancels a run that has just ended
			continue
		}
		usage, err := s.supervise(r.request, r.streams)
		result := response{Usage: usage}
		for _, stream := range r.streams {
			stream.Close()
		}
		if err != nil {
			result.Err = &remoteError{Message: err.Error()}
			errors.As(err, &result.Err.Errno)
		}
		growthKB := s.readResidentKB() - s.initialResidentKB
		result.IsReusable = growthKB <= maxSupervisorGrowthKB && readInheritedAttributes() == initialAttributes
		s.send(result)
	}
}

// setUp prepares this process for r, its first request. It does nothing after it has succeeded.
func (s *supervisor) setUp(r request) error {
	if s.isSetUp {
		return nil
	}
	if err := becomeSubreaper(); err != nil {
		return fmt.Errorf("cannot set PR_SET_CHILD_SUBREAPER for %s: %w", r.Args[0], err)
	}
	if r.FilterSyscalls {
		if err := installSyscallFilter(); err != nil {
			return fmt.Errorf("cannot install the sandbox's seccomp filter: %w", err)
		}
	}
	shrinkResidentSet()
	s.isSetUp, s.initialResidentKB = true, s.readResidentKB()
	return nil
}

// receiveRequests passes each request from the socket to s.requests.
func (s *supervisor) receiveRequests() {
	defer close(s.requests)
	for {
		var r receivedRequest
		if s.receive(&r.request) != nil {
			return
		}
		if r.Args != nil {
			for _, fd := range s.receivedFDs {
				syscall.CloseOnExec(fd)
				r.streams = append(r.streams, os.NewFile(uintptr(fd), "stream"))
			}
			s.receivedFDs = nil
		}
		s.requests <- r
	}
}

// readResidentKB returns the resident size of this process, or 0 on a system without /proc.
func (s *supervisor) readResidentKB() int64 {
	var text [128]byte
	size, _ := s.statm.ReadAt(text[:], 0)
	_, rest, _ := bytes.Cut(text[:size], []byte(" "))
	field, _, _ := bytes.Cut(rest, []byte(" "))
	pageCount, _ := strconv.ParseInt(string(field), 10, 64)
	return pageCount * int64(os.Getpagesize()) / 1024
}

// inheritedAttributes are those of a supervisor that a program outside the sandbox can change, and the next inherits.
type inheritedAttributes struct {
	priority int
	affinity cpuSet
	limits   [16]syscall.Rlimit // by resource
}

func readInheritedAttributes() (a inheritedAttributes) {
	a.priority, _ = syscall.Getpriority(syscall.PRIO_PROCESS, 0)
	a.affinity = readCPUAffinity()
	for resource := range a.limits {
		syscall.Getrlimit(resource, &a.limits[resource])
	}
	a.limits[syscall.RLIMIT_STACK].Cur = 0 // each run sets it
	return a
}
