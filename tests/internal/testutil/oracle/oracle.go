// Package oracle has solvers for the tests. They use other algorithms than the two programs and the judge,
// so that each side checks the other.
package oracle

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"bfsroutes/tests/internal/solver"
)

// ComputeAnswer returns the answer to instance, and fails t unless instance.Solve returns the same.
func ComputeAnswer(t testing.TB, instance solver.Instance) (answer string) {
	t.Helper()
	if h, isHorse := instance.(solver.Horse); isHorse {
		answer = solveHorse(h)
	} else {
		answer = solveMaze(instance.(solver.Maze))
	}
	RequireSolverAgrees(t, instance, answer)
	return answer
}

// RequireSolverAgrees fails t unless instance.Solve returns answer.
func RequireSolverAgrees(t testing.TB, instance solver.Instance, answer string) {
	t.Helper()
	if got := instance.Solve(); got != answer {
		t.Fatalf("Solve on input\n%.4000s\ngot\n%.4000s\nwant\n%.4000s", instance.Input(), got, answer)
	}
}

// solveHorse returns the answer to h without a queue or a distance table: it counts
// all walks of 0, 1, 2, ... moves, until at least one ends on h.Target.
func solveHorse(h solver.Horse) string {
	walks := countWalks(h)
	if walks == nil {
		return "无解\n"
	}
	if count := walks[len(walks)-1][h.Target]; count.Cmp(big.NewInt(1)) > 0 {
		return count.String() + "\n"
	}
	current := h.Target
	route := current.String() + "\n"
	for _, walkCounts := range slices.Backward(walks[:len(walks)-1]) {
		for s := range walkCounts {
			if canJump(h, s, current) { // true for exactly one s, as the route is unique
				current = s
				break
			}
		}
		route = current.String() + "-" + route
	}
	return route
}

// countWalks returns, for each move count up to the distance of h.Target, the number of
// walks of that length that end on each square. It returns nil if h.Target is
// unreachable, which is certain once an additional move reaches no new square.
func countWalks(h solver.Horse) []map[solver.Square]*big.Int {
	current := map[solver.Square]*big.Int{h.Start: big.NewInt(1)}
	walks := []map[solver.Square]*big.Int{current}
	successors := map[solver.Square][]solver.Square{}
	for current[h.Target] == nil {
		visitedCount := len(successors)
		next := map[solver.Square]*big.Int{}
		for from, count := range current {
			if _, ok := successors[from]; !ok {
				successors[from] = listSuccessors(h, from)
			}
			for _, to := range successors[from] {
				if next[to] == nil {
					next[to] = new(big.Int)
				}
				next[to].Add(next[to], count)
			}
		}
		if len(successors) == visitedCount {
			return nil
		}
		walks, current = append(walks, next), next
	}
	return walks
}

// listSuccessors returns the squares that one legal move reaches when the horse stands on from.
func listSuccessors(h solver.Horse, from solver.Square) []solver.Square {
	var successors []solver.Square
	for x := from.X - 2; x <= from.X+2; x++ {
		for y := from.Y - 2; y <= from.Y+2; y++ {
			if to := (solver.Square{X: x, Y: y}); canJump(h, from, to) {
				successors = append(successors, to)
			}
		}
	}
	return successors
}

// canJump reports whether a move is legal. It computes the leg as half of to - from, where p_t07206 uses a table.
func canJump(h solver.Horse, from, to solver.Square) bool {
	dx, dy := to.X-from.X, to.Y-from.Y
	leg := solver.Square{X: from.X + dx/2, Y: from.Y + dy/2}
	onBoard := min(to.X, to.Y) >= h.MinCoord && max(to.X, to.Y) <= solver.MaxCoord
	return dx*dx+dy*dy == 5 && onBoard && !slices.Contains(h.Pieces, to) && !slices.Contains(h.Pieces, leg)
}

const unreached = -1

// solveMaze returns the answer to m without parent links and, if m is small, without a queue.
//
// Of all shortest routes, a BFS that tries down, right, up, left finds the one whose steps
// are lexicographically first in that order. So the route is built forwards from S,
// always by the first step that reduces the distance to G.
func solveMaze(m solver.Maze) string {
	start, goal := slices.Index(m.Cells, 'S'), slices.Index(m.Cells, 'G')
	goalDistance := computeDistances(m, goal)
	var route []int
	if goalDistance[start] != unreached {
		route = []int{start}
		for remaining := goalDistance[start] - 1; remaining >= 0; remaining-- {
			neighbours := listNeighbours(m, route[len(route)-1])
			first := slices.IndexFunc(neighbours, func(cell int) bool { return goalDistance[cell] == remaining })
			route = append(route, neighbours[first])
		}
	}
	return m.FormatAnswer(computeDistances(m, start), route)
}

func computeDistances(m solver.Maze, from int) []int {
	if len(m.Cells) > 2000 { // Bellman-Ford would be too slow
		return runBFS(m, from)
	}
	return runBellmanFord(m, from)
}

// runBFS returns each cell's distance from the cell at index from, or unreached.
func runBFS(m solver.Maze, from int) []int {
	distance := slices.Repeat([]int{unreached}, len(m.Cells))
	distance[from] = 0
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range listNeighbours(m, queue[0]) {
			if distance[next] == unreached {
				distance[next] = distance[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return distance
}

// runBellmanFord returns the same distances as runBFS, by relaxing all cells until no distance changes.
func runBellmanFord(m solver.Maze, from int) []int {
	distance := slices.Repeat([]int{unreached}, len(m.Cells))
	distance[from] = 0
	for improved := true; improved; {
		improved = false
		for cell := range m.Cells {
			if distance[cell] == unreached {
				continue
			}
			for _, next := range listNeighbours(m, cell) {
				if distance[next] == unreached || distance[next] > distance[cell]+1 {
					distance[next], improved = distance[cell]+1, true
				}
			}
		}
	}
	return distance
}

// listNeighbours returns the cells adjacent to cell that are not walls, in tie-breaking order.
func listNeighbours(m solver.Maze, cell int) []int {
	y, x := cell/m.Width, cell%m.Width
	neighbours := make([]int, 0, 4)
	for _, p := range []struct{ y, x int }{{y + 1, x}, {y, x + 1}, {y - 1, x}, {y, x - 1}} {
		if next := p.y*m.Width + p.x; p.y >= 0 && p.y < m.Height && p.x >= 0 && p.x < m.Width && m.Cells[next] != '#' {
			neighbours = append(neighbours, next)
		}
	}
	return neighbours
}

// BuildMazeWithAnswer returns solver.BuildMaze's maze, and its answer, which follows from shape without a search.
func BuildMazeWithAnswer(shape string, height, width int) (m solver.Maze, answer string, err error) {
	if m, err = solver.BuildMaze(shape, height, width); err != nil {
		return m, "", err
	}
	if shape == "room" {
		return m, m.FormatAnswer(solveMazeWithoutWalls(height, width)), nil
	}
	return m, m.FormatAnswer(solveSerpentineMaze(height, width)), nil
}

// GenerateCase returns the input and the answer of the maze that spec describes as "SHAPE HEIGHT WIDTH".
func GenerateCase(spec string) (input, answer string, err error) {
	var shape string
	var height, width int
	if _, err := fmt.Sscan(spec, &shape, &height, &width); err != nil {
		return "", "", err
	}
	m, answer, err := BuildMazeWithAnswer(shape, height, width)
	if err != nil {
		return "", "", err
	}
	return m.Input(), answer, nil
}

// solveMazeWithoutWalls returns the distances and the route. Tie-breaking goes all the way down, and then right.
func solveMazeWithoutWalls(height, width int) (distance, route []int) {
	distance = make([]int, height*width)
	for cell := range distance {
		row, column := cell/width, cell%width
		distance[cell] = row + column
		if column == 0 || row == height-1 {
			route = append(route, cell)
		}
	}
	return distance, route
}

// solveSerpentineMaze returns the distances and the route of a corridor. Every open cell is on the route.
func solveSerpentineMaze(height, width int) (distance, route []int) {
	distance = slices.Repeat([]int{unreached}, height*width)
	for column := range width {
		for i := range height {
			row := i
			if column%4 >= 2 {
				row = height - 1 - i
			}
			if column%2 == 0 || i == height-1 {
				distance[row*width+column] = len(route)
				route = append(route, row*width+column)
			}
		}
	}
	return distance, route
}
