//go:build !linux

package fsutil

import (
	"errors"
	"os"
)

func createMemoryFile() (*os.File, error) { return nil, errors.ErrUnsupported }
