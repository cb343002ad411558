package loader

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/textutil"
)

// An UnknownProblemError says that a name is neither that of a bundled problem nor the path of a directory or a zip.
type UnknownProblemError struct{ bundledNames []string }

func (e UnknownProblemError) Error() string {
	return "there are " + textutil.JoinWithAnd(e.bundledNames) +
		"; for another, make a directory with its sample in in.txt and out.txt"
}

// FindBundledProblem returns the bundled problem that r.Problem names, or nil. A name that is written as a path,
// such as ./07206, means the directory if that has cases. Any path of a bundled problem's p_NAME means that problem.
func (r Request) FindBundledProblem() *problem.Problem {
	absolutePath, _ := filepath.Abs(r.Problem)
	if name := filepath.Base(absolutePath); r.Bundle.HasProblem(name) && r.isSolutionsDir(r.Problem, name) {
		return r.Bundle.Lookup(name)
	}
	name := filepath.Clean(r.Problem)
	p := r.Bundle.Lookup(name)
	if p != nil && name != r.Problem && r.isProblemNameAlsoCaseDir(p.Name) {
		return nil
	}
	return p
}

// isSolutionsDir reports whether path is the directory p_NAME of the bundled problem bundledName.
func (r Request) isSolutionsDir(path, bundledName string) bool {
	dir, ok := r.Bundle.SolutionsDir(bundledName)
	return ok && fsutil.IsSameFile(path, dir.Path)
}

// isProblemNameAlsoCaseDir reports whether r.Problem, which names the bundled problem bundledName, could instead mean a
// directory of cases.
func (r Request) isProblemNameAlsoCaseDir(bundledName string) bool {
	lacksHelper := r.Overrides.Generator.Name == "" || r.Overrides.Reference.Name == ""
	if r.Purpose == ForReading || r.Purpose == ForStress && lacksHelper { // a directory would be of no use
		return false
	}
	if r.isSolutionsDir(r.Problem, bundledName) || fsutil.IsSameFile(r.Problem, r.CasesPath) {
		return false
	}
	tree, _ := r.listNonStudentFiles(fsutil.NewDiskDir(r.Problem))
	return tree.FindCases().Pairs != nil
}

// rejectAmbiguousProblemName returns an error if r.Problem means both bundledName and a directory of cases.
func (r Request) rejectAmbiguousProblemName(bundledName string) error {
	if !r.isProblemNameAlsoCaseDir(bundledName) {
		return nil
	}
	otherName := bundledName
	if aliases := r.Bundle.Aliases(bundledName); r.Problem == bundledName && aliases != nil {
		otherName = aliases[0]
	}
	return fmt.Errorf("%s is ambiguous: write ./%[1]s for your directory of cases, or %s for the bundled problem",
		r.Problem, otherName)
}

// selectCasesByName returns the cases called name, or else the only one that has name as its base name.
// If there is none, the error lists the most similar names.
func selectCasesByName(cases []lazyCase, name string) ([]lazyCase, error) {
	if matches := sliceutil.Filter(cases, func(c lazyCase) bool { return c.name == name }); matches != nil {
		return matches, nil
	}
	matches := sliceutil.Filter(cases, func(c lazyCase) bool { return path.Base(c.name) == name })
	if len(matches) == 1 {
		return matches, nil
	}
	var names []string
	similarity := map[string]int{} // the number of pairs of adjacent bytes that a case's name shares with name
	pattern := strings.ToLower("/" + name)
	for _, c := range cases {
		names = append(names, c.name)
		for i := range len(pattern) - 1 {
			similarity[c.name] += min(1, strings.Count(strings.ToLower("/"+c.name), pattern[i:i+2]))
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return similarity[b] - similarity[a] })
	return nil, fmt.Errorf("no case %q; the nearest are %s", name, strings.Join(names[:min(len(names), 5)], ", "))
}
