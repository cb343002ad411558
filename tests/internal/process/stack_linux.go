package process

import (
	"math"
	"syscall"
)

// MaxStackKB returns the hard limit on a program's stack size, which ulimit -s lowers irreversibly.
func MaxStackKB() int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &limit) != nil {
		return math.MaxInt64
	}
	return int64(limit.Max >> 10)
}
