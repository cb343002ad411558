package testutil

import (
	"context"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/loader"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/toolchain"
)

// A StoredCase is a case of a bundled problem, with its input and answer in memory.
type StoredCase struct {
	Name, Comment, Input, Answer string
	Files                        []string // the paths of a case in cases/; nil for a script
}

// LoadBundledCases returns the cases of the bundled problem problemName.
func LoadBundledCases(t testing.TB, problemName string) (cases []StoredCase) {
	request := loader.Request{
		Bundle: OpenBundle(), Problem: problemName, Purpose: loader.ForReading, Warn: func(string) {},
	}
	p, err := loader.LoadProblem(context.Background(), request, toolchain.Settings{})
	RequireNoError(t, err)
	for _, c := range p.Cases {
		stored := StoredCase{Name: c.Name, Comment: c.Comment, Input: MustReadText(t, c.Input),
			Answer: MustReadText(t, c.Answer)}
		if !c.IsScript {
			stored.Files = []string{c.InputFile, c.AnswerFile}
		}
		cases = append(cases, stored)
	}
	return cases
}

// MustReadText returns the content of text, and fails t on an error.
func MustReadText(t testing.TB, text fsutil.TextOpener) string {
	content, err := text.ReadAll()
	RequireNoError(t, err)
	return content
}

// CheckOutput returns the result of check on input, answer and output, and fails t on an error.
func CheckOutput(t testing.TB, check problem.Check, input, answer, output string) problem.CheckResult {
	t.Helper()
	result, err := check(context.Background(), problem.Texts{
		Input: fsutil.NewStringOpener(input), Answer: fsutil.NewStringOpener(answer),
		Output: fsutil.NewStringOpener(output),
	})
	RequireNoError(t, err)
	return result
}

// ParseMaze returns the maze in input, or nil if input is invalid.
func ParseMaze(input string) solver.Instance {
	if m, _, err := solver.ParseMaze(input); err == nil {
		return m
	}
	return nil
}

// ParseHorse returns the board in input, whose coordinates start at minCoord, or nil if input is invalid.
func ParseHorse(input string, minCoord int) solver.Instance {
	if h, _, err := solver.ParseHorse(input, minCoord); err == nil {
		return h
	}
	return nil
}
