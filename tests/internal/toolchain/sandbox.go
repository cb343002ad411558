package toolchain

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/sliceutil"
)

// systemPatterns match the paths that any program needs to read.
var systemPatterns = strings.Fields(`/usr /bin /lib /lib32 /lib64 /proc /sys /nix/store /home/linuxbrew/.linuxbrew
	/dev/zero /dev/random /dev/urandom /etc/ld.so.* /etc/ld-musl-* /etc/alternatives /etc/localtime /etc/timezone
	/etc/passwd /etc/nsswitch.conf /etc/java* /etc/python* /etc/pypy* /etc/clang /etc/crypto-policies`)

// toolchainPatterns match the parts of an installation prefix. The whole prefix may be the user's home directory.
var toolchainPatterns = strings.Fields(`bin lib lib64 libexec lib_pypy lib-python include conf pyvenv.cfg
	*-linux-gnu *-linux-musl`)

// envAllowlist matches the variables that a sandboxed program inherits. Others may hold credentials.
var envAllowlist = regexp.MustCompile(
	`(?i)^(PATH|HOME|LANG|LC_\w+|TZ|(DY)?LD_LIBRARY_PATH|PYTHON\w+|SYSTEMROOT|APPDATA|USERPROFILE)=`)

// SandboxHint ends a message on a failure that the sandbox may have caused.
const SandboxHint = "to run without the sandbox, give -confine=false"

// IsSandboxed reports whether the toolchain's programs run in the sandbox.
func (t *Toolchain) IsSandboxed() bool { return t.settings.Sandboxed }

var deniedAccessPattern = regexp.MustCompile(`(?i)permission denied|operation not permitted|AccessDenied`)

// MayHaveDeniedAccess reports whether messages, from a build or a run, report an access that the sandbox may have
// denied.
func (t *Toolchain) MayHaveDeniedAccess(messages string) bool {
	return t.IsSandboxed() && deniedAccessPattern.MatchString(messages)
}

// listProgramReadablePaths returns the paths that only p may read in the sandbox. A helper may read its siblings.
func (p *Program) listProgramReadablePaths() []string {
	if p.Toolchain.settings.InPlace { // the source is listed too, as it may be a symlink
		return []string{p.dir, p.sourceDir, filepath.Join(p.sourceDir, filepath.Base(p.Source.Name))}
	}
	return []string{p.dir}
}

// listReadablePaths returns the paths that a sandboxed build or run may read, in addition to its working directory.
func (t *Toolchain) listReadablePaths() []string {
	roots := []string{t.compiler}
	for _, pattern := range systemPatterns {
		matches, _ := filepath.Glob(pattern)
		roots = append(roots, matches...)
	}
	for _, prefix := range t.installPrefixes {
		for _, pattern := range toolchainPatterns {
			roots = append(roots, globInDir(prefix, pattern)...)
		}
	}
	modules := t.settings.listModuleDirs(t.Language)
	readable := t.excludeDeniedPaths(append(roots, modules...))
	for _, dir := range modules { // Python lists a directory to find a module, even one that contains a secret
		readable = append(readable, process.MarkDirListOnly(dir))
	}
	return readable
}

// A Library is a directory that the user has added to the search path for headers or modules.
type Library struct {
	Dir  string
	Kind string // "headers" or "modules"
}

// Libraries returns the libraries that s.Flags and s.Env name for the language l.
func (s Settings) Libraries(l *Language) (libraries []Library) {
	for _, dir := range s.listHeaderDirs(l) {
		libraries = append(libraries, Library{dir, "headers"})
	}
	for _, dir := range s.listModuleDirs(l) {
		libraries = append(libraries, Library{dir, "modules"})
	}
	return libraries
}

// ExcludeLibraryPaths returns those of paths that are not in one of the Libraries of the language l.
func (s Settings) ExcludeLibraryPaths(l *Language, paths []string) []string {
	for _, library := range s.Libraries(l) {
		dir := fsutil.ResolveSymlinks(library.Dir)
		paths = sliceutil.Filter(paths, func(p string) bool { return !fsutil.IsWithin(fsutil.ResolveSymlinks(p), dir) })
	}
	return paths
}

func (s Settings) listHeaderDirs(l *Language) (dirs []string) {
	if !l.isCFamily {
		return nil
	}
	for _, flag := range extractIncludeFlags(s.Flags) {
		dirs = append(dirs, includeFlagPattern.FindStringSubmatch(flag)[1])
	}
	for _, variable := range sliceutil.Filter(s.Env, includeVariablePattern.MatchString) {
		_, list, _ := strings.Cut(variable, "=")
		dirs = append(dirs, filepath.SplitList(list)...)
	}
	return sliceutil.Filter(dirs, filepath.IsAbs) // a relative path is inside the build directory
}

func (s Settings) listModuleDirs(l *Language) []string {
	return sliceutil.Filter(filepath.SplitList(s.getenv(l.modulePathVariable)), filepath.IsAbs)
}

// listBuildReadablePaths returns the paths that a sandboxed compiler may read, or nil if Settings.Sandboxed is false.
func (p *Program) listBuildReadablePaths() []string {
	t := p.Toolchain
	if !t.settings.Sandboxed {
		return nil
	}
	headerPaths := t.excludeDeniedPaths(t.settings.listHeaderDirs(t.Language))
	return slices.Concat(t.readablePaths(), p.listProgramReadablePaths(), headerPaths)
}

// excludeDeniedPaths returns paths that cover roots except Settings.DeniedPaths, the work directory and the cache.
func (t *Toolchain) excludeDeniedPaths(roots []string) (readable []string) {
	if roots == nil {
		return nil
	}
	secrets := resolvePaths(append([]string{t.settings.WorkDir, t.settings.Cache.Dir}, t.settings.DeniedPaths...))
	for _, root := range resolvePaths(roots) { // an ancestor comes before its descendants
		// Each path costs every run three system calls.
		isCovered := slices.ContainsFunc(readable, func(path string) bool { return fsutil.IsWithin(root, path) })
		if !isCovered {
			readable = append(readable, excludePaths(root, secrets)...)
		}
	}
	return readable
}

// resolvePaths returns the non-empty paths with their symlinks resolved, sorted and without duplicates.
func resolvePaths(paths []string) (realPaths []string) {
	for _, path := range paths {
		if path != "" {
			realPaths = append(realPaths, fsutil.ResolveSymlinks(path))
		}
	}
	return sortAndDeduplicate(realPaths)
}

// excludePaths returns paths that cover all of root except secrets,
// as a Landlock rule can only allow access.
func excludePaths(root string, secrets []string) (paths []string) {
	secrets = sliceutil.Filter(secrets, func(s string) bool { return fsutil.IsWithin(s, root) })
	if len(secrets) == 0 {
		return []string{root}
	}
	if slices.Contains(secrets, root) {
		return nil
	}
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if entry.Type()&os.ModeSymlink == 0 { // access through a symlink depends only on its target
			paths = append(paths, excludePaths(filepath.Join(root, entry.Name()), secrets)...)
		}
	}
	return paths
}
