package fsutil

import (
	"errors"
	"io/fs"
	"path/filepath"
	"testing"
)

func TestRetryOnErrorRepeatsUntilSuccess(t *testing.T) {
	results := []error{errors.New("the file is being used by another process"), fs.ErrNotExist, nil}
	attemptCount := 0
	err := retryOnError(func() error {
		attemptCount++
		return results[attemptCount-1]
	})
	if err != nil || attemptCount != 3 {
		t.Errorf("%v, after %d attempts", err, attemptCount)
	}
}

func TestRemoveFileIgnoresMissingFile(t *testing.T) {
	if err := RemoveFile(filepath.Join(t.TempDir(), "gone")); err != nil {
		t.Error(err)
	}
}
