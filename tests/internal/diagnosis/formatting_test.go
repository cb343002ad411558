package diagnosis

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/textutil"
)

// newOutputEvidence returns the evidence of a solution that ended normally. texts are an answer, then an output, for
// each case.
func newOutputEvidence(t *testing.T, texts ...string) evidence {
	var r grade.SourceResult
	for i := 0; i < len(texts); i += 2 {
		answer, output := texts[i]+"\n", texts[i+1]+"\n"
		result := &grade.CaseResult{Case: problem.NewCase("", "", answer), AnswerExcerpt: textutil.NewExcerpt(answer),
			OutputExcerpt: textutil.NewExcerpt(output)}
		result.CheckResult = testutil.CheckOutput(t, compare.Comparison{}.Check, "", answer, output)
		result.Output = fsutil.NewStringOpener(output)
		r.Cases = append(r.Cases, *result)
		if r.FirstFailure == nil && result.Verdict != problem.Accepted {
			r.FirstFailure = result
		}
	}
	return collectEvidence(context.Background(), grade.Grader{}, r, Options{})
}

func TestRelaxedComparisonsFindFormattingMistakes(t *testing.T) {
	for _, c := range []struct {
		answer, output string
		kind           Kind
		substring      string
	}{
		{"Yes", "YES", letterCaseMismatch, `prints "YES" where the answer has "Yes"`},
		{"(1,2)", "(1，2)", fullWidthMismatch, `"，"`},
		{"0.667", "0.6666667", withinTolerance, "-tolerance 0.001 "},
		{"1.5 2.25", "1.50 2.2549", withinTolerance, "-tolerance 0.01 "},
		{"3.0", "3", withinTolerance, "-tolerance 1e-06 "},
		{"2 -5", "2.0 -5.000000", integerAsFloat, `prints "2.0" where`},
		{"1000000", "1e+06", integerAsFloat, `prints "1e+06" where`},
		{"1234567", "1.23457e+06", integerAsFloat, ""},
		{"12345678", "1.2345678E7", integerAsFloat, ""},
		{"0.5", "0.54", rounding, ""},
		{"0.13", "0.125", withinTolerance, ""},
		{"AGC001", "AGC01", leadingZeros, ""},
		{"1 2\n6", "126", missingSpaces, ""},
		{"1 0.00", "1 -0.00", signOfZero, ""},
		{"1 2 3", "[1, 2, 3]", punctuationMismatch, `"["`},
		{"0,0-1,2", "0,0 1,2", punctuationMismatch, ""},
		{"The sum is 3.", "The sum is 3", punctuationMismatch, `It prints nothing where the answer has "."`},
		{"3.\n4.", "3\n4", punctuationMismatch, `It prints nothing where the answer has "."`},
		{"3\n4", "3,\n4,", punctuationMismatch, `It prints "," where the answer has nothing.`},
		{"1\n2", "1\nx = 5\n2", extraLines, `"x = 5"`},
		{"16", "routes: 16", extraWords, `"routes"`},
		{"a 1\nb 2", "b 2\na 1", lineOrderMismatch, ""},
		{"(1,2)", "(1, 2)", spacing, ""},

		// These are wrong in more than their formatting.
		{"2.5", "2", noKind, ""},
		{"1400000", "1e+06", noKind, ""},
		{"2", "2.1", noKind, ""},
		{"0.1", "0.2", noKind, ""},
		{"0.5", "0.59", noKind, ""},
		{"0.6666667", "0.6666666", noKind, ""},
		{"-5", "5", noKind, ""},
		{"16", "routes: 17", noKind, ""},
		{"16", "1 6", noKind, ""},
		{"Yes", "No", noKind, ""},
		{"1 2", "2 1", noKind, ""},
		{"1\n2", "1", noKind, ""},
		{"1\n##.\n.##", "1\n#..\n.##", noKind, ""},
		{"1000000000000000001", "1000000000000000002", noKind, ""},
	} {
		t.Run(c.output, func(t *testing.T) {
			findings := findFormattingMistake(newOutputEvidence(t, c.answer, c.output))
			checkFindings(t, findings, expectedFinding(c.kind, 0))
			if findings != nil {
				testutil.RequireMatch(t, findings[0].Text, regexp.QuoteMeta(c.substring))
			}
		})
	}
}

func TestFormattingMistakeMustMatchFirstFailureAndMajority(t *testing.T) {
	for texts, kind := range map[string]Kind{
		"a A b B c d": letterCaseMismatch,
		"a A b b c c": letterCaseMismatch,
		"a A b c":     noKind,
		"a A b c c d": noKind,
		"c d a A b B": noKind,
	} {
		t.Run(texts, func(t *testing.T) {
			checkFindings(t, findFormattingMistake(newOutputEvidence(t, strings.Fields(texts)...)),
				expectedFinding(kind, 0))
		})
	}
}

func TestLongExtraLineIsTruncatedWithEllipsis(t *testing.T) {
	findings := findFormattingMistake(newOutputEvidence(t, "1\n", strings.Repeat("1234567 ", 20)+"\n1\n"))
	testutil.RequireMatch(t, findings[0].Text, `so is the line "(1234567 ){7}1234"\.\.\.`)
}
