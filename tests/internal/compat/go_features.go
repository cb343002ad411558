package compat

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/version"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// A goFeature is a language feature or a library name that a source uses.
type goFeature struct {
	line    int
	name    string // as in "strings.Cut" or "the built-in max"
	release string // the release that introduced it, such as "go1.18"
}

// builtinReleases maps each newer built-in to its release. These are found in the syntax tree, since the compiler does
// not report one whose argument it has already rejected.
var builtinReleases = map[string]string{
	"any": "go1.18", "comparable": "go1.18", "clear": "go1.21", "max": "go1.21", "min": "go1.21",
}

// RejectNewerGo marks p as not compiled if its source uses a feature that its toolchain's GoRelease lacks.
func RejectNewerGo(p *toolchain.Program) {
	release, messages := p.Toolchain.GoRelease(), p.Messages.String()
	features := listGoFeaturesAfter(p, release, messages)
	if features == nil {
		return
	}
	messages = langErrorPattern.ReplaceAllString(messages, "")
	for _, f := range features {
		messages += fmt.Sprintf("%s:%d: %s needs %s\n",
			filepath.Base(p.Source.Name), f.line, f.name, toolchain.FormatGoRelease(f.release))
	}
	messages += fmt.Sprintf("A problem's main.go must work with %s: see GoVersion in tests/stored.go.\n",
		toolchain.FormatGoRelease(release))
	p.Compiled, p.Messages = false, textutil.NewExcerpt(messages)
}

// listGoFeaturesAfter returns the first use in p of each feature that release lacks, sorted by line. compilerOutput
// must come from a build with -lang set to release.
func listGoFeaturesAfter(p *toolchain.Program, release, compilerOutput string) (features []goFeature) {
	if !p.Toolchain.IsGoNewerThan(release) {
		return nil
	}
	candidates := parseGoVersionErrors(compilerOutput)
	if source := toolchain.ParseGo(p.Code); source != nil {
		candidates = append(candidates, listUsedStdlibFeatures(source, release)...)
		candidates = append(candidates, findSignedShifts(source)...)
	}
	slices.SortStableFunc(candidates, func(a, b goFeature) int { return cmp.Compare(a.line, b.line) })
	for _, f := range candidates {
		isListed := slices.ContainsFunc(features, func(listed goFeature) bool { return listed.name == f.name })
		if !isListed && version.Compare(f.release, release) > 0 {
			features = append(features, f)
		}
	}
	return features
}

var (
	// langErrorPattern matches an error caused by -lang. The groups are the line, the feature and its release.
	langErrorPattern = regexp.MustCompile(`(?m)^.*?\.go:(\d+):\d+: (?:cannot |invalid operation: )?(.*?):? ` +
		`requires? (go1\.\d+) or later.*\n`)
	// operandTypePattern matches the "(untyped int constant)" of "range over 10 (untyped int constant)".
	operandTypePattern = regexp.MustCompile(` \((?:untyped|constant|variable|value|map index)\b.*\)$`)
)

func parseGoVersionErrors(compilerOutput string) (features []goFeature) {
	for _, m := range langErrorPattern.FindAllStringSubmatch(compilerOutput, -1) {
		line, _ := strconv.Atoi(m[1])
		name := operandTypePattern.ReplaceAllString(m[2], "")
		bareName := strings.TrimPrefix(strings.TrimPrefix(name, "built-in "), "predeclared ")
		if builtinReleases[bareName] == "" {
			features = append(features, goFeature{line, name, m[3]})
		}
	}
	return features
}

// listUsedStdlibFeatures returns the packages, library names and newer built-ins that s uses. It omits the names of a
// package that is itself newer than release.
func listUsedStdlibFeatures(s *toolchain.GoSource, release string) (features []goFeature) {
	api := parseGoAPITable()
	for _, spec := range s.File.Imports {
		path := toolchain.ImportPath(spec)
		features = append(features, goFeature{s.Line(spec), "the package " + path, api[path]})
	}
	for _, ident := range s.File.Unresolved {
		if introduced := builtinReleases[ident.Name]; introduced != "" {
			features = append(features, goFeature{s.Line(ident), "the built-in " + ident.Name, introduced})
		}
	}
	for node := range ast.Preorder(s.File) {
		for _, name := range s.ResolveLibraryNames(node) {
			if path := name[:strings.LastIndexByte(name, '.')]; version.Compare(api[path], release) <= 0 {
				features = append(features, goFeature{s.Line(node), name, api[name]})
			}
		}
	}
	return features
}
