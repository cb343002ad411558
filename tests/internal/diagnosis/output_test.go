package diagnosis

import (
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

func TestFindConstantOutput(t *testing.T) {
	for texts, kind := range map[string]Kind{
		"1,0,2,0,0,0,3,0": constantOutput,
		"1,0,2,0,3,0":     noKind,
		"1,0,2,0,4,4,3,0": noKind,
		"1,":              neverPrints,
	} {
		t.Run(texts, func(t *testing.T) {
			checkFindings(t, findConstantOutput(newOutputEvidence(t, strings.Split(texts, ",")...)),
				expectedFinding(kind, 0))
		})
	}
}

func TestNonTextIsNotReportedAsPunctuation(t *testing.T) {
	for _, c := range []struct {
		output, pattern string
		kind            Kind
	}{
		{"1\n马\x00", "a NUL byte on line 2 at column 2", nonText},
		{"1\x7f\n马", `control character \(U\+007F\) on line 1 at column 2`, nonText},
		{"1\n\xc2\xed", `not UTF-8 \(0xc2\) on line 2 at column 1`, nonTextInWrongOutput},
		{"200\b\n马", "would still be wrong", nonTextInWrongOutput},
		{"1\n马\xfc(", "would still be wrong", nonTextInWrongOutput},
	} {
		e := newOutputEvidence(t, "1\n马", c.output)
		findings := slices.Concat(findUnprintableOutput(e), findFormattingMistake(e))
		checkFindings(t, findings, expectedFinding(c.kind, 0))
		testutil.RequireMatch(t, findings[0].Text, c.pattern)
	}
	checkFindings(t, findUnprintableOutput(newOutputEvidence(t, "1", "2\t3\r")), nil)
	checkFindings(t, findUnprintableOutput(newOutputEvidence(t, "\x1b1", "\x1b2")), nil)
}

func TestFindUnexpectedWord(t *testing.T) {
	for _, c := range []struct {
		code, texts string
		want        []findingSummary
	}{
		{"// Yse\nputs(\"No\");\nprintf(\"\\nYse\\n\");", "Yes,Yse,No,No", expectedFinding(unexpectedWord, 3)},
		{`puts("on the circle");`, "on circle,on the circle", expectedFinding(unexpectedWord, 1)},
		{`puts(a ? "Yes" : "No");`, "Yes,No", nil},
		{"puts(\"a Circle\");\nputs(\"no Cicle\");", "no Circle,no Cicle" + strings.Repeat(",a,a", 4),
			expectedFinding(unexpectedWord, 2)},
		{`puts("No");`, "Yes,No,No,No", nil},
		{`puts("IMPOSSIBLE");`, "5,IMPOSSIBLE", nil},
		{`puts("z");`, "zabc,z\x01bc", nil},
		{`puts(Yse);`, "Yes,Yse", nil},
	} {
		e := newOutputEvidence(t, strings.Split(c.texts, ",")...)
		e.program = newProgram("a.c", c.code)
		checkFindings(t, findUnexpectedWord(e), c.want)
	}
}

func TestExitStatusIsReportedOnlyWithCorrectOutput(t *testing.T) {
	t.Parallel()
	for code, want := range map[string][]findingSummary{
		"print(16); raise SystemExit(3)": expectedFinding(exitStatus, 0),
		"print(17); raise SystemExit(3)": nil,
		"print(16); 1 // 0":              expectedFinding(exception, 1),
	} {
		checkFindings(t, judgeCall{problem: newProblem("", "16\n"), file: "a.py",
			code: code}.diagnose(t).Findings, want)
	}
}

func TestTruncatedOutputMustOccurInEachFailingCase(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name  string
		cases []string
		kind  Kind
	}{
		{"only the first data set", []string{"1\n", "1\n", "2\n3\n", "2\n3\n", "4\n5\n", "4\n5\n"}, truncatedOutput},
		{"another case is wrong in another way", []string{"2\n3\n", "2\n3\n", "4\n5\n", "6\n5\n"}, noKind},
		{"only the start of a number", []string{"2\n", "23\n"}, noKind},
	} {
		a := judgeCall{problem: newProblem(c.cases...), file: "a.py", code: "print(input())"}.diagnose(t)
		checkFindings(t, a.Findings, expectedFinding(c.kind, 0))
	}
}

func TestOutputIsNotComparedAfterCheckerOrRouteFailure(t *testing.T) {
	for outcome, want := range map[problem.CheckResult]bool{
		{}: true, {ByChecker: true}: false, {HasInvalidRoute: true}: false,
	} {
		e := newOutputEvidence(t, "yes", "Yes")
		e.failure.ByChecker, e.failure.HasInvalidRoute = outcome.ByChecker, outcome.HasInvalidRoute
		if _, ok := e.getAnswerAndOutput(); ok != want {
			t.Errorf("%+v gives %t", outcome, ok)
		}
	}
}
