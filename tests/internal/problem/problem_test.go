package problem_test

import (
	"strings"
	"testing"

	"bfsroutes/tests/internal/problem"
)

func TestHashSeedDependsOnCaseButNotOnFormatting(t *testing.T) {
	longInput := strings.Repeat("12 345\n", 2000)
	for _, c := range []struct {
		name, input, otherName, otherInput string
		wantEqual                          bool
	}{
		{"1", "a b\n", "2", "a b\n", false},
		{"sum.1", "a b\n", "sum.2", "c d\n", false},
		{"01/in", "a b\n", "02/in", "c d\n", false},
		{"test.1", longInput, "test.2", longInput, false},
		{"01/in", longInput + "1", "02/in", longInput + "2", false},
		{"01/in", "1\n" + longInput, "02/in", "2\n" + longInput, false},

		{"1", "a b\n", "download/data/1.txt", "a b\n", true},
		{"1", "a b\n", "1", "\r\na\u00a0b\r\n", true},
		{"1", "a b\n", "1", "a\u3000b", true},
		{"1", longInput, "1", "\r\n" + strings.ReplaceAll(longInput, "\n", "\r\n"), true},
	} {
		seed := problem.NewCase(c.name, c.input, "").PythonHashSeed()
		other := problem.NewCase(c.otherName, c.otherInput, "").PythonHashSeed()
		if (seed == other) != c.wantEqual {
			t.Errorf("%s with %.20q has %d, and %s with %.20q has %d",
				c.name, c.input, seed, c.otherName, c.otherInput, other)
		}
	}
}
