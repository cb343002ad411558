package tests_test

import (
	"fmt"
	"math/rand"
	"testing"

	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/testutil/oracle"
)

func requireHorseAnswer(t *testing.T, h solver.Horse) {
	t.Helper()
	if h.MinCoord < 0 {
		requireProgramPrints(t, h.Input(), oracle.ComputeAnswer(t, h), horse, "-negative")
	} else {
		requireProgramPrints(t, h.Input(), oracle.ComputeAnswer(t, h), horse)
	}
}

// Pieces are sampled with replacement from all squares, so they may repeat, or be on the start or the target.
func TestHorseOnRandomBoards(t *testing.T) {
	t.Parallel()
	for _, minCoord := range []int{0, -solver.MaxCoord} {
		rng, squares := rand.New(rand.NewSource(1)), solver.ListSquares(minCoord)
		pickSquare := func() solver.Square { return squares[rng.Intn(len(squares))] }
		boardCount := chooseRandomInputCount(1500)
		for n := range boardCount {
			h := solver.Horse{MinCoord: minCoord, Start: pickSquare(), Target: pickSquare()}
			for range n * len(squares) / 2 / boardCount {
				h.Pieces = append(h.Pieces, pickSquare())
			}
			requireHorseAnswer(t, h)
		}
	}
}

func TestHorseBetweenAllSquaresOfTheEmptyBoard(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	for _, start := range solver.ListSquares(0) {
		t.Run(fmt.Sprint(start.X, ",", start.Y), func(t *testing.T) {
			t.Parallel()
			for _, target := range solver.ListSquares(0) {
				requireHorseAnswer(t, solver.Horse{Start: start, Target: target})
			}
		})
	}
}

func FuzzHorse(f *testing.F) {
	for _, seed := range []string{
		"", testutil.HorseInput, "0 0\n2 4\n1\n1 1\n", "\uFEFF(0,0)\r\n（2，4）\r\n2 -1 3 +1 01 more", "-10 -10 10 10 0",
		"0 0 1 1 4294967296", "0 0 1 1 1 99999999999999999999 5", "0 0 1.5 2 0", "\xff\xfe1\x00",
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, input string, negative bool) {
		if negative {
			requireAnswerOrError(t, input, testutil.ParseHorse(input, -solver.MaxCoord), horse, "-negative")
		} else {
			requireAnswerOrError(t, input, testutil.ParseHorse(input, 0), horse)
		}
	})
}
