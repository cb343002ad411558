package catalog

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"bfsroutes/tests"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/toolchain"
)

// A Bundle is a source of problems: a project on disk, or the copy that is embedded in the judge.
type Bundle struct {
	Root  string   // the project's directory; empty for the embedded copy
	Names []string // of the problems
}

// OpenBundle returns the bundle of the project in the directory root, or the embedded bundle if root is "".
func OpenBundle(root string) Bundle {
	b := Bundle{Root: root}
	parents := []fsutil.Dir{b.TestdataDir()}
	if root != "" {
		parents = append(parents, fsutil.NewDiskDir(root))
	}
	for _, parent := range parents {
		entries, _ := parent.ListEntries(".")
		for _, entry := range entries {
			if name := entry.Name(); strings.HasPrefix(name, "p_") && parent.File(name).IsDir() && !b.HasProblem(name) {
				b.Names = append(b.Names, name)
			}
		}
	}
	slices.Sort(b.Names)
	return b
}

// SolutionsDir returns the directory p_NAME of the problem called name, which need not exist.
// It returns false for the embedded bundle, which has none.
func (b Bundle) SolutionsDir(name string) (_ fsutil.Dir, ok bool) {
	return fsutil.NewDiskDir(filepath.Join(b.Root, name)), b.Root != ""
}

// EmbeddedBundle returns the bundle that is embedded in the judge.
func EmbeddedBundle() Bundle { return OpenBundle("") }

// TestdataDir returns the directory that parts name in tests/testdata, which need not exist.
func (b Bundle) TestdataDir(parts ...string) fsutil.Dir {
	relativePath := path.Join("testdata", path.Join(parts...))
	if b.Root != "" {
		return fsutil.NewDiskDir(filepath.Join(b.Root, "tests", relativePath))
	}
	embedded, _ := fs.Sub(tests.Stored, relativePath) // it fails only on a malformed path
	return fsutil.Dir{FS: embedded, Path: filepath.Join("tests", relativePath)}
}

// ListAnswerDirs returns the directories that may contain the answers or the solutions of the problem called name.
func (b Bundle) ListAnswerDirs(name string) []string {
	return []string{filepath.Join(b.Root, "tests"), filepath.Join(b.Root, name)}
}

// goVersionPattern matches the declaration of GoVersion in tests/stored.go, with its value as the group.
var goVersionPattern = regexp.MustCompile(`(?m)^(?:const)?\s*GoVersion\s*=\s*"(.*?)"`)

// ReadGoRelease returns the release that each problem's main.go must work with, such as "go1.10".
// It reads the project's tests/stored.go, which may have been edited since the judge was built.
func (b Bundle) ReadGoRelease() (string, error) {
	code, _ := os.ReadFile(filepath.Join(b.Root, "tests", "stored.go"))
	if m := goVersionPattern.FindSubmatch(code); m != nil && b.Root != "" {
		return toolchain.ParseGoRelease(string(m[1]))
	}
	return toolchain.ParseGoRelease(tests.GoVersion)
}

// FindCurrentProject returns the root of the project that contains the current directory, or "".
func FindCurrentProject() string {
	current := fsutil.ResolveSymlinks(".")
	if root := findProjectRoot(current); root != current {
		return root
	}
	return "." // which keeps the paths in messages short
}

// FindProjectOfExecutable returns the root of the project that contains the executable, or else its source, or "".
func FindProjectOfExecutable() string {
	executable, _ := os.Executable()
	_, source, _, _ := runtime.Caller(0)
	return cmp.Or(findProjectRoot(executable), findProjectRoot(source))
}

// findProjectRoot returns the root of the nearest project that contains path, or "". It returns "" unless path is
// absolute, which a source's path is not under -trimpath, or after a build on another system.
func findProjectRoot(path string) string {
	if !filepath.IsAbs(path) {
		return ""
	}
	for dir := range fsutil.SelfAndAncestors(fsutil.ResolveSymlinks(path)) {
		if _, err := os.Stat(filepath.Join(dir, "tests", "stored.go")); err == nil {
			return dir
		}
	}
	return ""
}
