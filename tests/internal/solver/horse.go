package solver

import (
	"cmp"
	"fmt"
	"math/rand"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Edge is the highest coordinate of the horse's board.
const MaxCoord = 10

// maxPieces is the problem statement's limit on M.
const maxPieces = 31

// A Square is a position on the horse's board.
type Square struct{ X, Y int }

// A Horse is an input to p_t07206.
type Horse struct {
	MinCoord      int // 0, or -MaxCoord for -negative
	Start, Target Square
	Pieces        []Square
}

// ListSquares returns all squares with coordinates from minCoord to MaxCoord, ordered by X and then by Y.
func ListSquares(minCoord int) []Square {
	var squares []Square
	for x := minCoord; x <= MaxCoord; x++ {
		for y := minCoord; y <= MaxCoord; y++ {
			squares = append(squares, Square{x, y})
		}
	}
	return squares
}

// GenerateHorse returns the nth random instance of a series, which satisfies the constraints. If n < 60, it has at most
// two pieces. Half of the instances use only a small region of the board, where pieces are likely to block the horse.
func GenerateHorse(rng *rand.Rand, n int) Instance {
	for {
		side := MaxCoord + 1
		if rng.Intn(2) == 0 {
			side = 3 + rng.Intn(4)
		}
		x, y := rng.Intn(MaxCoord+2-side), rng.Intn(MaxCoord+2-side)
		var squares []Square
		for _, i := range rng.Perm(side * side) {
			squares = append(squares, Square{x + i/side, y + i%side})
		}
		pieceCount := rng.Intn(min(maxPieces, side*side/2) + 1)
		if n < 60 {
			pieceCount = rng.Intn(3)
		}
		h := Horse{Start: squares[0], Target: squares[1], Pieces: squares[2 : 2+pieceCount]}
		if h.SatisfiesConstraints() {
			return h
		}
	}
}

// SatisfiesConstraints reports whether the problem statement allows h and defines its answer:
// distinct squares from 0 to 10, fewer than 32 pieces, and a reachable target.
func (h Horse) SatisfiesConstraints() bool {
	seen := map[Square]bool{}
	for _, s := range append([]Square{h.Start, h.Target}, h.Pieces...) {
		if seen[s] || !(Horse{}).Contains(s) {
			return false
		}
		seen[s] = true
	}
	return len(h.Pieces) <= maxPieces && h.distanceToTarget() >= 0
}

// Contains reports whether s is on the board.
func (h Horse) Contains(s Square) bool {
	return min(s.X, s.Y) >= h.MinCoord && max(s.X, s.Y) <= MaxCoord
}

func (s Square) String() string { return fmt.Sprintf("(%d,%d)", s.X, s.Y) }

// Input implements Instance.
func (h Horse) Input() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d %d\n%d %d\n%d\n", h.Start.X, h.Start.Y, h.Target.X, h.Target.Y, len(h.Pieces))
	for _, piece := range h.Pieces {
		fmt.Fprintf(&text, "%d %d\n", piece.X, piece.Y)
	}
	return text.String()
}

// Shrink implements Instance. Each candidate has one piece fewer, or its start and target closer together.
func (h Horse) Shrink() []Instance {
	var candidates []Instance
	for i := range h.Pieces {
		candidate := h
		candidate.Pieces = slices.Concat(h.Pieces[:i], h.Pieces[i+1:])
		candidates = append(candidates, candidate)
	}
	distance := h.distanceToTarget()
	for _, s := range ListSquares(h.MinCoord) {
		candidate := h
		switch {
		case IsJump(h.Start, s):
			candidate.Start = s
		case IsJump(s, h.Target):
			candidate.Target = s
		default:
			continue
		}
		if candidate.SatisfiesConstraints() && candidate.distanceToTarget() < distance {
			candidates = append(candidates, candidate)
		}
	}
	return candidates
}

// FormatBoard returns the board as a grid, with x down and y across. A square that is in labels shows its label.
func (h Horse) FormatBoard(labels map[Square]string) string {
	var cells []string
	for _, s := range ListSquares(h.MinCoord) {
		symbol := "."
		if slices.Contains(h.Pieces, s) {
			symbol = "#"
		}
		cells = append(cells, cmp.Or(labels[s], symbol))
	}
	return FormatGrid(cells, MaxCoord-h.MinCoord+1, h.MinCoord)
}

// DrawDiagram implements Instance.
func (h Horse) DrawDiagram() string {
	return h.FormatBoard(map[Square]string{h.Target: "T", h.Start: "S"}) +
		"S start, T target, # piece; x runs down, and y across\n"
}

// A HorseOutput is a solution's parsed output. It is zero if the output has none of these three forms.
type HorseOutput struct {
	Route   []Square
	Count   uint64
	NoRoute bool // the output is 0, -1, or has no digit
}

var (
	squarePattern = regexp.MustCompile(`[(（]\s*(-?\d{1,9})\s*[,，]\s*(-?\d{1,9})\s*[)）]`)
	routePattern  = regexp.MustCompile(`^(?:` + squarePattern.String() + `[-—>→\s]*)+$`)
)

// ParseHorseOutput parses text leniently: it accepts any spacing, arrows and full-width punctuation.
func ParseHorseOutput(text string) (o HorseOutput) {
	text = strings.TrimSpace(text)
	if routePattern.MatchString(text) {
		for _, m := range squarePattern.FindAllStringSubmatch(text, -1) {
			x, _ := strconv.Atoi(m[1])
			y, _ := strconv.Atoi(m[2])
			o.Route = append(o.Route, Square{x, y})
		}
		return o
	}
	o.Count, _ = strconv.ParseUint(text, 10, 64)
	o.NoRoute = text == "0" || text == "-1" || !strings.ContainsAny(text, "0123456789")
	return o
}

// DiagnoseOutput implements Instance. It describes an invalid route in output, or that h has no specified answer.
func (h Horse) DiagnoseOutput(output string) string {
	route := ParseHorseOutput(output).Route
	if route == nil && h.distanceToTarget() <= 0 {
		return "Here there is no route, or no move to make. The statement does not say what to print then, " +
			"so this may be no mistake."
	}
	if route == nil {
		return ""
	}
	if route[0] != h.Start {
		return fmt.Sprintf("The printed route starts at %v, but the horse starts at %v.", route[0], h.Start)
	}
	for i, to := range route[1:] {
		if reason := h.describeIllegalMove(route[i], to); reason != "" {
			return fmt.Sprintf("In the printed route, the jump from %v to %v %s.", route[i], to, reason)
		}
	}
	moveCount := len(route) - 1
	_, targetVisit := h.CountShortestRoutes()
	switch {
	case route[moveCount] != h.Target:
		return fmt.Sprintf("The printed route ends at %v, but the target is %v.", route[moveCount], h.Target)
	case moveCount > targetVisit.Distance:
		return fmt.Sprintf("The printed route has %d moves, but the shortest has %d.", moveCount, targetVisit.Distance)
	case !targetVisit.HasUniqueRoute():
		return fmt.Sprintf("The printed route is only one of %v shortest routes, so the answer is their number.",
			targetVisit.RouteCount)
	}
	return ""
}

// describeIllegalMove returns the reason that the move between from and to is illegal, or "" if it is legal.
func (h Horse) describeIllegalMove(from, to Square) string {
	switch obstacles := h.FindObstacles(from, to); {
	case obstacles.OffBoard:
		return "leaves the board"
	case !IsJump(from, to):
		return "is not a horse's move"
	case obstacles.PieceOnLeg:
		return fmt.Sprintf("is blocked by the piece on %v", LegSquare(from, to))
	case obstacles.PieceOnLanding:
		return "lands on a piece"
	}
	return ""
}
