package solver_test

import (
	"math/rand"
	"testing"

	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/testutil"
)

func TestGeneratedAndShrunkInstancesAreValid(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewSource(1))
	for n := range 100 {
		h, m := solver.GenerateHorse(rng, n), solver.GenerateMaze(rng, n)
		for _, instance := range append(h.Shrink(), h) {
			if !testutil.ParseHorse(instance.Input(), 0).(solver.Horse).SatisfiesConstraints() {
				t.Fatalf("horse %d or a shrunk form of it violates the constraints:\n%s", n, instance.Input())
			}
		}
		for _, instance := range append(m.Shrink(), m) {
			if testutil.ParseMaze(instance.Input()) == nil {
				t.Fatalf("maze %d or a shrunk form of it does not parse:\n%s", n, instance.Input())
			}
		}
	}
}
