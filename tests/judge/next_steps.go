package main

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/repair"
	"bfsroutes/tests/internal/report"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/textutil"
)

var suggestFlagPattern = regexp.MustCompile(`^--?suggest(=|$)`)

// shortenExecutablePath returns ./NAME, as in the manual, if path is an absolute path in the working directory, and
// path otherwise. PowerShell passes the judge its absolute path, but would not execute that path in quotes.
func shortenExecutablePath(path string) string {
	if !filepath.IsAbs(path) || !fsutil.IsSameFile(filepath.Dir(path), ".") {
		return path
	}
	name := filepath.Base(path)
	if runtime.GOOS == "windows" {
		name = strings.TrimSuffix(name, ".exe")
	}
	return "./" + name
}

// goRunDirPattern matches the directory of an executable that go run has built: a temporary one, or one in GOCACHE.
var goRunDirPattern = regexp.MustCompile(`/(go-build\d+/b\d+/exe|[0-9a-f]{64}-d)$`)

// formatJudgeInvocation returns the leading arguments of a command line that starts this judge again.
func formatJudgeInvocation() []string {
	if wrapperScriptDir() != "" {
		return []string{shortenExecutablePath(filepath.Join(wrapperScriptDir(), programName()))}
	}
	if !goRunDirPattern.MatchString(filepath.ToSlash(filepath.Dir(os.Args[0]))) {
		return []string{shortenExecutablePath(os.Args[0])}
	}
	packageDir := filepath.Join(catalog.FindCurrentProject(), "tests", "judge")
	path, _ := filepath.Rel(fsutil.ResolveSymlinks("."), fsutil.ResolveSymlinks(packageDir))
	if filepath.IsLocal(path) && path != "." {
		path = "./" + path
	}
	return []string{"go", "run", filepath.ToSlash(path)}
}

// listFollowUpCommands returns variants of the command line that investigate the failure of the case caseName. It omits
// a command that cannot be quoted safely for every shell.
func (o *options) listFollowUpCommands(p problem.Problem, caseName string) (next report.NextSteps) {
	// -suggest does not apply to a single case, or to stress.
	args := sliceutil.Filter(o.args, func(arg string) bool { return !suggestFlagPattern.MatchString(arg) })
	addCommand := func(argLists ...[]string) (isSafe bool) {
		command := textutil.QuoteCommand(slices.Concat(formatJudgeInvocation(), slices.Concat(argLists...))...)
		if command != "" {
			next.Commands = append(next.Commands, command)
		}
		return command != ""
	}
	addCommand(args, []string{"-case", caseName})
	if p.Generate != nil && p.Origin == problem.FromBundle && !o.sanitize { // stress rejects -cases and -sanitize
		addCommand([]string{"stress"}, args)
	}
	switch {
	case !repair.HasEnoughCasesToVerifyFix(p) || o.suggest:
	case o.checkUntrustedCode("") == nil:
		addCommand(args, []string{"-suggest"})
	case addCommand(args, []string{"-suggest", "-confine=false"}):
		next.Remark = "-suggest runs changed code, and " + noSandboxExplanation + "."
	}
	return next
}
