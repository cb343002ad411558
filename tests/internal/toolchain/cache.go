package toolchain

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"bfsroutes/tests/internal/cache"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/sliceutil"
)

var (
	// compilerVariablePattern matches the environment variables that may change a compiler's output.
	compilerVariablePattern = regexp.MustCompile(
		`^(GO|GCC_|CPATH|C_INCLUDE_|CPLUS_|LIBRARY_|COMPILER_|CCC_|SDKROOT|DEVELOPER_DIR|MACOSX_|JAVA_)`)
	// includeVariablePattern matches those that name directories in which a new header may shadow another.
	includeVariablePattern = regexp.MustCompile(`^(CPATH|C_INCLUDE_PATH|CPLUS_INCLUDE_PATH)=.`)
	// searchFlagPattern matches the flags that may add an input which the compiler does not report.
	searchFlagPattern = regexp.MustCompile(`^([^-]|-[BIiLlT]|--include|-Wl|-specs|-overlay|-pgo|-fprofile|-fplugin)`)
)

// getCacheIfUsable returns Settings.Cache, or the zero Cache if a build may have inputs that the cache does not track.
func (t *Toolchain) getCacheIfUsable() cache.Cache {
	hasUntrackedInputs := t.settings.InPlace // the build may read the source's siblings
	if t.Language.isCFamily {
		hasUntrackedInputs = slices.ContainsFunc(t.settings.Env, includeVariablePattern.MatchString)
	}
	if hasUntrackedInputs || t.version == "" || slices.ContainsFunc(t.settings.Flags, searchFlagPattern.MatchString) {
		return cache.Cache{}
	}
	return t.settings.Cache
}

func (t *Toolchain) makeCacheKey(code string, args []string) string {
	env := sliceutil.Filter(t.defaultEnv, compilerVariablePattern.MatchString)
	slices.Sort(env)
	parts := []string{
		code, t.compiler, t.version, runtime.GOOS, stdcppShim, gnuFunctionsShim, ubsanHandlers, t.generateGoModText(),
		fmt.Sprint("sandboxed ", t.settings.Sandboxed && t.Language.isCFamily), // no other compiler is sandboxed
	}
	return cache.MakeKey(slices.Concat(parts, args, t.Language.env, env)...)
}

// collectBuildInputs returns the inputs and the start time of the build in dir, which began by writing sourceName. It
// returns nil if a file that the build did not read might change its result.
func (t *Toolchain) collectBuildInputs(dir, sourceName, sourceDir string) *cache.Provenance {
	info, err := os.Stat(filepath.Join(dir, sourceName))
	headers, isStable := []string{}, true
	if t.Language.isCFamily {
		headers, isStable = t.listIncludedHeaders(dir, sourceName, sourceDir)
	}
	if err != nil || !isStable {
		return nil
	}
	return &cache.Provenance{Inputs: append(headers, t.compiler), StartTime: info.ModTime()}
}

var userIncludePattern = regexp.MustCompile(`#\s*include\s*(?:"([^"]+)"|<(/[^>]+)>)`)

// areIncludesCacheable reports whether file, and recursively each user header that it includes, has no __has_include
// and found its user headers at the first search location, sourceDir. headers lists the files that the compiler read.
func areIncludesCacheable(file, sourceDir string, headers []string) bool {
	code, _ := os.ReadFile(file)
	for _, m := range userIncludePattern.FindAllSubmatch(code, -1) {
		path := filepath.Clean(string(m[1]) + string(m[2]))
		if !filepath.IsAbs(path) {
			path = filepath.Join(sourceDir, path)
		}
		i := slices.IndexFunc(headers, func(header string) bool { return filepath.Clean(header) == path })
		if i < 0 || !areIncludesCacheable(path, filepath.Dir(path), slices.Concat(headers[:i], headers[i+1:])) {
			return false
		}
	}
	return !bytes.Contains(code, []byte("__has_include"))
}

func sortAndDeduplicate(paths []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// depfilePathPattern matches a path in a Makefile rule, where a backslash escapes a space.
var depfilePathPattern = regexp.MustCompile(`(?:\\ |\S)+`)

// listIncludedHeaders returns the files that the compiler read in the build in dir, except the judge's generated ones.
// isStable is false if that list is unreliable, or a new file could change it.
func (t *Toolchain) listIncludedHeaders(dir, sourceName, sourceDir string) (paths []string, isStable bool) {
	rule, _ := os.ReadFile(filepath.Join(dir, "main.d"))
	prerequisites, isStable := strings.CutPrefix(string(rule), "main:")
	unescape := strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
	for _, escapedPath := range depfilePathPattern.FindAllString(prerequisites, -1) {
		path := filepath.FromSlash(unescape.Replace(escapedPath))
		if escapedPath != `\` && !filepath.IsLocal(path) && !fsutil.IsWithin(path, t.settings.Cache.Dir) {
			paths = append(paths, path)
			isStable = isStable && filepath.IsAbs(path)
		}
	}
	paths = sortAndDeduplicate(paths)
	return paths, isStable && areIncludesCacheable(filepath.Join(dir, sourceName), sourceDir, paths)
}
