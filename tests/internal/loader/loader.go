// Package loader builds a problem from a request: its settings, its cases and its helpers.
// No caller changes the problem afterwards.
package loader

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/problemformat"
	"bfsroutes/tests/internal/toolchain"
)

// A Purpose says what the caller will do with a problem, and so which parts of it are loaded.
type Purpose int

const (
	ForJudging Purpose = iota // the cases, and a checker
	ForStress                 // no cases, but every helper
	ForReading                // the cases as they are stored, and no helper
)

// A Request selects a problem. Bundle, Problem and Warn are required.
type Request struct {
	Bundle  catalog.Bundle
	Problem string // the name of a bundled problem, or the path of a directory or a zip
	Warn    func(message string)
	Zips    *fsutil.ZipSet // opens Problem or CasesPath, if that is a zip; the cases are readable until it is closed

	Purpose   Purpose
	Overrides problemformat.Settings // from the command line

	CasesPath string // a directory or a zip that replaces the problem's cases
	CaseName  string // the only case to keep
	InputPath string // a file that is the only case

	Submissions []string // the paths that are being graded, which supply no case and no setting
	IsMainGo    bool     // the solution is the bundled problem's main.go

	// CheckUntrustedCode returns an error if the code that its argument describes must not run. It is asked about each
	// helper that neither the user nor the bundle names.
	CheckUntrustedCode func(description string) error
}

func (r Request) needsCaseFiles() bool { return r.Purpose != ForStress && r.InputPath == "" }

// A loader holds the state of one call of LoadProblem.
type loader struct {
	Request
	tools    toolchain.Settings     // for building helpers
	settings problemformat.Settings // in effect: the overrides, and then what the files state
	trusted  problemformat.Settings // has the helpers that the user or the bundle names
}

// LoadProblem returns the problem that r selects. It builds the helpers with tools.
func LoadProblem(ctx context.Context, r Request, tools toolchain.Settings) (problem.Problem, error) {
	l := &loader{Request: r, tools: tools, trusted: r.Overrides}
	p, caseTrees, err := l.locateProblem()
	if err != nil {
		return p, err
	}
	if err := l.compileReferenceAndGenerator(ctx, &p); err != nil {
		return p, err
	}
	if err := l.loadCases(ctx, &p, caseTrees); err != nil {
		return p, err
	}
	err = l.setUpOutputCheck(ctx, &p)
	return p, err
}

// locateProblem returns the problem with its settings applied, and the trees that hold its case files.
func (l *loader) locateProblem() (p problem.Problem, caseTrees []problemformat.FileTree, err error) {
	usesOwnCases := l.needsCaseFiles() && l.CasesPath == ""
	var stated problemformat.Settings
	if bundled := l.FindBundledProblem(); bundled != nil {
		p = *bundled
		caseTrees, stated, err = l.openBundledProblem(p.Name)
		l.trusted = l.Overrides.WithDefaults(stated)
	} else if fsutil.IsDirOrZip(l.Problem) {
		p = problem.Problem{Name: filepath.Clean(l.Problem),
			FlagsFile: filepath.Join(l.Problem, problemformat.FlagsFile)}
		caseTrees, stated, err = l.openDirectory(l.Problem, usesOwnCases)
	} else {
		err = fmt.Errorf("no problem %q: %w", l.Problem, UnknownProblemError{l.Bundle.Names})
	}
	if err != nil {
		return p, nil, err
	}
	if !usesOwnCases {
		stated = stated.WithoutCaseSetSettings()
	}
	if l.CasesPath != "" {
		var withCases problemformat.Settings
		if caseTrees, withCases, err = l.openDirectory(l.CasesPath, true); err != nil {
			return p, nil, err
		}
		if checker := withCases.Checker; checker.Path == stated.Checker.Path && !checker.Exists() {
			withCases.Checker = fsutil.File{} // export names the problem's checker, and does not copy it
		}
		stated = withCases.WithDefaults(stated)
	}
	err = l.applySettings(&p, stated)
	return p, caseTrees, err
}

// applySettings sets l.settings, and the fields of p that follow from the stated settings and the overrides.
// The overrides' limits are left to the grader, as no language gets an allowance on them.
func (l *loader) applySettings(p *problem.Problem, stated problemformat.Settings) (err error) {
	stated.Limits = stated.Limits.WithDefaults(p.StatedLimits)
	l.settings = l.Overrides.WithDefaults(stated)
	p.StatedLimits, p.SameTimeInAllLanguages = stated.Limits, stated.SameTimeInAllLanguages
	p.Target = cmp.Or(l.settings.Target, p.Target)
	p.FlagsFile = cmp.Or(stated.FlagsFile, p.FlagsFile, l.Bundle.TestdataDir(p.Name).FullPath(problemformat.FlagsFile))
	p.FormatFlags = stated.FormatFlags
	p.ExactScripts = l.IsMainGo && !l.Overrides.HasComparison() // as in testscript, whatever flags.txt states

	comparison := &l.settings.Comparison
	comparison.AddsCR = comparison.Exact && runtime.GOOS == "windows"
	if l.IsMainGo && !l.settings.HasComparison() && (l.CasesPath != "" || l.InputPath != "") {
		comparison.Exact = true
	}
	return l.settings.Err()
}

// loadCases sets p.Cases and p.Origin. p must have its solver, which gives the answer for InputPath.
func (l *loader) loadCases(ctx context.Context, p *problem.Problem, trees []problemformat.FileTree) (err error) {
	var pending []lazyCase
	switch {
	case l.InputPath != "":
		p.Cases = make([]problem.Case, 1)
		p.Cases[0], err = l.loadCaseFromInputFlag(ctx, *p)
		return err
	case l.Purpose == ForStress:
		return nil
	case p.IsBundled && l.CasesPath == "":
		p.Origin = problem.FromBundle
		pending, err = l.listBundledCases(p.Name, trees)
	default:
		p.Origin = problem.FromDirectory
		pending, err = l.listDirectoryCases(trees[0])
	}
	if err == nil && l.CaseName != "" {
		pending, err = selectCasesByName(pending, l.CaseName)
	}
	if err != nil {
		return err
	}
	if p.Cases, err = l.openCases(ctx, pending); err != nil {
		return err
	}
	// The order decides the first failure, and so the verdict. Exported cases keep theirs.
	if p.Origin == problem.FromBundle || p.IsBundled && l.areAllCaseNamesBundled(p.Cases, p.Name) {
		slices.SortFunc(p.Cases, problem.CompareByInputSize)
	}
	if p.Solve == nil || l.Purpose == ForReading {
		return nil
	}
	return checkAnswersAgainstSolver(ctx, *p)
}
