package problem

import (
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
)

// A Generator returns an iterator over the infinite sequence of random inputs for seed.
type Generator func(seed int64) (next func() RandomInput)

// A RandomInput generates one random input. The inputs of a sequence may be generated concurrently.
type RandomInput struct {
	Name     string // identifies it for reproduction, as in "input 3 of seed 1"
	Generate func(context.Context) (string, error)
}

// NewConstantInput returns a RandomInput called name that always generates input.
func NewConstantInput(name, input string) RandomInput {
	return RandomInput{name, func(context.Context) (string, error) { return input, nil }}
}

// RandomInputs yields the first count inputs that p generates for seed.
func (p Problem) RandomInputs(seed int64, count int) iter.Seq[RandomInput] {
	return func(yield func(RandomInput) bool) {
		next := p.Generate(seed)
		for range count {
			if !yield(next()) {
				return
			}
		}
	}
}

// RandomCasePrefix is the prefix of a random case's name.
const RandomCasePrefix = "stress-"

// MakeRandomCase generates the input of random, and solves it. The case's name has a hash of the input, so that
// different cases get different names.
func (p Problem) MakeRandomCase(ctx context.Context, random RandomInput) (Case, error) {
	var answer string
	input, err := random.Generate(ctx)
	if err == nil {
		answer, err = p.ComputeAnswer(ctx, input)
	}
	if err != nil {
		return Case{}, fmt.Errorf("on %s: %w", random.Name, err)
	}
	sum := sha256.Sum256([]byte(input))
	return NewCase(fmt.Sprintf("%s%x", RandomCasePrefix, sum[:4]), input, answer), nil
}
