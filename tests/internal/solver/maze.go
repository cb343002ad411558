package solver

import (
	"bytes"
	"fmt"
	"math/rand"
	"slices"
	"strings"
)

// A Maze is an input to p_maze.
type Maze struct {
	Height, Width int
	Cells         []byte // in row-major order, each cell one of ".#SG"
}

// GenerateMaze returns the nth random maze of a series. The size grows with n. If n >= 60,
// one in ten is long and narrow, so that its distances may have three digits.
func GenerateMaze(rng *rand.Rand, n int) Instance {
	maxSide := min(3+n/5, 14)
	height, width, wallDensity := 1+rng.Intn(maxSide), 2+rng.Intn(maxSide), rng.Float64()*0.4
	if n >= 60 && rng.Intn(10) == 0 {
		height, width, wallDensity = 1+rng.Intn(3), 100+rng.Intn(100), rng.Float64()*0.05
	}
	if rng.Intn(2) == 0 {
		height, width = width, height
	}
	m := Maze{height, width, bytes.Repeat([]byte("."), height*width)}
	for i := range m.Cells {
		if rng.Float64() < wallDensity {
			m.Cells[i] = '#'
		}
	}
	permutation := rng.Perm(len(m.Cells))
	m.Cells[permutation[0]], m.Cells[permutation[1]] = 'S', 'G'
	return m
}

// Input implements Instance.
func (m Maze) Input() string {
	text := fmt.Appendf(nil, "%d %d\n", m.Height, m.Width)
	for row := range slices.Chunk(m.Cells, m.Width) {
		text = append(append(text, row...), '\n')
	}
	return string(text)
}

// Shrink implements Instance. Each candidate has one row, column or wall fewer.
func (m Maze) Shrink() []Instance {
	var candidates []Instance
	addWithoutCells := func(height, width int, isRemoved func(cell int) bool) {
		var cells []byte
		for i, c := range m.Cells {
			if !isRemoved(i) {
				cells = append(cells, c)
			}
		}
		if slices.Contains(cells, 'S') && slices.Contains(cells, 'G') {
			candidates = append(candidates, Maze{height, width, cells})
		}
	}
	for row := range m.Height {
		addWithoutCells(m.Height-1, m.Width, func(cell int) bool { return cell/m.Width == row })
	}
	for column := range m.Width {
		addWithoutCells(m.Height, m.Width-1, func(cell int) bool { return cell%m.Width == column })
	}
	for i, c := range m.Cells {
		if c == '#' {
			cells := slices.Clone(m.Cells)
			cells[i] = '.'
			candidates = append(candidates, Maze{m.Height, m.Width, cells})
		}
	}
	return candidates
}

// DrawDiagram implements Instance.
func (Maze) DrawDiagram() string { return "" }

// DiagnoseOutput implements Instance. It detects only an o on an unreachable G: the maze's checker reports the rest.
func (m Maze) DiagnoseOutput(output string) string {
	distance, route := m.FindShortestRoute(Steps, m.CanStep)
	onlyGoalMarked := m.FormatAnswer(distance, []int{bytes.IndexByte(m.Cells, 'G')})
	if route != nil || !slices.Equal(strings.Fields(output), strings.Fields(onlyGoalMarked)) {
		return ""
	}
	return "It draws an o on a G that cannot be reached. Walk back from G only if G has a distance."
}

// BuildMaze returns a maze of height by width cells, with S in the top left corner. shape is one of:
//
//   - "room" has no walls, and G in the opposite corner.
//   - "corridor" winds down and up every other column, to G at its end.
func BuildMaze(shape string, height, width int) (Maze, error) {
	switch {
	case shape != "room" && shape != "corridor":
		return Maze{}, fmt.Errorf("the shape must be room or corridor; got %q", shape)
	case height < 1 || width < 1 || height*width < 2 || shape == "corridor" && height < 2:
		return Maze{}, fmt.Errorf("%d by %d is too small for a %s: a maze needs 2 cells, and a corridor 2 rows",
			height, width, shape)
	}
	m := Maze{height, width, bytes.Repeat([]byte("."), height*width)}
	exitRow := func(column int) int {
		if shape == "corridor" && column%4 >= 2 {
			return 0
		}
		return height - 1
	}
	for cell := range m.Cells {
		if row, column := cell/width, cell%width; shape == "corridor" && column%2 == 1 && row != exitRow(column) {
			m.Cells[cell] = '#'
		}
	}
	m.Cells[0], m.Cells[exitRow(width-1)*width+width-1] = 'S', 'G'
	return m, nil
}
