package solver_test

import (
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

func TestDiagnoseOutputDescribesInvalidHorseRoute(t *testing.T) {
	t.Parallel()
	diagnoseOutput := func(input, output string) string { return testutil.ParseHorse(input, 0).DiagnoseOutput(output) }
	const legBlocked, legFree = "0 0\n1 2\n1\n0 1\n", "0 0\n2 4\n1\n2 1\n"
	for _, c := range []struct{ input, output, want string }{
		{legBlocked, "(0,0)-(1,2)", "the jump from (0,0) to (1,2) is blocked by the piece on (0,1)"},
		{legFree, "(0, 0) - (2, 1) - (0, 2)", "from (0,0) to (2,1) lands on a piece"},
		{legFree, "(0,0)-(-1,2)-(0,4)", "to (-1,2) leaves the board"},
		{legFree, "(0,0)-(1,2)-(2,3)", "from (1,2) to (2,3) is not a horse's move"},
		{legFree, "(1,2)-(2,4)", "starts at (1,2), but the horse starts at (0,0)"},
		{legFree, "(0,0)-(1,2)", "ends at (1,2), but the target is (2,4)"},
		{legFree, "(0,0)-(1,2)-(0,0)-(1,2)-(2,4)", "has 4 moves, but the shortest has 2"},
		{"0 0\n3 3\n0\n", "(0,0)-(1,2)-(3,3)", "one of 2 shortest routes"},
		{legFree, "(0,0)-(1,2)-(2,4)\n", ""},
		{legFree, "5", ""},
	} {
		if got := diagnoseOutput(c.input, c.output); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("DiagnoseOutput(%q) on input %q = %q, want %q", c.output, c.input, got, c.want)
		}
	}
}
