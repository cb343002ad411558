package diagnosis

import (
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

func TestCrashFindingHasLineNumber(t *testing.T) {
	t.Parallel()
	const inThread = "import threading\ndef main():\n    print(1 // 0)\nthreading.Thread(target=main).start()\n"
	const caughtException = "import traceback\ntry:\n    1 // 0\nexcept Exception:\n" +
		"    traceback.print_exc()\nprint(17)\n"
	for _, c := range []struct {
		name, file, code string
		want             []findingSummary
	}{
		{"the innermost call", "a.py", "def f(n):\n    return [][n]\nf(1)\n", expectedFinding(exception, 2)},
		{"inside the library", "a.py", "import bisect, os\nos.environ['no such']\n", expectedFinding(exception, 2)},
		{"a custom exception", "a.py", "class Done(Exception): pass\nraise Done\n", expectedFinding(exception, 2)},
		{"the last of two exceptions", "a.py", "try:\n    input(), input()\nexcept EOFError: print([][5])\n",
			expectedFinding(exception, 3)},
		{"in a thread", "a.py", inThread, expectedFinding(exception, 3)},
		{"a caught exception", "a.py", caughtException, nil},
		{"no crash: main is not called", "a.py", "def f(): pass\ndef main():\n    f()\nmain\n",
			expectedFinding(neverCalled, 2)},
		{"no crash: main is called", "a.py", "def main(): pass\nmain()\n", expectedFinding(neverPrints, 0)},
		{"no crash: a prompt", "a.py", "print(input('Start: '))\n", expectedFinding(prompt, 0)},
		{"no colour", "a.py", "import os\nassert os.environ.get('PYTHON_COLORS') != '0'\n",
			expectedFinding(exception, 2)},
		{"EOF", "a.py", "input()\ninput()\n", expectedFinding(readPastEnd, 2)},
		{"EOF after the full answer", "a.py", "while True:\n    print(input())\n",
			expectedFinding(readPastEndAfterAnswer, 2)},
		{"EOF after a wrong answer", "a.py", "while True:\n    print(input(), 1)\n", expectedFinding(readPastEnd, 2)},
		{"an empty queue", "a.py", "[].pop()\n", expectedFinding(emptyContainer, 1)},
		{"a truncated traceback", "a.py", "def f(): return (lambda: f())()\nf()\n", expectedFinding(recursionLimit, 1)},
		{"a raised recursion limit", "a.py", "import sys\nsys.setrecursionlimit(99)\ndef f(): f()\nf()\n",
			expectedFinding(raisedRecursionLimit, 3)},
		{"a panic", "a.go", "package main\n\nfunc main() {\n\tpanic(\"x\")\n}\n", expectedFinding(exception, 4)},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			findings := judgeCall{problem: newProblem("16\n", "16\n"), file: c.file, code: c.code}.diagnose(t).Findings
			checkFindings(t, findings, c.want)
		})
	}
}

// The messages are those of glibc, MinGW, macOS and Java.
func TestCrashMessagesOfEachPlatformAreParsed(t *testing.T) {
	for stderr, want := range map[string][]findingSummary{
		"main.exe: a.c:2: main: Assertion `n > 0' failed.\n":                  expectedFinding(failedAssert, 2),
		"Assertion failed!\n\nProgram: main.exe\nFile: a.c, Line 2\n":         expectedFinding(failedAssert, 2),
		"Assertion failed: (n > 0), function main, file a.c, line 2.\n":       expectedFinding(failedAssert, 2),
		"Assertion failed: n > 0, file data.c, line 2\n":                      expectedFinding(failedAssert, 0),
		"terminate called after throwing an instance of 'std::out_of_range'":  expectedFinding(indexOutsideVector, 0),
		"Exception in thread \"Thread-0\" java.lang.Error\n\tat M.f(a.c:3)\n": expectedFinding(exception, 3),
		"java.lang.Exception: caught and printed\n\tat M.f(a.c:3)\n":          nil,
	} {
		e := evidence{messages: stderr, program: &toolchain.Program{Code: "1\n2\n3\n", Source: fsutil.NewFile("a.c")}}
		e.failure.Verdict = problem.RuntimeError
		checkFindings(t, findCrash(e), want)
	}
}

func TestFixedRecursionLimitOfNewPythonIsReported(t *testing.T) {
	settings := toolchain.Settings{Compiler: testutil.GetFlagOrSkip(t, "new-python")}
	t.Setenv("FORCE_COLOR", "1") // colour would hide the traceback
	const deep = "import functools, sys\nsys.setrecursionlimit(10**6)\n@functools.lru_cache(None)\n" +
		"def down(n): return n and down(n - 1)\ndown(20000)\n"
	c := judgeCall{problem: newProblem("", "1\n"), file: "a.py", code: deep, settings: settings}
	checkFindings(t, c.diagnose(t).Findings, expectedFinding(fixedRecursionLimit, 4))
}

// Sanitizers use more stack.
func TestSanitizerOnlyStackOverflowIsIgnored(t *testing.T) {
	e, sanitized := newOutputEvidence(t, "1", "2"), &grade.CaseResult{}
	e.program, sanitized.Stderr.Head = &toolchain.Program{}, "ERROR: AddressSanitizer: stack-overflow\n #200 f"
	checkFindings(t, e.parseSanitizerFaults(sanitized), nil)
	e.failure.Verdict, e.report.Limits.MemoryKB = problem.RuntimeError, 1
	checkFindings(t, e.parseSanitizerFaults(sanitized), expectedFinding(infiniteRecursion, 0))
}
