package report

import (
	"strings"
	"testing"

	"bfsroutes/tests/internal/diagnosis"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

func TestTextsOfTwoToTenLinesAreShownInFull(t *testing.T) {
	for lineCount, want := range map[int]bool{1: false, 2: true, 10: true, 11: false} {
		text := textutil.Excerpt{LineCount: lineCount}
		if shouldPrintFullOutputs(&grade.CaseResult{AnswerExcerpt: text}) != want ||
			shouldPrintFullOutputs(&grade.CaseResult{OutputExcerpt: text}) != want {
			t.Errorf("%d lines should give %t", lineCount, want)
		}
	}
}

func TestShortReportFitsOnOneScreen(t *testing.T) {
	long := textutil.NewExcerpt(strings.Repeat("1 2 3\n", 400))
	failure := &grade.CaseResult{Case: problem.Case{Name: "a b"}, InputExcerpt: long, AnswerExcerpt: long,
		OutputExcerpt: long, Stderr: long}
	failure.Verdict = problem.WrongAnswer
	r := grade.SourceResult{Verdict: failure.Verdict, CaseCount: 100, FirstFailure: failure,
		Program: &toolchain.Program{Compiled: true}}
	short := FormatShortReport(problem.Problem{Name: "p_x"}, r, diagnosis.Diagnosis{})
	testutil.RequireMatch(t, short,
		`(?s)^p_x: .*\nFirst failure: a b\nInput:\n.*\nStderr:\n.*\nWrong Answer: 0 of 100 cases`)
	if lines := strings.Count(short, "\n"); lines >= 60 {
		t.Errorf("it has %d lines", lines)
	}
}
