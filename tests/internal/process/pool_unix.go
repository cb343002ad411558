//go:build unix

package process

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

// heartbeatInterval is the time between two SIGCONTs, which show a supervisor that its caller is not suspended.
// They also resume a supervisor that has been stopped.
const heartbeatInterval = 50 * time.Millisecond

// The timer slack is how late the kernel may wake a sleeping thread. With Linux's default, which a program gets,
// the Go runtime's monitor thread would wake a supervisor about ten times in each run.
const supervisorTimerSlack, defaultTimerSlack = 2 * time.Millisecond, 50 * time.Microsecond

// A supervisorHandle is the caller's end of a supervisor process.
type supervisorHandle struct {
	*connection
	cmd *exec.Cmd
}

// The idle supervisors. One that installs the system call filter keeps it for good, as that is slow to install.
var unfilteredPool, filteredPool supervisorPool

// A supervisorPool is a stack of supervisors. It is safe for concurrent use.
type supervisorPool struct {
	mutex       sync.Mutex
	supervisors []*supervisorHandle
}

func (p *supervisorPool) push(s *supervisorHandle) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.supervisors = append(p.supervisors, s)
}

// pop returns nil if the pool is empty.
func (p *supervisorPool) pop() (s *supervisorHandle) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if last := len(p.supervisors) - 1; last >= 0 {
		s, p.supervisors = p.supervisors[last], p.supervisors[:last]
	}
	return s
}

func (p *supervisorPool) stopAll() {
	for s := p.pop(); s != nil; s = p.pop() {
		s.stop()
	}
}

// StopSupervisors stops the idle supervisors, and waits for them. Call it before the process exits: they would
// exit then anyway, but as orphans. A later Command.Run starts new ones.
func StopSupervisors() {
	unfilteredPool.stopAll()
	filteredPool.stopAll()
}

// runInSupervisor has a supervisor run r with the streams fds, and returns its result.
// The error is not nil if the supervisor could not be started, or has died.
func runInSupervisor(ctx context.Context, r request, fds []int) (response, error) {
	pool := &unfilteredPool
	if r.FilterSyscalls {
		pool = &filteredPool
	}
	if !filepath.IsAbs(r.Dir) { // only a new supervisor is sure to have the caller's current directory
		pool = &supervisorPool{}
		defer pool.stopAll()
	}
	s, err := sendRequestToSupervisor(pool, r, fds)
	if err != nil {
		return response{}, err
	}
	result, err := s.awaitResult(ctx)
	if err != nil {
		return result, cmp.Or(s.stop(), err)
	}
	if result.IsReusable {
		pool.push(s)
	} else {
		s.stop()
	}
	return result, nil
}

// sendRequestToSupervisor sends r and fds to a supervisor from pool, or else to a new one, and returns that supervisor.
func sendRequestToSupervisor(pool *supervisorPool, r request, fds []int) (*supervisorHandle, error) {
	for s := pool.pop(); s != nil; s = pool.pop() {
		if s.send(r, fds...) == nil {
			return s, nil
		}
		s.stop() // it has died while idle
	}
	s, err := startSupervisor()
	if err != nil {
		return nil, err
	}
	if err := s.send(r, fds...); err != nil {
		return nil, cmp.Or(s.stop(), err)
	}
	return s, nil
}

func startSupervisor() (*supervisorHandle, error) {
	self, err := findExecutable()
	if err != nil {
		return nil, err
	}
	syscall.ForkLock.RLock() // macOS has no SOCK_CLOEXEC
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(fds[0])
		syscall.CloseOnExec(fds[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	remoteSocket := os.NewFile(uintptr(fds[1]), "supervisor socket")
	defer remoteSocket.Close()

	s := &supervisorHandle{newConnection(fds[0]), exec.Command(self, supervisorFlag)}
	s.cmd.Env = []string{"GOMAXPROCS=1"} // each further processor would take memory
	s.cmd.ExtraFiles = []*os.File{remoteSocket}
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of Ctrl-C, so that it can clean up
	startWithTimerSlack(supervisorTimerSlack, func() { err = s.cmd.Start() })
	if err != nil {
		s.socket.Close()
		return nil, err
	}
	return s, nil
}

// stop ends a supervisor that is idle or dead, and returns the error of its exit.
func (s *supervisorHandle) stop() error {
	s.socket.Close()
	s.cmd.Process.Kill()
	return s.cmd.Wait()
}

// awaitResult returns the result of the current request, which it cancels when ctx is done.
// If the supervisor dies, it kills the program's process group.
func (s *supervisorHandle) awaitResult(ctx context.Context) (response, error) {
	finished := make(chan struct{})
	go s.sendHeartbeats(ctx, finished)
	defer func() { finished <- struct{}{} }() // after this, no cancellation can reach the next request

	var first, last response
	if err := s.receive(&first); err != nil || first.StartedPID == 0 {
		return first, err
	}
	err := s.receive(&last)
	if err != nil {
		syscall.Kill(-first.StartedPID, syscall.SIGKILL)
	}
	return last, err
}

// sendHeartbeats sends heartbeats until it receives from finished, and a cancellation when ctx is done.
func (s *supervisorHandle) sendHeartbeats(ctx context.Context, finished <-chan struct{}) {
	heartbeats := time.NewTicker(heartbeatInterval)
	defer heartbeats.Stop()
	var cleanupDeadline <-chan time.Time
	for cancelled := ctx.Done(); ; {
		select {
		case <-finished:
			return
		case <-heartbeats.C:
			s.cmd.Process.Signal(syscall.SIGCONT)
		case <-cancelled:
			s.send(request{})
			cancelled, cleanupDeadline = nil, time.After(cleanupTimeout)
		case <-cleanupDeadline:
			s.cmd.Process.Kill()
		}
	}
}
