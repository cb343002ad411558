package diagnosis

import (
	"fmt"
	"slices"
	"time"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/solver"
)

// explainFirstCaseOverLimit finds why a horse solution exceeds the time or memory limit on the first failing case.
func explainFirstCaseOverLimit(e evidence, sanitized sanitizerResult) []Finding {
	isLoop := func(f Finding) bool { return f.Kind == infiniteRecursion || f.Kind == missingReturn }
	if !e.overLimitImpliesSearchBug() || !e.failure.Verdict.IsOverLimit() ||
		slices.ContainsFunc(sanitized.fault, isLoop) {
		return nil
	}
	return e.findInfiniteOrExhaustiveSearch(e.failure.Case)
}

// explainLaterCaseOverLimit is explainFirstCaseOverLimit for a later case, if the first failure has another verdict.
func explainLaterCaseOverLimit(e evidence) []Finding {
	index := slices.IndexFunc(e.report.Cases, func(r grade.CaseResult) bool { return r.Verdict.IsOverLimit() })
	if !e.overLimitImpliesSearchBug() || e.failure.Verdict.IsOverLimit() || index < 0 {
		return nil
	}
	return setExplainsFirstFailure(false, e.findInfiniteOrExhaustiveSearch(e.report.Cases[index].Case))
}

// overLimitImpliesSearchBug reports whether the problem is the horse, and exceeding a limit indicates a faulty search.
func (e evidence) overLimitImpliesSearchBug() bool {
	areTight := e.report.Limits.Time < time.Second/2 || e.report.Limits.MemoryKB < 32<<10
	return e.problem.Name == catalog.Horse && !e.failure.IdleTimedOut && !areTight
}

// largeRouteCount is the number of shortest routes that is slow to enumerate; largeWalkCount, of routes of any length.
const largeRouteCount, largeWalkCount = 1000, 100_000

// findInfiniteOrExhaustiveSearch finds whether overLimit, a case that exceeded a limit, shows an infinite loop or an
// enumeration of routes. It runs a tiny board to distinguish them.
func (e evidence) findInfiniteOrExhaustiveSearch(overLimit problem.Case) []Finding {
	const loopText = "It goes over a limit even on a board where the horse can reach only four squares. " +
		"So the size of the search is not the cause: look for a loop that never ends."
	describeCause := func(reason string) []Finding {
		return newCause(routeEnumeration, "It ends on a board with one short route, but goes over a limit on "+
			overLimit.Name+", "+reason+". So it seems to follow every route. "+
			"Keep one distance and one count for each square.")
	}
	board, ok := parseBoard(overLimit)
	enclosed := e.runOnHorseBoards(newBoardWithTrappedHorse())
	switch {
	case !ok || enclosed == nil:
		return nil
	case enclosed[0].Verdict == problem.MemoryLimitExceeded:
		return newCause(infiniteLoop, loopText+" Or it takes too much memory from the start.")
	case enclosed[0].Verdict == problem.TimeLimitExceeded:
		return newCause(infiniteLoop, loopText)
	case !enclosed[0].EndedNormally():
		return nil
	}
	if count := solver.ParseHorseOutput(board.Solve()).Count; count >= largeRouteCount {
		return describeCause(fmt.Sprintf("which has %d shortest routes", count))
	}
	if moves, walks := countWalks(board); walks > largeWalkCount && !e.printsLargeRouteCount() {
		return describeCause(fmt.Sprintf("where the horse has over %d ways to make %d moves", largeWalkCount, moves))
	}
	return nil
}

func parseBoard(c problem.Case) (board solver.Horse, ok bool) {
	input, _ := c.Input.ReadPrefix(catalog.MaxPuzzleBytes)
	board, _, err := solver.ParseHorse(input, 0)
	return board, err == nil
}

// countWalks returns the number of walks of the given number of moves from h.Start, with repeated squares. A search
// with no visited set follows all walks as long as the shortest route, and a depth-first one follows longer ones too.
func countWalks(h solver.Horse) (moves int, walks float64) {
	moves = 8
	if _, end := h.CountShortestRoutes(); end != nil {
		moves = max(moves, end.Distance)
	}
	walksTo := map[solver.Square]float64{h.Start: 1}
	for range moves {
		next := map[solver.Square]float64{}
		walks = 0
		for from, count := range walksTo {
			for _, jump := range solver.Jumps {
				if to := from.Add(jump); h.FindObstacles(from, to) == (solver.Obstacles{}) {
					next[to] += count
					walks += count
				}
			}
		}
		walksTo = next
	}
	return moves, walks
}

// printsLargeRouteCount reports whether the solution prints a large count for the stored board with the most routes. If
// so, it does not enumerate the longer routes, and exceeded the limit for another reason.
func (e evidence) printsLargeRouteCount() bool {
	var maxRoutesBoard solver.Horse
	var maxCount uint64
	stored, _ := catalog.EmbeddedBundle().ReadScriptCases(catalog.Horse)
	for _, c := range stored {
		answer, _ := c.Answer.ReadAll()
		if count := solver.ParseHorseOutput(answer).Count; count > maxCount {
			maxCount = count
			maxRoutesBoard, _ = parseBoard(c)
		}
	}
	results := e.runOnHorseBoards(maxRoutesBoard)
	if results == nil || !results[0].EndedNormally() {
		return false
	}
	printed := solver.ParseHorseOutput(results[0].OutputExcerpt.Head)
	return results[0].Verdict == problem.Accepted || printed.Count >= largeRouteCount
}

// newBoardWithTrappedHorse returns a board on which the horse can reach only four squares. Pieces block every other
// jump from those, on both its leg and its destination, so a solution that lacks one of the two rules is enclosed too.
func newBoardWithTrappedHorse() solver.Horse {
	free := []solver.Square{{X: 0, Y: 0}, {X: 1, Y: 2}, {X: 2, Y: 4}, {X: 0, Y: 4}}
	h := solver.Horse{Start: free[0], Target: free[2]}
	freeLegs := []solver.Square{solver.LegSquare(free[0], free[1]), solver.LegSquare(free[1], free[2])}
	for _, s := range solver.ListSquares(0) {
		isNeeded := func(from solver.Square) bool { return solver.IsJump(from, s) || isLegSquare(from, s) }
		if slices.ContainsFunc(free, isNeeded) && !slices.Contains(free, s) && !slices.Contains(freeLegs, s) {
			h.Pieces = append(h.Pieces, s)
		}
	}
	return h
}
