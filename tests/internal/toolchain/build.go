package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/textutil"
)

// CompilerLimits are the default Settings.Limits.
var CompilerLimits = process.Limits{
	CPU: 2 * time.Minute, IdleTimeout: 30 * time.Second, MemoryKB: 4 << 20, Coarse: true,
}

const (
	maxSourceBytes   = 16 << 20
	buildDirPrefix   = "bfs-build-"
	messagesFileName = "messages.txt" // the compiler's output, which is cached with the artifacts
)

// buildSource compiles source. On a compile error it builds a minimal program, to rule out a broken toolchain.
func (t *Toolchain) buildSource(ctx context.Context, source fsutil.File, memoryKB int64) (*Program, error) {
	code, err := readSource(source)
	if err != nil {
		return nil, err
	}
	p, err := t.restoreOrCompile(ctx, source, code, memoryKB)
	if err != nil || p.Compiled {
		return p, err
	}
	verified, err := t.verifyOnce()
	if err == nil {
		err = p.detectDiskFull()
	}
	if err == nil && verified == t {
		return p, nil
	}
	p.Remove()
	if err != nil {
		return nil, err
	}
	return verified.buildSource(ctx, source, memoryKB)
}

// BuildWithTokenReplaced builds p's source with replacement in place of old, and changes neither the user's file nor
// the cache. It returns nil if the result does not compile. The caller removes the program.
func (p *Program) BuildWithTokenReplaced(ctx context.Context, old Token, replacement string) *Program {
	t := p.Toolchain
	variant, err := t.newProgram(p.Source, old.ReplaceInCode(p.Code, replacement), p.memoryKB)
	if err == nil && t.Language.IsScript() { // a run reports any syntax error
		err, variant.Compiled = os.WriteFile(variant.entryPath, []byte(variant.Code), 0o666), true
	} else if err == nil {
		err = variant.compileSource(ctx, t.Language.buildArgs(variant))
	}
	if err != nil || !variant.Compiled {
		variant.Remove()
		return nil
	}
	return variant
}

// newProgram returns an unbuilt program with a new build directory. The build uses a copy called main, as on an online
// judge: the name of source might shadow a module (queue.py), or be special to a compiler (a_test.go).
func (t *Toolchain) newProgram(source fsutil.File, code string, memoryKB int64) (*Program, error) {
	dir, err := os.MkdirTemp(t.settings.WorkDir, buildDirPrefix)
	return &Program{
		Source: source, Code: code, Toolchain: t,
		dir: dir, entryPath: filepath.Join(dir, t.Language.entryName),
		compilerInput: t.Language.sourceName, sourceDir: ".", memoryKB: memoryKB,
	}, err
}

// restoreOrCompile returns the program for code from the cache, or else compiles and caches it.
func (t *Toolchain) restoreOrCompile(ctx context.Context, source fsutil.File, code string,
	memoryKB int64) (_ *Program, err error) {
	if t.settings.AllowsAnyMainClass && t.Language.requiresSourceName {
		t = t.withMainClassOf(code)
	}
	p, err := t.newProgram(source, code, memoryKB)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			fsutil.RemoveAll(p.dir)
		}
	}()
	if t.settings.InPlace {
		if err := p.useOriginalSourcePath(); err != nil {
			return nil, err
		}
	}

	args := t.Language.buildArgs(p)
	key := t.makeCacheKey(code, args)
	if t.getCacheIfUsable().Restore(key, p.dir) {
		messages, _ := os.ReadFile(filepath.Join(p.dir, messagesFileName))
		p.Compiled, p.Messages = true, p.restoreSourceNameInExcerpt(textutil.NewExcerpt(string(messages)))
		return p, nil
	}
	if err := p.compileSource(ctx, args); err != nil || !p.Compiled {
		return p, err
	}
	provenance := t.collectBuildInputs(p.dir, t.Language.sourceName, p.sourceDir)
	outputs := slices.Concat(globInDir(p.dir, t.Language.artifactGlob), globInDir(p.dir, messagesFileName))
	t.getCacheIfUsable().Store(key, outputs, provenance)
	return p, nil
}

// useOriginalSourcePath makes the build use the user's file instead of the copy.
func (p *Program) useOriginalSourcePath() error {
	language := p.Toolchain.Language
	path, err := filepath.Abs(p.Source.Name)
	p.sourceDir = fsutil.ToASCIIPath(filepath.Dir(path))
	path = filepath.Join(p.sourceDir, filepath.Base(path))
	if !language.requiresSourceName {
		p.compilerInput = path
	}
	if language.IsScript() {
		p.entryPath = path
	}
	return err
}

func readSource(source fsutil.File) (string, error) {
	code, err := source.Opener().WithoutBOM().ReadPrefix(maxSourceBytes + 1) // javac rejects a BOM
	if len(code) > maxSourceBytes {
		return "", fmt.Errorf("%s is over the limit of %d MiB for a source", source.Name, maxSourceBytes>>20)
	}
	return code, err
}

// compileSource writes p.Code to p.dir, runs the compiler with args, and records the result in p.
func (p *Program) compileSource(ctx context.Context, args []string) (err error) {
	t := p.Toolchain
	err = os.WriteFile(filepath.Join(p.dir, t.Language.sourceName), []byte(p.Code), 0o666)
	if goMod := t.generateGoModText(); goMod != "" { // else a go.mod in an ancestor directory would apply
		err = cmp.Or(err, os.WriteFile(filepath.Join(p.dir, "go.mod"), []byte(goMod), 0o666))
	}
	if err != nil {
		return err
	}
	var result compileResult
	if t.Language.isCFamily {
		result, err = p.compileC(ctx, args)
	} else {
		result, err = t.compileInDir(ctx, p.dir, nil, args)
	}
	result.messages = replaceGoGetHint(result.messages)
	// A directory listing distinguishes Main.class from main.class, even on a case-insensitive file system.
	hasEntry := globInDir(p.dir, t.Language.entryName) != nil
	p.Messages, p.buildTime = p.restoreSourceNameInExcerpt(result.messages), result.cpuTime
	p.LacksEntryPoint = result.succeeded && !hasEntry
	p.Compiled = result.succeeded && hasEntry
	return cmp.Or(err, os.WriteFile(filepath.Join(p.dir, messagesFileName), []byte(result.messages.String()), 0o666))
}

// A compileResult is the result of one run of the compiler.
type compileResult struct {
	messages  textutil.Excerpt
	succeeded bool // the exit status was 0
	cpuTime   time.Duration
}

// compileInDir runs the compiler with args in dir. It is sandboxed unless readablePaths is empty.
func (t *Toolchain) compileInDir(ctx context.Context, dir string, readablePaths, args []string) (compileResult, error) {
	return t.runCompiler(ctx, t.makeCompilerCommand(dir, readablePaths, args))
}

func (t *Toolchain) makeCompilerCommand(dir string, readablePaths, args []string) process.Command {
	env := t.makeEnv(t.defaultEnv, dir)
	if t.Language.compilerEnv != nil {
		env = append(env, t.Language.compilerEnv(t)...)
	}
	if runtime.GOOS == "windows" { // MinGW's programs look for their DLLs on the PATH
		env = append(env, "PATH="+filepath.Dir(t.compiler)+";"+t.settings.getenv("PATH"))
	}
	if len(readablePaths) > 0 {
		env = append(env, "CCACHE_DISABLE=1") // the sandbox denies access to its directory
	}
	// If the judge's cache is not writable, neither is Go's, and Go does not build without one.
	if t.settings.Cache.Dir == "" && t.settings.getenv("GOCACHE") == "" {
		env = append(env, "GOCACHE="+filepath.Join(t.settings.WorkDir, "go-cache"))
	}
	return process.Command{
		Args: append([]string{t.compiler}, args...), Dir: dir, Env: env,
		Limits: t.settings.Limits, Readable: readablePaths,
	}
}

func (t *Toolchain) runCompiler(ctx context.Context, command process.Command) (compileResult, error) {
	messages := &textutil.ExcerptWriter{BytesPerEnd: textutil.DefaultExcerptBytes}
	command.Stdout, command.Stderr = messages, messages
	usage, err := command.Run(ctx)
	_, stopReason := t.Language.classifyRun(usage, t.settings.Limits, textutil.Excerpt{})
	if stopReason == "" && usage.Exit.Signal != 0 {
		stopReason = "ended with " + usage.Exit.String()
	}
	if err == nil && stopReason != "" {
		err = fmt.Errorf("the compiler %s %s", t.compiler, stopReason)
	}
	return compileResult{messages.Excerpt(), err == nil && !usage.Exit.Failed(), usage.CPU}, err
}

// globInDir returns the paths in dir whose names match pattern. Unlike filepath.Glob, it treats dir literally.
func globInDir(dir, pattern string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if ok, _ := filepath.Match(pattern, entry.Name()); ok {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// Remove deletes the build directory. p may be nil.
func (p *Program) Remove() {
	if p != nil {
		fsutil.RemoveAll(p.dir)
	}
}
