//go:build !linux

package process

import "math"

// MaxStackKB returns math.MaxInt64, as the linker sets a program's stack size on this system.
func MaxStackKB() int64 { return math.MaxInt64 }
