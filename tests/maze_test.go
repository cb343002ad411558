package tests_test

import (
	"bytes"
	"fmt"
	"iter"
	"math/rand"
	"regexp"
	"strings"
	"testing"

	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/testutil/oracle"
)

// enumerateMazes yields every maze of height by width cells that has S at index start.
func enumerateMazes(height, width, start int) iter.Seq[solver.Maze] {
	return func(yield func(solver.Maze) bool) {
		for code := range 1 << (2 * height * width) {
			cells := make([]byte, height*width)
			for i := range cells {
				cells[i] = ".#SG"[code>>(2*i)&3]
			}
			valid := bytes.Count(cells, []byte("S")) == 1 && bytes.Count(cells, []byte("G")) == 1
			if valid && cells[start] == 'S' && !yield(solver.Maze{Height: height, Width: width, Cells: cells}) {
				return
			}
		}
	}
}

// The oracle's route is connected, shortest and free of walls by construction,
// so identical output proves all three properties, and the tie-breaking order.
func TestMazeOnAllTinyMazes(t *testing.T) {
	t.Parallel()
	for _, size := range [][2]int{{1, 2}, {2, 1}, {1, 4}, {4, 1}, {2, 2}, {2, 3}, {3, 2}, {2, 4}, {3, 3}} {
		height, width := size[0], size[1]
		cellCount := height * width
		for start := range cellCount {
			t.Run(fmt.Sprint(height, "x", width, ",", start), func(t *testing.T) {
				if cellCount > 4 {
					testutil.SkipUnlessFullSuite(t)
				}
				t.Parallel()
				mazeCount := 0
				for m := range enumerateMazes(height, width, start) {
					requireProgramPrints(t, m.Input(), oracle.ComputeAnswer(t, m), maze)
					mazeCount++
				}
				if want := (cellCount - 1) << (cellCount - 2); mazeCount != want {
					t.Errorf("enumerated %d mazes, want %d", mazeCount, want)
				}
			})
		}
	}
}

func TestMazeOnRandomMazes(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewSource(1))
	for n := range chooseRandomInputCount(3000) {
		m := solver.GenerateMaze(rng, 2*n) // 2*n, so that the quick run includes long mazes
		requireProgramPrints(t, m.Input(), oracle.ComputeAnswer(t, m), maze)
	}
}

// p_maze reads and prints a row in chunks, and formats a distance d from d/1000 and d%1000.
// These widths are at those boundaries, and one to either side.
func TestMazeAtChunkBoundaries(t *testing.T) {
	t.Parallel()
	for _, boundary := range []int{257, 4096, 8192, 10_000, 65_536, 100_000} {
		for width := boundary - 1; width <= boundary+1; width++ {
			m, answer, err := oracle.BuildMazeWithAnswer("room", 2, width)
			testutil.RequireNoError(t, err)
			requireProgramPrints(t, m.Input(), answer, maze)
		}
	}
}

func TestLargestMazes(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	for _, c := range []struct {
		shape        string
		bytesPerCell int64 // as p_maze/README.md gives it, plus one
	}{
		{"room 5000 5000", 6},
		{"corridor 5000 5000", 6},
		{"room 1 25000000", 6},
		{"room 25000000 1", 11},
	} {
		t.Run(c.shape, func(t *testing.T) {
			input, answer, err := oracle.GenerateCase(c.shape)
			testutil.RequireNoError(t, err)
			var output strings.Builder
			usage := measureUsage(t, testutil.WriteFile(t, t.TempDir(), "input", input), &output,
				buildAcceptedProgram(t, maze))
			t.Logf("%v of CPU, %d kB", usage.CPU, usage.PeakKB)
			if output.String() != answer {
				t.Errorf("the output (%d bytes) differs from the expected answer (%d bytes)", output.Len(), len(answer))
			}
			if limitKB := c.bytesPerCell * 25_000_000 / 1024; usage.PeakKB > limitKB {
				t.Errorf("peak memory is %d kB, want at most %d kB", usage.PeakKB, limitKB)
			}
		})
	}
}

func FuzzMaze(f *testing.F) {
	for _, seed := range []string{
		"", mazeInput, "3 4\nS..#\n.#..\n...G\n", "\uFEFF2, 2\r\n\r\ns #\r\n#\u3000g", "2 2\rS.\r.G\rmore",
		"1 3\nSG\n", "25000000 1\nS\nG\n", "4294967297 2\nSG\n", "\xff\xfe1\x00",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		requireAnswerOrError(t, input, testutil.ParseMaze(input), maze)
	})
}

// The README omits the common indentation of each snippet.
func TestReadmeSnippetsMatchMazePy(t *testing.T) {
	t.Parallel()
	readme := testutil.ReadFile(t, testutil.ProjectPath(maze, "README.md"))
	code := testutil.ReadFile(t, testutil.ExamplePath(maze, "maze.py"))
	snippets := regexp.MustCompile("(?s)```python\n(.*?)\n```").FindAllStringSubmatch(readme, -1)
	if len(snippets) != 2 {
		t.Fatalf("README.md has %d Python snippets, want 2", len(snippets))
	}
	for _, snippet := range snippets {
		lines := strings.Split(snippet[1], "\n")
		indent := regexp.MustCompile(`(?m)^( *)` + regexp.QuoteMeta(lines[0]) + `$`).FindStringSubmatch(code)
		if indent == nil || !strings.Contains(code, strings.Join(lines, "\n"+indent[1])+"\n") {
			t.Errorf("maze.py does not contain this snippet of README.md:\n%s", snippet[1])
		}
	}
}
