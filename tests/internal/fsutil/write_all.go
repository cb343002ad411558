package fsutil

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrDiffers is the error for a file that WriteMissingFiles refuses to replace.
var ErrDiffers = errors.New("differs, and was kept")

// An Output is a file for WriteMissingFiles.
type Output struct {
	Path string // relative
	Text TextOpener
}

// WriteMissingFiles writes those of outputs that dir lacks, and makes dir if it must. It changes nothing if one of them
// is there with other contents, if the disk is full, or if ctx is cancelled.
func WriteMissingFiles(ctx context.Context, dir string, outputs []Output) error {
	missing, err := findUnwrittenFiles(dir, outputs)
	if err != nil || missing == nil {
		return err
	}
	// The files are written in a hidden directory on the same disk, and then renamed.
	existing, relativeDir := ResolveSymlinks(dir), "."
	for !Exists(existing) && existing != filepath.Dir(existing) {
		existing, relativeDir = filepath.Dir(existing), filepath.Join(filepath.Base(existing), relativeDir)
	}
	tempPath, err := os.MkdirTemp(existing, ".draft-")
	if err != nil {
		return err
	}
	defer RemoveAll(tempPath)
	for _, output := range missing {
		path := filepath.Join(tempPath, relativeDir, output.Path)
		err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), CreateFile(path, output.Text.CopyTo), context.Cause(ctx))
		if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) && IsWithin(pathErr.Path, tempPath) {
			return fmt.Errorf("cannot write %s: %w", filepath.Join(dir, output.Path), pathErr.Err)
		} else if err != nil {
			return err
		}
	}
	return moveDirEntries(tempPath, existing)
}

// findUnwrittenFiles returns those of outputs that are not in dir, or ErrDiffers if one is there with other contents.
func findUnwrittenFiles(dir string, outputs []Output) (missing []Output, err error) {
	for _, output := range outputs {
		path := filepath.Join(dir, output.Path)
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, output)
			continue
		}
		current, next := sha256.New(), sha256.New()
		if err := cmp.Or(NewFile(path).Opener().CopyTo(current), output.Text.CopyTo(next)); err != nil {
			return nil, err
		}
		if string(current.Sum(nil)) != string(next.Sum(nil)) {
			return nil, fmt.Errorf("%s %w", path, ErrDiffers)
		}
	}
	return missing, nil
}

// moveDirEntries moves each entry of the directory from into the directory to, and merges those that both have.
func moveDirEntries(from, to string) error {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		move := Rename
		if IsDir(filepath.Join(to, entry.Name())) {
			move = moveDirEntries
		}
		if err := move(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			return err
		}
	}
	return err
}
