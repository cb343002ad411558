package faultmodel

import (
	"slices"

	"bfsroutes/tests/internal/solver"
)

type square = solver.Square

type horseOptions struct {
	isBlocked          legPredicate
	landsOnPieces      bool
	minCoord, maxCoord int
	missingJump        square // zero if no jump is missing
	mergeCounts        countMerger
	stopsEarly         bool

	swapsXY, ignoresPieces, ignoresLastPiece, searchesBackwards bool
	printsOne, printsMoveCount, printsBackwards                 bool
}

// A legPredicate reports whether jump is blocked when the horse stands on from.
type legPredicate func(b *board, from, jump square) bool

// A countRange bounds the route count that a solution may compute for a square. A wrong count
// depends on the order in which the solution tries the jumps, which is unknown.
type countRange struct{ min, max uint64 }

// A countMerger returns a square's route count, given parentCounts: those of the squares that jump to it.
type countMerger func(parentCounts []countRange) countRange

func sumPredecessorRouteCounts(parentCounts []countRange) (sum countRange) {
	for _, s := range parentCounts {
		sum = countRange{sum.min + s.min, sum.max + s.max}
	}
	return sum
}

// takeAnyPredecessorRouteCount returns the range that covers all of parentCounts, because any parent may be dequeued
// first.
func takeAnyPredecessorRouteCount(parentCounts []countRange) countRange {
	first := parentCounts[0]
	for _, s := range parentCounts {
		first = countRange{min(first.min, s.min), max(first.max, s.max)}
	}
	return first
}

func addOnePerExtraPredecessor(parentCounts []countRange) countRange {
	first, otherCount := takeAnyPredecessorRouteCount(parentCounts), uint64(len(parentCounts)-1)
	return countRange{first.min + otherCount, first.max + otherCount}
}

func sumRouteCountsTreatingFirstAsOne(parentCounts []countRange) countRange {
	sum := sumPredecessorRouteCounts(parentCounts)
	count := countRange{min: sum.min}
	for _, first := range parentCounts {
		count = countRange{min(count.min, sum.min-first.min+1), max(count.max, sum.max-first.max+1)}
	}
	return count
}

func countBFSPredecessors(parentCounts []countRange) countRange {
	return countRange{uint64(len(parentCounts)), uint64(len(parentCounts))}
}

func returnRouteCountOfOne([]countRange) countRange { return countRange{1, 1} }

// A board is an input as a faulty solution has parsed it, with that solution's options.
type board struct {
	*horseOptions
	start, target square
	pieces        [solver.MaxCoord + 1][solver.MaxCoord + 1]bool
}

func newBoard(h solver.Horse, o *horseOptions) *board {
	b := &board{horseOptions: o, start: h.Start, target: h.Target}
	if o.searchesBackwards {
		b.start, b.target = h.Target, h.Start
	}
	for i, piece := range h.Pieces {
		if o.swapsXY {
			piece.X, piece.Y = piece.Y, piece.X
		}
		isIgnored := o.ignoresPieces || o.ignoresLastPiece && i == len(h.Pieces)-1
		if h.Contains(piece) && !isIgnored {
			b.pieces[piece.X][piece.Y] = true
		}
	}
	return b
}

func (b *board) hasPiece(s square) bool { return solver.Horse{}.Contains(s) && b.pieces[s.X][s.Y] }

func (b *board) canJump(from, to square) bool {
	jump := to.Sub(from)
	onBoard := min(to.X, to.Y) >= b.minCoord && max(to.X, to.Y) <= b.maxCoord
	return onBoard && jump != b.missingJump && (b.landsOnPieces || !b.hasPiece(to)) && !b.isBlocked(b, from, jump)
}

// countRoutes returns the distance to b.target and its possible route counts, which are nil if it is unreachable.
func (b *board) countRoutes() (moveCount int, possibleCounts []countRange) {
	var counts, parentCounts []countRange // counts is indexed by QueueIndex
	for visit := range solver.TraverseSquaresBFS(b.start, b.canJump) {
		parentCounts = parentCounts[:0]
		for _, parent := range visit.Parents {
			parentCounts = append(parentCounts, counts[parent.QueueIndex])
		}
		if visit.Parents == nil {
			parentCounts = append(parentCounts, countRange{1, 1})
		}
		counts = append(counts, b.mergeCounts(parentCounts))
		if visit.Square == b.target && b.stopsEarly {
			return visit.Distance, parentCounts
		} else if visit.Square == b.target {
			return visit.Distance, counts[visit.QueueIndex:]
		}
	}
	return 0, nil
}

// matchesOutput reports whether a search with b's options could produce printed.
func (b *board) matchesOutput(printed solver.HorseOutput) bool {
	moveCount, possibleCounts := b.countRoutes()
	isPossibleCount := func(count uint64) bool {
		return slices.ContainsFunc(possibleCounts, func(s countRange) bool { return s.min <= count && count <= s.max })
	}
	switch {
	case possibleCounts == nil:
		return printed.NoRoute
	case printed.Route != nil:
		return !b.printsOne && isPossibleCount(1) && len(printed.Route) == moveCount+1 && b.isValidRoute(printed.Route)
	case b.printsMoveCount:
		return !isPossibleCount(1) && printed.Count == uint64(moveCount)
	}
	return isPossibleCount(printed.Count) && (printed.Count > 1 || b.printsOne)
}

func (b *board) isValidRoute(route []square) bool {
	if b.printsBackwards {
		route = slices.Clone(route)
		slices.Reverse(route)
	}
	for i, to := range route[1:] {
		if !solver.IsJump(route[i], to) || !b.canJump(route[i], to) {
			return false
		}
	}
	return route[0] == b.start && route[len(route)-1] == b.target
}
