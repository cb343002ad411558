package problemformat

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/sliceutil"
)

// A FileTree is a directory or a zip, with those of its files that may be cases or settings.
type FileTree struct {
	Dir   fsutil.Dir
	Paths []string // in natural order

	// HasScratchFiles is for a directory in which solutions are written. Only a numbered file there is half a case.
	HasScratchFiles bool
}

// ListTopLevelFiles returns the tree of the files directly in dir, which need not exist.
func ListTopLevelFiles(dir fsutil.Dir) FileTree {
	tree := FileTree{Dir: dir}
	entries, _ := dir.ListEntries(".")
	for _, entry := range entries {
		if !entry.IsDir() {
			tree.Paths = append(tree.Paths, entry.Name())
		}
	}
	return tree
}

// ListParentProblemFiles returns the top level of the problem of which dir is a directory of cases, such as data.
// It returns no tree if dir is none.
func ListParentProblemFiles(dir string) []FileTree {
	absolutePath, _ := filepath.Abs(dir)
	root := dir
	for ancestor := range fsutil.SelfAndAncestors(absolutePath) {
		root = filepath.Join(root, "..")
		name := filepath.Base(ancestor)
		isCaseDir := ancestor == absolutePath && slices.Contains([]string{"cases", "data", polygonCaseDir}, name)
		if isCaseDir || name == "data" && fsutil.NewDiskDir(root).Has(kattisFile) {
			return []FileTree{ListTopLevelFiles(fsutil.NewDiskDir(root))}
		}
	}
	return nil
}

// listCaseCandidates returns t.Paths without the files of a Kattis or Polygon package that cannot be its cases.
func (t FileTree) listCaseCandidates() []string {
	paths := t.Paths
	if t.HasScratchFiles { // a.out is not the answer to a.in
		paths = sliceutil.Filter(paths, func(file string) bool {
			return path.Ext(file) != ".out" || !IsExecutable(t.Dir.File(file))
		})
	}
	dir, _ := filepath.Abs(t.Dir.Path)
	if filepath.Base(dir) == "data" && fsutil.NewDiskDir(filepath.Dir(dir)).Has(kattisFile) {
		paths = excludeFilesOutsideCaseDirs(paths, "", []string{"sample", "secret"})
	}
	for _, file := range t.Paths {
		switch root, name := path.Split(file); name {
		case kattisFile:
			paths = excludeFilesOutsideCaseDirs(paths, root, kattisCaseDirs)
		case polygonFile:
			paths = excludeFilesOutsideCaseDirs(paths, root, []string{polygonCaseDir})
		}
	}
	return paths
}

// excludeFilesOutsideCaseDirs removes from paths the files that start with root and are neither in caseDirs, which are
// relative to root, nor saved by stress. It removes nothing if caseDirs have no files.
func excludeFilesOutsideCaseDirs(paths []string, root string, caseDirs []string) []string {
	isInCaseDir := func(file string) bool {
		relativePath, isInRoot := strings.CutPrefix(file, root)
		return isInRoot && isInAnyDir(relativePath, caseDirs)
	}
	if !slices.ContainsFunc(paths, isInCaseDir) {
		return paths
	}
	return sliceutil.Filter(paths, func(file string) bool {
		return isInCaseDir(file) || isSavedStressCase(file) || !strings.HasPrefix(file, root)
	})
}

func isInAnyDir(file string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return strings.HasPrefix(file, dir+"/") })
}

// isSavedStressCase reports whether file is named like those that stress -save writes.
func isSavedStressCase(file string) bool {
	return strings.HasPrefix(path.Base(file), problem.RandomCasePrefix) && mayBeCaseFile(file)
}

// packagePartPattern matches the paths, from a Kattis or Polygon package's top, of its parts that are not cases.
var packagePartPattern = regexp.MustCompile(`^(attachments|documents|files|generators|graders|include|scripts|` +
	`solutions?|statements?|statement-sections|problem_statement|stresses|submissions|\w+_(validator|visualizer)s?|` +
	`data/(bad|invalid_\w+|valid_output))/|\.(statement|download)$|^(tags|LICENSE|Makefile)$`)

// ExcludeNonCasePackageFiles returns paths without the statements, solutions and similar parts of packages.
func ExcludeNonCasePackageFiles(paths []string) []string {
	kept := paths
	for _, file := range paths {
		if root, _ := path.Split(file); IsPackageFile(file) {
			kept = sliceutil.Filter(kept, func(file string) bool {
				relativePath, isInRoot := strings.CutPrefix(file, root)
				return !isInRoot || !packagePartPattern.MatchString(relativePath)
			})
		}
	}
	return kept
}

// IsPackageFile reports whether file is named like the settings of a Kattis or a Polygon package.
func IsPackageFile(file string) bool {
	return path.Base(file) == kattisFile || path.Base(file) == polygonFile
}
