package explain

import (
	"fmt"
	"slices"
	"strings"

	"bfsroutes/tests/internal/solver"
)

type mazeTrace struct {
	solver.Maze
	visited map[int]solver.CellVisit
	levels  [][]int // the queue, grouped by distance
	route   []int   // from G back to S; nil if G is unreachable
}

// TraceMaze parses input with solver.ParseMaze, and returns the Trace of its BFS.
func TraceMaze(input string) (_ Trace, hasTrailingText bool, err error) {
	m, hasTrailingText, err := solver.ParseMaze(input)
	if max(m.Height, m.Width) > maxMazeSide {
		err = fmt.Errorf("the maze is %d by %d cells; explain's limit is %d by %[3]d", m.Height, m.Width, maxMazeSide)
	}
	if err != nil {
		return nil, false, err
	}
	s := &mazeTrace{Maze: m, visited: map[int]solver.CellVisit{}}
	_, s.route = m.FindShortestRoute(solver.Steps, m.CanStep)
	for visit := range m.TraverseCellsBFS(solver.Steps, m.CanStep) {
		if visit.Distance == len(s.levels) {
			s.levels = append(s.levels, nil)
		}
		s.visited[visit.Cell], s.levels[visit.Distance] = visit, append(s.levels[visit.Distance], visit.Cell)
	}
	return s, hasTrailingText, nil
}

// formatArrow returns the arrow for the step from visit.Parent to visit.Cell, or "S" for the start.
func (s *mazeTrace) formatArrow(visit solver.CellVisit) string {
	if visit.Distance == 0 {
		return "S"
	}
	step := solver.Step{
		Down:  visit.Cell/s.Width - visit.Parent/s.Width,
		Right: visit.Cell%s.Width - visit.Parent%s.Width,
	}
	return []string{"v", ">", "^", "<"}[slices.Index(solver.Steps, step)]
}

func (s *mazeTrace) formatCell(cell int) string {
	return fmt.Sprintf("(%d,%d)", cell/s.Width+1, cell%s.Width+1)
}

// renderBoard returns the maze as a grid. A visited cell shows the result of formatLabel, unless that is "".
func (s *mazeTrace) renderBoard(formatLabel func(solver.CellVisit) string) string {
	labels := strings.Split(string(s.Cells), "")
	for cell, visit := range s.visited {
		if label := formatLabel(visit); label != "" {
			labels[cell] = label
		}
	}
	return solver.FormatGrid(labels, s.Width, 1)
}

func (s *mazeTrace) RenderText() string {
	var text strings.Builder
	text.WriteString("A cell is (row,column). Steps are tried down, right, up, left. * marks the cells in the queue.\n")
	for d, queue := range s.levels {
		fmt.Fprintf(&text, "\nDistance %d\n%sQueue:", d, s.renderBoard(func(visit solver.CellVisit) string {
			switch {
			case visit.Distance == d:
				return fmt.Sprint("*", d)
			case visit.Distance > d || visit.Distance == 0:
				return ""
			}
			return fmt.Sprint(visit.Distance)
		}))
		for _, cell := range queue {
			text.WriteString(" " + s.formatCell(cell))
		}
		text.WriteString("\n")
	}
	text.WriteString("\nThe queue is empty. Each cell has kept the step that found it, as an arrow:\n")
	text.WriteString(s.renderBoard(s.formatArrow))
	if s.route == nil {
		return text.String() + "\nG was never found, so there is no route.\n"
	}

	text.WriteString("\nWalk back from G, and undo each arrow:\n")
	for _, cell := range s.route[:len(s.route)-1] {
		fmt.Fprintf(&text, "%s has %s, so back to %s\n", s.formatCell(cell), s.formatArrow(s.visited[cell]),
			s.formatCell(s.visited[cell].Parent))
	}
	route := s.renderBoard(func(visit solver.CellVisit) string {
		if slices.Contains(s.route, visit.Cell) {
			return "o"
		}
		return ""
	})
	fmt.Fprintf(&text, "\nThat is S. The route has %s:\n%s", formatCount(len(s.route)-1, "step"), route)
	return text.String()
}

func (s *mazeTrace) RenderSVG() string {
	d := diagram{columnCount: s.Width, firstIndex: 1, maxDistance: len(s.levels) - 1, route: s.route,
		legend: "Numbers are steps from S."}
	d.title = "G cannot be reached"
	if s.route != nil {
		d.title = "A shortest route: " + formatCount(len(s.route)-1, "step")
	}
	for cell, c := range s.Cells {
		visit, ok := s.visited[cell]
		t := tile{isWall: c == '#', isVisited: ok, distance: visit.Distance}
		if c == 'S' || c == 'G' {
			t.marker = string(c)
		}
		d.tiles = append(d.tiles, t)
	}
	return d.renderSVG()
}
