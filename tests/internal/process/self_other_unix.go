//go:build unix && (!linux || likemac)

package process

import (
	"os"
	"time"
)

func findExecutable() (string, error) { return os.Executable() }

// becomeSubreaper does nothing, as macOS has no subreapers: a child that leaves the process group escapes.
func becomeSubreaper() error { return nil }

func startWithTimerSlack(_ time.Duration, start func()) { start() }

// A cpuSet is empty, as macOS has no processor affinity.
type cpuSet struct{}

func readCPUAffinity() cpuSet { return cpuSet{} }

func shrinkResidentSet() {}
