package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

// listenOnLoopbackTCP opens a TCP listener on 127.0.0.1, and returns its address. It avoids package net, which uses
// cgo, and so fails to build if the C compiler on the PATH is a stub.
func listenOnLoopbackTCP(t *testing.T) string {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { syscall.Close(socket) })
	testutil.RequireNoError(t, syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}))
	testutil.RequireNoError(t, syscall.Listen(socket, 8))
	address, err := syscall.Getsockname(socket)
	testutil.RequireNoError(t, err)
	return fmt.Sprint("127.0.0.1:", address.(*syscall.SockaddrInet4).Port)
}

// Each operation succeeds without the sandbox, which shows that the test can detect it. All of them target this test's
// own files and listener.
func TestSandboxDeniesOutsideFilesNetworkAndEnv(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireSandbox(t)
	t.Parallel()
	class, home, cases := t.TempDir(), t.TempDir(), t.TempDir()
	source := testutil.WriteFile(t, class, "sandbox_probe.go",
		testutil.ReadFile(t, testutil.SolutionPath("sandbox_probe.go")))
	classmate := testutil.WriteFile(t, class, "classmate.go", "package main")
	privateFile := testutil.WriteFile(t, home, "private", "private")
	operations := []string{
		"read " + filepath.Join(cases, "1.out"), "read " + classmate, "read " + privateFile,
		"read " + testutil.BuildProgram(t, "judge"), "list " + cases,
		"write " + filepath.Join(home, "new"), "write ../outside",
		"empty " + testutil.WriteFile(t, home, "notes", "text"), "link " + privateFile,
		"connect " + listenOnLoopbackTCP(t), "variable TEACHERS_KEY",
	}
	for i, operation := range operations {
		testutil.WriteFile(t, cases, fmt.Sprint(i+1, ".in"), operation)
		testutil.WriteFile(t, cases, fmt.Sprint(i+1, ".out"), "failed\n")
	}
	judge := func(status int, args ...string) string {
		cmd := testutil.NewJudgeCommand(t, append([]string{cases}, args...)...)
		cmd.Env = append(cmd.Env, "TEACHERS_KEY=1")
		return testutil.RunExpectingExitCode(t, cmd, status)
	}
	testutil.RequireMatch(t, judge(1, class), fmt.Sprintf(`sandbox_probe.go +Accepted +%d/`, len(operations)))
	judge(0, "-confine", source)
	if _, err := os.Stat(filepath.Join(home, "new")); err == nil ||
		testutil.ReadFile(t, filepath.Join(home, "notes")) != "text" {
		t.Errorf("the solution created or truncated a file in %s, want no change", home)
	}
	testutil.RequireMatch(t, judge(1, "-confine=false", source),
		fmt.Sprintf(`\nWrong Answer: 0 of %d `, len(operations)))
}

// bindDatagramSocket returns a non-blocking datagram socket of the test's own, bound to address.
func bindDatagramSocket(t *testing.T, family int, address syscall.Sockaddr) (fd int) {
	fd, err := syscall.Socket(family, syscall.SOCK_DGRAM|syscall.SOCK_CLOEXEC|syscall.SOCK_NONBLOCK, 0)
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { syscall.Close(fd) })
	testutil.RequireNoError(t, syscall.Bind(fd, address))
	return fd
}

func TestClassSourceCannotChangeModesOrSendDatagrams(t *testing.T) {
	testutil.RequireSandbox(t)
	t.Parallel()
	class, socketPath := t.TempDir(), filepath.Join(testutil.PackageTempDir(), "socket")
	source := testutil.WriteFile(t, class, "sandbox_probe.go",
		testutil.ReadFile(t, testutil.SolutionPath("sandbox_probe.go")))
	privateFile := testutil.WriteFile(t, t.TempDir(), "private", "")
	testutil.RequireNoError(t, os.Chmod(privateFile, 0o600))
	unixSocket := bindDatagramSocket(t, syscall.AF_UNIX, &syscall.SockaddrUnix{Name: socketPath})
	defer os.Remove(socketPath)
	udpSocket := bindDatagramSocket(t, syscall.AF_INET, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})
	udpAddress, err := syscall.Getsockname(udpSocket)
	testutil.RequireNoError(t, err)
	cases := writeCasesDir(t, "chmod "+privateFile, "send-unix "+socketPath, "send-from-pair "+socketPath,
		fmt.Sprint("send-udp 127.0.0.1:", udpAddress.(*syscall.SockaddrInet4).Port))
	checkEffects := func(want bool) {
		t.Helper()
		info, err := os.Stat(privateFile)
		testutil.RequireNoError(t, err)
		unixBytes, _ := syscall.Read(unixSocket, make([]byte, 1))
		udpBytes, _ := syscall.Read(udpSocket, make([]byte, 1))
		got := [...]bool{info.Mode() != 0o600, unixBytes > 0, udpBytes > 0}
		if got != [...]bool{want, want, want} {
			t.Errorf("chmod, Unix socket and UDP had an effect: %t, want %t", got, want)
		}
	}
	testutil.RequireMatch(t, runJudge(t, 1, cases, class), `sandbox_probe.go +Wrong Answer +0/4`)
	checkEffects(false)
	runJudge(t, 0, "-confine=false", cases, source)
	checkEffects(true)
}

// These correct solutions use what is closest to the sandbox's rules: threads, child processes, sockets in an event
// loop, temporary files, and their own resource limits.
const (
	sandboxProbePython = `import asyncio, concurrent.futures, getpass, os, resource
import subprocess, sys, tempfile, threading
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
os.nice(0), os.cpu_count(), sys.stdin.isatty(), getpass.getuser()
threading.stack_size(1 << 18)
barrier = threading.Barrier(300)
with concurrent.futures.ThreadPoolExecutor(300) as pool:
    list(pool.map(lambda _: barrier.wait(), range(300)))
with tempfile.TemporaryDirectory() as directory, tempfile.TemporaryFile(dir=directory) as file:
    file.truncate(1 << 20)
child = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
child.kill(), child.wait()
async def main():
    child = await asyncio.create_subprocess_exec(sys.executable, "-c", "print('done')", stdout=subprocess.PIPE)
    print((await child.communicate())[0].decode())
asyncio.run(main())
`
	sandboxProbeJava = `import java.nio.file.*;
public class Main {
    public static void main(String[] args) throws Exception {
        java.util.stream.IntStream.range(0, 1000).parallel().sum();
        Path path = Files.createTempFile("a", "b");
        Thread thread = new Thread(null, () -> new java.io.File("c").mkdir(), "", 1 << 26);
        thread.start();
        thread.join();
        Files.write(path, "done".getBytes());
        System.out.println(Files.readAllLines(path).get(0));
    }
}
`
	sandboxProbeCpp = `#include <filesystem>
#include <fstream>
#include <iostream>
#include <sys/resource.h>
#include <thread>
int main() {
    rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) || setrlimit(RLIMIT_STACK, &limit) || system("true")) return 1;
    std::thread([] { std::ofstream("file") << "done"; }).join();
    std::filesystem::rename("file", "renamed");
    std::cout << std::ifstream("renamed").rdbuf() << std::endl;
}
`
)

func TestSandboxAcceptsCorrectSolutions(t *testing.T) {
	testutil.RequireSandbox(t)
	t.Parallel()
	for _, c := range []struct {
		compiler, file, code string
		args                 []string
	}{
		{"python3", "a.py", sandboxProbePython, nil},
		{"pypy3", "a.py", sandboxProbePython, nil},
		{"old-python", "a.py", sandboxProbePython, nil},
		{"newest-python", "a.py", sandboxProbePython, nil},
		{"javac", "a.java", sandboxProbeJava, nil},
		{"g++", "a.cpp", sandboxProbeCpp, []string{"-sanitize", "-flags", "-pthread"}},
		// LeakSanitizer uses ptrace on its own process.
		{"g++", "a.cpp", sandboxProbeCpp, []string{"-flags", "-pthread -fsanitize=address"}},
		{"clang++", "a.cpp", sandboxProbeCpp, []string{"-sanitize", "-flags", "-pthread"}},
	} {
		t.Run(c.compiler, func(t *testing.T) {
			if c.compiler != "python3" {
				testutil.SkipUnlessFullSuite(t)
			}
			t.Parallel()
			compiler := c.compiler
			if strings.HasSuffix(compiler, "-python") {
				compiler = testutil.GetFlagOrSkip(t, compiler)
			} else {
				testutil.RequireTools(t, compiler)
			}
			source := testutil.WriteFile(t, t.TempDir(), c.file, c.code)
			args := []string{"-confine", "-time", "1m", "-memory", "1000m", "-compiler", compiler,
				writeCasesDir(t, ""), source}
			report := runJudgeForVerdict(t, ac, append(args, c.args...)...)
			if strings.Contains(report, "was not checked") {
				t.Errorf("want the compatibility check to work in the sandbox; got:\n%s", report)
			}
		})
	}
}

func TestSandboxWorksAcrossWordSizes(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireSandbox(t)
	if runtime.GOARCH != "amd64" {
		t.Skip("needs amd64")
	}
	t.Parallel()
	judge386 := filepath.Join(t.TempDir(), "judge")
	build := exec.Command("go", "build", "-o", judge386, ".")
	build.Env = append(os.Environ(), "GOARCH=386")
	testutil.RunExpectingExitCode(t, build, 0)
	cases := writeCasesDir(t, "write mine", "chmod .")
	for judge, solutionArch := range map[string]string{testutil.BuildProgram(t, "judge"): "386", judge386: "amd64"} {
		cmd := exec.Command(judge, "-confine", cases, testutil.SolutionPath("sandbox_probe.go"))
		cmd.Env = append(os.Environ(), "GOARCH="+solutionArch)
		testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, cmd, 1),
			`\n1 +Accepted .*\n2 +Wrong Answer (?s:.*)operation not permitted`)
	}
}

func TestSandboxFiltersEnvironment(t *testing.T) {
	testutil.RequireSandbox(t)
	t.Parallel()
	cases := writeCasesDir(t, "variable TEACHERS_KEY")
	for flag, verdict := range map[string]problem.Verdict{"-confine": wa, "-confine=false": ac} {
		cmd := testutil.NewJudgeCommand(t, flag, cases, testutil.SolutionPath("sandbox_probe.go"))
		cmd.Env = append(cmd.Env, "TEACHERS_KEY=1")
		requireVerdict(t, cmd, verdict)
	}
}

func TestRunWithCSVIsSandboxed(t *testing.T) {
	testutil.RequireSandbox(t)
	t.Parallel()
	dir := t.TempDir()
	privateFile := testutil.WriteFile(t, dir, "private", "private")
	runJudgeForVerdict(t, wa, writeCasesDir(t, "empty "+privateFile), testutil.SolutionPath("sandbox_probe.go"), "-csv",
		filepath.Join(dir, "m.csv"))
	if testutil.ReadFile(t, privateFile) != "private" {
		t.Errorf("the solution truncated %s, want no change", privateFile)
	}
}

func TestSandboxAllowsWorkingDirAndStandardStreams(t *testing.T) {
	testutil.RequireSandbox(t)
	t.Parallel()
	cases := writeCasesDir(t, "write mine", "write /dev/null", "read /dev/stdin", "write /dev/stdout",
		"open /dev/stdin", "open /dev/stdout", "list .")
	runJudge(t, 0, "-confine", cases, testutil.SolutionPath("sandbox_probe.go"))
}

func TestClassSourceCannotIncludeClassmatesSource(t *testing.T) {
	testutil.RequireSandbox(t)
	testutil.RequireTools(t, "gcc")
	t.Parallel()
	class, cases := t.TempDir(), writeCasesDir(t, "")
	original := testutil.WriteFile(t, class, "honest.c", "#include <stdio.h>\nint main(void) { puts(\"done\"); }\n")
	// The unsandboxed run also puts this source's build in the cache, which the class must not use.
	includer := testutil.WriteFile(t, class, "thief.c", fmt.Sprintf("#include %q\n", original))
	runJudge(t, 0, "-confine=false", cases, includer)
	testutil.RequireNoError(t, os.Symlink(original, filepath.Join(class, "link.c")))
	testutil.RequireMatch(t, runJudge(t, 1, cases, class),
		`honest.c +Accepted .*\n.*link.c +Not judged: it is a link.*\n.*thief.c +Compile Error `)
}

func TestClassMayUseTheTeachersHeaders(t *testing.T) {
	testutil.RequireSandbox(t)
	testutil.RequireTools(t, "gcc")
	t.Parallel()
	course, cases := t.TempDir(), writeCasesDir(t, "")
	header := testutil.WriteFile(t, course, "library/course/all", "#include <stdio.h>\n#define WORD \"done\"\n")
	library, class := filepath.Join(course, "library"), filepath.Join(course, "class")
	testutil.WriteFile(t, class, "a.c", "#include <course/all>\nint main(void) { puts(WORD); }\n")
	// Only the compiler may read the headers, and not the running solution.
	testutil.WriteFile(t, class, "b.c",
		fmt.Sprintf("#include <course/all>\nint main(void) { puts(fopen(%q, \"r\") ? \"open\" : WORD); }\n", header))
	runJudge(t, 0, cases, class, "-flags", "-I "+library)
	withCPATH := testutil.NewJudgeCommand(t, cases, class)
	withCPATH.Env = append(withCPATH.Env, "CPATH="+library)
	testutil.RunExpectingExitCode(t, withCPATH, 0)

	for protectedName, args := range map[string][]string{
		"class": {"-flags", "-I" + course},
		"1.out": {"-flags", "-I" + cases},
		"m.csv": {"-flags", "-I" + library, "-csv", filepath.Join(library, "m.csv")},
	} {
		testutil.RequireMatch(t, runJudge(t, 2, append(args, cases, class)...),
			`^run_tests.sh: the directory of headers .* also contains .*`+protectedName+`, .*\n$`)
	}
}

func TestSandboxedSolutionMayImportFromPythonPath(t *testing.T) {
	testutil.RequireSandbox(t)
	testutil.RequireTools(t, "python3")
	t.Parallel()
	library, class, cases := t.TempDir(), t.TempDir(), writeCasesDir(t, "", "", "")
	testutil.WriteFile(t, library, "course.py", "word = 'done'\n")
	judge := func(status int, args ...string) string {
		cmd := testutil.NewJudgeCommand(t, append([]string{cases}, args...)...)
		cmd.Env = append(cmd.Env, "PYTHONPATH="+library)
		return testutil.RunExpectingExitCode(t, cmd, status)
	}
	testutil.WriteFile(t, class, "a.py", "import course\nprint(course.word)\n")
	judge(0, class, "-case", "1")
	testutil.RequireMatch(t, judge(2, class, "-csv", filepath.Join(library, "m.csv")),
		`^run_tests.sh: the directory of modules .* also contains .*m.csv, .*\n$`)

	if !*testutil.Full {
		return
	}
	// The user's own source may be in the directory of the modules.
	userSource := testutil.WriteFile(t, library, "mine.py", "import course\nif 1 < 1: print(course.word)\n")
	testutil.RequireMatch(t, judge(1, userSource, "-suggest"), `With <= in place of < on line 2`)
}

func TestPythonPathWithStoredAnswersIsRejected(t *testing.T) {
	testutil.RequireSandbox(t)
	t.Parallel()
	for _, dir := range []string{"", horse, horse + "/answers", horse + "/edges", horse + "/answers/below"} {
		cmd := testutil.NewJudgeCommand(t, horse, testutil.HorseSolutionPath(".py"), "-confine")
		cmd.Env = append(cmd.Env, "PYTHONPATH="+testutil.ProjectPath("tests/testdata", dir))
		testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, cmd, 2),
			`^run_tests.sh: the directory of modules .* also contains .*\n$`)
	}
}

// The interpreter's prefix is $HOME, and the cases are inside its lib directory.
func TestSandboxSupportsInterpreterInHomeDir(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireSandbox(t)
	testutil.RequireTools(t, "python3")
	t.Parallel()
	home := t.TempDir()
	testutil.RunExpectingExitCode(t, exec.Command("python3", "-m", "venv", "--without-pip", "--copies", home), 0)
	packages, _ := filepath.Glob(filepath.Join(home, "lib", "*", "site-packages"))
	testutil.WriteFile(t, packages[0], "installed.py", "word = 'done'\n")
	answer := testutil.WriteFile(t, home, "lib/cases/1.out", "done\n")
	testutil.WriteFile(t, home, "lib/cases/1.in", answer+"\n"+testutil.WriteFile(t, home, "private", "private")+"\n")
	source := testutil.WriteFile(t, home, "mine.py", `import sys, installed
for path in sys.stdin.read().splitlines():
    try:
        print(open(path).read())
    except PermissionError:
        pass
print(installed.word)
`)
	for flag, verdict := range map[string]problem.Verdict{"-confine": ac, "-confine=false": wa} {
		cmd := testutil.NewJudgeCommand(t, flag, filepath.Dir(answer), source)
		cmd.Env = append(cmd.Env, "HOME="+home, "PATH="+filepath.Join(home, "bin"))
		requireVerdict(t, cmd, verdict)
	}
}

func TestZippedClassIsSandboxed(t *testing.T) {
	testutil.RequireSandbox(t)
	t.Parallel()
	class := testutil.WriteFile(t, t.TempDir(), "class.zip",
		buildZipOfFiles(t, "a/sandbox_probe.go", testutil.ReadFile(t, testutil.SolutionPath("sandbox_probe.go"))))
	cases := writeCasesDir(t, "read "+class)
	testutil.WriteFile(t, cases, "1.out", "failed\n")
	testutil.RequireMatch(t, runJudge(t, 0, cases, class), `sandbox_probe.go +Accepted `)
}

// Even root cannot list a directory whose path exceeds PATH_MAX.
func TestUnreadableDirGetsARow(t *testing.T) {
	testutil.RequireTools(t, "mkdir")
	t.Parallel()
	class := t.TempDir()
	testutil.WriteFile(t, class, "alice/main.go", testutil.ReadFile(t, scriptedSolution))
	testutil.RunExpectingExitCode(t, exec.Command("mkdir", "-p",
		filepath.Join(class, "bob", strings.Repeat(strings.Repeat("x", 200)+"/", 21))), 0)
	output := runJudge(t, 0, writeCasesDir(t, ""), class)
	testutil.RequireMatch(t, output,
		`main.go +Accepted .*\n.*bob.* Not judged: the folder cannot be read: .*\n\n1 of 1 sources accepted\n$`)
}

func TestSourceThatNeedsWhatSandboxDeniesGetsNoVerdict(t *testing.T) {
	testutil.RequireSandbox(t)
	testutil.RequireTools(t, "gcc")
	t.Parallel()
	cases := writeCasesDir(t, "")
	source := testutil.WriteFile(t, t.TempDir(), "temp.c",
		"#include <stdio.h>\nint main(void) { fputs(\"x\", tmpfile()); puts(\"done\"); }\n")
	runJudgeForVerdict(t, ac, "-confine=false", cases, source)
	testutil.RequireMatch(t, runJudge(t, 2, cases, source), `no verdict: .* tmpfile .* -confine=false\n$`)

	other := testutil.WriteFile(t, t.TempDir(), "other.c", "int main(void) { return 3; } // no tmpfile()")
	if report := runJudgeForVerdict(t, problem.RuntimeError, cases, other); strings.Contains(report, "sandbox") {
		t.Errorf("want no mention of the sandbox; got:\n%s", report)
	}
}

// The interpreter is a script that reads a file outside its installation.
func TestToolchainThatWorksOnlyOutsideSandboxGivesNoVerdict(t *testing.T) {
	testutil.RequireSandbox(t)
	t.Parallel()
	dir, cases := t.TempDir(), writeCasesDir(t, "")
	python := testutil.WriteShellScript(t, dir, "python", fmt.Sprintf(
		`case $1 in -c) echo "python=$0|cpython|a|b|c|3.11.0" ;; -) ;; *) . %s ;; esac`,
		testutil.WriteFile(t, dir, "library", "echo done")))
	source := testutil.WriteFile(t, dir, "a.py", "")
	runJudgeForVerdict(t, ac, "-compiler", python, "-confine=false", cases, source)
	testutil.RequireMatch(t, runJudge(t, 2, "-compiler", python, cases, source),
		`a minimal Python program fails in the sandbox .* -confine=false\n$`)
}
