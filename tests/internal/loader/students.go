package loader

import (
	"path/filepath"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problemformat"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/toolchain"
)

// topLevel is what firstDirOfPath returns for a file that is in no subdirectory.
const topLevel = "."

// firstDirOfPath returns the first element of the relative path of a file, or topLevel if that is the file's own name.
func firstDirOfPath(path string) string {
	if dir, _, isNested := strings.Cut(path, "/"); isNested {
		return dir
	}
	return topLevel
}

// withoutStudentFiles returns those of paths, which are in dir, that are not a student's.
// There are students' files only if one of r.Submissions is in dir too.
func (r Request) withoutStudentFiles(dir fsutil.Dir, paths []string) []string {
	isSubmitted := r.findEntriesWithSubmissions(dir)
	if len(isSubmitted) == 0 {
		return paths
	}
	hasSource := map[string]bool{}
	for _, path := range paths {
		if toolchain.IsSourceOrZipName(path) {
			hasSource[firstDirOfPath(path)] = true
		}
	}
	belongsToStudent := func(topDir string) bool {
		if topDir == topLevel { // each file of a flat class is a student's
			return isSubmitted[topLevel] && hasSource[topLevel]
		}
		return isSubmitted[topLevel] || isSubmitted[topDir] || hasSource[topDir] // the last is a classmate's
	}
	return sliceutil.Filter(paths, func(path string) bool { return !belongsToStudent(firstDirOfPath(path)) })
}

// findEntriesWithSubmissions returns the set of the entries of dir that are, or hold, one of r.Submissions.
// It has topLevel if dir itself is one.
func (r Request) findEntriesWithSubmissions(dir fsutil.Dir) map[string]bool {
	entries, realDir := map[string]bool{}, fsutil.ResolveSymlinks(dir.Path)
	for _, submission := range r.Submissions {
		path, err := filepath.Rel(realDir, fsutil.ResolveSymlinks(submission))
		if err == nil && filepath.IsLocal(path) {
			name, _, _ := strings.Cut(filepath.ToSlash(path), "/")
			entries[name] = true
		}
	}
	return entries
}

// findCaseFileInSubmission returns the path of an input that would make a case of tree if it were not a student's, or
// "".
func (r Request) findCaseFileInSubmission(tree problemformat.FileTree) string {
	if len(r.findEntriesWithSubmissions(tree.Dir)) == 0 {
		return ""
	}
	isListed := map[string]bool{}
	for _, path := range tree.Paths {
		isListed[path] = true
	}
	paths, _ := tree.Dir.ListFiles(".")
	tree.Paths = sliceutil.Filter(paths, func(path string) bool { return !isListed[path] })
	if pairs := tree.FindCases().Pairs; pairs != nil {
		return tree.Dir.FullPath(pairs[0].Input)
	}
	return ""
}

func describeCaseInSubmission(input string) string {
	return input + " is among the students' files, which are never cases"
}

// isPartOfSubmission reports whether file is one of r.Submissions, or shares its subdirectory of file.Dir with one.
func (r Request) isPartOfSubmission(file fsutil.File) bool {
	isEntrySubmitted := r.findEntriesWithSubmissions(file.Dir)
	return isEntrySubmitted[topLevel] || isEntrySubmitted[strings.Split(file.Path, "/")[0]]
}
