package solver

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A Step is the offset from one cell to another, in rows and columns.
type Step struct{ Down, Right int }

// Steps are in the order that breaks ties.
var Steps = []Step{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// A CellVisit records how BFS reached a cell. Cell and Parent are indexes into Maze.Cells.
type CellVisit struct{ Cell, Parent, Distance int }

// TraverseCellsBFS runs BFS from S, over those of steps that canStep accepts. It yields each cell as it is dequeued.
func (m Maze) TraverseCellsBFS(steps []Step, canStep func(from, to int) bool) iter.Seq[CellVisit] {
	return func(yield func(CellVisit) bool) {
		start, visited := bytes.IndexByte(m.Cells, 'S'), make([]bool, len(m.Cells))
		visited[start] = true
		for queue := []CellVisit{{Cell: start}}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			current := queue[0]
			for _, step := range steps {
				row, column := current.Cell/m.Width+step.Down, current.Cell%m.Width+step.Right
				inBounds := min(row, column) >= 0 && row < m.Height && column < m.Width
				if next := row*m.Width + column; inBounds && !visited[next] && canStep(current.Cell, next) {
					visited[next] = true
					queue = append(queue, CellVisit{next, current.Cell, current.Distance + 1})
				}
			}
		}
	}
}

// CanStep reports whether the cell at index to is not a wall. It is the problem's canStep for TraverseCellsBFS.
func (m Maze) CanStep(_, to int) bool { return m.Cells[to] != '#' }

// FindShortestRoute runs TraverseCellsBFS with steps and canStep. It returns each cell's distance, or -1 if it is
// unreachable, and the cell indexes from G back to S, or nil.
func (m Maze) FindShortestRoute(steps []Step, canStep func(from, to int) bool) (distance, route []int) {
	distance, parent := slices.Repeat([]int{-1}, len(m.Cells)), make([]int, len(m.Cells))
	for visit := range m.TraverseCellsBFS(steps, canStep) {
		distance[visit.Cell], parent[visit.Cell] = visit.Distance, visit.Parent
	}
	goal := bytes.IndexByte(m.Cells, 'G')
	for cell := goal; len(route) <= distance[goal]; cell = parent[cell] {
		route = append(route, cell)
	}
	return distance, route
}

// Solve implements Instance.
func (m Maze) Solve() string { return m.FormatAnswer(m.FindShortestRoute(Steps, m.CanStep)) }

// FormatAnswer returns p_maze's output: the table of distance, an empty line, and the maze with route drawn in 'o'.
func (m Maze) FormatAnswer(distance, route []int) string {
	var text strings.Builder
	writeCell := func(cell, width int, label string) {
		text.WriteString(strings.Repeat(" ", width-len(label)))
		text.WriteString(label)
		if (cell+1)%m.Width == 0 {
			text.WriteByte('\n')
		}
	}
	width := max(3, len(strconv.Itoa(slices.Max(distance)))+1)
	for cell, c := range m.Cells {
		if c == '#' || c == 'S' {
			writeCell(cell, width, string(c))
		} else {
			writeCell(cell, width, strconv.Itoa(distance[cell]))
		}
	}
	text.WriteByte('\n')
	picture := slices.Clone(m.Cells)
	for _, cell := range route {
		picture[cell] = 'o'
	}
	for cell, c := range picture {
		writeCell(cell, 3, string(c))
	}
	return text.String()
}

// DiagnoseRoute returns the reason that the 'o' cells of picture are not a shortest route, or "" if they are one.
// stepCount is the length of a shortest route, and is negative if G is unreachable.
func (m Maze) DiagnoseRoute(picture []byte, stepCount int) string {
	formatCell := func(cell int) string { return fmt.Sprintf("row %d, column %d", cell/m.Width+1, cell%m.Width+1) }
	markedCount := 0
	for cell, c := range picture {
		switch {
		case c != 'o':
			continue
		case m.Cells[cell] == '#':
			return "The route is on a wall, at " + formatCell(cell) + "."
		case stepCount < 0:
			return "G cannot be reached, so the o at " + formatCell(cell) + " is a stray."
		}
		markedCount++
	}
	if stepCount < 0 {
		return ""
	}
	start, goal := bytes.IndexByte(m.Cells, 'S'), bytes.IndexByte(m.Cells, 'G')
	if picture[start] != 'o' || picture[goal] != 'o' {
		return "The route is broken: S and G must both be drawn as o."
	}
	lastVisit := CellVisit{Cell: start} // the goal, or the first of the farthest cells
	for visit := range m.TraverseCellsBFS(Steps, func(_, to int) bool { return picture[to] == 'o' }) {
		if lastVisit.Cell != goal && (visit.Cell == goal || visit.Distance > lastVisit.Distance) {
			lastVisit = visit
		}
	}
	switch {
	case lastVisit.Cell != goal:
		return "The route is broken: from S, the o cells end at " + formatCell(lastVisit.Cell) + "."
	case lastVisit.Distance > stepCount:
		return fmt.Sprintf("The route is longer than the shortest: %d steps, not %d.", lastVisit.Distance, stepCount)
	case markedCount != stepCount+1:
		return fmt.Sprintf("The route has stray cells or a detour: %d cells are o, and a shortest route has %d.",
			markedCount, stepCount+1)
	}
	return ""
}
