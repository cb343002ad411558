package presubmit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

// formatFakePythonScript returns the commands of a fake Python that reports version, finds no error in a source, and
// prints the case's answer.
func formatFakePythonScript(version string) string {
	return `case "$*" in *sys.executable*) echo "python=$0|cpython|a|b|c|` + version + `" ;; /*) echo 8 ;; esac`
}

// formatFakeGCCScript returns the commands of a fake GCC that reports version, and builds a program that prints the
// case's answer.
func formatFakeGCCScript(version string) string {
	return `[ "$1" = -v ] && echo "gcc version ` + version + `" && exit
		printf '#!/bin/sh\necho 8' >main.exe; /bin/chmod +x main.exe`
}

func TestOpenJudgeCompilerIsPreferredIfItWorks(t *testing.T) {
	const substitutePython = `, with Python 3.11 in place of OpenJudge's Python 3.8`
	const emulatedPylint = `, with our imitation .* pylint`
	launcher := `[ "$1" = -3.8 ] && echo "python=${0%/*}/hidden|cpython|a|b|c|3.8.1"`
	rejecting38 := `if [ "$1" = - ] && read -r line && [ -z "${line##*pylint*}" ]; then
		printf 'pylint\n1 E0602 Undefined\n'; exit; fi; ` + formatFakePythonScript("3.8.1")
	wrongOutput38 := strings.Replace(formatFakePythonScript("3.8.1"), "echo 8", "echo 7", 1)
	for _, c := range []struct {
		file            string
		programs        map[string]string
		isForOtherJudge bool
		pattern         string
	}{
		{"a.py", nil, false, substitutePython},
		{"a.py", map[string]string{"python3.8": formatFakePythonScript("3.8.1")}, false, emulatedPylint},
		{"a.py", map[string]string{"python3.8": formatFakePythonScript("3.8.1")}, true, ``},
		{"a.py", map[string]string{"python3.8": "exit 127"}, false, substitutePython},
		{"a.py", map[string]string{"python3.8": "exit 127", "python": formatFakePythonScript("3.8.1")}, false,
			emulatedPylint},
		{"a.py", map[string]string{"py": launcher, "hidden": formatFakePythonScript("3.8.1")}, false, emulatedPylint},
		{"a.py", map[string]string{"py": launcher, "hidden": wrongOutput38, "python3.8": wrongOutput38,
			"python3": wrongOutput38, "python": formatFakePythonScript("3.8.1")}, false, emulatedPylint},
		{"a.py", map[string]string{"python3.8": rejecting38}, false, `, but it would fail on OpenJudge`},
		{"a.cpp", nil, false, `, with GCC 12 in place of OpenJudge's GCC 9`},
		{"a.cpp", map[string]string{"g++-9": formatFakeGCCScript("9.3.0")}, false, ``},
		{"a.cpp", map[string]string{"g++-9": `echo gcc version 9.3.0; [ "$1" = -v ]`}, false, `, with GCC 12 .*`},
		{"a.cpp", map[string]string{"g++-9": strings.Replace(formatFakeGCCScript("9.3.0"), "echo 8", "echo 7", 1)},
			true, ``},
	} {
		dir := t.TempDir()
		t.Setenv("PATH", dir)
		testutil.WriteShellScript(t, dir, "python3", formatFakePythonScript("3.11.2"))
		testutil.WriteShellScript(t, dir, "g++", formatFakeGCCScript("12.2.0"))
		for name, commands := range c.programs {
			testutil.WriteShellScript(t, dir, name, commands)
		}
		project := newTestProject(t, sumName+"/"+c.file, "")
		project.forOpenJudge = !c.isForOtherJudge
		testutil.RequireMatch(t, checkLastSolution(t, project).Summary, `^Accepted: 1 of 1 cases passed`+c.pattern+`$`)
	}
}

// Each snippet behaves differently on a newer Python: it passes only there, or fails only there.
func TestInstalledPython38DecidesVerdict(t *testing.T) {
	dir := t.TempDir()
	testutil.WriteShellScript(t, dir, "python3.8", `exec '`+testutil.GetFlagOrSkip(t, "old-python")+`' "$@"`)
	t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	const deep = "import sys\nsys.setrecursionlimit(10**6)\ndef f(n): return n and f(n - 1)\nf(200000)"
	for code, pattern := range map[string]string{
		"a = b = {}\na | b":         `^Runtime Error: 0 of 1 cases passed\n(?s:.*) -compiler /`,
		"def f(a: list[str]): pass": `^Runtime Error: (?s:.*)\(E1136\)\.\s+Line 1: .* Write just list\.`,
		"v = [1, 2]\nv[i := 1]":     `^Compile Error: `,
		deep:                        `^Memory Limit Exceeded: `,
		"from fractions import gcd": `^Accepted: 1 of 1 cases passed\n$`,
		"best = None\nif best is None or best[0]: pass": `would fail on OpenJudge:\nLine 2: .*E1136.*\n.*skip-file`,
	} {
		project := newTestProject(t, sumName+"/a.py", code+"\nprint(8)\n", sumDataDir+"/flags.txt", "-memory 64m")
		result := checkLastSolution(t, project)
		testutil.RequireMatch(t, result.Summary+"\n"+result.Details, pattern)
	}
}
