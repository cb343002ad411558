//go:build unix

package fsutil

// ToASCIIPath returns path unchanged, as every program can open it on Unix.
func ToASCIIPath(path string) string { return path }
