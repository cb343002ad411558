//go:build unix && (!linux || likemac)

// This file samples a program on macOS, which has no /proc. The build tag likemac
// selects it on Linux too, and disables the sandbox, so that both can be tested.

package process

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const defaultSampleInterval = 100 * time.Millisecond

// listDescendants returns the processes in the process group programPID.
func listDescendants(programPID int) (found []processSample) {
	ps := exec.Command("/bin/ps", "-A",
		"-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "state=", "-o", "rss=", "-o", "time=")
	ps.Env = []string{"LC_ALL=C"}
	table, _ := ps.Output() // if ps fails, the program counts as idle
	for _, line := range strings.Split(string(table), "\n") {
		var p processSample
		var group int
		var state, clock string
		_, err := fmt.Sscan(line, &p.pid, &p.parentPID, &group, &state, &p.memoryKB, &clock)
		if err != nil || group != programPID {
			continue
		}
		for _, part := range strings.Split(clock, ":") { // 1:02.50 on macOS, 00:01:02 on Linux
			n, _ := strconv.ParseFloat(part, 64)
			p.cpu = 60*p.cpu + time.Duration(n*float64(time.Second))
		}
		p.isActive = strings.ContainsAny(state[:1], "RUD") // runnable, or blocked on a disk
		found = append(found, p)
	}
	return found
}

// sumUnlinkedFileSizes returns 0, as ps does not show open files.
func sumUnlinkedFileSizes([]processSample, []*os.File) int64 { return 0 }

// sumMemoryKB returns the total resident memory of processes. ps does not report shared pages, so they count for each.
func sumMemoryKB(processes []processSample, _ int64) (sum int64) {
	for _, p := range processes {
		sum += p.memoryKB
	}
	return sum
}
