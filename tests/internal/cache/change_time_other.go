//go:build !linux

package cache

import (
	"io/fs"
	"time"
)

func getInodeChangeTime(info fs.FileInfo) time.Time { return info.ModTime() }
