package loader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/problemformat"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/toolchain"
)

// casesDirName is the subdirectory of a problem that holds its case files.
const casesDirName = "cases"

// openBundledProblem returns the trees that hold the case files of the bundled problem called name, and its settings.
func (r Request) openBundledProblem(name string) ([]problemformat.FileTree, problemformat.Settings, error) {
	caseTrees, listErr := r.listBundledCaseTrees(name)
	topLevel := problemformat.ListTopLevelFiles(r.Bundle.TestdataDir(name))
	settings, err := problemformat.ReadSettings(append([]problemformat.FileTree{topLevel}, caseTrees...)...)
	for _, helper := range []fsutil.File{settings.Generator, settings.Reference} { // even if this command needs neither
		err = cmp.Or(err, checkHelperSourceExists("helper", helper))
	}
	return caseTrees, settings, cmp.Or(r.rejectAmbiguousProblemName(name), listErr, err)
}

// listBundledCaseTrees returns the trees that hold the case files of the bundled problem called name: its cases/, and
// p_NAME.
func (r Request) listBundledCaseTrees(name string) (trees []problemformat.FileTree, err error) {
	dirs := []fsutil.Dir{r.Bundle.TestdataDir(name, casesDirName)}
	if dir, ok := r.Bundle.SolutionsDir(name); ok {
		dirs = append(dirs, dir)
	}
	// To grade all of p_NAME does not make its cases a student's.
	r.Submissions = sliceutil.Filter(r.Submissions, func(path string) bool { return !r.isSolutionsDir(path, name) })
	for index, dir := range dirs {
		tree, err := r.listNonStudentFiles(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		tree.HasScratchFiles = index > 0
		trees = append(trees, tree)
	}
	return trees, nil
}

// ListSolutions returns the sources in and below p_NAME for the problem called name, as paths from the project's root.
// A main.go at its top comes first, and a helper that the problem's settings name is left out.
func ListSolutions(b catalog.Bundle, name string) (solutions []string) {
	dir, ok := b.SolutionsDir(name)
	if !ok {
		return nil
	}
	_, settings, _ := Request{Bundle: b}.openBundledProblem(name) // loading the problem reports an error
	helpers := []string{settings.Checker.Name, settings.Generator.Name, settings.Reference.Name}
	paths, _ := dir.ListFiles(".")
	for _, file := range paths {
		if file == "main.go" {
			solutions = slices.Insert(solutions, 0, path.Join(name, file))
		} else if toolchain.DetectLanguage(file) != nil && !slices.Contains(helpers, dir.FullPath(file)) {
			solutions = append(solutions, path.Join(name, file))
		}
	}
	return solutions
}

// listBundledCases returns the scripts of the bundled problem called name, and the cases in its trees.
func (l *loader) listBundledCases(name string, trees []problemformat.FileTree) (cases []lazyCase, err error) {
	scripts, err := l.Bundle.ReadScriptCases(name)
	if err != nil {
		return nil, err
	}
	isTaken := map[string]bool{} // in lower case, as export writes to disks that ignore letter case
	for _, script := range scripts {
		cases = append(cases,
			lazyCase{script.Name, func(context.Context) (problem.Case, error) { return script, nil }})
		isTaken[strings.ToLower(script.Name)] = true
	}
	for _, tree := range trees {
		found := tree.FindCases()
		if err := rejectUnpairedCaseFiles(tree.Dir, found); err != nil {
			return nil, err
		}
		if input := l.findCaseFileInSubmission(tree); input != "" {
			l.Warn(describeCaseInSubmission(input))
		}
		for _, pair := range found.Pairs {
			if isTaken[strings.ToLower(pair.Name)] {
				pair.Name = path.Join(filepath.Base(tree.Dir.Path), pair.Name)
			}
			cases, isTaken[strings.ToLower(pair.Name)] = append(cases, l.newLazyCase(tree.Dir, pair)), true
		}
	}
	if misplaced := findUnreadFiles(l.Bundle, name).cases; misplaced != nil && l.Purpose == ForJudging {
		return nil, errors.New("no verdict: " + formatUnreadFilesWarning(misplaced, name))
	}
	if cases == nil {
		return nil, fmt.Errorf("%s has no case: put NAME.in and NAME.out in %[1]s or in %s, as tests/README.md shows",
			name, trees[0].Dir.Path)
	}
	return cases, nil
}

// areAllCaseNamesBundled reports whether each of cases has the name of a case of the bundled problem problemName.
func (r Request) areAllCaseNamesBundled(cases []problem.Case, problemName string) bool {
	isBundled := map[string]bool{}
	scripts, _ := catalog.ListTestScripts(r.Bundle.TestdataDir(problemName, "answers"))
	for _, script := range scripts {
		isBundled[strings.TrimSuffix(script.Path, catalog.ScriptExtension)] = true
	}
	trees, _ := r.listBundledCaseTrees(problemName)
	for _, tree := range trees {
		for _, pair := range tree.FindCases().Pairs {
			isBundled[pair.Name], isBundled[path.Join(filepath.Base(tree.Dir.Path), pair.Name)] = true, true
		}
	}
	return !slices.ContainsFunc(cases, func(c problem.Case) bool { return !isBundled[c.Name] })
}
