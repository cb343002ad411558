// Package presubmit checks whether a solution is ready to be submitted to an online judge. go test ./tests applies it
// to every solution.
package presubmit

import (
	"context"
	"fmt"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/loader"
	"bfsroutes/tests/internal/parallel"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/toolchain"
)

// A Project is a bundle of problems, and the settings with which their solutions are judged.
type Project struct {
	Bundle catalog.Bundle

	buildSettings toolchain.Settings
	cores         parallel.Semaphore // shared by all problems
	forOpenJudge  bool

	// findOpenJudgeCompiler has a memoized function for each language, which returns the path of a compiler of
	// OpenJudge's version, or "".
	findOpenJudgeCompiler map[*toolchain.Language]func() string
}

// NewProject returns a Project for bundle. forOpenJudge is the value of tests.ForOpenJudge.
func NewProject(ctx context.Context, bundle catalog.Bundle, settings toolchain.Settings, forOpenJudge bool) Project {
	project := Project{
		Bundle: bundle, buildSettings: settings, cores: make(parallel.Semaphore, runtime.NumCPU()),
		forOpenJudge: forOpenJudge, findOpenJudgeCompiler: map[*toolchain.Language]func() string{},
	}
	for _, language := range toolchain.Languages() {
		project.findOpenJudgeCompiler[language] = sync.OnceValue(func() string {
			return language.FindOpenJudgeCompiler(ctx, settings)
		})
	}
	return project
}

// RelativizePaths returns text with each path in the project made relative to the project's root.
func (project Project) RelativizePaths(text string) string {
	return strings.ReplaceAll(text, project.Bundle.Root+string(os.PathSeparator), "")
}

// A Problem is a loaded problem of a Project, with its solutions.
type Problem struct {
	problem.Problem
	Solutions []string // paths relative to the project's root
	MainGo    string   // the path of main.go among Solutions, or ""
	Errors    []string // each fails the test, but the solutions are still judged
	Warnings  []string

	project         Project
	judgeMainGoOnce func() Result // memoized, as many tests need the result
}

// OpenProblem loads the problem name, and lists its solutions. Even with an error, it returns a Problem with the Errors
// found so far.
func (project Project) OpenProblem(ctx context.Context, name string) (*Problem, error) {
	bundle := project.Bundle
	p := &Problem{project: project, Solutions: loader.ListSolutions(bundle, name)}
	if message := loader.DescribeUnreadFiles(bundle, name); message != "" {
		p.Errors = append(p.Errors, message)
	}
	if mainGo := path.Join(name, "main.go"); slices.Contains(p.Solutions, mainGo) {
		p.MainGo, p.judgeMainGoOnce = mainGo, sync.OnceValue(func() Result { return p.judgeSolution(ctx, mainGo) })
		p.reportSourcesInMainPackage(name)
	} else if scripts, _ := catalog.ListTestScripts(bundle.TestdataDir(name, "edges")); scripts != nil {
		p.Errors = append(p.Errors, fmt.Sprintf("%s was not used: a script in edges runs %s, and there is none; "+
			"make it a case in answers or cases", scripts[0].Name, mainGo))
	}
	switch {
	case p.Solutions == nil:
		return p, fmt.Errorf("%s has no solution: add a %s file to the directory %[1]s, "+
			"or rename or remove the problem's directories", name, toolchain.FormatExtensions())
	case !slices.ContainsFunc(p.Solutions, func(solution string) bool { return !p.hasWrongSolutionMarker(solution) }):
		return p, fmt.Errorf("nothing in %s was tested: each of its sources starts with WRONG", name)
	}
	warn := func(message string) { p.Warnings = append(p.Warnings, message) }
	request := loader.Request{Bundle: bundle, Problem: name, Warn: warn}
	if !project.forOpenJudge {
		request.Overrides.Target = problem.AnyJudge
	}
	var err error
	p.Problem, err = loader.LoadProblem(ctx, request, project.buildSettings)
	return p, err
}

// reportSourcesInMainPackage reports the sources in the directory name that Go would treat as part of main.go's
// package. A Go file is an error, and is removed from p.Solutions. A C or C++ file is a warning.
func (p *Problem) reportSourcesInMainPackage(name string) {
	var solutions []string
	for _, file := range p.Solutions {
		isSibling, extension := path.Dir(file) == name && file != p.MainGo, path.Ext(file)
		switch {
		case isSibling && extension == ".go":
			p.Errors = append(p.Errors, fmt.Sprintf("%s would not be pasted with main.go: move its code into main.go; "+
				"a second solution belongs in a subdirectory of %s, and a helper in tests/testdata/%[2]s", file, name))
			continue
		case isSibling && slices.Contains([]string{".c", ".cc", ".cpp", ".cxx"}, extension):
			p.Warnings = append(p.Warnings, fmt.Sprintf("Go rejects %s in the directory of main.go, "+
				"so go test ./... and go run ./%s fail until it is moved to %[2]s/examples", file, name))
		}
		solutions = append(solutions, file)
	}
	p.Solutions = solutions
}
