package fsutil

import (
	"os"
	"path/filepath"
	"strings"
)

// CanonicalPath returns an absolute, unescaped path that is the same for every spelling of path. It resolves symlinks
// in the directories of path, but not in its last component.
func CanonicalPath(path string) string {
	dir, name := filepath.Split(path)
	return foldCase(filepath.Join(ResolveSymlinks(dir), name))
}

// CanonicalDir returns the prefix of the canonical paths of the files in the directory at path.
func CanonicalDir(path string) string {
	return foldCase(ResolveSymlinks(path))
}

// ExistsOrIsInZip reports whether path exists, or its nearest existing ancestor is a file, which is assumed to be a
// zip.
func ExistsOrIsInZip(path string) bool {
	if Exists(path) {
		return true
	}
	for dir := range Ancestors(path) {
		if info, err := os.Stat(dir); err == nil {
			return !info.IsDir()
		}
	}
	return false
}

// HasAncestorIn reports whether path, or one of its ancestors, is in set.
func HasAncestorIn(path string, set map[string]bool) bool {
	for dir := range SelfAndAncestors(path) {
		if set[dir] {
			return true
		}
	}
	return false
}

// foldCase returns path, which is absolute, with each component in lower case if the file system ignores its case.
func foldCase(path string) string {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir == path {
		return strings.ToUpper(path) // the root, or a drive
	}
	if lowerName := strings.ToLower(name); lowerName != name { // Lstat is slow on Windows
		lowerInfo, lowerErr := os.Lstat(filepath.Join(dir, lowerName))
		upperInfo, upperErr := os.Lstat(filepath.Join(dir, strings.ToUpper(name)))
		if lowerErr == nil && upperErr == nil && os.SameFile(lowerInfo, upperInfo) {
			name = lowerName
		}
	}
	return filepath.Join(foldCase(dir), name)
}
