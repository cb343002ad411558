package fsutil

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// CreateFile creates or truncates the file at path, and passes it to write.
func CreateFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// ReplaceAtomically replaces the contents of the generated file at path with text. A failure leaves it unchanged.
func ReplaceAtomically(path, text string) error {
	tempPath := hiddenSiblingPath(path, ".new")
	defer os.Remove(tempPath)
	if err := CreateFile(tempPath, TextFromString(text).CopyTo); err != nil {
		return err
	}
	return Rename(tempPath, path)
}

// Rename is os.Rename, with retries.
func Rename(from, to string) error { return retryOnError(func() error { return os.Rename(from, to) }) }

// RemoveFile removes the file at path. It returns nil if that does not exist.
func RemoveFile(path string) error {
	return retryOnError(func() error { return ignoreNotExist(os.Remove(path)) })
}

func ignoreNotExist(removalErr error) error {
	if errors.Is(removalErr, fs.ErrNotExist) {
		return nil
	}
	return removalErr
}

// retryOnError repeats operation until it succeeds, for about 2 s. On Windows, a virus scanner or a process that has
// just exited may hold a file open. There and on macOS, a rename may also fail to find an existing file.
func retryOnError(operation func() error) (err error) {
	for attempt := range 20 {
		time.Sleep(time.Duration(attempt) * 10 * time.Millisecond)
		if err = operation(); err == nil {
			break
		}
	}
	return err
}

// AppendToFile appends text to the file at path, which need not exist.
func AppendToFile(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// hiddenSiblingPath returns the path of a hidden auxiliary file for path, which is never listed as a student's.
func hiddenSiblingPath(path, extension string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+extension)
}

// IsStream reports whether path is a device or a pipe, or names an open file as /dev/stdout does.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	isOpenFile := strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/")
	return err == nil && (info.Mode()&(fs.ModeDevice|fs.ModeNamedPipe) != 0 || isOpenFile)
}

// CheckReplaceable returns an error unless CreateFile can write to path, and would overwrite nothing but a previous
// output, which starts with prefix.
func CheckReplaceable(path, prefix string) error {
	if _, err := os.Stat(path); err != nil {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		return errors.Join(file.Close(), RemoveFile(path))
	}
	if IsStream(path) {
		return nil
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	found, err := io.ReadAll(io.LimitReader(file, int64(len(prefix))))
	if err == nil && len(found) > 0 && string(found) != prefix {
		err = fmt.Errorf("%s holds something else, and was kept; remove it or choose another name", path)
	}
	return err
}

// MakeTempDir makes a temporary folder, and returns a path that holds from anywhere.
func MakeTempDir(prefix string) (string, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(ToASCIIPath(parent), prefix)
}

// RemoveAll removes the temporary directory dir, with retries.
func RemoveAll(dir string) {
	retryOnError(func() error { return ignoreNotExist(forceRemove(dir)) })
}

// forceRemove removes path even where os.RemoveAll fails: in a directory that a solution has made inaccessible,
// and under Wine, which lacks a system call that os.RemoveAll uses.
func forceRemove(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		os.Chmod(path, 0o700)
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			forceRemove(filepath.Join(path, entry.Name()))
		}
	}
	return os.Remove(path)
}

// CheckDiskSpace returns an error if 64 KiB cannot be written to the temporary directory dir.
// A program that has just written there may not have noticed that the disk is full.
func CheckDiskSpace(dir string) error {
	if err := os.WriteFile(filepath.Join(dir, "probe"), make([]byte, 64<<10), 0o666); err != nil {
		return fmt.Errorf("the disk may have lost some of the output: %w", err)
	}
	return nil
}
