package compat

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

// Each source prints 5000000000 on Windows. On OpenJudge, it must do so if and only if its rejection is empty.
var windowsTestCases = []struct{ declarations, statements, rejection string }{
	{"", `printf("%I64d", n);`, "Line 6: only Windows has I64."},
	{"", `printf("\"%.0s%1I64d" + 1, "", n);`, "Line 6: only Windows has I64."},
	{"", `n = -1; sscanf("5000000000", "%I64d", &n); show(n);`, "Line 6: only Windows has I64."},
	{"typedef __int64 big; __int64 m;", `show(n);`, "Line 5: only Windows has __int64."},
	{"#include <conio.h>", `show(n);`, "Line 5: only Windows has conio.h."},
	{"#ifdef A\n#endif\n # include<windows.h> // Sleep", `show(n);`, "Line 7: only Windows has windows.h."},
	{`#include "conio.h"`, `show(n);`, "Line 5: only Windows has conio.h."},
	{"", `char s[9]; itoa(5, s, 10); show(n);`, "Line 6: only Windows has itoa."},
	{"", `char s[] = "a"; if (strrev(s)) { show(n); }`, "Line 6: only Windows has strrev."},
	{"", `char s[] = "a"; show(n + !strlwr (s));`, "Line 6: only Windows has strlwr."},
	{"", `char s[] = "5000000000"; std::cout << strupr(s);`, "Line 6: only Windows has strupr."},

	{"// __int64, <conio.h>\n/* #include <windows.h>\nitoa(5) */", `show(n); // printf("%I64d", n);`, ""},
	{"#ifdef _WIN32\n#if 1\n#endif\n#include <conio.h>\n#define F \"%I64d\"\n#else\n#define F \"%lld\"\n#endif",
		`printf(F, n);`, ""},
	{"long long itoa(long long n) { return n; }", `show(itoa(n));`, ""},
	{"#ifndef _WIN32\nchar *strrev(char *s)\n{ return s; }\n#endif", `char s[] = "a"; strrev(s); show(n);`, ""},
	{"#undef __int64\n#define __int64 long long", `__int64 m = n; show(m);`, ""},
	{"", `auto strupr = [](long long n) { return n; }; long long itoa = strupr(n); show(itoa);`, ""},
	{"", `char s[99]; sprintf(s, "%%I64d itoa(5) __int64"); if (!n) std::cout << "%I64d"; show(n);`, ""},
}

func formatCppSource(declarations, statements string) string {
	return "#include <cstdio>\n#include <iostream>\n#include <string.h>\n" +
		"long long n = 5000000000LL; void show(long long n) { std::cout << n; }\n" +
		declarations + "\nint main() { " + statements + "\n}\n"
}

func TestWindowsOnlyNamesAreRejectedForWindowsTargets(t *testing.T) {
	for _, s := range windowsTestCases {
		for _, targetsWindows := range []bool{true, false} {
			tools := &toolchain.Toolchain{Language: toolchain.DetectLanguage(".cpp"), TargetsWindows: targetsWindows}
			program := toolchain.Program{Code: formatCppSource(s.declarations, s.statements), Toolchain: tools}
			got := CheckForOpenJudge(context.Background(), &program).Rejections
			if wantRejection := targetsWindows && s.rejection != ""; wantRejection != (got != nil) ||
				wantRejection && (len(got) != 1 || !strings.HasPrefix(got[0], s.rejection)) {
				t.Errorf("%+v gives %q; the compiler is for Windows: %t", s, got, targetsWindows)
			}
		}
	}
}

func TestRejectedSourcesFailWithOpenJudgeGCC(t *testing.T) {
	gcc := filepath.Join(testutil.GetFlagOrSkip(t, "old-gcc"), "g++")
	for _, s := range windowsTestCases {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			source := testutil.WriteFile(t, dir, "a.cpp", formatCppSource(s.declarations, s.statements))
			program := filepath.Join(dir, "a")
			output, err := exec.Command(gcc, "-std=gnu++17", "-o", program, source).CombinedOutput()
			if err == nil {
				output, _ = exec.Command(program).Output()
			}
			if (string(output) == "5000000000") != (s.rejection == "") {
				t.Errorf("%+v gives %q", s, output)
			}
		})
	}
}
