package process_test

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/testutil"
)

// Crowded by its own like, a program takes many times its limit by the clock.
func TestBusyMachineChangesNoVerdict(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	path := filepath.Join(t.TempDir(), "scripted")
	testutil.RequireNoError(t, testutil.RunGo(".", "build", "-o", path, testutil.SolutionPath("scripted.go")))
	input := testutil.WriteFile(t, t.TempDir(), "input", "compute\n")
	var crowd sync.WaitGroup
	for range 6 {
		stdin, err := os.Open(input)
		testutil.RequireNoError(t, err)
		defer stdin.Close()
		crowd.Add(1)
		go func() {
			defer crowd.Done()
			limits := process.Limits{CPU: time.Minute, IdleTimeout: 100 * time.Millisecond, MemoryKB: 1 << 20}
			usage, err := process.Command{Args: []string{path}, Stdin: stdin, Limits: limits}.Run(context.Background())
			if err != nil || usage.TimedOut || usage.Exit.Failed() {
				t.Errorf("%+v, %v", usage, err)
			}
		}()
	}
	crowd.Wait()
}
