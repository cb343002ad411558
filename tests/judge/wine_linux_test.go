package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/testutil"
)

func toWindowsPath(path string) string { return "Z:" + strings.ReplaceAll(path, "/", `\`) }

// A wineFixture is a directory with the Windows judge, which has no access to a checkout or to Go.
type wineFixture struct {
	*testing.T
	dir, tempDir   string
	hasNoCompilers bool // no compiler is on the PATH
}

func (w wineFixture) newJudgeCommand(args ...string) *exec.Cmd {
	// Wine reads TEMP from its registry, so a batch file has to set it.
	cmd := exec.Command("wine", append([]string{"cmd", "/c", "with-temp.bat"}, args...)...)
	cmd.Dir = w.dir
	var path []string
	for _, toolDir := range []string{"tools", "tools/Library/mingw-w64/bin", "tools/Library/lib/jvm/bin"} {
		path = append(path, toWindowsPath(filepath.Join(*testutil.Wine, toolDir)))
	}
	if w.hasNoCompilers {
		path = nil
	}
	cmd.Env = append(os.Environ(), "WINEPREFIX="+filepath.Join(*testutil.Wine, "prefix"), "WINEDEBUG=-all",
		"LC_ALL=C.UTF-8",
		"WINEDLLOVERRIDES=winedbg.exe=d", // Wine would start its debugger on a crash, despite the job object
		"WINEPATH="+strings.Join(path, ";"), "JUDGE_TEMP="+toWindowsPath(w.tempDir))
	return cmd
}

// requireStatusAndOutput runs the judge with args, and requires the exit code status, output that matches pattern, and
// no leftover temporary file. The output goes to a file, as Wine's services would hold a pipe open.
func (w wineFixture) requireStatusAndOutput(status int, pattern string, args ...string) {
	w.Helper()
	log, err := os.Create(filepath.Join(w.dir, "log"))
	testutil.RequireNoError(w, err)
	defer log.Close()
	cmd := w.newJudgeCommand(args...)
	cmd.Stdout, cmd.Stderr = log, log
	err = cmd.Run()
	output := testutil.ReadFile(w, log.Name())
	if cmd.ProcessState.ExitCode() != status {
		w.Fatalf("%q: got error %v, want exit status %d; output:\n%s", args, err, status, output)
	}
	testutil.RequireMatch(w.T, output, pattern)
	checkDirIsEmpty(w.T, w.tempDir)
}

// writeSource writes code to the file name, and returns its path relative to w.dir.
func (w wineFixture) writeSource(name, code string) string {
	testutil.WriteFile(w, w.dir, "作业 一/"+name, code)
	return `作业 一\` + name
}

func (w wineFixture) writeCasesDir(inputs ...string) string {
	return toWindowsPath(writeCasesDir(w.T, inputs...))
}

const scriptedPython = `import subprocess, sys, time, os
order, _, path = input().partition(" ")
print("无解" if order == "wrong" else "done", flush=True)
if order == "spin":
    while True: pass
if order == "sleep":
    time.sleep(3600)
if order == "allocate-all":
    held = [bytes([1]) * (1 << 20) for _ in range(4000)]
if order == "raise":
    raise ValueError("马")
if order == "endless-output":
    while True: print("done" * 1000)
if order == "spawn":
    beat = "import sys, time\nwhile True: open(sys.argv[1], 'w').close(); time.sleep(0.02)"
    subprocess.Popen([sys.executable, "-c", beat, path])
    while not os.path.exists(path): time.sleep(0.01)
`

const scriptedCpp = `#include <bits/stdc++.h>
static volatile char reserved[200 << 20]; // committed, but never resident
int down(int n) {
    volatile char frame[64];
    frame[0] = reserved[0];
    return n ? down(n - 1) + frame[0] : 0;
}
int main() {
    std::string order;
    std::cin >> order;
    if (order == "crash") *(volatile int*)0 = 1;
    std::cout << "done" << std::endl;
    return down(300000);
}
`

func TestWindowsJudgeUnderWine(t *testing.T) {
	if *testutil.Wine == "" {
		t.Skip("needs Wine; use -wine")
	}
	dir := t.TempDir()
	build := exec.Command("go", "build", "-o", filepath.Join(dir, "judge.exe"), ".")
	build.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64")
	testutil.RunExpectingExitCode(t, build, 0)
	testutil.WriteFile(t, dir, "with-temp.bat",
		"@echo off\r\nset TEMP=%JUDGE_TEMP%\r\nset TMP=%JUDGE_TEMP%\r\njudge.exe %*\r\nexit %ERRORLEVEL%\r\n")
	tempDir := filepath.Join(dir, "temporary files")
	testutil.RequireNoError(t, os.Mkdir(tempDir, 0o777))
	runSubtest := func(name string, f func(w wineFixture)) {
		t.Run(name, func(t *testing.T) { f(wineFixture{T: t, dir: dir, tempDir: tempDir}) })
	}

	runSubtest("stored cases and stress", func(w wineFixture) {
		source := w.writeSource("马 1.py", testutil.ReadFile(w, testutil.HorseSolutionPath(".py")))
		w.requireStatusAndOutput(0, `(?s)^p_t07206: 马 1.py, within 10000 ms.*\nForgiven: CRLF .*\nAccepted: `,
			horse, source)
		w.requireStatusAndOutput(0, `\nAccepted: 10 of 10 random`, "stress", "-n", "10", horse, source)
	})
	runSubtest("verdicts", func(w wineFixture) {
		source, heartbeatPath := w.writeSource("听话.py", scriptedPython), filepath.Join(w.TempDir(), "beat")
		w.requireStatusAndOutput(1, `\n1 +Wrong Answer .*\n2 +Time Limit Exceeded +\d{4} ms.* kB\n`+
			`3 +Memory Limit Exceeded +\d+ ms +\d{5,6} kB\n`+
			`4 +Time Limit .*waiting.*\n5 +Output Limit .*\n6 +Accepted (?s:.*)actual    "无解\\r\\n"`,
			"-time", "1000", "-memory", "128m", // under Wine, Python and its child may pass 64 MB together
			w.writeCasesDir("wrong", "spin", "allocate-all", "sleep", "endless-output",
				"spawn "+toWindowsPath(heartbeatPath)), source)
		checkChildHasStopped(w.T, heartbeatPath)
		w.requireStatusAndOutput(1, `(?s)File "听话.py", line \d+.*ValueError: 马\n.*\nRuntime Error: `,
			w.writeCasesDir("raise"), source)
		w.requireStatusAndOutput(0, `\nAccepted: `, "-exact", w.writeCasesDir("correct"), source)
		w.requireStatusAndOutput(1, `\nPresentation Error: `, "-exact", w.writeCasesDir("correct"),
			w.writeSource("空.py", `print("done ")`))
		w.requireStatusAndOutput(1, `(?s)SyntaxError.*\nCompile Error: `, w.writeCasesDir("correct"),
			w.writeSource("坏.py", "print("))
	})
	runSubtest("Python's stack", func(w wineFixture) {
		const deep = "import functools, sys\nsys.setrecursionlimit(10**6)\n" +
			"@functools.lru_cache(None)\ndef down(n): return n and down(n - 1) + 1\n" +
			"if __name__ == '__main__' and down(20000) == 20000: print('done')\n"
		w.requireStatusAndOutput(0, `\nAccepted: `, w.writeCasesDir("correct"), w.writeSource("深.py", deep))
		w.requireStatusAndOutput(1, `(?s)exit status 3\n.*\nRuntime Error: `, w.writeCasesDir("correct"),
			w.writeSource("退.py", "exit(3)"))
		const late = "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.1), " +
			"print('done'))).start()\n"
		w.requireStatusAndOutput(0, `\nAccepted: `, w.writeCasesDir("correct"), w.writeSource("迟.py", late))
	})
	runSubtest("C++", func(w wineFixture) {
		source := w.writeSource("深 1.cpp", scriptedCpp)
		for range 2 { // built, then from the cache
			w.requireStatusAndOutput(1, `(?s)\n1 +Accepted .*\n2 +Runtime Error .*0xc0000005 \(access violation\)`,
				w.writeCasesDir("correct", "crash"), source)
		}
	})
	runSubtest("sanitizer line numbers in C and C++", func(w wineFixture) {
		const faultyCode = "#include <stdio.h>\nint a[11][11];\nint main(void) {\n" +
			"  if (getchar() == 'i') printf(\"%d\", a[1][getchar() - 11]);\n  else printf(\"%d\", " +
			"getchar() * 1000000000);\n}"
		for _, name := range []string{"越界.c", "越界.cpp"} {
			source := w.writeSource(name, faultyCode)
			w.requireStatusAndOutput(1, `\n    Line 4 uses the index -1, in an array of 11\.`,
				w.writeCasesDir("i"), source)
			w.requireStatusAndOutput(1, `\n    Line 5 works out 10 \* 1000000000, which does not fit`,
				w.writeCasesDir("o"), source)
		}
	})
	runSubtest("printf formats", func(w wineFixture) {
		const start = "#include <stdio.h>\nint main(void) {\n"
		validSource := w.writeSource("长.c", start+"printf(\"%lld %s\", 1LL, \"2\");\nprintf(\"%I64d\", 3LL); }")
		w.requireStatusAndOutput(1, `actual    "1 23"\n\nTotal .*\n\n(Try next:\n.*\n\n)?Wrong Answer`,
			w.writeCasesDir("correct"), validSource)
		w.requireStatusAndOutput(1, `\n    Line 3 has a format that does not fit`, w.writeCasesDir("correct"),
			w.writeSource("浮.c", start+`printf("%d", 2.5); }`))
	})
	runSubtest("Java's class main", func(w wineFixture) {
		source := w.writeSource("小.java", "class main { public static void main(String[] args) {} }")
		w.requireStatusAndOutput(1, `(?s)must be called Main.*\nCompile Error: `, w.writeCasesDir("correct"), source)
	})
	// A timestamp in the source prevents a cache hit.
	makeUncached := func(code string) string { return fmt.Sprintln(code, "//", time.Now()) }
	const cpp = "#include <cstdio>\nint main() { puts(\"done\"); }"
	runSubtest("g++ not on PATH", func(w wineFixture) {
		w.hasNoCompilers = true
		compiler := toWindowsPath(filepath.Join(*testutil.Wine, "tools/Library/mingw-w64/bin/g++.exe"))
		w.requireStatusAndOutput(0, `\nAccepted: `, "-compiler", compiler, w.writeCasesDir("correct"),
			w.writeSource("远.cpp", makeUncached(cpp)))
	})
	runSubtest("Chinese TEMP", func(w wineFixture) {
		w.tempDir = filepath.Join(w.dir, "临时 文件")
		testutil.RequireNoError(w, os.Mkdir(w.tempDir, 0o777))
		const java = `class Main { public static void main(String[] args) { System.out.println("done"); } }`
		w.requireStatusAndOutput(0, `\nAccepted: `, w.writeCasesDir("correct"),
			w.writeSource("甲.cpp", makeUncached(cpp)))
		w.requireStatusAndOutput(0, `\nAccepted: `, w.writeCasesDir("correct"),
			w.writeSource("甲.java", makeUncached(java)))
	})
	runSubtest("stress, a zip and reports", func(w wineFixture) {
		generator := w.writeSource("种.py", "import sys; print(sys.argv[1])")
		echo := w.writeSource("回.py", "print(input())")
		w.requireStatusAndOutput(0, `\nAccepted: 3 of 3 random`, "stress", ".", echo, "-n", "3", "-exact",
			"-generator", generator, "-reference", echo)
		testutil.WriteFile(w, dir, "班.zip", buildZipOfFiles(w.T, `王\a.py`, "import math\nprint('done' * math.lcm(1))",
			"李/b.docx", ""))
		w.requireStatusAndOutput(0, `李 +Not judged: .*\n.*a.py +Accepted `, w.writeCasesDir("correct"), "班.zip",
			"-confine=false", "-reports", "发还")
		testutil.RequireMatch(w.T, testutil.ReadFile(w, filepath.Join(dir, "发还/王/a.py.txt")),
			`\nOn OpenJudge:\n    Line 2: .*math.lcm`)
	})
	runSubtest("two runs on one CSV", func(w wineFixture) {
		started, mayEnd := filepath.Join(w.TempDir(), "started"), filepath.Join(w.TempDir(), "may-end")
		slow := w.writeSource("慢.py",
			fmt.Sprintf("import os\nopen(%q, 'w')\nwhile not os.path.exists(%q): pass\nprint('done')",
				toWindowsPath(started), toWindowsPath(mayEnd)))
		quick, cases := w.writeSource("快.py", "print('done')"), w.writeCasesDir("correct")
		first := wineFixture{T: w.T, dir: dir, tempDir: w.TempDir()}.newJudgeCommand(cases, slow, "-time", "100s",
			"-confine=false", "-csv", "both.csv")
		testutil.RequireNoError(w, first.Start())
		waitForFile(w.T, started)
		w.requireStatusAndOutput(2, `another run of the judge is writing both.csv`, cases, quick, "-confine=false",
			"-csv", "both.csv")
		testutil.WriteFile(w, "", mayEnd, "")
		testutil.RequireNoError(w, first.Wait())
		w.requireStatusAndOutput(0, `\nAccepted: `, cases, quick, "-confine=false", "-csv", "both.csv")
		testutil.RequireMatch(w.T, testutil.ReadFile(w, filepath.Join(dir, "both.csv")),
			`慢.py,Accepted,.*\n.*快.py,Accepted,`)
	})
	runSubtest("class", func(w wineFixture) {
		for _, extension := range []string{".py", ".c", ".cpp", ".java"} {
			testutil.WriteFile(w, dir, "全 班/王"+extension, testutil.ReadFile(w, testutil.HorseSolutionPath(extension)))
		}
		w.requireStatusAndOutput(0, `(?s)^p_t07206: .*\n4 of 4 sources accepted\n$`,
			horse, "-case", "sample-one-route", "-confine=false", "-csv", "成绩.csv", `全 班\王.*`)
		testutil.RequireMatch(w.T, testutil.ReadFile(w, filepath.Join(dir, "成绩.csv")), `\n全 班\\王.java,Accepted,1,1,`)
	})
}
