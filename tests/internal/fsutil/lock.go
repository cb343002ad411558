package fsutil

import (
	"errors"
	"fmt"
	"io/fs"
)

var errLocked = errors.New("locked")

// Lock locks path against other runs, until unlock is called or this process ends.
// It uses a sibling file, so that a spreadsheet can still open and save path.
func Lock(path string) (unlock func(), err error) {
	unlock, err = lockFile(hiddenSiblingPath(ResolveSymlinks(path), ".lock"))
	var pathErr *fs.PathError
	switch {
	case errors.Is(err, errLocked):
		return nil, fmt.Errorf("another run of the judge is writing %s; wait until it has ended", path)
	case errors.As(err, &pathErr):
		pathErr.Path = path // not the lock file, which the user does not know
	}
	return unlock, err
}
