package compare_test

import (
	"fmt"
	"math/rand"
	"strings"
	"testing"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

func TestComparison(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("7", 200_000)
	for _, c := range []struct {
		answer, output   string
		byDefault, exact problem.Verdict
		ignored          problem.DifferenceSet
	}{
		{"1 2\n", "1 2\n", ac, ac, 0},
		{"", "", ac, ac, 0},
		{"1\n2\n", "1\r\n2\r\n", ac, pe, problem.CRLF},
		{"1\n\n2\n", "1 \t\n \n2 \n", ac, pe, problem.TrailingSpaces},
		{"1 \n", "1\n", ac, pe, problem.TrailingSpaces},
		{"1\n", "1\n\n\n", ac, pe, problem.EmptyLastLines},
		{"", "\n", ac, pe, problem.EmptyLastLines},
		{"1\n", "1", ac, pe, problem.NoFinalNewline},
		{"1\n", "1 \r\n\r\n", ac, pe, problem.CRLF | problem.TrailingSpaces | problem.EmptyLastLines},
		{"1", "1", ac, ac, 0},
		{"1", "1\n", ac, ac, 0},
		{"1", "1\n\n", ac, pe, problem.EmptyLastLines},
		{"1", "1 \n", ac, pe, problem.TrailingSpaces},
		{long + "\n", long, ac, pe, problem.NoFinalNewline},

		{"(0,0)-(1,2)\n", "(0, 0) - (1, 2)\n", pe, pe, 0},
		{"1 2\n", "1\n2\n", pe, pe, 0},
		{"1\n2\n", "1\n\n2\n", pe, pe, 0},
		{"1\n", "\n1\n", pe, pe, 0},
		{"1\n", " 1\n", pe, pe, 0},
		{"1\n", "1\u3000\n", pe, pe, 0},
		{"1\n2\n", "1\r2\r", pe, pe, 0},

		{"16\n", "1 6\n", wa, wa, 0},
		{"11 2\n", "1 12\n", wa, wa, 0},
		{"-1\n", "- 1\n", wa, wa, 0},
		{"1.5\n", "1 .5\n", wa, wa, 0},
		{"1.5\n", "1. 5\n", wa, wa, 0},
		{"no way\n", "noway\n", wa, wa, 0},
		{"1\n", "01\n", wa, wa, 0},
		{"1\n", "", wa, wa, 0},
		{"1\n", "1\n1\n", wa, wa, 0},
		{"1\n", "1\x00\n", wa, wa, 0},
		{"\uFFFD\n", "\xff\n", wa, wa, 0},
		{"1 2\n3\n", "1  2\n4\n", wa, wa, 0},
		{long + "7\n", long + "8\n", wa, wa, 0},
	} {
		byDefault := testutil.CheckOutput(t, compare.Comparison{}.Check, "", c.answer, c.output)
		exact := testutil.CheckOutput(t, compare.Comparison{Exact: true}.Check, "", c.answer, c.output)
		if byDefault.Verdict != c.byDefault || exact.Verdict != c.exact || byDefault.IgnoredDifferences != c.ignored {
			t.Errorf("%.40q for %.40q: %s (ignored: %s), and %s if exact",
				c.output, c.answer, byDefault.Verdict, byDefault.IgnoredDifferences, exact.Verdict)
		}
	}
}

// The comparison streams tokens. This one trims whole lines, and must agree on what passes.
func TestComparisonAgreesWithTrimmedLines(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewSource(1))
	pieces := []string{"1", "-", ".", "e", "马", "\xe9", " ", " ", "\t", "\r", "\n", "\n", "\r\n", "\u00a0", ""}
	for range testutil.ScaleIterations(500) {
		answer := strings.Repeat("x", rng.Intn(2)*4090) // near the end of the longest token
		output := answer
		for range 8 {
			piece := pieces[rng.Intn(len(pieces))]
			answer += piece
			if rng.Intn(8) == 0 {
				piece = pieces[rng.Intn(len(pieces))]
			}
			output += piece
		}
		byDefault := testutil.CheckOutput(t, compare.Comparison{}.Check, "", answer, output).Verdict
		exact := testutil.CheckOutput(t, compare.Comparison{Exact: true}.Check, "", answer, output).Verdict
		equalCount := answer == output || answer != "" && !strings.HasSuffix(answer, "\n") && answer+"\n" == output
		if (byDefault == ac) != (trimLineEnds(answer) == trimLineEnds(output)) || (exact == ac) != equalCount {
			t.Fatalf("%q for %q: %s, and %s if exact", output, answer, byDefault, exact)
		}
	}
}

func TestExactOnWindowsIgnoresOnlyCRLF(t *testing.T) {
	t.Parallel()
	for output, want := range map[string]problem.Verdict{
		"1\r\n\r\n2\r\n": ac, "1\n\n2\n": ac,
		"1 \r\n\r\n2\r\n": pe, "1\r\r\n\r\n2\r\n": pe, "1\r\n\r\n2": pe, "1\r\n\r\n2\r": pe, "1\r\n\r\n2\r\n\r\n": pe,
	} {
		if f := testutil.CheckOutput(t, compare.Comparison{Exact: true, AddsCR: true}.Check, "",
			"1\n\n2\n", output); f.Verdict != want ||
			f.IgnoredDifferences != 0 {
			t.Errorf("%q: got %s (ignored: %s), want %s", output, f.Verdict, f.IgnoredDifferences, want)
		}
	}
}

func TestFirstDifferenceSkipsIgnoredWhitespace(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ answer, output, want string }{
		{"1\n23\n", "1 \r\n24\r\n", `2:2 "23\n" "24\r\n"`},
		{"1\n 2\n", "1\r\n2\r\n", `2:1 " 2\n" "2\r\n"`},
		{"1 2\n", "1\n", `1:2 "1 2\n" "1\n"`},
		{"1\n2\n", "1", `2:1 "2\n" ""`},
		{"1\n", "1\n2\n", `2:1 "" "2\n"`},
		{"RED FOX\nOLD OWL\n", "\nRED FOX\n", `1:1 "RED FOX\n" "\n"`},
		{"1\n2\n", "1\n\n", `2:1 "2\n" "\n"`},
		{"1 2\n3\n", "1  2\n4\n", `2:1 "3\n" "4\n"`},
		{"无解\n", "无法\n", `1:2 "无解\n" "无法\n"`},
	} {
		d := testutil.CheckOutput(t, compare.Comparison{}.Check, "", c.answer, c.output).Difference
		if got := fmt.Sprintf("%d:%d %q %q", d.Line, d.Column, d.Expected.Text, d.Actual.Text); got != c.want {
			t.Errorf("%q for %q: got %s, want %s", c.output, c.answer, got, c.want)
		}
	}
}

func TestTolerance(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		answer, output string
		want           problem.Verdict
	}{
		{"0.333333333", "0.3333333", ac},
		{"0.5", "0.500001", ac},
		{"0.5", "0.5000011", wa},
		{"2000000", "2000001.5", ac},
		{"2000000", "2000003", wa},
		{"0", "-0.0000001", ac},
		{"0.00001", "1.0E-5", ac},
		{"0.5", ".5", ac},
		{"5.0", "5.", ac},
		{"5.\n", "5\n", ac},
		{"[5.0, -2.0]", "[5., -2.]", ac},
		{"0.00001", "1.e-05", ac},
		{"It is 5.", "It is 5.0.", ac},
		{"5.0", "6.", wa},
		{"5.0", "5.0.", wa},
		{"5.0", "5..", wa},
		{"5.5", "5. 5", wa},
		{"Yes", "Yes.", wa},
		{"x=(1.5,-2)", "x=(1.5000001,-2.0)", ac},
		{"1 2", "1.0  2.0", pe},
		{"1", "-1", wa},
		{"1", "1 1", wa},
		{"0", "", wa},
		{"0", "zero", wa},
		{"1", "nan", wa},
		{"nan", "1", wa},
		{"1", "inf", wa},
		{"inf", "1", wa},
		{"1e999", "2e999", wa},
		{"16", "0x1p4", wa},
	} {
		got := testutil.CheckOutput(t, compare.Comparison{Tolerance: compare.NewTolerance(1e-6)}.Check, "", c.answer,
			c.output).Verdict
		if got != c.want {
			t.Errorf("%q for %q: got %s, want %s", c.output, c.answer, got, c.want)
		}
	}
}

const (
	ac = problem.Accepted
	pe = problem.PresentationError
	wa = problem.WrongAnswer
)

// After a lost line end, the two texts' lines are not side by side any more. So the first such loss is shown.
func TestFirstDifferenceIsAtTheFirstLostLineEnd(t *testing.T) {
	outcome := testutil.CheckOutput(t, compare.Comparison{}.Check, "", "1\n2\n3\n4\n5\n", "1 2\n3 4\n6\n")
	if d := outcome.Difference; outcome.Verdict != wa || d.Line != 1 || d.Expected.Text != "1\n" {
		t.Errorf("got %s at %+v", outcome.Verdict, d)
	}
}

// The expected verdicts follow the "Default output validator specification" of Kattis's package format.
func TestComparisonByTokens(t *testing.T) {
	t.Parallel()
	byDefault := compare.Comparison{ByTokens: true, IgnoreCase: true}
	caseSensitive := compare.Comparison{ByTokens: true}
	spaceSensitive := compare.Comparison{ByTokens: true, Exact: true}
	absolute := compare.Comparison{ByTokens: true, Tolerance: compare.Tolerance{Absolute: 0.01}}
	relative := compare.Comparison{ByTokens: true, Tolerance: compare.Tolerance{Relative: 0.01}}
	for _, c := range []struct {
		rules          compare.Comparison
		answer, output string
		want           problem.Verdict
	}{
		{byDefault, "YES\n1 2\n", "\n yes 1\r\n\t2", ac},
		{byDefault, "(0,0)\n", "(0, 0)\n", wa},
		{byDefault, "1 2\n", "1\u00a02\n", wa},
		{byDefault, "[@\n", "{`\n", wa},
		{byDefault, "É\n", "é\n", wa},
		{byDefault, "1\n", "1.0\n", wa},
		{byDefault, "1  2\n", "1 2 3\n", wa},
		{caseSensitive, "YES\n", "yes\n", wa},
		{spaceSensitive, "1 2\n", "1 2\n", ac},
		{spaceSensitive, "1 2\n", "1 2 \n", wa},
		{absolute, "0 1000\n", "0.01 1.00001e3\n", ac},
		{absolute, "1000\n", "1001\n", wa},
		{absolute, "x=1\n", "x=1.001\n", wa},
		{relative, "1000\n", "1010.\n", ac},
		{relative, "0.1\n", "0.105\n", wa},
	} {
		if got := testutil.CheckOutput(t, c.rules.Check, "", c.answer, c.output).Verdict; got != c.want {
			t.Errorf("%+v: output %q for answer %q gives %s, want %s", c.rules, c.output, c.answer, got, c.want)
		}
	}
}
