package toolchain_test

import (
	"testing"
	"time"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

func TestRunAppliesItsCPULimitExactly(t *testing.T) {
	program := buildProgram(t, testutil.WriteFile(t, t.TempDir(), "use.go", `package main
import "syscall"
func main() {
	for usage := new(syscall.Rusage); usage.Utime.Nano()+usage.Stime.Nano() < 110e6; {
		syscall.Getrusage(syscall.RUSAGE_SELF, usage)
	}
}
`), t.TempDir(), false)
	limits := generousLimits
	limits.CPU = 100 * time.Millisecond
	if run, _ := runProgram(t, program, "", limits); run.Verdict != problem.TimeLimitExceeded {
		t.Errorf("110 ms under a limit of 100 ms gives the verdict %q", run.Verdict)
	}
}
