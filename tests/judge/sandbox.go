package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/gradebook"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/toolchain"
)

// A sandboxChoice is the value of -confine.
type sandboxChoice int

const (
	sandboxIfAvailable sandboxChoice = iota // the flag is not given
	sandboxRequired
	sandboxOff
)

func parseSandboxChoice(text string) (sandboxChoice, error) {
	isRequired, err := strconv.ParseBool(text)
	if err != nil {
		return 0, errors.New("expected true or false")
	}
	if isRequired {
		return sandboxRequired, nil
	}
	return sandboxOff, nil
}

func (o *options) usesSandbox() bool { return o.sandbox != sandboxOff && process.HasSandbox() }

// areSourcesUntrusted reports whether the sources are treated as other people's. They then get no access to an answer
// through a library directory, and the working directory's project is not used.
func (o *options) areSourcesUntrusted() bool {
	return o.isGradingSubmissions() || o.sandbox == sandboxRequired
}

// noSandboxExplanation explains -confine=false.
const noSandboxExplanation = "-confine=false lets it use your files and your network"

// checkUntrustedCode returns an error that contains description if there is no sandbox and -confine=false is not given.
func (o *options) checkUntrustedCode(description string) error {
	if o.sandbox == sandboxOff || process.HasSandbox() {
		return nil
	}
	return fmt.Errorf("no verdict: %s is run only in the sandbox, which needs Linux with Landlock; %s",
		description, noSandboxExplanation)
}

// checkSandboxAvailable calls checkUntrustedCode if the command line requires the sandbox.
func (o *options) checkSandboxAvailable() error {
	switch {
	case o.isGradingSubmissions():
		return o.checkUntrustedCode("the code of a class or of a run with -csv")
	case o.sandbox == sandboxRequired:
		return o.checkUntrustedCode("code under -confine")
	case o.suggest:
		return o.checkUntrustedCode("the changed code of -suggest")
	}
	return nil
}

// listSandboxDeniedPaths returns the paths that a sandboxed solution must not read. A path may be empty or absent.
// It returns an error if a distrusted source would need a library directory that contains one.
func (s session) listSandboxDeniedPaths(p problem.Problem, sources []string) ([]string, error) {
	executable, _ := os.Executable() // it embeds the bundled answers
	r := s.request
	secrets := slices.Concat(s.listSubmissionAndGradePaths(sources), p.Helpers, r.Bundle.ListAnswerDirs(p.Name),
		[]string{executable, r.Problem, r.CasesPath})
	if s.areSourcesUntrusted() {
		return secrets, s.checkLibraryDirs(p, sources)
	}
	// The user's own source may read the library directories that the user has configured.
	if language := toolchain.DetectLanguage(sources[0]); language != nil {
		secrets = s.buildSettings.ExcludeLibraryPaths(language, secrets)
	}
	return secrets, nil
}

// listSubmissionAndGradePaths returns the path arguments, sources, reference solution, reports and CSV files.
func (o *options) listSubmissionAndGradePaths(sources []string) []string {
	paths := slices.Concat(o.paths, sources, []string{o.request.Overrides.Reference.Name, o.reportsDir})
	if o.csvPath != "" {
		paths = append(paths, gradebook.ListCSVFiles(o.csvPath)...)
	}
	return paths
}

// checkLibraryDirs returns an error if a directory of headers or modules, which a sandboxed solution must be able to
// read, overlaps the answers of p or the class's paths.
func (s session) checkLibraryDirs(p problem.Problem, sources []string) error {
	var libraries []toolchain.Library
	isSeen := map[*toolchain.Language]bool{nil: true}
	for _, source := range sources {
		if language := toolchain.DetectLanguage(source); !isSeen[language] {
			libraries, isSeen[language] = append(libraries, s.buildSettings.Libraries(language)...), true
		}
	}
	if libraries == nil {
		return nil
	}
	protectedPaths := s.listSubmissionAndGradePaths(sources)
	for _, c := range p.Cases {
		protectedPaths = append(protectedPaths, c.AnswerFile)
	}
	answerDirs := s.listBundledAnswerDirs(p)
	protectedPaths = append(protectedPaths, answerDirs...)
	for _, library := range libraries {
		libraryDir := fsutil.ResolveSymlinks(library.Dir)
		for _, path := range protectedPaths {
			isWithinAnswerDir := slices.Contains(answerDirs, path) &&
				fsutil.IsWithin(libraryDir, fsutil.ResolveSymlinks(path))
			if path != "" && fsutil.IsWithin(fsutil.ResolveSymlinks(path), libraryDir) || isWithinAnswerDir {
				return fmt.Errorf("the directory of %s %s also contains %s, which a sandboxed solution must not "+
					"read; move the %[1]s to a separate directory", library.Kind, library.Dir, path)
			}
		}
	}
	return nil
}

// listBundledAnswerDirs returns the directories that contain the answers of all bundled problems, or nil unless p is a
// bundled problem on disk.
func (o *options) listBundledAnswerDirs(p problem.Problem) (dirs []string) {
	bundle := o.request.Bundle
	if !p.IsBundled || bundle.Root == "" {
		return nil
	}
	for _, name := range bundle.Names {
		dirs = append(dirs, bundle.TestdataDir(name).FullPaths([]string{"answers", "edges", "cases"})...)
	}
	return sliceutil.Filter(dirs, fsutil.IsDir)
}
