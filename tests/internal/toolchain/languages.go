// Package toolchain detects compilers, and builds and runs sources. Each language is a row of the table in this file.
package toolchain

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

// A Language describes how to build and run a source.
type Language struct {
	Name           string
	extensions     []string
	compilers      []string // the first that works is used
	Allowance      LimitAllowance
	ignoredPattern string // matches the text that the tokenizer skips
	minimalSource  string // a source that any working toolchain builds
	standard       string // for -std

	versionArgs        []string                               // make the compiler print its version
	parseVersionOutput func(t *Toolchain, output string) bool // fills in t; false if the compiler is unusable

	sourceName         string // the name of the source's copy
	requiresSourceName bool   // the source compiles only under sourceName
	buildArgs          func(p *Program) []string
	artifactGlob       string // matches the files that a build produces
	entryName          string // the artifact to run
	runCommand         func(p *Program) []string
	env                []string // for building and running

	// The remaining fields are optional.
	locateCompiler    func(Settings) string     // replaces compilers
	compilerEnv       func(*Toolchain) []string // for building only
	fallbackExtension string                    // such a source is tried if a previous row fails to compile it
	UsesHashSeed      bool                      // see Job.HashSeed

	isCFamily          bool   // a source can include any file, and a binary names the C functions that it calls
	acceptsLegacyC     bool   // see listPermissiveFlags
	hasTypeArguments   bool   // as in vector<int>
	precompilesHeader  bool   // bits/stdc++.h
	modulePathVariable string // the variable that lists module directories

	OpenJudgeTitle    string     // the Toolchain.Title of OpenJudge's compiler, if known
	openJudgeCommands [][]string // the commands that may run that version, with any launcher arguments

	missingFilePattern *regexp.Regexp // an error that can only mean a missing file; the group is its name
	crashPattern       *regexp.Regexp // what an unhandled error prints
	outOfMemoryPattern *regexp.Regexp // what a failed allocation prints, instead of exceeding the limit

	WrongClassNameMessage string         // the error for a public class whose name differs from its file's
	VoidMainPattern       *regexp.Regexp // a main that has no exit status
	PromptPattern         *regexp.Regexp // a call that prints a prompt, with the start of its text as the group
}

// Languages returns the supported languages.
func Languages() []*Language { return slices.Clone(languages) }

// IsScript reports whether the source itself is run, rather than a compiled artifact.
func (l *Language) IsScript() bool { return l.entryName == l.sourceName }

// An LimitAllowance is the time and memory that a language gets in addition to a problem's limits.
type LimitAllowance struct {
	timeFactor    int // 0 for 1
	extraTime     time.Duration
	extraMemoryKB int64
}

// ExtendLimits returns l with the allowance added to each limit that is not 0. The extra time is for starting the
// runtime, so the total gets it for each of caseCount cases.
func (a LimitAllowance) ExtendLimits(l problem.Limits, caseCount int) problem.Limits {
	factor := time.Duration(max(1, a.timeFactor))
	if l.Time > 0 {
		l.Time = factor*l.Time + a.extraTime
	}
	if l.TotalTime > 0 {
		l.TotalTime = factor*l.TotalTime + time.Duration(caseCount)*a.extraTime
	}
	if l.MemoryKB > 0 {
		l.MemoryKB += a.extraMemoryKB
	}
	return l
}

// ExtendsTimeLimit reports whether the language gets more time than a problem states.
func (a LimitAllowance) ExtendsTimeLimit() bool { return a.timeFactor > 1 || a.extraTime > 0 }

var pypyAllowance = LimitAllowance{timeFactor: 3, extraMemoryKB: 64 << 10}

// pypyNurserySetting keeps garbage from counting as used memory. By default, PyPy sizes the nursery by the CPU cache.
const pypyNurserySetting = "PYPY_GC_NURSERY=1MB"

// DisablePythonInstallEnv keeps Python's install manager on Windows from installing Python on demand.
const DisablePythonInstallEnv = "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"

//go:embed check_syntax.py
var checkSyntaxScript string

//go:embed deep_stack.py
var deepStackScript string

var languages = []*Language{{
	Name: "Go", extensions: []string{".go"}, compilers: []string{"go"}, locateCompiler: locateGo,
	ignoredPattern: cCommentOrIncludePattern, minimalSource: "package main\n\nfunc main() {}\n",
	versionArgs: []string{"version"}, parseVersionOutput: parseGoVersionOutput, compilerEnv: listGoEnv,
	sourceName: "main.go", artifactGlob: "main.exe", entryName: "main.exe",
	buildArgs: func(p *Program) []string {
		// -w omits debug information, which makes linking faster.
		return slices.Concat([]string{"build", "-buildmode=exe", "-ldflags=-w", "-o", "main.exe"},
			p.Toolchain.listGoLanguageFlags(p.Toolchain.GoRelease()), p.compilerFlags(), []string{p.compilerInput})
	},
	runCommand:         (*Program).makeNativeCommand,
	env:                strings.Fields("GOENV=off GOWORK=off GOTOOLCHAIN=local CGO_ENABLED=0"),
	missingFilePattern: regexp.MustCompile(`package (?:\S+/)?(\S+) is not in`),
	crashPattern:       regexp.MustCompile(`(?m)^goroutine \d+ .*\[`),
	outOfMemoryPattern: regexp.MustCompile(
		`(?m)^(fatal error: (runtime: )?|runtime: )(out of memory|cannot allocate memory)`),
}, newCFamilyLanguage(Language{
	Name: "C", extensions: []string{".c"}, compilers: []string{"gcc", "clang"}, sourceName: "main.c",
	minimalSource: "#include <stdio.h>\nint main(void) { return getchar() != EOF; }\n",
	standard:      "gnu17", acceptsLegacyC: true, openJudgeCommands: [][]string{{"gcc-9"}},
	buildArgs: func(p *Program) []string { return append(p.makeCBuildArgs(), "-lm") },
}), newCFamilyLanguage(Language{
	Name: "C++", extensions: []string{".cpp", ".cc", ".cxx"}, compilers: []string{"g++", "clang++"},
	sourceName: "main.cpp", openJudgeCommands: [][]string{{"g++-9"}},
	minimalSource: "#include <iostream>\nint main() { return std::cin.get() >= 0; }\n", standard: "gnu++17",
	buildArgs: (*Program).makeCBuildArgs, precompilesHeader: true, hasTypeArguments: true,
	fallbackExtension:  ".C", // which is C on Windows, but C++ to GCC
	outOfMemoryPattern: regexp.MustCompile(`terminat.*\bbad_alloc`),
}), {
	Name: "Python", extensions: []string{".py"}, compilers: []string{"python3", "python", "py"},
	Allowance: LimitAllowance{timeFactor: 10}, ignoredPattern: pythonCommentPattern, minimalSource: "pass\n",
	versionArgs: []string{"-c", pythonVersionScript}, parseVersionOutput: parsePythonVersionOutput,
	sourceName: "main.py", artifactGlob: "main.py", entryName: "main.py",
	buildArgs: func(p *Program) []string {
		return slices.Concat(p.compilerFlags(), []string{"-c", checkSyntaxScript, p.compilerInput})
	},
	runCommand: (*Program).makePythonCommand,
	env: []string{"PYTHONUTF8=1", "PYTHONIOENCODING=utf-8", "PYTHONDONTWRITEBYTECODE=1",
		"PYTHON_COLORS=0", pypyNurserySetting, DisablePythonInstallEnv},
	missingFilePattern: regexp.MustCompile(`No module named '([^'.]+)`),
	crashPattern:       regexp.MustCompile(`(?m)^Traceback \(most recent call last\)`),
	outOfMemoryPattern: regexp.MustCompile(`(?m)^[\w.]*MemoryError\b`),
	modulePathVariable: "PYTHONPATH", UsesHashSeed: true,
	PromptPattern: regexp.MustCompile(`\binput\(\s*[fru]?["']([^"'\\{\n]+)`),

	// An activated environment comes first, and only the name python finds it on every system.
	OpenJudgeTitle:    "Python 3.8",
	openJudgeCommands: [][]string{{"python"}, {"python3"}, {"python3.8"}, {"py", "-3.8"}},
}, {
	Name: "Java", extensions: []string{".java"}, compilers: []string{"javac"},
	ignoredPattern: cCommentOrIncludePattern, hasTypeArguments: true,
	Allowance:     LimitAllowance{extraTime: 2 * time.Second, extraMemoryKB: 64 << 10},
	minimalSource: "public class Main { public static void main(String[] a) { new java.util.Scanner(System.in); } }\n",
	versionArgs:   makeJavacArgs("-J-XshowSettings:properties", "-version"), parseVersionOutput: parseJavaVersionOutput,
	sourceName: "Main.java", requiresSourceName: true, artifactGlob: "*.class", entryName: "Main.class",
	buildArgs: func(p *Program) []string {
		return slices.Concat(makeJavacArgs("-encoding", "UTF-8", "-cp", ".", "-d", ".", "-sourcepath", p.sourceDir),
			p.compilerFlags(), []string{p.compilerInput})
	},
	runCommand: func(p *Program) []string {
		return slices.Concat([]string{p.Toolchain.runtime}, jvmOptions, []string{
			// A small heap that grows only as it must, so that garbage does not count as memory used.
			"-Xms16m", "-Xmn8m", "-XX:MinHeapFreeRatio=10", fmt.Sprintf("-Xmx%dk", max(2*p.memoryKB, 32<<10)),
			fmt.Sprintf("-Xss%dk", p.stackSizeKB()), "-XX:MaxJavaStackTraceDepth=20",
			"-DONLINE_JUDGE=true", "-Djava.io.tmpdir=.", "-cp", p.dir, p.Toolchain.Language.javaMainClass(),
		})
	},
	crashPattern:          regexp.MustCompile(`(?m)^(Exception in thread "main"|Error: Main method)`),
	outOfMemoryPattern:    regexp.MustCompile(`java\.lang\.OutOfMemoryError: Java heap space`),
	WrongClassNameMessage: "should be declared in a file named",
}}

// newCFamilyLanguage returns l with the fields that C and C++ share.
func newCFamilyLanguage(l Language) *Language {
	l.isCFamily, l.versionArgs, l.parseVersionOutput = true, []string{"-v"}, parseCVersionOutput
	l.ignoredPattern, l.OpenJudgeTitle = cCommentOrIncludePattern, "GCC 9"
	l.artifactGlob, l.entryName, l.runCommand = "main.exe", "main.exe", (*Program).makeNativeCommand
	// This matches GCC's wording and clang's.
	l.missingFilePattern = regexp.MustCompile(`fatal error: '?(.+?)(?:: No such file|' file not found)`)
	l.env = []string{"LANGUAGE=en"} // the judge reads the compiler's messages
	l.VoidMainPattern = regexp.MustCompile(`(?m)^\s*void\s+main\s*\(`)
	return &l
}

// jvmOptions set a Linux judge's encoding and locale, keep the JVM's warnings off stdout, and disable its own files.
var jvmOptions = []string{
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData",
	"-Xlog:disable", "-XX:+DisplayVMOutputToStderr",
	"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8",
	"-Duser.language=en", "-Duser.country=US",
}

func makeJavacArgs(args ...string) (jvmArgs []string) {
	for _, option := range jvmOptions {
		jvmArgs = append(jvmArgs, "-J"+option)
	}
	return slices.Concat(jvmArgs, []string{"-J-XX:TieredStopAtLevel=1"}, args) // for a faster start
}

// stackSizeKB returns the memory limit, adjusted to a stack size that every linker and JVM accepts.
func (p *Program) stackSizeKB() int64 {
	return (min(p.memoryKB, 512<<10) + 1023) &^ 1023
}

func (p *Program) makeNativeCommand() []string { return []string{p.entryPath} }

func (p *Program) makePythonCommand() []string {
	var wrapperArgs []string
	if runtime.GOOS == "windows" {
		const maxStackKB = 255 << 10 // Python requires less than 256 MB
		wrapperArgs = []string{"-c", deepStackScript, fmt.Sprint(min(p.stackSizeKB(), maxStackKB) << 10)}
	}
	return slices.Concat([]string{p.Toolchain.runtime}, p.compilerFlags(), wrapperArgs, []string{p.entryPath})
}

func (p *Program) makeCBuildArgs() []string {
	var linkerFlags []string
	switch runtime.GOOS {
	case "windows": // static, as the compiler's DLLs may not be on the PATH
		linkerFlags = []string{fmt.Sprint("-Wl,--stack,", p.stackSizeKB()<<10), "-static"}
	case "darwin":
		linkerFlags = []string{fmt.Sprintf("-Wl,-stack_size,%#x", p.stackSizeKB()<<10)}
	}
	// The handlers come first, because the dependency file describes only the last source.
	return slices.Concat(linkerFlags, p.Toolchain.handlerSources, []string{"-o", "main.exe", p.compilerInput},
		p.Toolchain.listCOptions())
}

// DetectLanguage returns the language of the file name source, or nil.
func DetectLanguage(source string) *Language {
	for _, l := range languages {
		if slices.Contains(l.extensions, strings.ToLower(filepath.Ext(source))) {
			return l
		}
	}
	return nil
}

// IsSourceOrZipName reports whether name is that of a source or a zip, which are what a student submits.
func IsSourceOrZipName(name string) bool {
	return DetectLanguage(name) != nil || fsutil.HasZipExtension(name)
}

// FormatExtensions returns the list of source extensions, for a message.
func FormatExtensions() string {
	var extensions []string
	for _, l := range languages {
		extensions = append(extensions, l.extensions...)
	}
	return strings.Join(extensions[:len(extensions)-1], ", ") + " or " + extensions[len(extensions)-1]
}
