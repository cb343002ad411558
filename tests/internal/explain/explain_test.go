package explain_test

import (
	"fmt"
	"math/rand"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/explain"
	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/testutil/oracle"
)

// buildWithInsertedStatement builds the main.go of problem name with statement after line, and returns its path.
func buildWithInsertedStatement(t *testing.T, name, line, statement string) string {
	source := testutil.ReadFile(t, testutil.ProjectPath(name, "main.go"))
	if count := strings.Count(source, line); count != 1 {
		t.Fatalf("%q occurs %d times in %s/main.go, want 1", line, count, name)
	}
	dir := t.TempDir()
	testutil.WriteFile(t, dir, "main.go", strings.Replace(source, line, line+"; "+statement, 1))
	testutil.RequireNoError(t, testutil.RunGo(dir, "build", "-o", "traced.exe", "main.go"))
	return filepath.Join(dir, "traced.exe")
}

var tableRowPattern = regexp.MustCompile(`(?m)^ *-?\d+ \|(.*)$`)

// parseTableRows returns the tokens of the first rowCount table rows that follow heading in text.
func parseTableRows(text, heading string, rowCount int) (tokens []string) {
	_, rest, _ := strings.Cut(text, heading)
	for _, row := range tableRowPattern.FindAllStringSubmatch(rest, rowCount) {
		tokens = append(tokens, strings.Fields(row[1])...)
	}
	return tokens
}

func TestMazeTraceMatchesProgram(t *testing.T) {
	t.Parallel()
	path := buildWithInsertedStatement(t, testutil.Maze, "distance[current] = d",
		`fmt.Fprintf(os.Stderr, "%d:(%d,%d) ", d, current/stride, current%stride+1)`)
	rng := rand.New(rand.NewSource(1))
	for n := range testutil.ScaleIterations(30) {
		m := solver.GenerateMaze(rng, 2*n%60).(solver.Maze)
		trace, _, err := explain.TraceMaze(m.Input())
		testutil.RequireNoError(t, err)
		text, got := trace.RenderText(), testutil.RunProgram(t, strings.NewReader(m.Input()), path)

		var order, lastHeading string
		for d, queue := range regexp.MustCompile(`(?m)^Queue:(.*)`).FindAllStringSubmatch(text, -1) {
			for _, cell := range strings.Fields(queue[1]) {
				order += fmt.Sprint(d, ":", cell, " ")
			}
			lastHeading = fmt.Sprint("Distance ", d, "\n")
		}
		programTokens := map[string]string{".": "-1", "G": "-1", "*0": "S"}
		tokens := parseTableRows(text, lastHeading, m.Height)
		for i, token := range tokens {
			tokens[i] = programTokens[token]
			if tokens[i] == "" {
				tokens[i] = strings.TrimPrefix(token, "*")
			}
		}
		if strings.HasSuffix(text, "no route.\n") {
			tokens = append(tokens, strings.Split(string(m.Cells), "")...)
		}
		tokens = append(tokens, parseTableRows(text, "The route has", m.Height)...)
		if order != got.Stderr || !slices.Equal(tokens, strings.Fields(got.Stdout)) {
			t.Fatalf("p_maze: got %v\nwant the queue order and the tables of this trace:\n%s", got, text)
		}
	}
}

func TestHorseTraceMatchesProgram(t *testing.T) {
	t.Parallel()
	path := buildWithInsertedStatement(t, testutil.Horse, "current := queue[0]",
		`fmt.Fprintln(os.Stderr, current, visited[current].distance, visited[current].pathCount)`)
	rng, squares := rand.New(rand.NewSource(1)), solver.ListSquares(0)
	for n := range testutil.ScaleIterations(30) {
		h := solver.Horse{Start: squares[rng.Intn(len(squares))], Target: squares[rng.Intn(len(squares))]}
		for range 2 * n % 60 {
			h.Pieces = append(h.Pieces, squares[rng.Intn(len(squares))])
		}
		trace, _, err := explain.TraceHorse(h.Input(), 0)
		testutil.RequireNoError(t, err)
		text, got := trace.RenderText(), testutil.RunProgram(t, strings.NewReader(h.Input()), path)

		distances, counts := parseTableRows(text, "square's distance", 11), parseTableRows(text, "Its count", 11)
		order := ""
		for _, level := range regexp.MustCompile(`(?m)^ *\d+: (.*)`).FindAllStringSubmatch(text, -1) {
			for _, name := range strings.Fields(level[1]) {
				i := slices.IndexFunc(squares, func(s solver.Square) bool { return s.String() == name })
				order += fmt.Sprintln(name, distances[i], counts[i])
			}
		}
		if answer := requireValidRoutes(t, h, text, distances); order != got.Stderr || answer != got.Stdout {
			t.Fatalf("p_t07206: got %v\nwant stdout %q and the queue order of this trace:\n%s", got, answer, text)
		}
	}
}

// requireValidRoutes requires the routes in text to be distinct shortest routes of h, and returns the implied answer.
func requireValidRoutes(t *testing.T, h solver.Horse, text string, distances []string) string {
	routes := regexp.MustCompile(`(?m)^(\(\d+,\d+\)-?)+$`).FindAllString(text, -1)
	for i, route := range routes {
		var walk []solver.Square
		for _, name := range strings.Split(route, "-") {
			var s solver.Square
			fmt.Sscanf(name, "(%d,%d)", &s.X, &s.Y)
			if len(walk) > 0 {
				jump := solver.Horse{Start: walk[len(walk)-1], Target: s, Pieces: h.Pieces}
				if oracle.ComputeAnswer(t, jump) != fmt.Sprintf("%v-%v\n", jump.Start, s) {
					t.Fatalf("route %s: the jump from %v to %v is illegal", route, jump.Start, s)
				}
			}
			walk = append(walk, s)
		}
		moveCount := len(walk) - 1
		if walk[0] != h.Start || walk[moveCount] != h.Target ||
			fmt.Sprint(moveCount) != distances[11*h.Target.X+h.Target.Y] || slices.Contains(routes[:i], route) {
			t.Fatalf("route %s is a duplicate or not a shortest route, in this trace:\n%s", route, text)
		}
	}
	omittedCount := 0
	if _, rest, ok := strings.Cut(text, "\nand "); ok && len(routes) == 20 {
		fmt.Sscan(rest, &omittedCount)
	}
	switch len(routes) {
	case 0:
		return "无解\n"
	case 1:
		return routes[0] + "\n"
	}
	return fmt.Sprintln(len(routes) + omittedCount)
}
