package cache

import (
	"io/fs"
	"syscall"
	"time"
)

// getInodeChangeTime returns the ctime in info, which no program can set back.
func getInodeChangeTime(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctim.Unix())
}
