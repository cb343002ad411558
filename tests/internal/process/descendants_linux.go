//go:build !likemac

package process

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

const defaultSampleInterval = 20 * time.Millisecond

// listDescendants returns this process's children, theirs, and so on. A parent comes before its children.
func listDescendants(int) (found []processSample) {
	const tick = 10 * time.Millisecond
	listChildren := readChildPIDs
	if !hasChildrenFiles() {
		listChildren = buildChildPIDLookup()
	}
	isListed := map[int]bool{} // an orphan may be listed under its old parent and under its new one
	for queue := listChildren(os.Getpid()); len(queue) > 0; queue = queue[1:] {
		pid := queue[0]
		s := readProcStat(fmt.Sprint("/proc/", pid))
		if s == nil || isListed[pid] {
			continue
		}
		isListed[pid] = true
		p := processSample{pid: pid, parentPID: int(s.field(4))}
		p.cpu = tick * time.Duration(s.field(14)+s.field(15)+s.field(16)+s.field(17)) // with its reaped children
		p.memoryKB = s.residentKB()
		p.isActive = s.isActive() || slices.ContainsFunc(listThreadDirs(pid), func(dir string) bool {
			return readProcStat(dir).isActive()
		})
		found, queue = append(found, p), append(queue, listChildren(pid)...)
	}
	return found
}

// hasChildrenFiles reports whether the kernel has proc_tid_children(5), as those of the common distributions do.
var hasChildrenFiles = sync.OnceValue(func() bool {
	_, err := os.Stat("/proc/thread-self/children")
	return err == nil
})

// readChildPIDs returns the children of the process pid. It needs hasChildrenFiles.
func readChildPIDs(pid int) (children []int) {
	for _, dir := range listThreadDirs(pid) {
		data, _ := os.ReadFile(dir + "/children")
		for _, field := range strings.Fields(string(data)) {
			child, _ := strconv.Atoi(field)
			children = append(children, child)
		}
	}
	return children
}

// buildChildPIDLookup reads every process's parent, and returns a substitute for readChildPIDs.
func buildChildPIDLookup() func(pid int) []int {
	children := map[int][]int{}
	dirs, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range dirs {
		if s := readProcStat(dir); s != nil {
			pid, _ := strconv.Atoi(filepath.Base(dir))
			parentPID := int(s.field(4))
			children[parentPID] = append(children[parentPID], pid)
		}
	}
	return func(pid int) []int { return children[pid] }
}

// listThreadDirs returns the directory in /proc of each thread of the process pid.
func listThreadDirs(pid int) []string {
	dirs, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", pid))
	return dirs
}

// sumUnlinkedFileSizes returns the total size of the files that processes have open and that have no name,
// such as those of Python's TemporaryFile. It omits streams, which have limits of their own.
func sumUnlinkedFileSizes(processes []processSample, streams []*os.File) (total int64) {
	if len(processes) == 0 {
		return 0
	}
	isCounted := map[[2]uint64]bool{}
	for _, stream := range streams {
		var info syscall.Stat_t
		syscall.Fstat(int(stream.Fd()), &info)
		isCounted[[2]uint64{uint64(info.Dev), info.Ino}] = true
	}
	for _, p := range processes {
		links, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", p.pid))
		for _, link := range links {
			var info syscall.Stat_t
			if syscall.Stat(link, &info) != nil || info.Nlink > 0 {
				continue
			}
			if id := [2]uint64{uint64(info.Dev), info.Ino}; !isCounted[id] {
				isCounted[id] = true
				total += min(info.Size, maxCountedFileBytes)
			}
		}
	}
	return total
}

// sumMemoryKB returns the total resident memory of processes. If the plain sum exceeds thresholdKB,
// it counts shared pages once.
func sumMemoryKB(processes []processSample, thresholdKB int64) int64 {
	var sum, maxKB int64
	for _, p := range processes {
		sum += p.memoryKB
		maxKB = max(maxKB, p.memoryKB)
	}
	const negligibleKB = 4 << 10 // an exact measurement walks every page
	if sum <= thresholdKB || sum-maxKB < negligibleKB {
		return sum
	}
	proportionalKB := sumProportionalSetSizeKB(processes)
	if proportionalKB > thresholdKB { // a page counts twice if its sharing changes during a measurement
		proportionalKB = min(proportionalKB, sumProportionalSetSizeKB(processes))
	}
	return max(maxKB, proportionalKB)
}

// sumProportionalSetSizeKB returns the total proportional set size of processes: Pss, in proc_pid_smaps(5).
func sumProportionalSetSizeKB(processes []processSample) (sum int64) {
	headers := map[int]string{}
	for _, p := range processes { // parents come first
		data, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.pid))
		header, pssText, _ := strings.Cut(string(data), "\nPss:")
		headers[p.pid] = header
		var pssKB int64
		fmt.Sscan(pssText, &pssKB)
		switch {
		case err != nil: // it has exited, or access is denied
			sum += readProcStat(fmt.Sprint("/proc/", p.pid)).residentKB()
		case header == headers[p.parentPID]:
			// After vfork, as in system(), it shares its parent's address space. A forked
			// child's size differs, as it maps the pages of its files anew.
		default:
			sum += pssKB
		}
	}
	return sum
}

// A procStat holds the fields of a proc_pid_stat(5) file, from the state on.
type procStat []string

// readProcStat returns the stat file in dir, or nil if its process has exited.
func readProcStat(dir string) procStat {
	data, _ := os.ReadFile(dir + "/stat")
	if s := strings.Fields(string(data[strings.LastIndexByte(string(data), ')')+1:])); len(s) >= 22 {
		return s
	}
	return nil
}

// isActive reports whether the thread is runnable, or blocked on a disk.
func (s procStat) isActive() bool { return s != nil && (s[0] == "R" || s[0] == "D") }

func (s procStat) residentKB() int64 {
	if s == nil {
		return 0
	}
	return s.field(24) * int64(os.Getpagesize()) / 1024
}

// field returns the field with the given number in proc_pid_stat(5).
func (s procStat) field(number int) int64 {
	n, _ := strconv.ParseInt(s[number-3], 10, 64)
	return n
}
