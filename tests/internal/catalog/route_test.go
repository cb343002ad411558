package catalog_test

import (
	"bytes"
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/testutil"
)

// formatMazeOutput returns the correct distance table of m, followed by a picture of cells.
func formatMazeOutput(m solver.Maze, cells string) string {
	text, _, _ := strings.Cut(m.Solve(), "\n\n")
	text += "\n\n"
	for row := range slices.Chunk([]byte(cells), m.Width) {
		for _, c := range row {
			text += fmt.Sprintf("%3c", c)
		}
		text += "\n"
	}
	return text
}

func TestWrongRoutesAreRejectedWithTheReason(t *testing.T) {
	t.Parallel()
	p := *testutil.OpenBundle().Lookup(testutil.Maze)
	const ring, open, blocked = "3 3\nS.G\n.#.\n...\n", "2 3\nS..\n..G\n", "1 4\nS.#G\n"
	for _, c := range []struct {
		input, picture string
		verdict        problem.Verdict
		reason         string
	}{
		{open, "oo. .oo", ac, ""},
		{ring, "o.o o#o ooo", wa, "longer than the shortest: 6 steps, not 2"},
		{open, "oo. ..o", wa, "broken: from S, the o cells end at row 1, column 2"},
		{open, "Soo ..G", wa, "broken: S and G must both be drawn as o"},
		{open, "S.. ..G", wa, "broken"},
		{ring, "ooo .o. ...", wa, "on a wall, at row 2, column 2"},
		{ring, "ooo .#. o..", wa, "stray cells or a detour: 4 cells are o, and a shortest route has 3"},
		{blocked, "S.#o", wa, "G cannot be reached, so the o at row 1, column 4 is a stray"},
		{open, "oo# .oo", wa, ""},
		{open, "oo. .oo .", wa, ""},
		{open, "oo. .o", wa, ""},
	} {
		m := testutil.ParseMaze(c.input).(solver.Maze)
		output := formatMazeOutput(m, strings.ReplaceAll(c.picture, " ", ""))
		result := testutil.CheckOutput(t, p.Check, c.input, m.Solve(), output)
		if result.Verdict != c.verdict || !strings.Contains(result.Reason, c.reason) ||
			c.reason == "" && result.Reason != "" {
			t.Errorf("%s in %q: %s, %q", c.picture, c.input, result.Verdict, result.Reason)
		}
	}

	m := testutil.ParseMaze(open).(solver.Maze)
	other := formatMazeOutput(m, "oo..oo")
	for output, want := range map[string]problem.Verdict{
		strings.ReplaceAll(other, "\n", " \r\n"): ac,
		strings.ReplaceAll(other, "  ", " "):     pe,
		"\n" + other:                             pe,
		strings.Replace(other, "\n\n", "\n", 1):  ac,
		strings.Replace(other, "3", "4", 1):      wa,
	} {
		if got := testutil.CheckOutput(t, p.Check, "\uFEFF2,3\r\ns . .\r\n..g", m.Solve(),
			output).Verdict; got != want {
			t.Errorf("%q: got %s, want %s", output, got, want)
		}
	}
}

// enumerateShortestRoutes tries every walk in m, shortest first, and returns the pictures of the shortest that reach G,
// or the unmarked maze if none does.
func enumerateShortestRoutes(m solver.Maze) (pictures []string) {
	cells := slices.Clone(m.Cells)
	var walk func(y, x, stepsLeft int)
	walk = func(y, x, stepsLeft int) {
		index := y*m.Width + x
		if min(y, x, stepsLeft) < 0 || y >= m.Height || x >= m.Width || cells[index] == '#' || cells[index] == 'o' {
			return
		}
		cells[index] = 'o'
		if m.Cells[index] == 'G' {
			pictures = append(pictures, string(cells))
		}
		for _, step := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			walk(y+step[0], x+step[1], stepsLeft-1)
		}
		cells[index] = m.Cells[index]
	}
	start := bytes.IndexByte(cells, 'S')
	for steps := 1; pictures == nil && steps < len(cells); steps++ {
		walk(start/m.Width, start%m.Width, steps)
	}
	if pictures == nil {
		return []string{string(cells)}
	}
	return pictures
}

func TestOnlyShortestRoutesAreAccepted(t *testing.T) {
	t.Parallel()
	p := *testutil.OpenBundle().Lookup(testutil.Maze)
	rng, otherRouteCount := rand.New(rand.NewSource(1)), 0
	for range testutil.ScaleIterations(60) {
		m := solver.GenerateMaze(rng, 10).(solver.Maze)
		routes := enumerateShortestRoutes(m)
		pictures := slices.Clone(routes)
		for n := range 15 { // toggle 1 to 5 cells of a route
			cells := []byte(routes[rng.Intn(len(routes))])
			for range 1 + n/3 {
				if index := rng.Intn(len(cells)); cells[index] == 'o' {
					cells[index] = m.Cells[index]
				} else {
					cells[index] = 'o'
				}
			}
			pictures = append(pictures, string(cells))
		}
		for _, cells := range pictures {
			result := testutil.CheckOutput(t, p.Check, m.Input(), m.Solve(), formatMazeOutput(m, cells))
			if isShortest := slices.Contains(routes, cells); isShortest && result.Verdict != ac || !isShortest &&
				(result.Verdict != wa || result.Reason == "" || !result.HasInvalidRoute) {
				t.Fatalf("%s\n%s\ngot %s, %q", m.Input(), formatMazeOutput(m, cells), result.Verdict, result.Reason)
			}
			if result.IgnoredDifferences == problem.OtherRoute {
				otherRouteCount++
			}
		}
	}
	if otherRouteCount < 20 {
		t.Errorf("only %d other routes were tried", otherRouteCount)
	}
}

const (
	ac = problem.Accepted
	pe = problem.PresentationError
	wa = problem.WrongAnswer
)
