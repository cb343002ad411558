package fsutil

import (
	"fmt"
	"os"
)

// A ScratchFile is a temporary file. Only this process may open Path, and only until Remove is called.
type ScratchFile struct {
	Path       string
	memoryFile *os.File // nil if Path is on the disk
}

// NewScratchFile returns a file in memory if preferMemory is set and the system has such files, which are faster to
// create. Otherwise it returns one at diskPath, which the caller creates.
func NewScratchFile(diskPath string, preferMemory bool) ScratchFile {
	if preferMemory {
		if file, err := createMemoryFile(); err == nil {
			return ScratchFile{fmt.Sprint("/proc/self/fd/", file.Fd()), file}
		}
	}
	return ScratchFile{Path: diskPath}
}

// Remove deletes the file.
func (f ScratchFile) Remove() {
	if f.memoryFile != nil {
		f.memoryFile.Close()
	} else {
		RemoveAll(f.Path)
	}
}
