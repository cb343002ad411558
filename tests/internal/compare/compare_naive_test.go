package compare_test

import (
	"fmt"
	"math/rand"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

// tokenPattern matches a token, for texts that have no sign, point or broken character.
var tokenPattern = regexp.MustCompile(`[\pL\d]+|[^\s\x{3000}]`)

// computeNaiveVerdict follows the manual, with both texts whole in memory.
func computeNaiveVerdict(answer, output string) problem.Verdict {
	switch {
	case trimLineEnds(answer) == trimLineEnds(output):
		return ac
	case slices.Equal(tokenPattern.FindAllString(answer, -1), tokenPattern.FindAllString(output, -1)):
		return pe
	}
	return wa
}

// trimLineEnds drops the spaces at line ends, and the empty last lines.
func trimLineEnds(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " \t\r")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// The comparison skips equal bytes, and holds 64 KiB of each text. Here the texts
// differ near the ends of that window, after every kind of equal stretch.
func TestFastComparisonAgreesWithNaiveOne(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewSource(1))
	pick := func(from ...string) string { return from[rng.Intn(len(from))] }
	piece := func() string {
		return pick("1", "20", "马", ",", " ", " ", "\t", "\r", "\n", "\n", "\r\n", "\u3000", "")
	}
	seen := map[problem.Verdict]int{}
	for range testutil.ScaleIterations(500) {
		filler := pick("12 345\n", "7", "马", "(1,2)", "\n", " ")
		size := []int{0, 2 << 10, 56 << 10, 64 << 10, 120 << 10}[rng.Intn(5)] - rng.Intn(24)
		start, end := strings.Repeat(filler, max(0, size)/len(filler)), strings.Repeat(filler, rng.Intn(2)*3000)
		answer, output := "", ""
		for range 10 {
			next := piece()
			answer += next
			if rng.Intn(7) == 0 {
				next = piece()
			}
			output += next
		}
		// Equal stretches of any length give the same verdict, so the naive one gets short ones.
		shortStart, shortEnd := start[:min(len(start), 20*len(filler))], end[:min(len(end), 20*len(filler))]
		want := computeNaiveVerdict(shortStart+answer+shortEnd, shortStart+output+shortEnd)
		seen[want]++
		got := testutil.CheckOutput(t, compare.Comparison{}.Check, "", start+answer+end, start+output+end).Verdict
		if got != want {
			t.Fatalf("%q for %q, after %d bytes of %q and before %d: got %s, want %s",
				output, answer, len(start), filler, len(end), got, want)
		}
	}
	if min(seen[ac], seen[pe], seen[wa]) < 30 {
		t.Errorf("too few of some verdict: %v", seen)
	}
}

func TestDifferenceIsFoundFarIntoAText(t *testing.T) {
	t.Parallel()
	const lines = 30_000
	answer, output := strings.Repeat("123 马\n", lines), strings.Repeat("123 马 \r\n", lines)
	d := testutil.CheckOutput(t, compare.Comparison{}.Check, "", answer+"马 45\n", output+"马 46\n").Difference
	if got, want := fmt.Sprint(*d), fmt.Sprint(problem.Difference{
		Line: lines + 1, Column: 4, Expected: problem.Snippet{Text: "马 45\n"}, Actual: problem.Snippet{Text: "马 46\n"},
	}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
