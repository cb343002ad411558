package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand"
	"slices"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/solver"
)

// The puzzles: the problems that have a built-in solver and generator.
const (
	Maze  = "p_maze"
	Horse = "p_t07206"
)

// puzzles holds the functions and settings of each puzzle, by name. Other problems need no entry.
var puzzles = map[string]struct {
	sampleCaseName string // the sample in the problem statement
	target         problem.Target
	parse          func(input string) (p solver.Instance, hasTrailingInput bool, err error)
	generate       func(rng *rand.Rand, n int) solver.Instance
	lenientCheck   problem.LenientCheck // may be nil
}{
	Maze: {
		sampleCaseName: "sample-16-steps", generate: solver.GenerateMaze, lenientCheck: acceptAnyShortestRoute,
		parse: func(input string) (solver.Instance, bool, error) { return solver.ParseMaze(input) },
	},
	Horse: {
		sampleCaseName: "sample-one-route", generate: solver.GenerateHorse, target: problem.OpenJudge,
		parse: func(input string) (solver.Instance, bool, error) { return solver.ParseHorse(input, 0) },
	},
}

// ListPuzzleNames returns the sorted names of the puzzles.
func ListPuzzleNames() []string { return slices.Sorted(maps.Keys(puzzles)) }

// SampleCaseName returns the name of the case that is the sample in the statement of the puzzle called name.
func SampleCaseName(name string) string { return puzzles[name].sampleCaseName }

// MaxPuzzleBytes is the size in bytes of the largest input that ParsePuzzle accepts.
const MaxPuzzleBytes = 1 << 20

// ParsePuzzle parses input for the puzzle called name. It returns errors.ErrUnsupported for any other problem.
func ParsePuzzle(name, input string) (solver.Instance, error) {
	puzzle, ok := puzzles[name]
	if !ok {
		return nil, errors.ErrUnsupported
	}
	if len(input) > MaxPuzzleBytes {
		return nil, fmt.Errorf("the input is over the built-in solver's limit of %d MiB; give -reference",
			MaxPuzzleBytes>>20)
	}
	parsed, hasTrailingInput, err := puzzle.parse(input)
	if err == nil && hasTrailingInput {
		err = errors.New("the input has extra data after the end of the puzzle; check the sizes that it declares")
	}
	return parsed, err
}

// attachSolverAndGenerator returns p with the functions and settings of its entry in puzzles, if it has one.
func attachSolverAndGenerator(p problem.Problem) problem.Problem {
	puzzle, ok := puzzles[p.Name]
	if !ok {
		return p
	}
	p.StatedLimits, p.Target = problem.DefaultLimits, puzzle.target
	p.Generate, p.LenientCheck = newGenerator(puzzle.generate), puzzle.lenientCheck
	p.Solve = func(ctx context.Context, input string) (string, error) { return solvePuzzle(ctx, p.Name, input) }
	p.Shrink = func(input string) []string { return shrinkPuzzle(p.Name, input) }
	p.DrawInput = func(input string) string { return drawPuzzle(p.Name, input) }
	return p
}

func solvePuzzle(ctx context.Context, name, input string) (string, error) {
	parsed, err := ParsePuzzle(name, input)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return "", err
	}
	return parsed.Solve(), nil
}

func shrinkPuzzle(name, input string) (inputs []string) {
	parsed, err := ParsePuzzle(name, input)
	if err != nil {
		return nil
	}
	for _, simpler := range parsed.Shrink() {
		inputs = append(inputs, simpler.Input())
	}
	return inputs
}

func drawPuzzle(name, input string) string {
	parsed, err := ParsePuzzle(name, input)
	if err != nil {
		return ""
	}
	return parsed.DrawDiagram()
}

func newGenerator(generate func(rng *rand.Rand, n int) solver.Instance) problem.Generator {
	return func(seed int64) func() problem.RandomInput {
		rng, n := rand.New(rand.NewSource(seed)), 0
		return func() problem.RandomInput {
			n++
			return problem.NewConstantInput(fmt.Sprintf("input %d of seed %d", n, seed), generate(rng, n-1).Input())
		}
	}
}
