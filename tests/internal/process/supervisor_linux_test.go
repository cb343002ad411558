package process_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/testutil"
)

// The tests in this file are not parallel, so that consecutive runs get the same supervisor.

// A blockedRun is a shell that waits for the end of its stdin.
type blockedRun struct {
	pid, supervisorPID int
	stdin              *os.File
	result             chan error
}

// startShellBlockedOnStdin starts a blockedRun under a new supervisor, and returns once the shell is running.
func startShellBlockedOnStdin(ctx context.Context, t *testing.T) (run blockedRun) {
	process.StopSupervisors()
	c := newShellCommand(t, `echo $$ $PPID; read line`)
	stdin, stdinWriter, err := os.Pipe()
	testutil.RequireNoError(t, err)
	stdoutReader, stdout, err := os.Pipe()
	testutil.RequireNoError(t, err)
	t.Cleanup(func() {
		for _, file := range []*os.File{stdin, stdinWriter, stdoutReader, stdout} {
			file.Close()
		}
	})
	c.Stdin, c.Stdout = stdin, stdout
	run.stdin, run.result = stdinWriter, make(chan error, 1)
	go func() {
		_, err := c.Run(ctx)
		run.result <- err
	}()
	_, err = fmt.Fscan(stdoutReader, &run.pid, &run.supervisorPID)
	testutil.RequireNoError(t, err)
	return run
}

func (run blockedRun) finish() error {
	run.stdin.Close()
	return <-run.result
}

// hasExited reports whether the process pid is a zombie, or does not exist.
func hasExited(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err != nil || strings.Contains(string(stat), ") Z ")
}

func TestSupervisorIsReusedUntilStopped(t *testing.T) {
	process.StopSupervisors()
	c := newShellCommand(t, `echo $PPID`)
	first, second := captureOutput(t, c), captureOutput(t, c)
	if first != second {
		t.Errorf("two runs had the supervisors %s and %s, want the same", first, second)
	}
	process.StopSupervisors()
	if _, err := os.Stat("/proc/" + second); err == nil {
		t.Errorf("supervisor %s still exists", second)
	}
}

func TestPeakMemoryDoesNotDependOnPreviousRuns(t *testing.T) {
	limitKB, empty := process.MinMemoryLimitKB(), newShellCommand(t, ":")
	if limitKB > 8<<10 {
		t.Errorf("the minimum memory limit is %d kB, want at most 8 MB", limitKB)
	}
	if usage := mustRun(t, newWorkloadCommand(t, "allocate-mb", 50)); usage.PeakKB < 50<<10 {
		t.Errorf("a run that allocated 50 MB had a peak of %d kB", usage.PeakKB)
	}
	empty.Env = []string{"PADDING=" + strings.Repeat("x", 5000)} // it becomes garbage in the supervisor
	for i := range testutil.ScaleIterations(200) {
		if usage := mustRun(t, empty); usage.PeakKB > limitKB {
			t.Fatalf("empty run %d had a peak of %d kB, want at most %d", i, usage.PeakKB, limitKB)
		}
	}
}

func TestRunInheritsNothingFromThePreviousRun(t *testing.T) {
	probe := newShellCommand(t, `pwd; ulimit -s; umask; echo "$PREVIOUS" /proc/self/fd/*`)
	inheritableFD, err := syscall.Open(probe.Dir, syscall.O_RDONLY, 0)
	testutil.RequireNoError(t, err)
	defer syscall.Close(inheritableFD)
	process.StopSupervisors()
	want := captureOutput(t, probe)
	// The shell opens descriptor 3 to list the directory.
	testutil.RequireMatch(t, want, `\n( /proc/self/fd/[0-3]){4}$`)

	previous := newShellCommand(t, `umask 777; cd /`)
	previous.Env, previous.Limits.StackKB = []string{"PREVIOUS=1"}, 1<<10
	mustRun(t, previous)
	if got := captureOutput(t, probe); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProgramHasTheDefaultTimerSlack(t *testing.T) {
	c := newShellCommand(t, `read slack </proc/self/timerslack_ns; echo $slack`)
	if got := captureOutput(t, c); got != "50000" {
		t.Errorf("got a timer slack of %s ns, want 50000", got)
	}
}

func TestModifiedSupervisorIsNotReused(t *testing.T) {
	for attribute, modify := range map[string]func(pid int){
		"priority": func(pid int) { syscall.Setpriority(syscall.PRIO_PGRP, pid, 19) },
		"resource limit": func(pid int) {
			limit := [2]uint64{1234, 1234}
			syscall.Syscall6(syscall.SYS_PRLIMIT64, uintptr(pid), syscall.RLIMIT_CPU,
				uintptr(unsafe.Pointer(&limit)), 0, 0, 0)
		},
		"affinity": func(pid int) {
			threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", pid))
			for _, thread := range threads {
				var threadID uintptr
				fmt.Sscan(filepath.Base(thread), &threadID)
				firstCPU := uint64(1)
				syscall.Syscall(syscall.SYS_SCHED_SETAFFINITY, threadID, 8, uintptr(unsafe.Pointer(&firstCPU)))
			}
		},
	} {
		if attribute == "affinity" && (testutil.LikeMac || runtime.NumCPU() == 1) {
			continue
		}
		const script = `ulimit -t; read -r stat </proc/self/stat; set -- $stat; echo "nice ${19}"
			while read -r line; do case $line in Cpus_allowed:*) echo "$line"; esac; done </proc/self/status`
		want := captureOutput(t, newShellCommand(t, script))
		run := startShellBlockedOnStdin(context.Background(), t)
		modify(run.supervisorPID)
		testutil.RequireNoError(t, run.finish())
		if got := captureOutput(t, newShellCommand(t, script)); got != want {
			t.Errorf("after a change of %s: got %q, want %q", attribute, got, want)
		}
	}
}

func TestDeadSupervisorFailsOnlyItsOwnRun(t *testing.T) {
	run := startShellBlockedOnStdin(context.Background(), t)
	readByteCount := func() (count int) {
		fmt.Sscanf(testutil.ReadFile(t, fmt.Sprintf("/proc/%d/io", run.supervisorPID)), "rchar: %d", &count)
		return count
	}
	initialCount := readByteCount()
	waitUntil(t, "the supervisor samples the program", func() bool { return readByteCount() > initialCount+100 })
	testutil.RequireNoError(t, syscall.Kill(run.supervisorPID, syscall.SIGKILL))
	testutil.RequireMatch(t, fmt.Sprint(<-run.result), `^cannot supervise /bin/sh: signal: killed$`)
	waitUntil(t, "the program has exited", func() bool { return hasExited(run.pid) })

	run = startShellBlockedOnStdin(context.Background(), t)
	testutil.RequireNoError(t, run.finish())
	syscall.Kill(run.supervisorPID, syscall.SIGKILL) // now it is idle
	waitUntil(t, "the supervisor has exited", func() bool {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", run.supervisorPID))
		return len(threads) <= 1 && hasExited(run.supervisorPID)
	})
	if got := captureOutput(t, newShellCommand(t, `echo done`)); got != "done" {
		t.Errorf("got %q, want done", got)
	}
}

func TestStoppedSupervisorIsResumed(t *testing.T) {
	if got := captureOutput(t, newShellCommand(t, `kill -STOP $PPID; echo done`)); got != "done" {
		t.Errorf("got %q, want done", got)
	}
}

func TestCancellationKillsOnlyItsOwnRun(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	run := startShellBlockedOnStdin(ctx, t)
	cancel()
	if err := <-run.result; !errors.Is(err, context.Canceled) || !hasExited(run.pid) {
		t.Errorf("got %v, want a cancellation and no process %d", err, run.pid)
	}
	// Some of these cancellations arrive after the end of their run.
	for i := range testutil.ScaleIterations(20) {
		ctx, cancel := context.WithTimeout(context.Background(), time.Duration(i%20)*100*time.Microsecond)
		newShellCommand(t, ":").Run(ctx)
		cancel()
		if usage := mustRun(t, newShellCommand(t, "exit 3")); usage.Exit.Code != 3 {
			t.Fatalf("got %v, want exit status 3", usage.Exit)
		}
	}
}

// The request is larger than a socket's buffer, and is not UTF-8.
func TestArgumentsArriveUnchanged(t *testing.T) {
	arg := strings.Repeat("\xff\n 马", 15_000)
	c := newCommand(t, "/bin/sh", "-c", `printf %s "$@" "$VALUE"`, "sh", arg, arg, arg, arg)
	c.Env = []string{"VALUE=overridden", "VALUE=\xfe"}
	if got, want := captureOutput(t, c), strings.Repeat(arg, 4)+"\xfe"; got != want {
		t.Errorf("got %d bytes, want %d", len(got), len(want))
	}
}

func TestEmptyDirMeansTheCurrentDirectory(t *testing.T) {
	c := newShellCommand(t, `echo *`)
	mustRun(t, c) // its supervisor is now idle
	testutil.WriteFile(t, c.Dir, "marker", "")
	originalDir, err := os.Getwd()
	testutil.RequireNoError(t, err)
	testutil.RequireNoError(t, os.Chdir(c.Dir))
	defer os.Chdir(originalDir)
	c.Dir = ""
	if got := captureOutput(t, c); got != "marker" {
		t.Errorf("got %q, want marker", got)
	}
}

func TestStartErrorKeepsItsErrno(t *testing.T) {
	if _, err := newCommand(t, "/no/such/program").Run(context.Background()); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want fs.ErrNotExist", err)
	}
}
