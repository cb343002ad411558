package faultmodel

import (
	"fmt"

	"bfsroutes/tests/internal/solver"
)

var (
	legRule = &Rule{Name: "the leg rule",
		Explanation: "A piece next to the horse blocks the two jumps that start in its direction."}
	landingRule = &Rule{Name: "landing", Explanation: "The horse cannot land on a square that has a piece."}
	piecesRule  = &Rule{Name: "the pieces",
		Explanation: "A piece blocks a leg, and cannot be landed on. " +
			"Either both rules are missing, or the pieces are not found where they are looked up."}
	boundsRule = &Rule{Name: "the board's edges",
		Explanation: "Both x and y run from 0 to 10, so the board is 11 by 11."}
	jumpsRule = &Rule{Name: "the jumps",
		Explanation: "The horse has eight jumps: 2 along x and 1 along y, or 1 and 2, each with both signs."}
	countRule = &Rule{Name: "the count",
		Explanation: "A square's count is the sum of the counts of all squares that are one move nearer " +
			"to the start and can jump to it."}
	outputRule = &Rule{Name: "what to print",
		Explanation: "If one route is the shortest, print it. If several are, print how many."}
	directionRule = &Rule{Name: "the direction",
		Explanation: "The route runs from the start to the target. A jump may be allowed in one direction only."}
	inputRule = &Rule{Name: "the input", Explanation: "After M come M pieces, each with its x first and then its y."}
)

func newHorseLegFault(description string, rare bool, isBlocked legPredicate) Fault {
	return Fault{legRule, description, rare, func(o *options) { o.isBlocked = isBlocked }}
}

func newBoundsFault(description string, minCoord, maxCoord int) Fault {
	return Fault{boundsRule, description, common, func(o *options) { o.minCoord, o.maxCoord = minCoord, maxCoord }}
}

func newRouteCountFault(description string, mergeCounts countMerger) Fault {
	return Fault{countRule, description, common, func(o *options) { o.mergeCounts = mergeCounts }}
}

// listHorseFaults returns the horse's faults. If two match equally well, the first is the report's example.
func listHorseFaults() []Fault {
	faults := []Fault{
		newHorseLegFault("with no leg rule", common, func(*board, square, square) bool { return false }),
		newHorseLegFault("that looks for the leg beside the landing square", common, isLegBlockedFromDestination),
		newHorseLegFault("that finds the leg by a division that rounds down (-1 // 2 is -1, not 0)", common,
			func(b *board, from, j square) bool { return b.hasPieceAtOffset(from, j.X>>1, j.Y>>1) }),
		newHorseLegFault("that looks for the leg on the short side of the jump", common,
			func(b *board, from, j square) bool { return b.hasPieceAtOffset(from, j.X%2, j.Y%2) }),
		newHorseLegFault("that checks the leg on the first move only", common,
			func(b *board, from, j square) bool { return from == b.start && isLegBlocked(b, from, j) }),
		newHorseLegFault("that checks no leg on the first move", rare,
			func(b *board, from, j square) bool { return from != b.start && isLegBlocked(b, from, j) }),
		newHorseLegFault("that checks no leg on the last move", rare,
			func(b *board, from, j square) bool { return from.Add(j) != b.target && isLegBlocked(b, from, j) }),
		newHorseLegFault("that looks for the leg two squares ahead", rare,
			func(b *board, from, j square) bool { return b.hasPieceAtOffset(from, j.X/2*2, j.Y/2*2) }),
		newHorseLegFault("in which a piece on the diagonal blocks a jump too", rare,
			func(b *board, from, j square) bool {
				return isLegBlocked(b, from, j) || isLegBlockedFromDestination(b, from, j)
			}),

		{landingRule, "that may land on a piece", common, func(o *options) { o.landsOnPieces = true }},
		{piecesRule, "in which the pieces have no effect", common, func(o *options) { o.ignoresPieces = true }},

		newBoundsFault("whose board ends at 9", 0, 9),
		newBoundsFault("whose board goes on to 11", 0, 11),
		newBoundsFault("whose board starts at 1", 1, 10),
		newBoundsFault("whose board goes below 0", -10, 10),
		newBoundsFault("whose board has no edges", -solver.SearchMargin, solver.MaxCoord+solver.SearchMargin),

		newRouteCountFault("that adds 1 to a count for each square that jumps there", addOnePerExtraPredecessor),
		newRouteCountFault("that starts each new square's count at 1", sumRouteCountsTreatingFirstAsOne),
		newRouteCountFault("that counts the squares that jump to the target, not the routes", countBFSPredecessors),
		newRouteCountFault("that keeps only one route to each square, so that the count stays 1",
			returnRouteCountOfOne),
		{countRule, "that stops as soon as it first reaches the target", common,
			func(o *options) { o.stopsEarly = true }},

		{outputRule, "that prints 1 for a single route", rare, func(o *options) { o.printsOne = true }},
		{outputRule, "that prints the number of moves, not of routes", rare,
			func(o *options) { o.printsMoveCount = true }},

		{directionRule, "that prints the route backwards", rare, func(o *options) { o.printsBackwards = true }},
		{directionRule, "that runs from the target to the start", rare,
			func(o *options) { o.searchesBackwards = true }},

		{inputRule, "that reads each piece as y x", rare, func(o *options) { o.swapsXY = true }},
		{inputRule, "that loses the last piece", rare, func(o *options) { o.ignoresLastPiece = true }},
	}
	for _, jump := range solver.Jumps {
		name := fmt.Sprintf("the jump (%+d,%+d)", jump.X, jump.Y)
		faults = append(faults,
			Fault{jumpsRule, "without " + name, rare, func(o *options) { o.missingJump = jump }},
			newHorseLegFault("that checks no leg for "+name, rare, func(b *board, from, j square) bool {
				return j != jump && isLegBlocked(b, from, j)
			}))
	}
	return faults
}

func isLegBlocked(b *board, from, j square) bool {
	return b.hasPiece(solver.LegSquare(from, from.Add(j)))
}

func isLegBlockedFromDestination(b *board, from, j square) bool {
	return b.hasPiece(solver.LegSquare(from.Add(j), from))
}

func (b *board) hasPieceAtOffset(from square, dx, dy int) bool {
	return b.hasPiece(from.Add(square{X: dx, Y: dy}))
}

func newHorseModel() *Model {
	correct := horseOptions{isBlocked: isLegBlocked, maxCoord: solver.MaxCoord, mergeCounts: sumPredecessorRouteCounts}
	newMatcher := func(input, output string) outputMatcher {
		h, _, err := solver.ParseHorse(input, 0)
		if err != nil {
			return nil
		}
		printed := solver.ParseHorseOutput(output)
		return func(o *options) bool { return newBoard(h, &o.horseOptions).matchesOutput(printed) }
	}
	return &Model{listHorseFaults(), "output", options{horseOptions: correct}, newMatcher}
}
