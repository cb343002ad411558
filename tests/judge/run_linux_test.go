package main_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/testutil"
)

// Two cases run concurrently, and each leaves a child process in a new session.
func TestJudgeLeavesNoProcessOrTempFile(t *testing.T) {
	if testutil.LikeMac {
		t.Skip("on macOS, a child that leaves the process group escapes")
	}
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // under nohup, the judge would otherwise inherit SIG_IGN
	t.Cleanup(func() { signal.Reset(syscall.SIGHUP) })
	t.Parallel()
	for _, c := range []struct {
		name, linger, timeLimit string
		signal                  syscall.Signal
		status                  int
		lastLine                string // a pattern for the last line
	}{
		{"after a normal exit", "", "1m", 0, 0, "Accepted: .*"},
		{"after the time limit", "yes", "300", 0, 1, "Time Limit Exceeded: .*"},
		{"after SIGINT", "yes", "1m", syscall.SIGINT, 130, ".*: interrupted"},
		{"after SIGHUP", "yes", "1m", syscall.SIGHUP, 130, ".*: interrupted"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.name == "after the time limit" {
				testutil.SkipUnlessFullSuite(t)
			}
			t.Parallel()
			tempDir, pidFile := t.TempDir(), filepath.Join(t.TempDir(), "pids")
			cmd := testutil.NewJudgeCommand(t, "-confine=false", "-j", "2", "-time", c.timeLimit,
				writeCasesDir(t, "", ""),
				testutil.SolutionPath("daemon_linux.go"))
			cmd.Env = append(cmd.Env, "TMPDIR="+tempDir, "PIDS="+pidFile, "LINGER="+c.linger)
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			var output strings.Builder
			cmd.Stdout, cmd.Stderr = &output, &output
			testutil.RequireNoError(t, cmd.Start())
			pids := waitForPIDs(t, pidFile)
			if c.signal != 0 {
				// the whole group, as a terminal does
				testutil.RequireNoError(t, syscall.Kill(-cmd.Process.Pid, c.signal))
			}
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != c.status {
				t.Errorf("got %v, want exit status %d", err, c.status)
			}
			testutil.RequireMatch(t, output.String(), `\n`+c.lastLine+`\n$`)
			for _, pid := range pids {
				if syscall.Kill(pid, 0) == nil {
					t.Errorf("process %d still exists, want it killed", pid)
				}
			}
			checkDirIsEmpty(t, tempDir)
		})
	}
}

func TestKilledJudgeLeavesNoProcess(t *testing.T) {
	if testutil.LikeMac {
		t.Skip("on macOS, a child that leaves the process group escapes")
	}
	t.Parallel()
	pidFile := filepath.Join(t.TempDir(), "pids")
	cmd := testutil.NewJudgeCommand(t, "-confine=false", "-j", "2", "-time", "1m", writeCasesDir(t, "", ""),
		testutil.SolutionPath("daemon_linux.go"))
	cmd.Env = append(cmd.Env, "TMPDIR="+t.TempDir(), "PIDS="+pidFile, "LINGER=yes")
	testutil.RequireNoError(t, cmd.Start())
	programPIDs := waitForPIDs(t, pidFile)
	pids := programPIDs[:]
	childLists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", cmd.Process.Pid))
	for _, path := range childLists {
		children, _ := os.ReadFile(path)
		for _, field := range strings.Fields(string(children)) {
			supervisorPID, _ := strconv.Atoi(field)
			pids = append(pids, supervisorPID)
		}
	}
	testutil.RequireNoError(t, cmd.Process.Kill())
	cmd.Wait()
	for _, pid := range pids {
		waitUntil(t, func() bool {
			stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
			return err != nil || strings.Contains(string(stat), ") Z ") // a container may reap no orphan
		})
	}
}

func TestFileAndProcessLimitsAreExplained(t *testing.T) {
	t.Parallel()
	for operation, want := range map[string]string{
		"write-files":     `\nWhy:\n    It wrote more than 64 MiB to files\.\n(?s:.*)\nOutput Limit Exceeded: `,
		"start-processes": `\nWhy:\n    It had more than 256 processes at once\.\n(?s:.*)\nRuntime Error: `,
	} {
		report := runJudge(t, 1, "-time", "1m", "-memory", "2000m", writeCasesDir(t, operation), scriptedSolution)
		testutil.RequireMatch(t, report, want)
		if cause := testutil.ExtractLikelyCause(report); cause != "" {
			t.Errorf("%s gets the cause %q, want none", operation, cause)
		}
	}
}

func TestProcessPoolIsWithinTheProcessLimit(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "python3")
	t.Parallel()
	source := testutil.WriteFile(t, t.TempDir(), "pool.py", `import multiprocessing
if __name__ == "__main__":
    with multiprocessing.Pool(16) as pool:
        print(pool.map(str, ["done"] * 1000)[-1])
`)
	runJudgeForVerdict(t, ac, "-confine=false", "-memory", "1000m", writeCasesDir(t, ""), source)
}

func TestSIGINTStopsReadingInput(t *testing.T) {
	t.Parallel()
	tempDir, cmd := t.TempDir(), testutil.NewJudgeCommand(t, horse, scriptedSolution, "-input", "/dev/stdin")
	cmd.Stdin, cmd.Env = testutil.OpenEndlessStdin(t, "0 0\n"), append(cmd.Env, "TMPDIR="+tempDir)
	testutil.RequireNoError(t, cmd.Start())
	defer time.AfterFunc(testutil.Timeout, func() { cmd.Process.Kill() }).Stop()
	waitUntil(t, func() bool {
		entries, _ := os.ReadDir(tempDir)
		return len(entries) > 0
	})
	testutil.RequireNoError(t, cmd.Process.Signal(syscall.SIGINT))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("got %v, want exit status 130", err)
	}
	checkDirIsEmpty(t, tempDir)
}

// Each source hangs only in the sanitizer run or in a mutant's run, and first creates the file "started" in its working
// directory.
func TestSIGINTStopsDiagnosticRuns(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "gcc")
	t.Parallel()
	const start, hang = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n",
		`for (fclose(fopen("started", "w"));;) {}`
	for flag, code := range map[string]string{
		"-suggest=false": start + "#ifdef __SANITIZE_ADDRESS__\n" + hang + "\n#endif\n}",
		"-suggest":       start + "if ('a' < 'a') " + hang + "}",
	} {
		dir, tempDir := t.TempDir(), t.TempDir()
		csvPath := filepath.Join(dir, "marks.csv")
		cmd := testutil.NewJudgeCommand(t, flag, "-time", "1h", "-csv", csvPath, writeCasesDir(t, "", "", ""),
			testutil.WriteFile(t, dir, "mine.c", code))
		cmd.Env = append(cmd.Env, "TMPDIR="+tempDir)
		testutil.RequireNoError(t, cmd.Start())
		defer time.AfterFunc(testutil.Timeout, func() { cmd.Process.Kill() }).Stop()
		waitUntil(t, func() bool {
			started, _ := filepath.Glob(filepath.Join(tempDir, "*", "run-*", "started"))
			return started != nil
		})
		testutil.RequireNoError(t, cmd.Process.Signal(syscall.SIGINT))
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
			t.Errorf("got %v, want exit status 130", err)
		}
		testutil.RequireMatch(t, testutil.ReadFile(t, csvPath+".partial"), `mine.c,Wrong Answer,0,3,`)
		checkDirIsEmpty(t, tempDir)
	}
}

func checkDirIsEmpty(t *testing.T, dir string) {
	t.Helper()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		t.Errorf("%s has the entries %v (error %v), want none", dir, entries, err)
	}
}

// waitForPIDs waits until two runs of daemon_linux.go have written to path, and returns their and their children's
// PIDs.
func waitForPIDs(t *testing.T, path string) (pids [4]int) {
	waitUntil(t, func() bool {
		text, _ := os.ReadFile(path)
		_, err := fmt.Sscan(string(text), &pids[0], &pids[1], &pids[2], &pids[3])
		return err == nil
	})
	return pids
}

func waitForFile(t *testing.T, path string) {
	t.Helper()
	waitUntil(t, func() bool {
		_, err := os.Stat(path)
		return err == nil
	})
}

// waitUntil polls condition until it is true, and fails t after testutil.Timeout.
func waitUntil(t *testing.T, condition func() bool) {
	t.Helper()
	for start := time.Now(); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > testutil.Timeout {
			t.Fatalf("the condition is still false after %v", testutil.Timeout)
		}
	}
}

// measureJudgePeakMemory runs the judge with args on scriptedSolution, and returns its peak memory and its output. To
// exclude the compiler's memory, the solution is built beforehand, by a wrapper of go that skips the compatibility
// check's go list.
func measureJudgePeakMemory(t *testing.T, args ...string) (peakKB int64, output string) {
	compiler := testutil.WriteShellScript(t, t.TempDir(), "go", `[ "$1" = list ] || exec go "$@"`)
	runJudge(t, 0, "-go", compiler, writeCasesDir(t, "correct"), scriptedSolution)
	var text strings.Builder
	usage, err := process.Command{
		Args: slices.Concat([]string{testutil.BuildProgram(t, "judge"), "-j", "2", "-go", compiler}, args,
			[]string{scriptedSolution}),
		Stdout: &text, Stderr: &text,
		Limits: process.Limits{CPU: testutil.Timeout, IdleTimeout: testutil.Timeout, MemoryKB: 4 << 20},
	}.Run(context.Background())
	testutil.RequireNoError(t, err)
	return usage.PeakKB, text.String()
}

func TestLargeCaseIsStreamed(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	text := strings.Repeat(strings.Repeat("x", 999)+"\n", 50_000)
	dir := writeCasesDir(t, "echo\n"+text, strings.ReplaceAll("echo\n"+text, "\n", "\r\n"))
	testutil.WriteFile(t, dir, "1.out", "done\n"+text+"\n")
	testutil.WriteFile(t, dir, "2.out", "done\n"+text+"\n")
	peakKB, output := measureJudgePeakMemory(t, dir)
	testutil.RequireMatch(t, output, `\n1 +Accepted +\d+ ms +1?\d{4} kB\n2 +Accepted .*\n\nTotal`)
	if peakKB > 40_000 {
		t.Errorf("peak memory is %d kB, want at most 40000 kB", peakKB)
	}
}

func TestManyBlankLinesUseLittleMemory(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	peakKB, output := measureJudgePeakMemory(t, "-tolerance", "1e-6", writeCasesDir(t, "blank-lines"))
	testutil.RequireMatch(t, output, `\nPresentation Error: 0 of 1 `)
	if peakKB > 40_000 {
		t.Errorf("peak memory is %d kB, want at most 40000 kB", peakKB)
	}
}

// The disk has room for the program and the input, but not for the output too.
func TestFullDiskGivesNoVerdict(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=16m"); err != nil {
		t.Skip("needs permission to mount a tmpfs")
	}
	defer syscall.Unmount(disk, syscall.MNT_DETACH)
	runJudge(t, 0, writeCasesDir(t, "correct"), scriptedSolution) // now it is in the cache
	text := strings.Repeat("x", 8<<20) + "\n"
	dir := writeCasesDir(t, "echo\n"+text)
	testutil.WriteFile(t, dir, "1.out", "done\n"+text)
	cmd := testutil.NewJudgeCommand(t, dir, scriptedSolution)
	cmd.Env = append(cmd.Env, "TMPDIR="+disk)
	testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, cmd, 2),
		`lost some of the output: .*no space left on device\n$`)
}

func TestNoexecTempDirIsReported(t *testing.T) {
	t.Parallel()
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", syscall.MS_NOEXEC, ""); err != nil {
		t.Skip("needs permission to mount a tmpfs")
	}
	defer syscall.Unmount(disk, syscall.MNT_DETACH)
	cmd := testutil.NewJudgeCommand(t, writeCasesDir(t, "correct"), scriptedSolution)
	cmd.Env = append(cmd.Env, "TMPDIR="+disk)
	testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, cmd, 2), `permission denied; .* set TMPDIR .*\n$`)
}

func TestManyCasesTakeLittleMemory(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	peakKB, output := measureJudgePeakMemory(t,
		writeCasesDir(t, slices.Repeat([]string{"correct\n" + strings.Repeat("x", 30_000)}, 2000)...))
	testutil.RequireMatch(t, output, `\nAccepted: 2000 of 2000 `)
	if peakKB > 40_000 {
		t.Errorf("peak memory is %d kB, want at most 40000 kB", peakKB)
	}
}

// The solution fills its stderr's pipe while the judge is stopped, as by Ctrl-Z.
func TestSuspensionDoesNotCountAsIdleTime(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	started := filepath.Join(t.TempDir(), "started")
	var output strings.Builder
	// With -time 100, the idle timeout is 1.2 s.
	cmd := testutil.NewJudgeCommand(t, "-confine=false", "-time", "100", writeCasesDir(t, "write-stderr "+started),
		scriptedSolution)
	cmd.Stdout = &output
	testutil.RequireNoError(t, cmd.Start())
	waitForFile(t, started)
	testutil.RequireNoError(t, cmd.Process.Signal(syscall.SIGSTOP))
	testutil.RequireNoError(t, os.Remove(started))
	time.Sleep(1500 * time.Millisecond)
	testutil.RequireNoError(t, cmd.Process.Signal(syscall.SIGCONT))
	cmd.Wait()
	testutil.RequireMatch(t, output.String(), `\nAccepted: 1 of 1 `)
}

// startBlockedClassRun starts the judge on a class, under the command wrapper if there is one. It returns once a.go has
// its row in the partial CSV, and b.go is waiting for the removal of startedPath.
func startBlockedClassRun(t *testing.T, wrapper ...string) (cmd *exec.Cmd, csvPath, startedPath string) {
	dir := t.TempDir()
	csvPath, startedPath = filepath.Join(dir, "marks.csv"), filepath.Join(dir, "started")
	testutil.WriteFile(t, dir, "a.go", "package main\n\nimport \"os\"\n\nfunc main() { os.Exit(3) }\n")
	testutil.WriteFile(t, dir, "b.go", testutil.ReadFile(t, scriptedSolution))
	args := slices.Concat(wrapper, []string{testutil.BuildProgram(t, "judge"), "-j", "1", "-time", "1m", "-csv",
		csvPath, fmt.Sprint("-confine=", process.HasSandbox()), writeCasesDir(t, "write-stderr started"), dir})
	cmd = exec.Command(args[0], args[1:]...)
	cmd.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	testutil.WriteFile(t, dir, "marks.csv", "")
	testutil.RequireNoError(t, cmd.Start())
	waitUntil(t, func() bool {
		matches, _ := filepath.Glob(strings.TrimPrefix(cmd.Env[len(cmd.Env)-1], "TMPDIR=") + "/*/run-*/started")
		startedPath = strings.Join(matches, "")
		rows, _ := os.ReadFile(csvPath + ".partial")
		return startedPath != "" && strings.Contains(string(rows), "a.go")
	})
	return cmd, csvPath, startedPath
}

func TestInterruptedClassKeepsItsRows(t *testing.T) {
	t.Parallel()
	cmd, csvPath, _ := startBlockedClassRun(t)
	testutil.RequireNoError(t, cmd.Process.Signal(syscall.SIGINT))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || testutil.ReadFile(t, csvPath) != "" {
		t.Errorf("got %v and the CSV %q, want exit status 130 and an empty CSV", err, testutil.ReadFile(t, csvPath))
	}
	testutil.RequireMatch(t, testutil.ReadFile(t, csvPath+".partial"),
		`^\x{FEFF}source,.*\n.*a\.go,Runtime Error,0,1,.*\n$`)
}

func TestSIGHUPIsIgnoredUnderNohup(t *testing.T) {
	testutil.RequireTools(t, "nohup")
	t.Parallel()
	cmd, csvPath, started := startBlockedClassRun(t, "nohup")
	testutil.RequireNoError(t, cmd.Process.Signal(syscall.SIGHUP))
	testutil.RequireNoError(t, os.Remove(started))
	cmd.Wait()
	testutil.RequireMatch(t, testutil.ReadFile(t, csvPath), `\n.*a\.go,Runtime Error,.*\n.*b\.go,Accepted,1,1,`)
}

func TestClosedStdoutDoesNotInterruptJudge(t *testing.T) {
	t.Parallel()
	reader, writer, err := os.Pipe()
	testutil.RequireNoError(t, err)
	reader.Close()
	defer writer.Close()
	var stderr strings.Builder
	csvPath := filepath.Join(t.TempDir(), "marks.csv")
	tempDir := t.TempDir()
	cmd := testutil.NewJudgeCommand(t, writeCasesDir(t, "correct", "wrong"), scriptedSolution, "-csv", csvPath)
	cmd.Stdout, cmd.Stderr, cmd.Env = writer, &stderr, append(cmd.Env, "TMPDIR="+tempDir)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v and %q, want the verdict's exit status 1", err, &stderr)
	}
	testutil.RequireMatch(t, stderr.String(), `^(.*before Linux.*\n)?$`)
	testutil.RequireMatch(t, testutil.ReadFile(t, csvPath), `,Wrong Answer,1,2,`)
	checkDirIsEmpty(t, tempDir)
}

// The build tag likemac selects the process monitoring of macOS on Linux.
func TestProcessGroupsAsOnMacOS(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "ps")
	t.Parallel()
	path := filepath.Join(t.TempDir(), "judge")
	testutil.RequireNoError(t, testutil.RunGo(".", "build", "-tags", "likemac", "-o", path, "."))
	heartbeatPath := filepath.Join(t.TempDir(), "beat")
	cmd := exec.Command(path, "-time", "500", "-memory", "64m", "-j", "1",
		writeCasesDir(t, "spin", "allocate-some", "sleep", "endless-output", "exit",
			"spawn "+heartbeatPath), scriptedSolution)
	testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, cmd, 1),
		`\n1 +Time Limit.* kB\n2 +Memory Limit.*\n3 +Time Limit.*waiting.*\n4 +Output Limit.*\n5 +Runtime.*\n`+
			`6 +Accepted`)
	checkChildHasStopped(t, heartbeatPath)
}

// checkChildHasStopped checks that the child that scriptedSolution spawned no longer recreates heartbeatPath.
func checkChildHasStopped(t *testing.T, heartbeatPath string) {
	t.Helper()
	time.Sleep(100 * time.Millisecond) // signal delivery is asynchronous
	testutil.RequireNoError(t, os.Remove(heartbeatPath))
	time.Sleep(300 * time.Millisecond)
	if _, err := os.Stat(heartbeatPath); err == nil {
		t.Errorf("the child recreated %s, want it killed", heartbeatPath)
	}
}

func TestTerminalGetsColourAndProgress(t *testing.T) {
	t.Parallel()
	for noColor, summary := range map[string]string{"": "\x1b\\[32mAccepted\x1b\\[0m", "1": "Accepted"} {
		cmd := testutil.NewJudgeCommand(t, "stress", "-n", "2", horse, testutil.SolutionPath("horse.go"))
		cmd.Env = append(cmd.Env, "NO_COLOR="+noColor)
		testutil.RequireMatch(t, runOnPseudoTerminal(t, cmd), `(?s)\rinput 2 of 2 .*\n`+summary+": 2 of 2 ")
	}
}

func TestExplainShowsTheSampleAtATerminal(t *testing.T) {
	t.Parallel()
	testutil.RequireMatch(t, runOnPseudoTerminal(t, testutil.NewJudgeCommand(t, "explain", maze)),
		`The route has 16 steps`)
	testutil.RequireMatch(t, runOnPseudoTerminal(t, testutil.NewJudgeCommand(t, "explain", horse)),
		`\n\(0,0\)-\(1,2\)-\(2,4\)\r\n$`)
}

// runOnPseudoTerminal runs cmd with a new pseudo-terminal as its stdin and stdout, and returns its output.
func runOnPseudoTerminal(t *testing.T, cmd *exec.Cmd) string {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer master.Close()
	var number uint32 // 0 to unlock the terminal, then its number
	for _, request := range []uintptr{syscall.TIOCSPTLCK, syscall.TIOCGPTN} {
		_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, master.Fd(), request, uintptr(unsafe.Pointer(&number)))
		if errno != 0 {
			t.Fatal(errno)
		}
	}
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	testutil.RequireNoError(t, err)
	cmd.Stdin, cmd.Stdout = terminal, terminal
	testutil.RequireNoError(t, cmd.Start())
	terminal.Close()
	output, _ := io.ReadAll(master) // always ends with EIO, when cmd exits
	testutil.RequireNoError(t, cmd.Wait())
	return string(output)
}

func TestSuggestedMinMemoryLimitIsUsable(t *testing.T) {
	testutil.RequireTools(t, "gcc")
	t.Parallel()
	message := runJudge(t, 2, horse, testutil.HorseSolutionPath(".c"), "-memory", "1m")
	_, minLimit, _ := strings.Cut(strings.TrimSpace(message), "the minimum is -memory ")
	output, _ := testutil.NewJudgeCommand(t, horse, testutil.HorseSolutionPath(".c"), "-memory",
		minLimit).CombinedOutput()
	// A second measurement may round up.
	testutil.RequireMatch(t, string(output), `\nAccepted: |no verdict: a memory limit`)
}
