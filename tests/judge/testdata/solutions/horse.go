// OpenJudge 07206: the horse's shortest route, or how many there are if several tie.
// Breadth-first search reaches the squares in order of distance. A square's count of routes is the
// sum of the counts of the squares that jump to it from one move nearer. Only one route to it is kept.
// It expects clean input, and prints 0 if there is no route, which the statement leaves open.
package main

import "fmt"

type point struct{ x, y int }

// Each move is the jump's x and y, then the leg's.
var moves = [][4]int{
	{2, 1, 1, 0}, {2, -1, 1, 0}, {-2, 1, -1, 0}, {-2, -1, -1, 0},
	{1, 2, 0, 1}, {-1, 2, 0, 1}, {1, -2, 0, -1}, {-1, -2, 0, -1},
}

func main() {
	var start, target point
	var m int
	fmt.Scan(&start.x, &start.y, &target.x, &target.y, &m)
	piece := map[point]bool{}
	for i := 0; i < m; i++ {
		var p point
		fmt.Scan(&p.x, &p.y)
		piece[p] = true
	}

	steps := map[point]int{start: 0}
	ways := map[point]int{start: 1}
	route := map[point]string{start: fmt.Sprintf("(%d,%d)", start.x, start.y)}
	for queue := []point{start}; len(queue) > 0; {
		p := queue[0]
		queue = queue[1:]
		for _, move := range moves {
			q := point{p.x + move[0], p.y + move[1]}
			leg := point{p.x + move[2], p.y + move[3]}
			if q.x < 0 || q.x > 10 || q.y < 0 || q.y > 10 || piece[q] || piece[leg] {
				continue
			}
			if _, seen := steps[q]; !seen {
				steps[q] = steps[p] + 1
				ways[q] = ways[p]
				route[q] = route[p] + fmt.Sprintf("-(%d,%d)", q.x, q.y)
				queue = append(queue, q)
			} else if steps[q] == steps[p]+1 {
				ways[q] += ways[p]
			}
		}
	}

	if ways[target] == 1 {
		fmt.Println(route[target])
	} else {
		fmt.Println(ways[target])
	}
}
