package diagnosis

import (
	"fmt"
	"regexp"
	"strings"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/solver"
)

// runOnHorseBoards returns the solution's results on boards, up to the first run that does not end normally.
func (e evidence) runOnHorseBoards(boards ...solver.Horse) (results []*grade.CaseResult) {
	var cases []problem.Case
	for _, h := range boards {
		cases = append(cases, problem.NewCase("", h.Input(), h.Solve()))
	}
	e.grader.RunCases(e.ctx, e.program, e.report.Limits, cases, func(r *grade.CaseResult) bool {
		results = append(results, r)
		return r.EndedNormally()
	})
	return results
}

// findBoardsWithMissedJump runs the solution on boards, each of which is solved by one jump. It returns the boards
// whose jump is not printed, and the output for the first of them. ok is false if a run did not end normally.
func (e evidence) findBoardsWithMissedJump(boards []solver.Horse) (missed []solver.Horse, output string, ok bool) {
	results := e.runOnHorseBoards(boards...)
	for i, r := range results {
		if r.Verdict == problem.WrongAnswer && !containsJump(r.OutputExcerpt.Head, boards[i]) {
			missed = append(missed, boards[i])
			if len(missed) == 1 {
				output = strings.TrimSpace(r.OutputExcerpt.Head)
			}
		}
	}
	return missed, output, len(results) == len(boards) && results[len(results)-1].EndedNormally()
}

// containsJump reports whether output has the start and the target of h consecutively, in either order.
func containsJump(output string, h solver.Horse) bool {
	numbers := " " + strings.Join(digitsPattern.FindAllString(output, -1), " ") + " "
	containsPair := func(a, b solver.Square) bool {
		return strings.Contains(numbers, fmt.Sprintf(" %d %d %d %d ", a.X, a.Y, b.X, b.Y))
	}
	return containsPair(h.Start, h.Target) || containsPair(h.Target, h.Start)
}

var digitsPattern = regexp.MustCompile(`\d+`)

// findMissedHorseJump tests each jump from the centre: on an empty board, and then among pieces that do not block it.
func findMissedHorseJump(e evidence) []Finding {
	if e.problem.Name != catalog.Horse || e.failure.Verdict != problem.WrongAnswer {
		return nil
	}
	center := solver.Square{X: 5, Y: 5}
	var empty, crowded []solver.Horse
	for _, jump := range solver.Jumps {
		h := solver.Horse{Start: center, Target: center.Add(jump)}
		empty, crowded = append(empty, h), append(crowded, surroundWithPieces(h))
	}
	missed, output, ok := e.findBoardsWithMissedJump(empty)
	switch {
	case !ok:
		return nil
	case len(missed) == 0:
		return findWronglyBlockedJump(e, crowded)
	case len(missed) > len(empty)/2:
		return describeOneJumpFailure(missed[0].Target, output)
	}
	var targets []solver.Square
	for _, h := range missed {
		targets = append(targets, h.Target)
	}
	return newCause(missingJump, fmt.Sprintf("On an empty board, it does not print the one jump from (5,5) to %s, "+
		"but it does print the others. Check the table of jumps: it needs all eight, each once.",
		solver.JoinSquares(targets, " or to ")))
}

// describeOneJumpFailure returns the finding for output, a wrong output for a target one jump from the centre.
func describeOneJumpFailure(target solver.Square, output string) []Finding {
	if output+"\n" == (solver.Horse{Target: target}).Solve() {
		return newCause(startIgnored, fmt.Sprintf(
			"From (5,5) to %v it prints the answer from (0,0). So it seems not to use the start that it reads.",
			target))
	}
	text := fmt.Sprintf("On an empty board, %v is one jump from (5,5), but it prints %s.", target, quoteExcerpt(output))
	if printed := solver.ParseHorseOutput(output); printed.Count > 1 || len(printed.Route) > 2 {
		text += " Just one route is the shortest there, so any other that it takes or counts is longer."
	}
	return newSymptom(wrongOnOneJump, text)
}

// surroundWithPieces returns h with a piece on every square adjacent to its start or its target, except the leg.
func surroundWithPieces(h solver.Horse) solver.Horse {
	for _, s := range solver.ListSquares(0) {
		if (areAdjacent(s, h.Start) || areAdjacent(s, h.Target)) && s != solver.LegSquare(h.Start, h.Target) {
			h.Pieces = append(h.Pieces, s)
		}
	}
	return h
}

func areAdjacent(a, b solver.Square) bool { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) == 1 }

// findWronglyBlockedJump finds a piece in crowded, a list of boards, that the solution treats as blocking a legal jump.
func findWronglyBlockedJump(e evidence, crowded []solver.Horse) []Finding {
	missed, _, _ := e.findBoardsWithMissedJump(crowded)
	if missed == nil {
		return nil
	}
	h := missed[0]
	var candidates []solver.Horse
	for _, piece := range h.Pieces {
		candidates = append(candidates, solver.Horse{Start: h.Start, Target: h.Target, Pieces: []solver.Square{piece}})
	}
	if single, _, _ := e.findBoardsWithMissedJump(candidates); single != nil {
		h = single[0]
	}
	text := fmt.Sprintf("It prints the jump from %v to %v on an empty board, but not with a piece on %s, "+
		"though the leg, %v, is free.", h.Start, h.Target, solver.JoinSquares(h.Pieces, ", "),
		solver.LegSquare(h.Start, h.Target))
	if len(h.Pieces) == 1 && isLegSquare(h.Start, h.Pieces[0]) && e.program.ContainsToken("break") {
		return newCause(blockedJumpEndsLoop,
			text+" That piece blocks other jumps, so check that a break does not end the loop over all eight.")
	}
	return newSymptom(falseBlock, text)
}

// isLegSquare reports whether a piece on s blocks any jump that starts at from.
func isLegSquare(from, s solver.Square) bool {
	return areAdjacent(from, s) && (from.X == s.X || from.Y == s.Y)
}
