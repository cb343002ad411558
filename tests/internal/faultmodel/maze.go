package faultmodel

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"bfsroutes/tests/internal/solver"
)

var (
	terminationRule = &Rule{Name: "where to stop",
		Explanation: "The table needs the distance of every cell, so go on until the queue is empty."}
	stepsRule = &Rule{Name: "the steps",
		Explanation: "A step goes down, right, up or left, and never onto a wall."}
	columnWidthRule = &Rule{Name: "the columns",
		Explanation: "When the largest distance is 100 or more, each column is one wider than its digits."}
	symbolsRule = &Rule{Name: "the table's symbols",
		Explanation: "The table shows S and # as they are, a number for G, and -1 for a cell that cannot be reached."}
)

var diagonalSteps = []solver.Step{
	{Down: 1, Right: 1}, {Down: 1, Right: -1}, {Down: -1, Right: 1}, {Down: -1, Right: -1},
}

type mazeVariant struct {
	steps                                   []solver.Step
	ignoresWalls                            bool
	stopsAtGoal, goalIsDeadEnd              bool
	fixedWidth                              bool
	startToken, goalToken, unreachableToken string // as printed in the table; "" prints the distance
}

func listMazeFaults() []Fault {
	faults := []Fault{
		{terminationRule, "that stops when it reaches G", common, func(o *options) { o.stopsAtGoal = true }},
		{terminationRule, "that never steps on from G", rare, func(o *options) { o.goalIsDeadEnd = true }},
		{stepsRule, "that also steps diagonally", common, func(o *options) {
			o.steps = slices.Concat(solver.Steps, diagonalSteps)
		}},
		{stepsRule, "that walks through walls", rare, func(o *options) { o.ignoresWalls = true }},
		{columnWidthRule, "whose columns are always 3 wide", common, func(o *options) { o.fixedWidth = true }},
		{symbolsRule, "that prints 0 for S", rare, func(o *options) { o.startToken = "" }},
		{symbolsRule, "that prints G in the table", rare, func(o *options) { o.goalToken = "G" }},
		{symbolsRule, "that prints 0 for a cell that cannot be reached", rare,
			func(o *options) { o.unreachableToken = "0" }},
	}
	for i, name := range []string{"down", "right", "up", "left"} {
		otherSteps := slices.Concat(solver.Steps[:i], solver.Steps[i+1:])
		faults = append(faults,
			Fault{stepsRule, "that never steps " + name, rare, func(o *options) { o.steps = otherSteps }})
	}
	return faults
}

// newMazeModel returns a Model that compares only the distance table, as the route depends on a solution's step order.
func newMazeModel() *Model {
	correct := mazeVariant{steps: solver.Steps, startToken: "S", unreachableToken: "-1"}
	newMatcher := func(input, output string) outputMatcher {
		m, _, err := solver.ParseMaze(input)
		if err != nil {
			return nil
		}
		return func(o *options) bool { return o.mazeVariant.matchesOutput(m, output) }
	}
	return &Model{listMazeFaults(), "table of distances", options{mazeVariant: correct}, newMatcher}
}

// matchesOutput reports whether output starts with a distance table that a solver with o could print for m.
func (o *mazeVariant) matchesOutput(m solver.Maze, output string) bool {
	distance, _ := m.FindShortestRoute(o.steps, func(from, to int) bool {
		return (o.ignoresWalls || m.CanStep(from, to)) && !(o.goalIsDeadEnd && m.Cells[from] == 'G')
	})
	goalDistance := distance[bytes.IndexByte(m.Cells, 'G')]
	stopped := o.stopsAtGoal && goalDistance >= 0
	for cell, c := range m.Cells {
		d, ok := distance[cell], false
		if !o.fixedWidth || cell%m.Width == 0 {
			output = o.skipWhitespace(output)
		}
		// A search that stops at G may have made its columns too narrow for the last cells that it visited.
		mayAdjoinNext := stopped && cell+1 < len(distance) && distance[cell+1] >= goalDistance
		if !stopped || d <= goalDistance+1 || c == '#' {
			output, ok = o.trimTokenPrefix(output, o.formatCell(c, d), mayAdjoinNext)
		}
		// Whether a cell at goalDistance or beyond was visited before the search stopped depends on the step order.
		if !ok && stopped && d >= goalDistance && c == '.' {
			output, ok = o.trimTokenPrefix(output, o.unreachableToken, mayAdjoinNext)
		}
		if !ok {
			return false
		}
	}
	return true
}

func (o *mazeVariant) formatCell(cell byte, distance int) string {
	switch {
	case cell == '#':
		return "#"
	case cell == 'S' && o.startToken != "":
		return o.startToken
	case cell == 'G' && o.goalToken != "":
		return o.goalToken
	case distance < 0:
		return o.unreachableToken
	}
	return strconv.Itoa(distance)
}

// skipWhitespace returns text without leading whitespace. If o.fixedWidth, it keeps the first column's padding.
func (o *mazeVariant) skipWhitespace(text string) string {
	rest := strings.TrimLeft(text, " \t\r\n")
	if o.fixedWidth {
		whitespace := text[:len(text)-len(rest)]
		return text[strings.LastIndexByte(whitespace, '\n')+1:]
	}
	return rest
}

// trimTokenPrefix returns text without the prefix token, and whether it had that prefix. Unless o.fixedWidth or
// mayAdjoinNext, whitespace or the end of text must follow token.
func (o *mazeVariant) trimTokenPrefix(text, token string, mayAdjoinNext bool) (rest string, ok bool) {
	if o.fixedWidth {
		return strings.CutPrefix(text, "   "[min(len(token), 3):]+token)
	}
	rest, ok = strings.CutPrefix(text, token)
	if ok && (rest == "" || rest[0] <= ' ' || mayAdjoinNext) {
		return rest, true
	}
	return text, false
}
