package process_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/testutil"
)

func TestCPULimitIsExact(t *testing.T) {
	for usedMS, want := range map[int]bool{100: false, 210: true} {
		c := newWorkloadCommand(t, "use-cpu-ms", usedMS)
		c.Limits.CPU = 200 * time.Millisecond
		if usage := mustRun(t, c); usage.TimedOut != want {
			t.Errorf("%d ms under a limit of 200 ms gives %+v", usedMS, usage)
		}
	}
}

// A script that ends in a busy loop can only be stopped by a sample. The others may end before the first sample.
func TestFileLimit(t *testing.T) {
	const prefix, busyLoop = `write() { printf "%${1}000s" ""; }; `, `; while :; do :; done`
	for _, c := range []struct {
		name, script string
		want         bool
	}{
		{"one file", `write 200 >a`, true},
		{"one file, while running", `write 200 >a` + busyLoop, true},
		{"several files", `write 40 >a; write 40 >b; write 40 >subdir/c`, true},
		{"empty files", `for i in 1 2 3 4 5 6; do for j in 1 2 3 4 5; do : >$i$j; done; done`, true},
		{"stdin", `write 200 >>/dev/stdin`, true},
		{"unlinked file", `exec 3>a; command -p rm a; write 200 >&3` + busyLoop, true},
		{"unlistable directory", `command -p mkdir -m 300 a`, true},
		{"small files", `write 40 >a; write 40 >subdir/b`, false},
		{"stdout and stderr", `write 200; write 200 >&2`, false},
		{"stdout, while running", `write 200; command -p sleep 0.1`, false},
	} {
		if c.name == "unlinked file" && testutil.LikeMac {
			continue
		}
		command := newShellCommand(t, prefix+c.script)
		command.Limits.FileBytes = 100_000
		largeText := strings.Repeat("x", 200_000) // the initial size of stdin does not count
		testutil.WriteFile(t, command.Dir, "subdir/empty", "")
		stdin, err := os.Open(testutil.WriteFile(t, t.TempDir(), "stdin", largeText))
		testutil.RequireNoError(t, err)
		defer stdin.Close()
		stdout, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
		testutil.RequireNoError(t, err)
		defer stdout.Close()
		testutil.RequireNoError(t, os.Remove(stdout.Name())) // a file in memory has no name either
		command.Stdin, command.Stdout = stdin, stdout
		if usage := mustRun(t, command); usage.FilesExceeded != c.want || usage.TimedOut {
			t.Errorf("%s: got %+v, want FilesExceeded to be %t", c.name, usage, c.want)
		}
		os.Remove(filepath.Join(command.Dir, "a")) // t.TempDir cannot list the directory either
	}
}

func TestProcessLimit(t *testing.T) {
	const child = `/bin/sh -c 'kill -STOP $$' &`
	for script, want := range map[string]bool{
		strings.Repeat(child, 5) + "wait":   true,
		strings.Repeat(child, 7):            true, // it ends before the first sample
		strings.Repeat(child, 4):            false,
		strings.Repeat(`/bin/sh -c :;`, 30): false,
	} {
		c := newShellCommand(t, script)
		c.Limits.ProcessCount = 5
		if usage := mustRun(t, c); usage.ProcessesExceeded != want || usage.TimedOut {
			t.Errorf("%s: got %+v, want ProcessesExceeded to be %t", script, usage, want)
		}
	}
	threads := newWorkloadCommand(t, "start-threads", 20)
	threads.Limits.ProcessCount = 1
	if usage := mustRun(t, threads); usage.ProcessesExceeded || usage.Exit.Failed() {
		t.Errorf("threads count as processes: %+v", usage)
	}
}
