package diagnosis

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/cache"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

// faultyCpp has one fault for each input.
const faultyCpp = `#include <cstdio>
#include <queue>
#include <numeric>
int board[11][11], *nowhere, large[] = {2000000000, 2000000000};
int walk(int n) { return n < 0 ? 0 : 3 * walk(n + 1) + walk(n + 2); }
int sign(int n) { if (n < 0) return -1; }
int main() {
    int k; std::scanf("%d", &k);
    if (k == 1) std::printf("%d", board[1][k - 2]);
    if (k == 2) std::printf("%d", std::vector<int>(2)[k]);
    if (k == 3) return std::queue<int>().front();
    if (k == 4) std::printf("%d", (std::getchar() - 6) * 1000000000);
    if (k == 5) return k / board[0][0];
    if (k == 6) return *nowhere;
    if (k == 7) return walk(k);
    if (k == 8) return sign(k);
    if (k == 9) return std::vector<int>(2).at(k);
    if (k == 10) std::printf("%d", std::accumulate(large, large + 2, k));
    if (k == 0) std::printf("%d", new int[9] != nowhere);
}
`

var faultyCppFindings = [][]findingSummary{
	0:  nil, // a leak is no finding
	1:  expectedFinding(indexOutsideArray, 9),
	2:  expectedFinding(indexOutsideVector, 10),
	3:  expectedFinding(emptyContainer, 11),
	4:  expectedFinding(overflow, 12),
	5:  expectedFinding(divisionByZero, 13),
	6:  expectedFinding(invalidPointer, 14),
	7:  expectedFinding(infiniteRecursion, 5),
	8:  expectedFinding(missingReturn, 6),
	9:  expectedFinding(indexOutsideVector, 17),
	10: expectedFinding(overflow, 18),
}

func checkFaultyCppFindings(t *testing.T, settings toolchain.Settings, inputs ...int) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	settings.Cache = cache.Cache{Dir: t.TempDir()}
	for _, k := range inputs {
		c := judgeCall{problem: newProblem(fmt.Sprintln(k), "right\n"), file: "a.cpp", code: faultyCpp,
			settings: settings}
		checkFindings(t, c.diagnose(t).Findings, faultyCppFindings[k])
	}
}

func TestSanitizersReportFaultLine(t *testing.T) {
	t.Parallel()
	t.Run("g++", func(t *testing.T) {
		checkFaultyCppFindings(t, toolchain.Settings{}, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10)
	})
	t.Run("clang++, sandboxed", func(t *testing.T) {
		checkFaultyCppFindings(t, toolchain.Settings{Compiler: "clang++", Sandboxed: true}, 1, 2, 3)
	})
	for _, name := range []string{"old-gcc", "new-gcc"} {
		t.Run(name, func(t *testing.T) {
			gcc := filepath.Join(testutil.GetFlagOrSkip(t, name), "g++")
			checkFaultyCppFindings(t, toolchain.Settings{Compiler: gcc}, 1, 2, 3, 4)
		})
	}
	t.Run("libc++", func(t *testing.T) {
		clang := filepath.Join(testutil.GetFlagOrSkip(t, "new-clang"), "clang++")
		checkFaultyCppFindings(t, toolchain.Settings{Compiler: clang, Flags: []string{"-stdlib=libc++"}}, 1, 2, 3, 4, 9)
	})
	t.Run("g++ without sanitizer libraries", func(t *testing.T) {
		testutil.RequireTools(t, "g++")
		withoutSanitizers := testutil.WriteShellScript(t, t.TempDir(), "g++",
			`case "$*" in *" -fsanitize"*) exit 1; esac; exec g++ "$@"`)
		checkFaultyCppFindings(t, toolchain.Settings{Compiler: withoutSanitizers}, 1, 4, 5, 8)
	})
}

// newCSource returns a C source with top before main, and body on line 3, after main has read n.
func newCSource(top, body string) string {
	return "#include <stdio.h>\n" + top + " int main(void) { int n; scanf(\"%d\", &n);\n" + body + "\n}\n"
}

// The task is to print twice the input.
func TestOnlyRelevantFaultsAreCauses(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	const wrongPrint = `printf("%d\n", n + 3);` // it passes the input 3
	secondary := func(kind Kind) []findingSummary { return []findingSummary{{kind, 3, true}} }
	for _, c := range []struct {
		name, top, body string
		want            []findingSummary
	}{
		{"an index that overflows into the next row", "int a[2][4];", "a[1][0] = 1; n += a[0][n] * 9;" + wrongPrint,
			expectedFinding(indexOutsideArray, 3)},
		{"an index where a larger array changes nothing", "int a[4], b[4];", "n += a[n];" + wrongPrint,
			secondary(indexOutsideArray)},
		{"a fault after an irrelevant one", "int a[2], b[4];",
			"n += a[n];\nif (n > 3) n = n * 1000000000;" + wrongPrint, expectedFinding(overflow, 4)},
		{"an out-of-bounds read that changes nothing", "int a[4], b[4];",
			"int *volatile p = a; n += 0 * p[n] + (p[n] == 9);" + wrongPrint,
			secondary(outsideArray)},
		{"an unterminated string", "char s[2], *volatile p = s;",
			`s[0] = '0' + 2 * n, s[1] = n > 3 ? 1 : '\n'; printf("%s", p);`,
			[]findingSummary{{kind: outsideArray, line: 3}, {kind: nonText}}},
		{"a variable-length array", "", "int a[n]; if (n > 3) a[n] = 0; n += 0 * scanf(\"\", a);" + wrongPrint,
			secondary(indexOutsideVariableArray)},
		{"an out-of-bounds read that prints an extra line", "int a[1], b[4];",
			`a[0] = 2 * n; for (int i = 0; i <= n / 4; i++) printf("%d\n", ((int *volatile)a)[i]);`,
			[]findingSummary{{kind: outsideArray, line: 3}, {kind: extraLines}}},
		{"a failed assert", "#include <assert.h>\n", "assert(n == 3);" + wrongPrint, expectedFinding(failedAssert, 4)},

		{"%I64d", "", `printf("%I64d\n", 2LL * n);`, expectedFinding(windowsFormat, 3)},
		{"%I64d for an int", "", `printf("%I64d\n", 2 * n);`, expectedFinding(windowsFormat, 3)},
		{"scanf with no &", "", `if (n > 3) { ungetc('1', stdin); scanf("%d", n); }` + wrongPrint,
			expectedFinding(formatMismatch, 3)},
		{"%d for a double", "", `printf("%d\n", 2.0 * n);`, expectedFinding(formatMismatch, 3)},
		{"a pointer assigned to an integer", "", `if (n > 3) n = "4"; ` + wrongPrint,
			expectedFinding(pointerIntegerMismatch, 3)},
		{"a ; after if", "", "if (n == 3); " + wrongPrint, expectedFinding(emptyBody, 3)},
		{"a ; after for", "", "for (int i = 3; i < n; i++);\n    n++;\n" + `printf("%d\n", n + 2);`,
			expectedFinding(emptyBody, 3)},
		{"no effect", "", "n == 2 * n - 3; " + wrongPrint, expectedFinding(noEffect, 3)},

		{"sqrt with no math.h", "", "n = sqrt(n * n);" + wrongPrint, nil},
		{"%d for a size_t", "", `printf("%d\n", n + sizeof "ab");`, nil},
		{"& before an array", "char s[9];", `scanf("%s", &s);` + wrongPrint, nil},
		{"an identifier as a statement", "", "for (n; n < 0; n++) {}" + wrongPrint, nil},
		{"an empty if with an else", "", "if (n); else n++;" + wrongPrint, nil},
		{"bad indentation", "", "if (n < 0)\n    n++;\n    " + wrongPrint, nil},
		{"no return, and none needed", "int f(int n) { " + wrongPrint + " }", "f(n);", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			p := newProblem("3\n", "6\n", "4\n", "8\n")
			checkFindings(t, judgeCall{problem: p, file: "a.c", code: newCSource(c.top, c.body)}.diagnose(t).Findings,
				c.want)
		})
	}
}

func TestFaultSharedWithPassingCaseIsSecondary(t *testing.T) {
	t.Parallel()
	code := newCSource("int a[2], b[4];", `printf("%d\n", n + 3 + a[n]);`)
	findings := judgeCall{problem: newProblem("3\n", "6\n", "4\n", "8\n"), file: "a.c", code: code}.diagnose(t).Findings
	checkFindings(t, findings, []findingSummary{{kind: indexOutsideArray, line: 3, isSecondary: true}})
}

// The source simulates sanitizers that hang before main.
func TestSanitizeStopsAtFirstRunOverLimit(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	p := newProblem(slices.Repeat([]string{"1\n", "1\n"}, 200)...)
	p.StatedLimits.Time = 200 * time.Millisecond
	code := newCSource("", "#ifdef __SANITIZE_ADDRESS__\nfor (;;) {}\n#endif\nputs(\"1\");")
	a := judgeCall{problem: p, file: "a.c", code: code, options: Options{Sanitize: true}}.diagnose(t)
	testutil.RequireMatch(t, strings.Join(a.Notes, ""), `^-sanitize stopped at the case 1, `)
}

func TestNondeterminismIsDetectedBySecondBuild(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	// Uninitialized stack values depend on the compiler, so a macro simulates them.
	const uninitializedMacro = "\n#ifdef __SANITIZE_ADDRESS__\n#define GARBAGE 0\n#else\n#define GARBAGE 7\n#endif\n"
	const uninitializedSum = `int sum; for (int i = 0; i < n; i++) sum += 2; printf("%d\n", 0 * scanf("", sum) + `
	for _, c := range []struct {
		name, body string
		want       []findingSummary
	}{
		{"an uninitialized variable", uninitializedSum + "GARBAGE);", expectedFinding(nondeterministicOneWarning, 9)},
		{"an uninitialized variable with no effect", uninitializedSum + "7);", nil},
		{"no warning", `printf("%d\n", GARBAGE);`, expectedFinding(nondeterministic, 0)},
	} {
		t.Run(c.name, func(t *testing.T) {
			a := judgeCall{problem: newProblem("4\n", "8\n"), file: "a.c",
				code: newCSource(uninitializedMacro, c.body)}.diagnose(t)
			checkFindings(t, a.Findings, c.want)
		})
	}
}
