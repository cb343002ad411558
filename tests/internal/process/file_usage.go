package process

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// minFileBytes is the minimum size that a file or a directory counts for, so that their number is limited too.
const minFileBytes = 4 << 10

// maxCountedFileBytes is the maximum size that a file counts for, so that sparse files cannot overflow a sum.
const maxCountedFileBytes = 1 << 40

// readFileSize returns the size of file, or 0 if file is nil.
func readFileSize(file *os.File) int64 {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return min(info.Size(), maxCountedFileBytes)
}

// computeDirSize returns the total size of all that is below dir. It returns maxBytes+1 if the total is
// above maxBytes, or if a directory can be written but not listed.
func computeDirSize(dir string, maxBytes int64) (total int64) {
	const writeOnlyDir = fs.ModeDir | 0o300
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		info, err := os.Lstat(path) // on Windows, entry.Info lacks the current size of an open file
		if errors.Is(err, syscall.ENAMETOOLONG) {
			return maxBytes + 1
		} else if err != nil {
			continue
		}
		size := max(info.Size(), minFileBytes)
		if size > maxBytes-total || info.Mode()&(fs.ModeDir|0o700) == writeOnlyDir {
			return maxBytes + 1
		}
		if total += size; info.IsDir() {
			total += computeDirSize(path, maxBytes-total)
		}
	}
	return total
}
