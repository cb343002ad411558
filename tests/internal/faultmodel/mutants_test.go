package faultmodel_test

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

// A mutant is one faulty edit to a correct solution in judge/testdata/solutions: it replaces old with new.
// So old must occur exactly once in horse.go or maze.go.
type mutant struct{ name, old, new string }

var noLegRule = mutant{"no leg rule", "piece[leg]", "false && piece[leg]"}

func listHorseMutants() []mutant {
	const leg = "p.x + move[2], p.y + move[3]"
	mutants := []mutant{
		noLegRule,
		{"leg beside the landing square", leg, "q.x - move[2], q.y - move[3]"},
		{"leg two squares ahead", leg, "p.x + 2*move[2], p.y + 2*move[3]"},
		{"leg on the short side", leg, "p.x + move[0]%2, p.y + move[1]%2"},
		{"leg by a shift, which rounds down", leg, "p.x + move[0]>>1, p.y + move[1]>>1"},
		{"diagonal blocks too", "piece[leg]", "piece[leg] || piece[point{q.x - move[2], q.y - move[3]}]"},
		{"leg rule on the first move only", "piece[leg]", "p == start && piece[leg]"},
		{"leg rule after the first move only", "piece[leg]", "p != start && piece[leg]"},
		{"no leg rule on the last move", "piece[leg]", "q != target && piece[leg]"},
		{"the target blocks a leg", "piece[leg]", "piece[leg] || leg == target"},
		{"the start blocks a leg", "piece[leg]", "piece[leg] || leg == start"},
		{"lands on pieces", "piece[q] || ", ""},
		{"board from -10", "q.x < 0 || q.x > 10 || q.y < 0", "q.x < -10 || q.x > 10 || q.y < -10"},
		{"start fixed at (0,0)", "piece := map", "start = point{}; piece := map"},
		{"searches backwards", "piece := map", "start, target = target, start; piece := map"},
		{"pieces read as y x", "Scan(&p.x, &p.y)", "Scan(&p.y, &p.x)"},
		{"last piece lost", "i < m;", "i < m-1;"},
		{"room for 30 pieces", "i < m;", "i < m && i < 30;"},
		{"counts predecessors", "ways[q] += ways[p]", "ways[q]++"},
		{"count starts again at 1", "ways[q] = ways[p]", "ways[q] = 1"},
		{"count replaced", "ways[q] += ways[p]", "ways[q] = ways[p]"},
		{"counts longer routes", "steps[q] == steps[p]+1", "steps[q] != steps[p]"},
		{"16-bit count", "ways := map[point]int{", "ways := map[point]uint16{"},
		{"depth first", "p := queue[0]\n\t\tqueue = queue[1:]",
			"p := queue[len(queue)-1]; queue = queue[:len(queue)-1]"},
		{"depth limit of 50", "len(queue) > 0;", "len(queue) > 0 && steps[queue[0]] < 50;"},
		{"prints one of two routes", "ways[target] == 1", "ways[target] <= 2"},
		{"prints 1 for a single route", "ways[target] == 1", "false"},
		{"one-digit coordinates", "q.x, q.y)", "q.x%10, q.y%10)"},
		{"route backwards", `route[p] + fmt.Sprintf("-(%d,%d)", q.x, q.y)`,
			`fmt.Sprintf("(%d,%d)-", q.x, q.y) + route[p]`},
	}
	for _, axis := range []string{"x", "y"} {
		mutants = append(mutants,
			mutant{axis + " from 1", "q." + axis + " < 0", "q." + axis + " < 1"},
			mutant{axis + " from -1", "q." + axis + " < 0", "q." + axis + " < -1"},
			mutant{axis + " to 9", "q." + axis + " > 10", "q." + axis + " > 9"},
			mutant{axis + " to 11", "q." + axis + " > 10", "q." + axis + " > 11"},
			mutant{"no leg on " + axis + " = 0", "piece[leg]", "leg." + axis + " > 0 && piece[leg]"},
			mutant{"no leg on " + axis + " = 10", "piece[leg]", "leg." + axis + " < 10 && piece[leg]"})
	}
	for _, jump := range [][2]int{{2, 1}, {2, -1}, {-2, 1}, {-2, -1}, {1, 2}, {-1, 2}, {1, -2}, {-1, -2}} {
		x, y := jump[0], jump[1]
		entry := fmt.Sprintf("{%d, %d, %d, %d},", x, y, x/2, y/2)
		mutants = append(mutants,
			mutant{"without " + entry, entry, ""},
			mutant{"no leg in " + entry, entry, fmt.Sprintf("{%d, %d, 0, 0},", x, y)})
	}
	return mutants
}

func listMazeMutants() []mutant {
	const order = "{down, right, up, left}"
	mutants := []mutant{
		{"width before height", "&h, &w", "&w, &h"},
		{"square mazes only", "var start, goal", "w = h; var start, goal"},
		{"rows of at most 64 KB", "range grid[y] {\n\t\t\tdist", "range grid[y][:min(w, 1<<16)] {\n\t\t\tdist"},
		{"start fixed in a corner", "start = point{y, x}", "start = point{h - 1, 0}"},
		{"diagonal steps", order, "{down, right, up, left, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}"},
		{"never up", order, "{down, right, left}"},
		{"never left", order, "{down, right, up}"},
		{"top row unused", "y < 0 ||", "y < 1 ||"},
		{"last column unused", "x >= w ||", "x >= w-1 ||"},
		{"rows wrap", "p.x+step.x", "(p.x+step.x+w)%w"},
		{"columns wrap", "p.y+step.y", "(p.y+step.y+h)%h"},
		{"through walls", " || grid[y][x] == '#'", ""},
		{"stops at G", "len(queue) > 0;", "len(queue) > 0 && queue[0] != goal;"},
		{"does not pass through G", "grid[y][x] == '#'", "grid[y][x] == '#' || p == goal"},
		{"depth first", "p := queue[0]\n\t\tqueue = queue[1:]",
			"p := queue[len(queue)-1]; queue = queue[:len(queue)-1]"},
		{"the last to find a cell is its parent", "if dist[y][x] < 0 {",
			"if dist[y][x] > dist[p.y][p.x] { parent[y][x] = p }; if dist[y][x] < 0 {"},
		{"walks back by distance", "p = parent[p.y][p.x]", `p = func() point {
			for _, s := range []point{left, up, right, down} {
				if y, x := p.y+s.y, p.x+s.x; y >= 0 && y < h && x >= 0 && x < w &&
					dist[y][x] == dist[p.y][p.x]-1 { return point{y, x} }
			}
			return p }()`},
		{"16-bit distances", "dist[p.y][p.x]+1, p", "min(dist[p.y][p.x]+1, 1<<16-1), p"},
		{"columns never widen", "farthest >= 100", "false"},
		{"columns widen at 99", "width := 3", "width := 3; if farthest == 99 { width = 4 }"},
		{"columns widen at 101", "farthest >= 100", "farthest > 100"},
		{"columns stop at 4", "len(fmt.Sprint(farthest)) + 1", "4"},
		{"columns fit the distance of G", "width := 3", "farthest = dist[goal.y][goal.x]; width := 3"},
		{"columns fit the size", "width := 3", "farthest = h*w - 1; width := 3"},
		{"picture widens too", `"%3c", c`, `"%*c", width, c`},
		{"G in the table", "c == '#' || c == 'S'", "c != '.'"},
		{"0 for S", "c == '#' || c == 'S'", "c == '#'"},
		{"0 where unreachable", "width, dist[y][x]", "width, max(dist[y][x], 0)"},
		{"no empty line", `out.WriteString("\n")`, ""},
		{"S not on the route", "grid[start.y][start.x] = 'o'", ""},
		{"lone o on an unreachable G", "if dist[goal.y][goal.x] >= 0",
			"grid[goal.y][goal.x] = 'o'; if dist[goal.y][goal.x] >= 0"},
	}
	steps := []string{"down", "right", "up", "left"}
	for i := range steps {
		for j := range i {
			swapped := slices.Clone(steps)
			swapped[i], swapped[j] = steps[j], steps[i]
			mutants = append(mutants,
				mutant{fmt.Sprint("tries ", swapped), order, "{" + strings.Join(swapped, ", ") + "}"})
		}
	}
	return mutants
}

// applyEdit returns the source of the solution named file, with m.old replaced by m.new.
func (m mutant) applyEdit(t *testing.T, file string) string {
	source := testutil.ReadFile(t, testutil.SolutionPath(file))
	if count := strings.Count(source, m.old); m.old != "" && count != 1 {
		t.Fatalf("mutant %q: %q occurs %d times in %s, want 1", m.name, m.old, count, file)
	}
	return strings.Replace(source, m.old, m.new, 1)
}

// passesLenientCheck reports whether m only omits the maze's empty line, or draws another shortest route.
func (m mutant) passesLenientCheck() bool {
	return strings.HasPrefix(m.name, "tries ") || m.name == "the last to find a cell is its parent" ||
		m.name == "walks back by distance" ||
		m.name == "no empty line"
}

// A mutantSuite is a correct solution and its mutants.
type mutantSuite struct {
	problem, file string
	mutants       []mutant
}

func listMutantSuites() []mutantSuite {
	return []mutantSuite{{horse, "horse.go", listHorseMutants()}, {maze, "maze.go", listMazeMutants()}}
}

// A mutant for which passesLenientCheck holds must pass every case, and fail one under -exact.
// Every other mutant must fail without -exact. No mutant may get a false cause.
func TestStoredCasesRejectEveryMutant(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	for _, suite := range listMutantSuites() {
		t.Run(suite.problem, func(t *testing.T) {
			t.Parallel()
			mutants := append([]mutant{{name: "no edit"}}, suite.mutants...)
			var sources []string
			for _, m := range mutants {
				sources = append(sources, m.applyEdit(t, suite.file))
			}
			binary := buildMutantBinary(t, sources)
			task, storedCases := *testutil.OpenBundle().Lookup(suite.problem), testutil.LoadBundledCases(t,
				suite.problem)
			cases := writeCaseFiles(t, storedCases)
			diagnosedCount := 0
			for i, m := range mutants {
				results := binary.runMutant(t, i, cases)
				failedCase := findFirstFailure(t, task.Check, results)
				if m.passesLenientCheck() {
					if failedCase != "" {
						t.Errorf("mutant %q fails case %s, want it accepted without -exact", m.name, failedCase)
					}
					failedCase = findFirstFailure(t, compare.Comparison{Exact: true}.Check, results)
				}
				if i == 0 && failedCase != "" {
					t.Fatalf("the unedited solution fails case %s, want it accepted", failedCase)
				} else if i > 0 && failedCase == "" {
					t.Errorf("mutant %q passes every case, want a failure", m.name)
				}
				if cause := requireOnlyInjectedFaults(t, task, results, m); cause != "" {
					diagnosedCount++
				} else if m.expectedFault() != "" {
					t.Errorf("mutant %q: got no cause, want %q", m.name, m.expectedFault())
				}
			}
			t.Logf("%d of %d mutants get a cause", diagnosedCount, len(suite.mutants))
		})
	}
}

// findFirstFailure returns the name of the first of results that did not complete or that check rejects, or "".
func findFirstFailure(t *testing.T, check problem.Check, results []caseResult) string {
	for _, r := range results {
		if !r.completed || r.output != r.Answer &&
			testutil.CheckOutput(t, check, r.Input, r.Answer, r.output).Verdict != problem.Accepted {
			return r.Name
		}
	}
	return ""
}

const (
	maze  = testutil.Maze
	horse = testutil.Horse
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // the searches allocate much, but the live heap is small
	testutil.RunTestMain(m)
}
