package diagnosis

import (
	"context"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

func TestSuggestionAddsOneOrReplacesVariable(t *testing.T) {
	t.Parallel()
	sums := []string{"3\n", "6\n", "4\n", "10\n", "5\n", "15\n"} // from 1 to n
	for code, want := range map[string]string{
		"print(sum(range(int(input()))))":                 `With ) + 1 in place of )`,
		"n = int(input())\nk = sum(range(-~n))\nprint(n)": `With k in place of n on line 3`,
	} {
		a := judgeCall{problem: newProblem(sums...), file: "a.py", code: code, options: withSuggest}.diagnose(t)
		testutil.RequireMatch(t, strings.Join(a.FormatCauses(), ""), regexp.QuoteMeta(want))
	}
}

var withSuggest = Options{SuggestTimeout: testutil.Timeout}

// The task is to say whether a number is at least 5.
var thresholdCases = []string{"5\n", "yes\n", "4\n", "no\n", "9\n", "yes\n"}

// The change on line 1 passes the first failure too, but not the other cases.
func TestSuggestionMustPassEveryCase(t *testing.T) {
	t.Parallel()
	const code = "always = True < True\nprint('yes' if always or int(input()) > 5 else 'no')\n"
	a := judgeCall{problem: newProblem(thresholdCases...), file: "a.py", code: code, options: withSuggest}.diagnose(t)
	checkFindings(t, a.Findings, expectedFinding(suggestion, 2))
	testutil.RequireMatch(t, strings.Join(a.FormatCauses(), ""),
		`^With >= in place of > on line 2, all 3 cases pass:\n    print.* >= 5 .*\nThat shows`)
}

func TestSuggestReportsReasonForNoSuggestion(t *testing.T) {
	t.Parallel()
	const oneChange = "print(True and False)\n"
	for _, c := range []struct {
		code      string
		caseCount int
		options   Options
		note      string
	}{
		{oneChange, 2, withSuggest, "needs three cases"},
		{oneChange, 3, withSuggest, "tried 1 of 1 small changes"},
		{oneChange, 3, Options{SuggestTimeout: time.Nanosecond}, "ran out of time before it could try"},
		{"pass\n", 3, withSuggest, "nothing in the source"},
	} {
		a := judgeCall{problem: newProblem(thresholdCases[:2*c.caseCount]...), file: "a.py", code: c.code,
			options: c.options}.diagnose(t)
		testutil.RequireMatch(t, strings.Join(a.Notes, ""), c.note)
	}
}

func TestChangeThatLoopsIsStopped(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	const code = "while True and False: pass\nprint('never')\n"
	a := judgeCall{problem: newProblem(thresholdCases...), file: "a.py", code: code, options: withSuggest}.diagnose(t)
	testutil.RequireMatch(t, strings.Join(a.Notes, ""), "tried 1 of 1 ")
}

// The checker simulates a flaky solution: it accepts only the runs whose number satisfies isAccepted.
func TestFlakyPassIsNotReportedAsFix(t *testing.T) {
	t.Parallel()
	const firstRuns, repeats = 3, 10
	for _, c := range []struct {
		isAccepted func(run int64) bool
		note       string
	}{
		{func(run int64) bool { return run > firstRuns }, "the unchanged source passes"},
		{func(run int64) bool { return run > firstRuns+repeats && run <= 2*firstRuns+repeats+1 }, "tried 1 of 1 "},
	} {
		var runs atomic.Int64
		p := newProblem(thresholdCases...)
		p.Check = func(context.Context, problem.Texts) (problem.CheckResult, error) {
			if c.isAccepted(runs.Add(1)) {
				return problem.CheckResult{Verdict: problem.Accepted}, nil
			}
			return problem.CheckResult{Verdict: problem.WrongAnswer}, nil
		}
		a := judgeCall{problem: p, file: "a.py", code: "True and False\n", options: withSuggest}.diagnose(t)
		testutil.RequireMatch(t, strings.Join(a.Notes, ""), c.note)
	}
}

func TestSuggestionInEachLanguage(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	for file, code := range map[string]string{
		"a.c": "#include <stdio.h>\nint main(void) { puts(getchar() > '5' ? \"yes\" : \"no\"); }",
		"a.cpp": "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << (n - 6 >= 0 ? \"yes\" : " +
			"\"no\"); }",
		"a.go": "package main\nimport \"fmt\"; func main() { n := 0; fmt.Scan(&n); " +
			"fmt.Println(map[bool]string{true: \"yes\", false: \"no\"}[n < 5]) }",
		"a.java": "class Main { public static void main(String[] a) throws Exception {\n" +
			"System.out.println(System.in.read() == '5' ? \"yes\" : \"no\"); } }",
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			a := judgeCall{problem: newProblem(thresholdCases...), file: file, code: code,
				options: withSuggest}.diagnose(t)
			checkFindings(t, a.Findings, expectedFinding(suggestion, 2))
		})
	}
}
