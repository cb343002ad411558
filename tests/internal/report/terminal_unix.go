//go:build unix

package report

import "os"

// IsTerminal reports whether file is an interactive terminal.
func IsTerminal(file *os.File) bool {
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

func enableColor(*os.File) bool { return true }
