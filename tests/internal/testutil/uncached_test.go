package testutil

import (
	"os/exec"
	"strings"
	"testing"
)

// The inner test reads no file, so go test would cache its result if RunTestMain did not prevent that.
func TestResultIsNeverCached(t *testing.T) {
	t.Parallel()
	for range 2 {
		cmd := exec.Command("go", "test", "-vet=off", "-run", "^TestParseNumber$", "../download")
		if output := RunExpectingExitCode(t, cmd, 0); strings.Contains(output, "(cached)") {
			t.Fatalf("got a cached result, want a new run:\n%s", output)
		}
	}
}
