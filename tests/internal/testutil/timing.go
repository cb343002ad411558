package testutil

import (
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"
)

// MedianSeconds returns the median of durations, in seconds.
func MedianSeconds(durations []time.Duration) (seconds float64) {
	return slices.Sorted(slices.Values(durations))[len(durations)/2].Seconds()
}

// TimeProcess runs the command args with inputPath as its stdin, discards its stdout, and returns the elapsed time.
func TimeProcess(b *testing.B, inputPath string, args ...string) time.Duration {
	stdin, err := os.Open(inputPath)
	RequireNoError(b, err)
	defer stdin.Close()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdin = stdin
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatalf("%s: %v", args, err)
	}
	return time.Since(start)
}
