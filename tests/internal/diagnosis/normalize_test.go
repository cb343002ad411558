package diagnosis

import "testing"

func TestUnnormalizedCaseIsReportedIfNormalizedCopyPasses(t *testing.T) {
	t.Parallel()
	// strict copies the first line of its input, and accepts only ASCII spaces and a final LF.
	const strict = "import sys\ntext = sys.stdin.buffer.read()\nprint(*map(int, text[:text.index(b'\\n" +
		"')].replace(b'\\r', b'!').split()))\n"
	const tolerant = "print(*input().split())\n"
	for _, c := range []struct {
		name, code, input, answer string
		want                      []findingSummary
	}{
		{"CRLF", strict, "1 2\r\n", "1 2\n", expectedFinding(failsOnCRLF, 0)},
		{"no final newline", strict, "1 2", "1 2\n", expectedFinding(failsOnMissingNewline, 0)},
		{"only the required normalization", strict, "1\u30002\n3", "1 2\n", expectedFinding(failsOnFullWidthSpace, 0)},
		{"no-break space in input and answer", strict, "1\u00a02\n", "1\u00a02\n",
			[]findingSummary{{kind: failsOnNoBreakSpace}, {kind: noBreakSpaceInAnswer}}},
		{"no-break space in the answer", tolerant, "1\u00a02\r\n", "1\u00a02\n",
			expectedFinding(noBreakSpaceInAnswer, 0)},
		{"it no longer crashes", strict, "1 2", "1 3\n", expectedFinding(failsOnMissingNewline, 0)},
		{"an empty first line", tolerant, " \n1 2\n", "1 2\n", expectedFinding(failsOnEmptyFirstLine, 0)},
		{"an empty first line in the answer", tolerant, "1 2\n", "\n1 2\n", expectedFinding(emptyLineInAnswer, 0)},
		{"an empty first line in input and answer", tolerant, "\n1 2\n", "\n\n1 2\n",
			[]findingSummary{{kind: failsOnEmptyFirstLine}, {kind: emptyLineInAnswer}}},
		{"a required empty first line", "input()\nprint(input() + '0')", "\n1\n", "1\n", nil},
		{"wrong after normalization", tolerant, "1 2\r\n3", "1 3\n", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			checkFindings(t, judgeCall{problem: newProblem(c.input, c.answer), file: "a.py",
				code: c.code}.diagnose(t).Findings, c.want)
		})
	}
}

func TestNoBreakSpaceInAnswerIsNotedWhenOutputIsAlsoWrong(t *testing.T) {
	checkFindings(t, findNoBreakSpace(newOutputEvidence(t, "1\u00a02", "1 3")),
		[]findingSummary{{kind: note, isSecondary: true}})
	checkFindings(t, findNoBreakSpace(newOutputEvidence(t, "1\u00a02", "1\u00a03")), nil)
}
