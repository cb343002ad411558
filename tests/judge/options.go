package main

import (
	"cmp"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/download"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/loader"
	"bfsroutes/tests/internal/problemformat"
	"bfsroutes/tests/internal/report"
	"bfsroutes/tests/internal/toolchain"
)

// A commandSpec describes a command's positional arguments, and what it loads its problem for.
type commandSpec struct {
	minPaths, maxPaths int // after PROBLEM
	argsDescription    string
	purpose            loader.Purpose
}

var commandSpecs = map[string]commandSpec{
	"judge":    {0, 1 << 30, "a PROBLEM and its SOURCE files", loader.ForJudging},
	"stress":   {0, 1, "a PROBLEM and one SOURCE", loader.ForStress},
	"export":   {1, 1, "a PROBLEM and a DIR", loader.ForReading},
	"download": {0, 1, "a NUMBER and at most one DIR", loader.ForReading},
	"explain":  {0, 1, "a PROBLEM and at most one INPUT", loader.ForReading},
}

// options is the parsed command line.
type options struct {
	command          string
	args             []string // the arguments after the command
	request          loader.Request
	paths            []string // the positional arguments after PROBLEM
	isCommandImplied bool     // no command was given, so it defaults to judge

	sandbox              sandboxChoice
	sanitize, suggest    bool
	compiler, goCompiler string
	compilerFlags        []string
	jobCount             int64

	csvPath, reportsDir string

	inputCount, seed int64
	saveDir          string

	repositoryURL string

	svgPath              string
	allowsNegativeCoords bool
}

// parseOptions parses and validates args, which excludes the program's name. It returns an error that matches
// flag.ErrHelp if args asks for help.
func parseOptions(args []string) (*options, error) {
	o := &options{command: "judge", isCommandImplied: true, jobCount: int64(runtime.NumCPU()), inputCount: 200, seed: 1}
	o.request.Warn = printWarning
	if len(args) > 0 && args[0] == "help" {
		return nil, flag.ErrHelp
	}
	if len(args) > 0 && commandSpecs[args[0]].argsDescription != "" {
		o.command, o.isCommandImplied, args = args[0], false, args[1:]
	}
	o.args = args
	positionalArgs, err := parseInterspersedFlags(o.newFlagSet(), args)
	if err != nil {
		return nil, fmt.Errorf("%w (see -h)", err)
	}
	if spec := commandSpecs[o.command]; len(positionalArgs) < 1+spec.minPaths || len(positionalArgs) > 1+spec.maxPaths {
		return nil, fmt.Errorf("%s takes %s; got %q (see -h)",
			o.command, spec.argsDescription, strings.Join(positionalArgs, " "))
	}
	o.request.Problem, o.paths = positionalArgs[0], positionalArgs[1:]
	overrides := o.request.Overrides
	isExact, hasTolerance := overrides.Comparison.Exact, !overrides.Comparison.Tolerance.IsZero()
	switch {
	case o.inputCount <= 0:
		return nil, fmt.Errorf("-n must be more than 0; got %d", o.inputCount)
	case o.jobCount <= 0:
		return nil, fmt.Errorf("-j must be more than 0; got %d", o.jobCount)
	case isExact && hasTolerance || overrides.Checker.Name != "" && (isExact || hasTolerance):
		return nil, errors.New("-exact, -tolerance and -checker are mutually exclusive: give only one")
	case o.request.InputPath != "" && (o.request.CaseName != "" || o.request.CasesPath != ""):
		return nil, errors.New("-input cannot be combined with -case or -cases")
	case o.command == "judge" && overrides.Generator.Name != "":
		return nil, errors.New("-generator applies only to the command stress (see -h)")
	case o.command == "judge" && overrides.Reference.Name != "" && o.request.InputPath == "":
		return nil, errors.New("-reference needs -input, whose answer it computes, or the command stress")
	case o.command == "explain" && o.request.CaseName != "" && len(o.paths) > 0:
		return nil, errors.New("give -case or an INPUT, not both")
	}
	if o.command == "judge" {
		o.paths = expandGlobs(o.paths)
	}
	o.fillLoaderRequest()
	return o, o.checkSandboxAvailable()
}

// expandGlobs returns the paths that match patterns, as Windows shells do not expand *.py. A pattern is kept as it is
// if it names an existing file, or matches nothing.
func expandGlobs(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		if fsutil.Exists(pattern) || matches == nil {
			matches = []string{pattern}
		}
		paths = append(paths, matches...)
	}
	return paths
}

// isMultiSourceRun reports whether the run produces a class's table, and not the report of a single source.
func (o *options) isMultiSourceRun() bool {
	hasManySources := len(o.paths) > 1 || slices.ContainsFunc(o.paths, fsutil.IsDirOrZip)
	return o.command == "judge" && (hasManySources || o.reportsDir != "")
}

func (o *options) isSingleCaseRun() bool {
	return o.request.CaseName != "" || o.request.InputPath != ""
}

// isGradingSubmissions reports whether the run grades other people's sources: a class, or a run with -csv.
func (o *options) isGradingSubmissions() bool { return o.isMultiSourceRun() || o.csvPath != "" }

// fillLoaderRequest sets the fields of o.request that derive from the command line, and defaults o.paths for a bundled
// problem. o.request is read-only afterwards.
func (o *options) fillLoaderRequest() {
	r := &o.request
	r.Bundle = findBundle(o.areSourcesUntrusted())
	r.CheckUntrustedCode = o.checkUntrustedCode
	r.Purpose = commandSpecs[o.command].purpose
	if o.isGradingSubmissions() {
		r.Submissions = o.paths
	}
	bundled := r.FindBundledProblem()
	switch {
	case bundled == nil || len(o.paths) > 0:
	case r.Purpose != loader.ForReading:
		o.paths, r.IsMainGo = findDefaultSource(bundled.Name)
	case o.command == "explain" && report.IsTerminal(os.Stdin):
		r.CaseName = cmp.Or(r.CaseName, catalog.SampleCaseName(bundled.Name))
	}
}

// findDefaultSource returns the source that is judged if none is given for the bundled problem called name:
// its main.go, or else its only solution. It returns nil if there is neither.
func findDefaultSource(name string) (paths []string, isMainGo bool) {
	project := catalog.OpenBundle(cmp.Or(catalog.FindCurrentProject(), wrapperScriptDir()))
	solutions := loader.ListSolutions(project, name)
	isMainGo = slices.Contains(solutions, name+"/main.go")
	if !isMainGo && len(solutions) != 1 {
		return nil, false
	}
	return []string{filepath.Join(project.Root, solutions[0])}, isMainGo
}

// findBundle returns the problems of the project that contains the working directory. If there is none, or if
// ignoresCurrentProject is set, it returns those of the executable's project: the working directory may be in a
// student's copy of the project, whose cases and checker must not decide a grade.
func findBundle(ignoresCurrentProject bool) catalog.Bundle {
	if root := catalog.FindCurrentProject(); root != "" && !ignoresCurrentProject {
		return catalog.OpenBundle(root)
	}
	return catalog.OpenBundle(catalog.FindProjectOfExecutable())
}

//go:embed usage.txt
var usageText string

func formatUsage() string {
	var scriptNote, problemList string
	if wrapperScriptDir() != "" {
		scriptNote = "With no arguments, it runs the tests, which judge each bundled solution.\n"
	}
	bundle := findBundle(false)
	for _, name := range bundle.Names {
		if aliases := bundle.Aliases(name); aliases != nil {
			name += " (or " + aliases[0] + ")"
		}
		problemList += name + ", "
	}
	placeholders := strings.NewReplacer("{judge}", programName(), "{script}", scriptNote,
		"{extensions}", toolchain.FormatExtensions(), "{problems}", problemList)
	return placeholders.Replace(usageText)
}

// newFlagSet returns the flags of o.command, bound to the fields of o. usage.txt describes them.
func (o *options) newFlagSet() *flag.FlagSet {
	f := flag.NewFlagSet(o.command, flag.ContinueOnError)
	f.SetOutput(io.Discard)
	if o.command == "judge" || o.command == "stress" {
		o.request.Overrides.DefineFlags(f, fsutil.NewFile)
		f.BoolVar(&o.request.Overrides.Comparison.Exact, "exact", false, "")
		f.StringVar(&o.compiler, "compiler", "", "")
		f.StringVar(&o.goCompiler, "go", "", "")
		f.Func("flags", "", problemformat.NewFlagSetter(&o.compilerFlags, problemformat.SplitArguments))
		f.BoolFunc("confine", "", problemformat.NewFlagSetter(&o.sandbox, parseSandboxChoice))
		f.Func("j", "", problemformat.NewFlagSetter(&o.jobCount, parseDecimalInt))
	}
	switch o.command {
	case "judge":
		f.StringVar(&o.request.CaseName, "case", "", "")
		f.StringVar(&o.request.CasesPath, "cases", "", "")
		f.StringVar(&o.request.InputPath, "input", "", "")
		f.StringVar(&o.reportsDir, "reports", "", "")
		f.BoolVar(&o.sanitize, "sanitize", false, "")
		f.BoolVar(&o.suggest, "suggest", false, "")
		f.StringVar(&o.csvPath, "csv", "", "")
	case "stress":
		f.Func("n", "", problemformat.NewFlagSetter(&o.inputCount, parseDecimalInt))
		f.Func("seed", "", problemformat.NewFlagSetter(&o.seed, parseDecimalInt))
		f.StringVar(&o.saveDir, "save", "", "")
	case "download":
		f.StringVar(&o.repositoryURL, "repository", download.CourseURL, "")
	case "explain":
		f.StringVar(&o.request.CaseName, "case", "", "")
		f.StringVar(&o.svgPath, "svg", "", "")
		f.BoolVar(&o.allowsNegativeCoords, "negative", false, "")
	}
	return f
}

// parseInterspersedFlags parses the flags at any position in args, and returns the other arguments.
func parseInterspersedFlags(flags *flag.FlagSet, args []string) (positionalArgs []string, err error) {
	for {
		if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
			return positionalArgs, err
		}
		positionalArgs, args = append(positionalArgs, flags.Arg(0)), flags.Args()[1:]
	}
}

// parseDecimalInt parses text in base 10, whereas package flag would parse 010 as octal.
func parseDecimalInt(text string) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, errors.New("expected a decimal integer")
	}
	return n, nil
}
