package report

import (
	"fmt"
	"math/rand"
	"strings"
	"testing"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/testutil"
)

// formatExpectedLine returns what a report must print for line lineNumber of text.
func formatExpectedLine(textName, text string, lineNumber int) string {
	lines := strings.SplitAfter(text, "\n")
	if lineNumber > len(lines) || lines[lineNumber-1] == "" {
		return "(the " + textName + " has ended)"
	}
	return fmt.Sprintf("%q", lines[lineNumber-1])
}

func TestPrintDifferenceQuotesTheDifferingLine(t *testing.T) {
	rng := rand.New(rand.NewSource(1))
	pieces := []string{"1", "1", "2", "1.0", "a", ".", "马", " ", " ", "\t", "\u3000", "\n", "\n", "\n", "\r\n"}
	randomText := func(maxCount int) (text string) {
		for range rng.Intn(maxCount) {
			text += pieces[rng.Intn(len(pieces))]
		}
		return text
	}
	for range testutil.ScaleIterations(3000) {
		start, middle := randomText(4), randomText(4)
		answer, output := start+randomText(3)+middle+randomText(3), start+randomText(3)+middle+randomText(3)
		rules := []compare.Comparison{{}, {Exact: true}, {Tolerance: compare.NewTolerance(1e-6)}}[rng.Intn(3)]
		d := testutil.CheckOutput(t, rules.Check, "", answer, output).Difference
		if d == nil {
			continue
		}
		var printed strings.Builder
		NewScreen(&printed).printDifference(d)
		expected, actual := formatExpectedLine("answer", answer, d.Line), formatExpectedLine("output", output, d.Line)
		want := fmt.Sprintf("First difference, on line %d at column %d:\n    expected  %s\n    actual    %s\n",
			d.Line, d.Column, expected, actual)
		if printed.String() != want || expected == actual || d.Expected.Text+d.Actual.Text == "" {
			t.Fatalf("%q for %q, with %+v, gives:\n%s", output, answer, rules, &printed)
		}
	}
}
