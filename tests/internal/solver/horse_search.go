package solver

import (
	"iter"
	"math/big"
	"slices"
	"strings"
)

// Jumps are the offsets of the horse's moves, in the order in which p_t07206 tries them.
var Jumps = []Square{{2, 1}, {2, -1}, {-2, 1}, {-2, -1}, {1, 2}, {-1, 2}, {1, -2}, {-1, -2}}

// Add returns s moved by jump.
func (s Square) Add(jump Square) Square { return Square{s.X + jump.X, s.Y + jump.Y} }

// Sub returns the offset of s relative to from.
func (s Square) Sub(from Square) Square { return Square{s.X - from.X, s.Y - from.Y} }

// LegSquare returns the square on which a piece blocks the jump: from, plus half of to - from rounded toward zero.
func LegSquare(from, to Square) Square {
	return from.Add(Square{(to.X - from.X) / 2, (to.Y - from.Y) / 2})
}

// IsJump reports whether from and to are one jump apart.
func IsJump(from, to Square) bool { return slices.Contains(Jumps, to.Sub(from)) }

// Obstacles are the reasons that a jump is illegal. The zero value means that it is legal.
type Obstacles struct{ OffBoard, PieceOnLeg, PieceOnLanding bool }

// FindObstacles returns the obstacles to the jump that starts on from and lands on to.
func (h Horse) FindObstacles(from, to Square) Obstacles {
	return Obstacles{!h.Contains(to), slices.Contains(h.Pieces, LegSquare(from, to)), slices.Contains(h.Pieces, to)}
}

// SearchMargin is how far TraverseSquaresBFS may go outside the coordinates 0 to MaxCoord.
const SearchMargin = 10

// A SquareVisit describes the shortest routes to one square.
type SquareVisit struct {
	Square
	Distance   int
	QueueIndex int
	Parents    []*SquareVisit // every square one move nearer that jumps here
	RouteCount *big.Int       // set only by Horse.CountShortestRoutes
}

// TraverseSquaresBFS runs BFS from start, over the jumps that canJump accepts. It yields each square as it is dequeued.
func TraverseSquaresBFS(start Square, canJump func(from, to Square) bool) iter.Seq[*SquareVisit] {
	return func(yield func(*SquareVisit) bool) {
		var visited [MaxCoord + 1 + 2*SearchMargin][MaxCoord + 1 + 2*SearchMargin]*SquareVisit
		queue := []*SquareVisit{{Square: start}}
		visited[start.X+SearchMargin][start.Y+SearchMargin] = queue[0]
		for index := 0; index < len(queue) && yield(queue[index]); index++ {
			current := queue[index]
			for _, jump := range Jumps {
				to := current.Add(jump)
				if !canJump(current.Square, to) {
					continue
				}
				next := visited[to.X+SearchMargin][to.Y+SearchMargin]
				if next == nil {
					next = &SquareVisit{Square: to, Distance: current.Distance + 1, QueueIndex: len(queue)}
					next.Parents = make([]*SquareVisit, 0, 4) // few have more, and growing the slice is slow
					visited[to.X+SearchMargin][to.Y+SearchMargin] = next
					queue = append(queue, next)
				}
				if next.Distance == current.Distance+1 {
					next.Parents = append(next.Parents, current)
				}
			}
		}
	}
}

// CountShortestRoutes returns a visit with its RouteCount for every reachable square, in BFS order.
// targetVisit is nil if h.Target is unreachable.
func (h Horse) CountShortestRoutes() (queue []*SquareVisit, targetVisit *SquareVisit) {
	canJump := func(from, to Square) bool { return h.FindObstacles(from, to) == Obstacles{} }
	for visit := range TraverseSquaresBFS(h.Start, canJump) {
		visit.RouteCount = big.NewInt(0)
		if visit.Parents == nil {
			visit.RouteCount = big.NewInt(1)
		}
		for _, parent := range visit.Parents {
			visit.RouteCount.Add(visit.RouteCount, parent.RouteCount)
		}
		if visit.Square == h.Target {
			targetVisit = visit
		}
		queue = append(queue, visit)
	}
	return queue, targetVisit
}

// HasUniqueRoute reports whether v.RouteCount is 1.
func (v *SquareVisit) HasUniqueRoute() bool { return v.RouteCount.BitLen() == 1 }

// ListRoutes returns at most maxRoutes of the shortest routes from the start to v.
func (v *SquareVisit) ListRoutes(maxRoutes int) (routes [][]Square) {
	if v.Parents == nil {
		return [][]Square{{v.Square}}
	}
	for _, parent := range v.Parents {
		if len(routes) < maxRoutes {
			for _, route := range parent.ListRoutes(maxRoutes - len(routes)) {
				routes = append(routes, append(route, v.Square))
			}
		}
	}
	return routes
}

// JoinSquares formats each of squares as (x,y), and joins them with separator.
func JoinSquares(squares []Square, separator string) string {
	var names []string
	for _, square := range squares {
		names = append(names, square.String())
	}
	return strings.Join(names, separator)
}

// Solve implements Instance.
func (h Horse) Solve() string {
	switch _, targetVisit := h.CountShortestRoutes(); {
	case targetVisit == nil:
		return "无解\n"
	case targetVisit.HasUniqueRoute():
		return JoinSquares(targetVisit.ListRoutes(1)[0], "-") + "\n"
	default:
		return targetVisit.RouteCount.String() + "\n"
	}
}

// distanceToTarget returns the number of moves of a shortest route, or -1 if h.Target is unreachable.
func (h Horse) distanceToTarget() int {
	if _, targetVisit := h.CountShortestRoutes(); targetVisit != nil {
		return targetVisit.Distance
	}
	return -1
}
