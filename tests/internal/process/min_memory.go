package process

import (
	"context"
	"sync"
	"time"
)

// maxSupervisorGrowthKB is the growth of its resident size at which a supervisor is replaced, after about 50 runs.
// A garbage collection would not do instead, as it makes 2 MB more resident.
const maxSupervisorGrowthKB = 1920

// MinMemoryLimitKB returns the minimum memory limit that can be enforced here. It is 0 on Windows, which has no sh.
// On Linux, a program's peak never reads below the size of the supervisor that has started it.
var MinMemoryLimitKB = sync.OnceValue(func() (minKB int64) {
	const runCount, marginKB = 3, maxSupervisorGrowthKB + 128 // a supervisor also grows as it receives a request
	limits := Limits{CPU: time.Minute, IdleTimeout: time.Minute, MemoryKB: 1 << 16}
	empty := Command{Args: []string{"/bin/sh", "-c", ":"}, Limits: limits}
	for range runCount {
		if usage, err := empty.Run(context.Background()); err == nil {
			minKB = max(minKB, (usage.PeakKB+marginKB+1023)&^1023) // whole MB, so that the result is repeatable
		}
	}
	return minKB
})
