package testutil

import (
	"testing"

	"bfsroutes/tests/internal/process"
)

// RequireSandbox skips t unless the sandbox is available.
func RequireSandbox(t testing.TB) {
	if !process.HasSandbox() {
		SkipOrFailWithReason(t, "needs a kernel with Landlock")
	}
}
