// The maze, for clean input. Breadth-first search gives each cell its distance from S, and notes its
// parent: the cell from which it was found. Walking back from G along the parents gives a shortest route.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type point struct{ y, x int }

var down, right, up, left = point{1, 0}, point{0, 1}, point{-1, 0}, point{0, -1}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var h, w int
	fmt.Fscan(in, &h, &w)
	var start, goal point
	grid, dist, parent := make([][]byte, h), make([][]int, h), make([][]point, h)
	for y := range grid {
		fmt.Fscan(in, &grid[y])
		dist[y], parent[y] = make([]int, w), make([]point, w)
		for x, c := range grid[y] {
			dist[y][x] = -1
			if c == 'S' {
				start = point{y, x}
			} else if c == 'G' {
				goal = point{y, x}
			}
		}
	}

	dist[start.y][start.x] = 0
	farthest := 0
	for queue := []point{start}; len(queue) > 0; {
		p := queue[0]
		queue = queue[1:]
		farthest = dist[p.y][p.x]
		for _, step := range []point{down, right, up, left} {
			y, x := p.y+step.y, p.x+step.x
			if y < 0 || y >= h || x < 0 || x >= w || grid[y][x] == '#' {
				continue
			}
			if dist[y][x] < 0 {
				dist[y][x], parent[y][x] = dist[p.y][p.x]+1, p
				queue = append(queue, point{y, x})
			}
		}
	}

	width := 3
	if farthest >= 100 {
		width = len(fmt.Sprint(farthest)) + 1
	}
	for y := range grid {
		for x, c := range grid[y] {
			if c == '#' || c == 'S' {
				fmt.Fprintf(out, "%*c", width, c)
			} else {
				fmt.Fprintf(out, "%*d", width, dist[y][x])
			}
		}
		fmt.Fprintln(out)
	}
	out.WriteString("\n")

	if dist[goal.y][goal.x] >= 0 {
		for p := goal; dist[p.y][p.x] > 0; p = parent[p.y][p.x] {
			grid[p.y][p.x] = 'o'
		}
		grid[start.y][start.x] = 'o'
	}
	for _, row := range grid {
		for _, c := range row {
			fmt.Fprintf(out, "%3c", c)
		}
		fmt.Fprintln(out)
	}
}
