package diagnosis

import (
	"testing"

	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/testutil"
)

// One case is too few for the fault model, so only the single-jump boards can find the fault.
func TestMissingJumpIsFoundBySingleJumpBoards(t *testing.T) {
	t.Parallel()
	code := testutil.ReadFileAndReplaceOnce(t, testutil.SolutionPath("horse.go"), "{2, 1, 1, 0}, ", "")
	p := newHorseProblem(t)
	p.Cases = newProblem(testutil.HorseInput, testutil.HorseAnswer).Cases
	findings := judgeCall{problem: p, file: "mine.go", code: code}.diagnose(t).Findings
	checkFindings(t, findings, expectedFinding(missingJump, 0))
	testutil.RequireMatch(t, Diagnosis{Findings: findings}.FormatCauses()[0], `from \(5,5\) to \(7,6\), but`)
}

func TestEnclosedBoardSatisfiesConstraints(t *testing.T) {
	h := newBoardWithTrappedHorse()
	if reached, _ := h.CountShortestRoutes(); len(reached) != 4 || !h.SatisfiesConstraints() {
		t.Errorf("the horse reaches %d squares of:\n%s", len(reached), h.DrawDiagram())
	}
}

func TestCountWalks(t *testing.T) {
	// From the corner the horse can only go to (1,2), and on to two squares from which it has no move.
	if moves, walks := countWalks(newBoardWithTrappedHorse()); moves != 8 || walks != 0 {
		t.Errorf("%g walks of %d moves", walks, moves)
	}
	// With just these two squares free, it can only go back and forth.
	h := solver.Horse{Target: solver.Square{X: 1, Y: 2}}
	h.Pieces = sliceutil.Filter(solver.ListSquares(0), func(s solver.Square) bool { return s.X > 1 || s.Y > 2 })
	if _, walks := countWalks(h); walks != 1 {
		t.Errorf("%g walks", walks)
	}
}

func TestConditionalLoopIsNotReportedAsRouteEnumeration(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	code := testutil.ReadFileAndReplaceOnce(t, testutil.SolutionPath("horse.go"), "piece := map",
		"for m == 0 {}; piece := map")
	checkFindings(t, judgeCall{problem: newHorseProblem(t, "sample-count-16"), file: "a.go",
		code: code}.diagnose(t).Findings, nil)
}

func TestContainsJump(t *testing.T) {
	h := solver.Horse{Start: solver.Square{X: 5, Y: 5}, Target: solver.Square{X: 3, Y: 4}}
	for output, want := range map[string]bool{
		"(3,4)-(5,5)": true, "5 5\n3 4\n1": true, "(5,5)-(4,3)-(2,2)-(3,4)": false, "(15,5)-(3,4)": false, "2": false,
	} {
		if containsJump(output, h) != want {
			t.Errorf("%q should give %t", output, want)
		}
	}
}
