package explain

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"bfsroutes/tests/internal/solver"
)

const maxListedRoutes = 20

type horseTrace struct {
	solver.Horse
	visited          map[solver.Square]*solver.SquareVisit
	levels           [][]solver.Square // the queue, grouped by distance
	blockedByLeg     []string          // descriptions of moves with a piece on the leg
	blockedByLanding []string          // descriptions of moves with a piece on the landing square
}

// TraceHorse parses input with solver.ParseHorse and minCoord, and returns the Trace of its BFS.
func TraceHorse(input string, minCoord int) (_ Trace, hasTrailingText bool, err error) {
	h, hasTrailingText, err := solver.ParseHorse(input, minCoord)
	if err != nil {
		return nil, false, err
	}
	s := &horseTrace{Horse: h, visited: map[solver.Square]*solver.SquareVisit{}}
	queue, _ := h.CountShortestRoutes()
	s.levels = make([][]solver.Square, queue[len(queue)-1].Distance+1)
	for _, visit := range queue {
		s.visited[visit.Square] = visit
		s.levels[visit.Distance] = append(s.levels[visit.Distance], visit.Square)
		s.recordObstacles(visit.Square)
	}
	return s, hasTrailingText, nil
}

func (s *horseTrace) recordObstacles(current solver.Square) {
	for _, jump := range solver.Jumps {
		next := current.Add(jump)
		switch obstacles := s.FindObstacles(current, next); {
		case obstacles.OffBoard:
		case obstacles.PieceOnLanding:
			s.blockedByLanding = append(s.blockedByLanding,
				fmt.Sprintf("%v to %v, by the piece on %[2]v", current, next))
		case obstacles.PieceOnLeg:
			s.blockedByLeg = append(s.blockedByLeg,
				fmt.Sprintf("%v to %v, by the piece on %v", current, next, solver.LegSquare(current, next)))
		}
	}
}

func (s *horseTrace) renderBoard(formatLabel func(*solver.SquareVisit) string) string {
	labels := map[solver.Square]string{}
	for square, visit := range s.visited {
		labels[square] = formatLabel(visit)
	}
	return s.FormatBoard(labels)
}

func (s *horseTrace) formatSummary() string {
	switch targetVisit := s.visited[s.Target]; {
	case targetVisit == nil:
		return fmt.Sprintf("No route leads to %v", s.Target)
	case targetVisit.HasUniqueRoute():
		return "One shortest route, of " + formatCount(targetVisit.Distance, "move")
	default:
		return fmt.Sprintf("%v shortest routes, of %d moves", targetVisit.RouteCount, targetVisit.Distance)
	}
}

func (s *horseTrace) RenderText() string {
	var text strings.Builder
	fmt.Fprintf(&text, "From %v to %v. x runs down and y across; # is a piece, and . is out of reach.\n",
		s.Start, s.Target)
	if slices.ContainsFunc(s.Pieces, func(piece solver.Square) bool { return !s.Contains(piece) }) {
		text.WriteString("Some pieces are off the board, and block nothing.\n")
	}
	text.WriteString("\nThe queue, one distance at a time:\n")
	for d, level := range s.levels {
		fmt.Fprintf(&text, "%3d: %s\n", d, solver.JoinSquares(level, " "))
	}
	distances := s.renderBoard(func(visit *solver.SquareVisit) string { return fmt.Sprint(visit.Distance) })
	text.WriteString("\nEach square's distance:\n" + distances)
	text.WriteString("\nIts count of shortest routes, the sum of the counts one jump nearer:\n")
	text.WriteString(s.renderBoard(func(visit *solver.SquareVisit) string { return visit.RouteCount.String() }))
	if s.blockedByLeg == nil {
		text.WriteString("\nNo leg blocks a move.\n")
	} else {
		text.WriteString("\nThe moves that a leg blocks:\n" + strings.Join(s.blockedByLeg, "\n") + "\n")
	}
	if s.blockedByLanding != nil {
		text.WriteString("\nThe moves that are refused for landing on a piece:\n" +
			strings.Join(s.blockedByLanding, "\n") + "\n")
	}

	targetVisit := s.visited[s.Target]
	if targetVisit == nil {
		return text.String() + "\n" + s.formatSummary() + ".\n"
	}
	text.WriteString("\n" + s.formatSummary() + ":\n")
	for _, route := range targetVisit.ListRoutes(maxListedRoutes) {
		text.WriteString(solver.JoinSquares(route, "-") + "\n")
	}
	if omittedCount := new(big.Int).Sub(targetVisit.RouteCount, big.NewInt(maxListedRoutes)); omittedCount.Sign() > 0 {
		fmt.Fprintf(&text, "and %v more\n", omittedCount)
	}
	return text.String()
}

func (s *horseTrace) RenderSVG() string {
	d := diagram{
		title: s.formatSummary(), legend: "Numbers are moves from S; small ones count the shortest routes.",
		columnCount: solver.MaxCoord - s.MinCoord + 1, firstIndex: s.MinCoord, maxDistance: len(s.levels) - 1,
	}
	squares := solver.ListSquares(s.MinCoord)
	for _, square := range squares {
		markers := map[solver.Square]string{s.Target: "T", s.Start: "S"}
		t := tile{hasPiece: slices.Contains(s.Pieces, square), marker: markers[square]}
		if visit := s.visited[square]; visit != nil {
			t.isVisited, t.distance, t.annotation = true, visit.Distance, visit.RouteCount.String()
			if len(t.annotation) > 6 {
				t.annotation = new(big.Float).SetInt(visit.RouteCount).Text('g', 2)
			}
		}
		d.tiles = append(d.tiles, t)
	}
	if targetVisit := s.visited[s.Target]; targetVisit != nil {
		for _, square := range targetVisit.ListRoutes(1)[0] {
			d.route = append(d.route, slices.Index(squares, square))
		}
		if !targetVisit.HasUniqueRoute() {
			d.title += "; one is drawn"
		}
	}
	return d.renderSVG()
}
