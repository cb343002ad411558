package process_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/testutil"
)

// workloads are what this executable does in place of the tests, if its arguments are a key and an amount.
var workloads = map[string]func(amount int){
	"use-cpu-ms": func(milliseconds int) {
		var usage syscall.Rusage
		for usage.Utime.Nano()+usage.Stime.Nano() < int64(milliseconds)*1e6 {
			syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		}
	},
	"allocate-mb": func(megabytes int) { runtime.KeepAlive(bytes.Repeat([]byte{1}, megabytes<<20)) },
	"start-threads": func(count int) {
		var started sync.WaitGroup
		started.Add(count)
		for range count {
			go func() {
				runtime.LockOSThread()
				started.Done()
				select {}
			}()
		}
		started.Wait()
		time.Sleep(250 * time.Millisecond) // long enough for a sample
	},
}

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && workloads[os.Args[1]] != nil {
		amount, _ := strconv.Atoi(os.Args[2])
		workloads[os.Args[1]](amount)
		return
	}
	m.Run()
	process.StopSupervisors()
}

// newCommand returns a command with its own directory, and with limits that no test reaches.
func newCommand(t *testing.T, args ...string) process.Command {
	limits := process.Limits{CPU: testutil.Timeout, IdleTimeout: testutil.Timeout, MemoryKB: 1 << 20}
	return process.Command{Args: args, Dir: t.TempDir(), Limits: limits}
}

func newShellCommand(t *testing.T, script string) process.Command {
	return newCommand(t, "/bin/sh", "-c", script)
}

func newWorkloadCommand(t *testing.T, workload string, amount int) process.Command {
	self, err := os.Executable()
	testutil.RequireNoError(t, err)
	return newCommand(t, self, workload, fmt.Sprint(amount))
}

func mustRun(t *testing.T, c process.Command) process.Usage {
	t.Helper()
	usage, err := c.Run(context.Background())
	testutil.RequireNoError(t, err)
	return usage
}

// captureOutput runs c, and returns its stdout and stderr without the final newline.
func captureOutput(t *testing.T, c process.Command) string {
	t.Helper()
	var output strings.Builder
	c.Stdout, c.Stderr = &output, &output
	mustRun(t, c)
	return strings.TrimSuffix(output.String(), "\n")
}

func waitUntil(t *testing.T, description string, condition func() bool) {
	t.Helper()
	for start := time.Now(); !condition(); time.Sleep(time.Millisecond) {
		if time.Since(start) > testutil.Timeout {
			t.Fatalf("timeout while waiting until %s", description)
		}
	}
}
