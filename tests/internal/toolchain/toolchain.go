package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"bfsroutes/tests/internal/cache"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/textutil"
)

// WorkDirPrefix is the prefix of the base name of Settings.WorkDir.
const WorkDirPrefix = "bfs-judge-"

// Settings hold the user's options and the environment for builds and runs.
type Settings struct {
	Compiler           string            // overrides the language's default compiler; may be empty
	CompilerByLanguage map[string]string // overrides Compiler, by Language.Name
	Flags              []string          // extra compiler arguments
	InPlace            bool              // for helpers: build the original source, with its siblings

	GoRelease string // the release that a Go source must work with, such as "go1.10"; may be empty

	AllowsAnyMainClass bool // Java's main class need not be called Main

	Sandboxed   bool     // builds and runs are sandboxed; it needs process.HasSandbox
	DeniedPaths []string // paths that they may not read if sandboxed, even inside a readable directory

	Env     []string       // the user's environment
	WorkDir string         // a temporary directory, as an absolute path
	Cache   cache.Cache    // may be the zero Cache
	Limits  process.Limits // for the compiler
}

// getenv returns the value of the variable called name in s.Env, or "". Windows ignores letter case in a name.
func (s Settings) getenv(name string) (value string) {
	for _, entry := range s.Env {
		key, text, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			value = text
		}
	}
	return value
}

func (s Settings) hasFlagWithPrefix(prefix string) bool {
	return slices.ContainsFunc(s.Flags, func(flag string) bool { return strings.HasPrefix(flag, prefix) })
}

// An UnavailableError reports that a language's compiler is missing, or cannot build any program.
type UnavailableError struct{ error }

// A Builder finds each language's toolchain once. It is safe for concurrent use.
type Builder struct {
	toolchains map[*Language]func() (*Toolchain, error)
}

// NewBuilder returns a builder that works until ctx is cancelled.
func NewBuilder(ctx context.Context, s Settings) *Builder {
	b := &Builder{map[*Language]func() (*Toolchain, error){}}
	for _, l := range languages {
		b.toolchains[l] = sync.OnceValues(func() (*Toolchain, error) { return findToolchain(ctx, l, s) })
	}
	return b
}

// CheckToolchain returns an UnavailableError unless the compiler for l builds a minimal program.
func (b *Builder) CheckToolchain(l *Language) error {
	t, err := b.toolchains[l]()
	if err == nil {
		_, err = t.verifyOnce()
	}
	return err
}

// ListToolchainTitles returns the sorted, distinct titles of the toolchains for sources, omitting unavailable ones.
func (b *Builder) ListToolchainTitles(sources []string) (titles []string) {
	for _, source := range sources {
		if t, err := b.toolchains[DetectLanguage(source)](); err == nil {
			titles = append(titles, t.Title)
		}
	}
	return sortAndDeduplicate(titles)
}

// Build builds source for the memory limit that memoryKB returns for the toolchain's allowance. A compile error gives a
// program that is not Compiled, and a nil error. The caller removes the program.
func (b *Builder) Build(ctx context.Context, source fsutil.File,
	memoryKB func(LimitAllowance) int64) (p *Program, err error) {
	if DetectLanguage(source.Name) == nil {
		return nil, fmt.Errorf("%s is not a %s file", source.Name, FormatExtensions())
	}
	candidates := sliceutil.Filter(languages, func(l *Language) bool {
		return l == DetectLanguage(source.Name) || l.fallbackExtension == filepath.Ext(source.Name)
	})
	for _, language := range candidates {
		p.Remove()
		t, err := b.toolchains[language]()
		if err != nil {
			return nil, fmt.Errorf("%w, which %s needs", err, source.Name)
		}
		if p, err = t.buildSource(ctx, source, memoryKB(t.Allowance)); err != nil || p.Compiled {
			return p, err
		}
	}
	return p, nil
}

// A Toolchain is a language's compiler or interpreter, as found on this machine.
type Toolchain struct {
	Language  *Language
	Allowance LimitAllowance
	Title     string // as in "Python 3.11" or "GCC 12"

	TargetsWindows bool // only for C and C++

	// HasFixedRecursionLimit is true for a Python that limits recursion through its C code, such as lru_cache.
	HasFixedRecursionLimit bool

	settings        Settings
	compiler        string // its path
	runtime         string // the path of the interpreter or JVM; empty for native programs
	version         string // empty if unknown
	isClang         bool
	majorVersion    int      // of a C or C++ compiler
	installPrefixes []string // the directories that it is installed under
	standard        string   // of C or C++; empty if the flags choose it

	goRelease string // as in "go1.23"; empty for another language, or if unknown

	handlerSources []string // the file name for ubsanHandlers, if they are compiled with the source

	defaultEnv, sandboxEnv []string // see filterEnv

	readablePaths     func() []string            // see listReadablePaths
	precompiledHeader func() string              // see precompileHeader
	verifyOnce        func() (*Toolchain, error) // see verifyCompiler
	minimalRunResult  func() RunResult           // see runMinimalProgram
}

func findToolchain(ctx context.Context, l *Language, s Settings) (*Toolchain, error) {
	names := l.compilers
	if override := cmp.Or(s.CompilerByLanguage[l.Name], s.Compiler); override != "" {
		names = []string{override}
	} else if l.locateCompiler != nil {
		names = []string{l.locateCompiler(s)}
	}
	if s.InPlace && l.isCFamily {
		s.Flags = extractIncludeFlags(s.Flags)
	} else if s.InPlace {
		s.Flags = nil
	}
	lastErr := fmt.Errorf("cannot find the program %s", names[0])
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			var t *Toolchain
			if t, lastErr = probeCompiler(ctx, l, s, path); lastErr == nil {
				return t, nil
			}
		}
	}
	return nil, UnavailableError{lastErr}
}

// probeCompiler returns the toolchain at path, from its version output. launcherArgs are for a launcher such as py.
func probeCompiler(ctx context.Context, l *Language, s Settings, path string,
	launcherArgs ...string) (t *Toolchain, err error) {
	t = &Toolchain{Language: l, settings: s, Allowance: l.Allowance}
	t.defaultEnv, t.sandboxEnv = filterEnv(s.Env)
	if !s.hasFlagWithPrefix("-std=") {
		t.standard = l.standard
	}
	if t.compiler, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	command := t.makeCompilerCommand(s.WorkDir, nil, slices.Concat(launcherArgs, l.versionArgs))
	if l.IsScript() {
		// A wrapper such as pyenv picks the interpreter by the current directory. No module may be loaded from there.
		command.Dir, command.Env = "", append(command.Env, l.modulePathVariable+"=")
	}
	result, err := t.runCompiler(ctx, command)
	versionOutput := result.messages.String()
	if !result.succeeded {
		versionOutput = ""
	}
	if err == nil && l.parseVersionOutput(t, versionOutput) {
		t.readablePaths = sync.OnceValue(t.listReadablePaths)
		t.initLazyValues(ctx)
		return t, nil
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(result.messages.Head), "\n")
	reason := cmp.Or(err, fmt.Errorf("it printed %q", firstLine))
	return nil, fmt.Errorf("%s (%s) is not a working %s toolchain",
		path, textutil.Truncate(reason.Error(), 100), l.Name)
}

// initLazyValues sets up the values that t computes on demand, at most once.
func (t *Toolchain) initLazyValues(ctx context.Context) {
	t.precompiledHeader = sync.OnceValue(func() string { return t.precompileHeader(ctx) })
	t.verifyOnce = sync.OnceValues(func() (*Toolchain, error) { return t.verifyCompiler(ctx) })
	t.minimalRunResult = sync.OnceValue(func() RunResult { return t.runMinimalProgram(ctx) })
}

// runMinimalProgram builds and runs Language.minimalSource. It returns the zero RunResult if the build fails.
func (t *Toolchain) runMinimalProgram(ctx context.Context) RunResult {
	p, err := t.buildMinimalProgram(ctx)
	defer p.Remove()
	if err != nil || !p.Compiled {
		return RunResult{}
	}
	limits := t.settings.Limits
	limits.Coarse = false
	run, _ := p.Run(ctx, Job{Limits: limits})
	run.Remove()
	return run
}

// RuntimeMemoryKB returns the memory that the language's runtime needs by itself, or 0 if that is unknown.
func (t *Toolchain) RuntimeMemoryKB() int64 {
	if t.runtime == "" { // a native program takes less than can be measured
		return 0
	}
	return t.minimalRunResult().PeakKB
}

// CheckRunsInSandbox returns an UnavailableError if even a minimal program fails in the sandbox.
func (t *Toolchain) CheckRunsInSandbox() error {
	if !t.IsSandboxed() || !t.minimalRunResult().Exit.Failed() {
		return nil
	}
	return UnavailableError{fmt.Errorf("a minimal %s program fails in the sandbox (%s); %s",
		t.Language.Name, ExtractErrorLine(t.minimalRunResult().Stderr.String()), SandboxHint)}
}

// buildMinimalProgram builds Language.minimalSource. The caller removes the program, even after an error.
func (t *Toolchain) buildMinimalProgram(ctx context.Context) (*Program, error) {
	p, err := t.newProgram(fsutil.NewFile(t.Language.sourceName), t.Language.minimalSource, 64<<10)
	if err != nil {
		return nil, err
	}
	return p, p.compileSource(ctx, t.Language.buildArgs(p))
}

// previousStandard maps a standard to the one to try if the compiler does not support it.
var previousStandard = map[string]string{
	"gnu++17": "gnu++14", "gnu++14": "gnu++11", "gnu++11": "gnu++98",
	"gnu17": "gnu11", "gnu11": "gnu99",
}

// verifyCompiler returns a toolchain that builds a minimal program: t, or a copy with an older standard. Only the
// compile errors of such a toolchain can be blamed on a source.
func (t *Toolchain) verifyCompiler(ctx context.Context) (*Toolchain, error) {
	p, err := t.buildMinimalProgram(ctx)
	defer p.Remove()
	if err != nil || p.Compiled {
		return t, err
	}
	messages := p.Messages.String()
	if next := previousStandard[t.standard]; next != "" && strings.Contains(messages, t.standard) {
		older := *t
		older.standard = next
		older.initLazyValues(ctx)
		return older.verifyOnce()
	}
	err = fmt.Errorf("%s cannot build a minimal %s program; check its installation, -flags and the disk space: %s",
		t.compiler, t.Language.Name, ExtractErrorLine(messages))
	if t.IsSandboxed() && t.Language.isCFamily {
		err = fmt.Errorf("%w; %s", err, SandboxHint)
	}
	return nil, UnavailableError{err}
}

// EquivalentGCCName returns the compiler that most online judges use instead of clang, or "" if t is not clang.
func (t *Toolchain) EquivalentGCCName() string {
	if !t.isClang {
		return ""
	}
	return t.Language.compilers[0]
}

// FallbackCppStandard returns the standard that is used because the compiler lacks C++17, such as "C++14", or "". It is
// always "" for C, as C17 added nothing to C11.
func (t *Toolchain) FallbackCppStandard() string {
	if !strings.Contains(t.standard, "++") || t.standard == t.Language.standard {
		return ""
	}
	return strings.Replace(t.standard, "gnu", "C", 1)
}

var diskFullPattern = regexp.MustCompile(`(?i)no space left on device|disk quota exceeded|not enough space on the disk`)

// detectDiskFull returns an error if p.Messages report a full disk, on which a minimal program may still fit.
func (p *Program) detectDiskFull() error {
	message := diskFullPattern.FindString(p.Messages.String())
	if message == "" || strings.Contains(p.Code, message) { // a compiler quotes the source
		return nil
	}
	return fmt.Errorf("the disk is full: %s printed %q", p.Toolchain.compiler, message)
}
