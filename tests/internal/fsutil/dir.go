// Package fsutil reads directories and zips alike, and writes, locks and removes files without losing data.
package fsutil

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Dir is a tree of files on disk or in a zip. Paths in it are relative, and use slashes.
type Dir struct {
	FS      fs.FS
	Path    string // as the user spelled it
	IsZip   bool
	Warning string // about how its names were decoded; usually empty

	innerZipCache *innerZipCache // nil unless IsZip
}

// NewDiskDir returns the directory at path on disk.
func NewDiskDir(path string) Dir { return Dir{FS: diskFS(path), Path: path} }

// A diskFS is an os.DirFS that also takes names that are not UTF-8, and has full paths in its errors.
type diskFS string

// Open refuses a named pipe, a socket or a device, as opening or reading one may block for ever.
func (d diskFS) Open(name string) (fs.File, error) {
	path := filepath.Join(string(d), name)
	if info, err := os.Stat(path); err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0 {
		return nil, fmt.Errorf("%s is a pipe, a socket or a device; expected a regular file", path)
	}
	return os.Open(path)
}

func (d diskFS) Stat(name string) (fs.FileInfo, error) {
	return os.Stat(filepath.Join(string(d), name))
}

// FullPath joins f.Path and relativePath.
func (f Dir) FullPath(relativePath string) string { return filepath.Join(f.Path, relativePath) }

// FullPaths returns the FullPath of each of paths.
func (f Dir) FullPaths(paths []string) (names []string) {
	for _, relativePath := range paths {
		names = append(names, f.FullPath(relativePath))
	}
	return names
}

// Sub returns the subdirectory at the path dir.
func (f Dir) Sub(dir string) Dir {
	if dir == "." {
		return f
	}
	if _, isOnDisk := f.FS.(diskFS); isOnDisk {
		return NewDiskDir(f.FullPath(dir))
	}
	f.Path = f.FullPath(dir)
	f.FS, _ = fs.Sub(f.FS, dir) // it fails only for a malformed dir
	return f
}

// Has reports whether there is a file or a directory at relativePath.
func (f Dir) Has(relativePath string) bool { return f.File(relativePath).Exists() }

// A File is a path in a Dir.
type File struct {
	Dir  Dir
	Path string
	Name string // the full path, as the user spelled it
}

// File returns the file at relativePath.
func (f Dir) File(relativePath string) File { return File{f, relativePath, f.FullPath(relativePath)} }

// NewFile returns the file on disk whose path is name.
func NewFile(name string) File {
	return File{NewDiskDir(filepath.Dir(name)), filepath.Base(name), name}
}

// Open opens the file for reading.
func (f File) Open() (io.ReadCloser, error) { return f.Dir.FS.Open(f.Path) }

// Exists reports whether the file exists. It is false for the zero File.
func (f File) Exists() bool {
	if f.Dir.FS == nil {
		return false
	}
	_, err := fs.Stat(f.Dir.FS, f.Path)
	return err == nil
}

// IsDir reports whether the file is a directory.
func (f File) IsDir() bool {
	info, err := fs.Stat(f.Dir.FS, f.Path)
	return err == nil && info.IsDir()
}

// HasSibling reports whether f's directory has an entry called name.
func (f File) HasSibling(name string) bool { return f.Dir.Has(path.Join(path.Dir(f.Path), name)) }

// ListEntries returns the entries of dir in natural order, without hidden files and OS metadata files.
func (f Dir) ListEntries(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.FS, dir)
	isIgnored := func(e fs.DirEntry) bool { return e.Name()[0] == '.' || IsOSMetadataFile(e.Name()) }
	entries = slices.DeleteFunc(entries, isIgnored)
	keys := map[string]string{}
	for _, e := range entries {
		keys[e.Name()] = naturalSortKey(e.Name())
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return cmp.Compare(keys[a.Name()], keys[b.Name()]) })
	return entries, err
}

// osMetadataPattern matches the files that Explorer, Office and the Finder create, and the Zone.Identifier stream of
// a download, which becomes a file when it is copied out of Windows.
var osMetadataPattern = regexp.MustCompile(
	`(?i)^(\._|\.DS_Store$|~\$|(Thumbs\.db|desktop\.ini|__MACOSX|Icon\r)$)|Zone\.Identifier$`)

// IsOSMetadataFile reports whether name is that of a file that the operating system or Office creates.
func IsOSMetadataFile(name string) bool { return osMetadataPattern.MatchString(name) }

// isBackupOrCache reports whether e is an editor's backup or Python's bytecode cache.
func isBackupOrCache(e fs.DirEntry) bool {
	name := e.Name()
	isCopy := strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".bak") && !e.IsDir()
	return isCopy || name == "__pycache__" || name[0] == '#' && strings.HasSuffix(name, "#")
}

// IsVenvOrCMakeDir reports whether dir is a Python virtual environment or a CMakeFiles directory.
func (f Dir) IsVenvOrCMakeDir(dir string) bool {
	return f.Has(path.Join(dir, "pyvenv.cfg")) || path.Base(dir) == "CMakeFiles"
}

// ListFiles returns the paths of the files in and below dir, without backup files and the directories of tools.
// It follows links, but not to an ancestor.
func (f Dir) ListFiles(dir string) ([]string, error) { return f.listRecursively(dir, nil) }

// listRecursively is ListFiles for a dir that was reached through ancestors, to which a symlink may lead back.
func (f Dir) listRecursively(dir string, ancestors []fs.FileInfo) (found []string, err error) {
	if ancestors != nil && (f.IsVenvOrCMakeDir(dir) || strings.HasPrefix(path.Base(dir), "cmake-build-")) {
		return nil, nil
	}
	entries, err := f.ListEntries(dir)
	if err != nil {
		return nil, err
	}
	self, err := fs.Stat(f.FS, dir)
	if err != nil || slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, self) }) {
		return nil, err
	}
	for _, entry := range slices.DeleteFunc(entries, isBackupOrCache) {
		relativePath := path.Join(dir, entry.Name())
		more := []string{relativePath}
		if entry.IsDir() || !entry.Type().IsRegular() && IsDir(f.FullPath(relativePath)) {
			if more, err = f.listRecursively(relativePath, append(ancestors, self)); err != nil {
				return nil, err
			}
		}
		found = append(found, more...)
	}
	return found, nil
}

// IsDir reports whether path is a directory, or a symlink to one.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Exists reports whether path exists, even as a dangling symlink.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsWithin reports whether path is dir, or a descendant of it.
func IsWithin(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Ancestors yields the ancestor directories of path, the nearest first.
func Ancestors(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := filepath.Dir(path); dir != path && yield(dir); {
			path, dir = dir, filepath.Dir(dir)
		}
	}
}

// SelfAndAncestors yields path, and then its Ancestors.
func SelfAndAncestors(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if yield(path) {
			Ancestors(path)(yield)
		}
	}
}

// ResolveSymlinks returns path as an absolute one, with the symlinks resolved in the part that exists.
func ResolveSymlinks(path string) string {
	path, _ = filepath.Abs(path)
	if real, err := filepath.EvalSymlinks(path); err == nil || path == filepath.Dir(path) {
		return cmp.Or(real, path)
	}
	return filepath.Join(ResolveSymlinks(filepath.Dir(path)), filepath.Base(path))
}

// IsSameFile reports whether the paths a and b name the same file.
func IsSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

var numberPattern = regexp.MustCompile(`\d+`)

// naturalSortKey pads the numbers in name with zeros, so that 2 sorts before 10.
func naturalSortKey(name string) string {
	return numberPattern.ReplaceAllStringFunc(name, func(number string) string {
		return strings.Repeat("0", max(0, 40-len(number))) + number
	})
}
