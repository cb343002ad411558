package tests_test

import (
	"bytes"
	"flag"
	"io"
	"math/rand"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/kit"
	"bfsroutes/tests/internal/puzzle"
)

var peerPaths []string

func init() {
	flag.Func("peer", "benchmark this `executable` too (absolute, or relative to the project); may be repeated",
		func(path string) error {
			if !filepath.IsAbs(path) {
				path = filepath.Join("..", path)
			}
			peerPaths = append(peerPaths, path)
			return nil
		})
}

func BenchmarkMaze(b *testing.B) {
	programs := []string{kit.Program(b, maze)}
	if kit.Missing("g++") == "" {
		for _, peer := range []struct{ name, flag string }{{"cpp-setw", "-UBUFFERED"}, {"cpp-buffered", "-DBUFFERED"}} {
			programs = append(programs, kit.Executable(peer.name))
			kit.Finish(b, exec.Command("g++", "-O2", peer.flag, "-o", kit.Executable(peer.name),
				kit.Solution("maze.cpp")), 0)
		}
	}
	for _, input := range []struct {
		name     string
		generate func() puzzle.Maze
	}{
		{"open-2000", func() puzzle.Maze { return generateRandomWalls(2000, 0) }},
		{"walls-2000", func() puzzle.Maze { return generateRandomWalls(2000, 0.25) }},
		{"corridors-1999", func() puzzle.Maze { return generateCorridors(1999) }},
		{"walls-1000", func() puzzle.Maze { return generateRandomWalls(1000, 0.25) }},
		{"walls-3162", func() puzzle.Maze { return generateRandomWalls(3162, 0.25) }},
	} {
		b.Run(input.name, func(b *testing.B) {
			benchmarkPrograms(b, input.generate().Input(), slices.Concat(programs, peerPaths))
		})
	}
}

// The horse's search is so short that an empty Go program is the peer to beat.
func BenchmarkHorse(b *testing.B) {
	dir := b.TempDir()
	kit.WriteFile(b, dir, "main.go", "package main\n\nfunc main() {}\n")
	kit.Must(b, kit.GoTool(dir, "build", "-o", kit.Executable("empty"), "main.go"))
	benchmarkPrograms(b, "0 0\n10 10\n3\n1 1\n5 5\n8 9\n",
		append([]string{kit.Program(b, horse), kit.Executable("empty")}, peerPaths...))
}

// benchmarkPrograms times whole processes in turns, so that noise falls on all alike. It
// reports each one's median, and the first one's time as a multiple of it.
func benchmarkPrograms(b *testing.B, input string, paths []string) {
	inputPath := kit.WriteFile(b, b.TempDir(), "input", input)
	durations := make([][]time.Duration, len(paths))
	b.ResetTimer()
	for range b.N {
		for i, path := range paths {
			durations[i] = append(durations[i], kit.TimeProcess(b, inputPath, path))
		}
	}
	b.StopTimer()

	b.ReportMetric(0, "ns/op") // hides the sum over all contenders
	var names []string
	for i, path := range paths {
		name := strings.Join(strings.Fields(filepath.Base(path)), "_")
		for slices.Contains(names, name) {
			name += "'"
		}
		names = append(names, name)
		b.ReportMetric(1000*kit.Median(durations[i]), name+"-ms")
		if i > 0 {
			b.ReportMetric(kit.Median(durations[0])/kit.Median(durations[i]), names[0]+"/"+name)
		}
		if names[0] == maze { // the horse needs too little to measure
			b.ReportMetric(float64(measure(b, inputPath, io.Discard, path).PeakKB), name+"-kB")
		}
	}
}

// generateRandomWalls returns a square with a share of random walls, none near S or G.
func generateRandomWalls(side int, wallDensity float64) puzzle.Maze {
	rng, cells := rand.New(rand.NewSource(1)), bytes.Repeat([]byte("."), side*side)
	for i := range cells {
		if diagonal := i/side + i%side; rng.Float64() < wallDensity && diagonal > 16 && diagonal < 2*side-18 {
			cells[i] = '#'
		}
	}
	return newCornerToCornerMaze(side, cells)
}

// generateCorridors returns a square of odd side, dug by a random depth-first walk. Its
// corridors wind, so that a processor cannot predict the search's branches.
func generateCorridors(side int) puzzle.Maze {
	rng, cells := rand.New(rand.NewSource(1)), bytes.Repeat([]byte("#"), side*side)
	var carvePassage func(y, x int)
	carvePassage = func(y, x int) {
		cells[y*side+x] = '.'
		for _, i := range rng.Perm(4) {
			dy, dx := []int{1, 0, -1, 0}[i], []int{0, 1, 0, -1}[i]
			if y2, x2 := y+2*dy, x+2*dx; min(y2, x2) >= 0 && max(y2, x2) < side && cells[y2*side+x2] == '#' {
				cells[(y+dy)*side+x+dx] = '.'
				carvePassage(y2, x2)
			}
		}
	}
	carvePassage(0, 0)
	return newCornerToCornerMaze(side, cells)
}

func newCornerToCornerMaze(side int, cells []byte) puzzle.Maze {
	cells[0], cells[len(cells)-1] = 'S', 'G'
	return puzzle.Maze{Height: side, Width: side, Cells: cells}
}
