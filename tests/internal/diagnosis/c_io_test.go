package diagnosis

import (
	"runtime"
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

func TestMixedStreamsAreReportedOnlyIfTheyChangeOutput(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	const start = "#include <iostream>\n#include <cstdio>\nint a, b;\nint main() {\nstd::ios::sync_with_stdio(false);\n"
	for code, want := range map[string][]findingSummary{
		`std::cin >> a; scanf("%d", &b); printf("%d %d\n", a, b); }`:           expectedFinding(mixedStreams, 5),
		`std::cin >> a >> b; printf("%d ", a); std::cout << b << std::endl; }`: expectedFinding(mixedStreams, 5),
		`std::cin >> a >> b; printf("%d %d\n", a, a); }`:                       nil,
		`std::cin >> a >> b; if (a < 0) scanf("%d", &b); puts("7 7"); }`:       nil,
	} {
		checkFindings(t, judgeCall{problem: newProblem("1 2\n", "1 2\n"), file: "a.cpp",
			code: start + code}.diagnose(t).Findings, want)
	}
}

// The solution loses the pieces, which the fault model would report as a misread rule.
func TestMixedStreamsTakePrecedenceOverFaultModel(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	code := strings.NewReplacer(
		"int main() {", "int main() { ios::sync_with_stdio(0);",
		"cin >> x >> y", `x = y = 0; scanf("%d%d", &x, &y)`,
		"#include <queue>", "#include <cstdio>\n#include <queue>",
	).Replace(testutil.ReadFile(t, testutil.HorseSolutionPath(".cpp")))
	findings := judgeCall{problem: newHorseProblem(t), file: "a.cpp", code: code}.diagnose(t).Findings
	checkFindings(t, findings, expectedFinding(mixedStreams, findLineNumber(code, "sync_with_stdio")))
}

func TestSystemPauseIsCauseOnlyOnWindows(t *testing.T) {
	t.Parallel()
	const code = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n" +
		"if (puts(\"1\") < 0) system(\"pause\");\nfflush(stdout); system(\"PAUSE\");\n}"
	var want []findingSummary
	if runtime.GOOS == "windows" {
		want = expectedFinding(systemPause, 5)
	}
	checkFindings(t, judgeCall{problem: newProblem("", "1\n"), file: "a.c", code: code}.diagnose(t).Findings, want)
}
