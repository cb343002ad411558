package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

// A cacheFixture has a private build cache, a case whose answer is "done", and a C compiler that counts its builds.
type cacheFixture struct {
	*testing.T
	dir, casesDir, cacheDir string
	compiler                string
	buildCount              int
}

func newCacheFixture(t *testing.T) *cacheFixture {
	testutil.RequireTools(t, "gcc")
	t.Parallel()
	f := &cacheFixture{
		T: t, dir: filepath.Join(t.TempDir(), "a #b $c"), casesDir: writeCasesDir(t, ""), cacheDir: t.TempDir(),
	}
	f.compiler = f.writeCompilerWrapper("cc", "")
	f.writeWithFixedMtime("mine.c",
		"#include <stdio.h>\n#ifndef WORD\n#define WORD \"done\"\n#endif\nint main(void) { puts(WORD); }\n")
	return f
}

// writeCompilerWrapper writes a script called name that runs gcc with flags, and returns its path. The script appends a
// line to the file "builds" for each build, or to "checked" for a sanitizer build. To save time, a sanitizer build
// fails unless that file exists.
func (f *cacheFixture) writeCompilerWrapper(name, flags string) string {
	const countingScript = `case "$*" in -v) ;;
		*-fsanitize*) [ -e '%s/checked' ] || exit 1; echo >>'%[1]s/checked';;
		*) echo >>'%[1]s/builds';;
	esac`
	return testutil.WriteShellScript(f.T, f.dir, name, fmt.Sprintf(countingScript+`; exec gcc %s "$@"`, f.dir, flags))
}

// writeWithFixedMtime writes text to the file name in f.dir, always with the same modification time.
func (f *cacheFixture) writeWithFixedMtime(name, text string) {
	testutil.RequireNoError(f, os.Chtimes(testutil.WriteFile(f, f.dir, name, text), time.Time{}, time.Unix(1e9, 0)))
}

func (f *cacheFixture) newJudgeCommand(flags ...string) *exec.Cmd {
	flags = append(flags, "-confine=false") // the compiler writes its count outside the build's directory
	source := filepath.Join(f.dir, "mine.c")
	cmd := testutil.NewJudgeCommand(f, append(flags, "-compiler", f.compiler, f.casesDir, source)...)
	cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+f.cacheDir)
	return cmd
}

// requireVerdictAndBuildCount runs cmd, and requires verdict and exactly newBuildCount new builds.
func (f *cacheFixture) requireVerdictAndBuildCount(verdict problem.Verdict, newBuildCount int, cmd *exec.Cmd) {
	f.Helper()
	requireVerdict(f.T, cmd, verdict)
	f.buildCount += newBuildCount
	if got := len(testutil.ReadFile(f, filepath.Join(f.dir, "builds"))); got != f.buildCount {
		f.Fatalf("got %d builds in total, want %d", got, f.buildCount)
	}
}

func TestCacheDetectsEditWithSameSizeAndMtime(t *testing.T) {
	f := newCacheFixture(t)
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())
	f.requireVerdictAndBuildCount(ac, 0, f.newJudgeCommand())
	f.writeWithFixedMtime("mine.c", testutil.ReadFileAndReplaceOnce(t, filepath.Join(f.dir, "mine.c"), "done", "gone"))
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand())
}

func TestSanitizerBuildRunsOnceAndOnlyAfterFailure(t *testing.T) {
	f := newCacheFixture(t)
	counterPath := testutil.WriteFile(t, f.dir, "checked", "")
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand("-flags", `-DWORD="gone"`))
	f.requireVerdictAndBuildCount(wa, 0, f.newJudgeCommand("-flags", `-DWORD="gone"`))
	if buildCount := len(testutil.ReadFile(t, counterPath)); buildCount != 1 {
		t.Errorf("got %d sanitizer builds, want 1", buildCount)
	}
}

// formatSourceWithInclude returns a C source that includes header from f.dir, and prints its macro WORD.
func (f *cacheFixture) formatSourceWithInclude(header string) string {
	return fmt.Sprintf("#include <stdio.h>\n#include %q\nint main(void) { puts(WORD); }\n",
		filepath.Join(f.dir, header))
}

func TestCacheDetectsEditedHeader(t *testing.T) {
	f := newCacheFixture(t)
	f.writeWithFixedMtime("mine.c", f.formatSourceWithInclude("word.h"))
	f.writeWithFixedMtime("word.h", `#define WORD "done"`)
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())
	f.requireVerdictAndBuildCount(ac, 0, f.newJudgeCommand())
	f.writeWithFixedMtime("word.h", `#define WORD "gone"`)
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand())
}

func TestCacheDetectsChangedIncludePath(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	f := newCacheFixture(t)
	f.writeWithFixedMtime("mine.c", "#include <stdio.h>\n#include <word.h>\nint main(void) { puts(WORD); }\n")
	newCommandWithIncludeDir := func(dir string) *exec.Cmd {
		cmd := f.newJudgeCommand()
		cmd.Env = append(cmd.Env, "C_INCLUDE_PATH="+filepath.Join(f.dir, "first")+":"+filepath.Join(f.dir, dir))
		return cmd
	}
	f.writeWithFixedMtime("one/word.h", `#define WORD "done"`)
	f.writeWithFixedMtime("two/word.h", `#define WORD "gone"`)
	f.requireVerdictAndBuildCount(ac, 1, newCommandWithIncludeDir("one"))
	f.requireVerdictAndBuildCount(wa, 1, newCommandWithIncludeDir("two"))
	f.writeWithFixedMtime("first/word.h", `#define WORD "gone"`)
	f.requireVerdictAndBuildCount(wa, 1, newCommandWithIncludeDir("one"))
}

func TestCacheDetectsNewIndirectlyIncludedHeader(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	f := newCacheFixture(t)
	f.writeWithFixedMtime("mine.c", f.formatSourceWithInclude("pick.h"))
	f.writeWithFixedMtime("pick.h",
		"#if __has_include(\"word.h\")\n#define WORD \"done\"\n#else\n#define WORD \"gone\"\n#endif\n")
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand())
	f.writeWithFixedMtime("word.h", "")
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())

	// A quoted include is first looked up in the directory of the including file.
	f.writeWithFixedMtime("pick.h", "#include \"limits.h\"\n#ifndef WORD\n#define WORD \"done\"\n#endif\n")
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())
	f.writeWithFixedMtime("limits.h", `#define WORD "gone"`)
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand())
}

func TestCacheDetectsHeaderSavedDuringBuild(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	f := newCacheFixture(t)
	f.writeWithFixedMtime("mine.c", f.formatSourceWithInclude("word.h"))
	f.writeWithFixedMtime("word.h", `#define WORD "done"`)
	f.writeWithFixedMtime("next.h", `#define WORD "gone"`)
	f.compiler = testutil.WriteShellScript(t, f.dir, "slow",
		fmt.Sprintf(`'%s' "$@" && cd '%s' && { [ "$1" = -v ] || cp -p next.h word.h; }`, f.compiler, f.dir))
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand())
}

func TestCacheDetectsNewHeaderInIncludeDir(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	f := newCacheFixture(t)
	flags := fmt.Sprintf(`"-I%s/first" "-I%[1]s/second"`, f.dir)
	f.writeWithFixedMtime("mine.c", "#include <stdio.h>\n#include <pick.h>\nint main(void) { puts(WORD); }\n")
	f.writeWithFixedMtime("second/pick.h",
		"#if __has_include(<my/word.h>)\n#include <my/word.h>\n#else\n#define WORD \"gone\"\n#endif\n")
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand("-flags", flags))
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand("-flags", flags)) // such a build is never cached
	f.writeWithFixedMtime("first/my/word.h", `#define WORD "done"`)
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand("-flags", flags))
	f.writeWithFixedMtime("first/pick.h", `#define WORD "gone"`) // it now shadows second/pick.h
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand("-flags", flags))
}

func TestCacheDetectsChangedFlagsAndCompiler(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	f := newCacheFixture(t)
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand("-flags", `-DWORD="gone"`))
	f.writeCompilerWrapper("cc", `'-DWORD="gone"'`) // the same path and version
	f.requireVerdictAndBuildCount(wa, 1, f.newJudgeCommand())
	f.compiler = f.writeCompilerWrapper("other", "")
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())

	// The judge cannot detect a change to a linked file, so it does not cache such a build.
	f.writeWithFixedMtime("more.c", "int more;")
	for range 2 {
		f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand("-flags", `"`+filepath.Join(f.dir, "more.c")+`"`))
	}
}

func TestCacheDetectsChangedGOARCH(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	if runtime.GOARCH != "amd64" {
		t.Skip("needs amd64, which runs 386 too")
	}
	t.Parallel()
	source := testutil.WriteFile(t, t.TempDir(), "mine.go",
		"package main\nimport \"runtime\"\nfunc main() { panic(runtime.GOARCH) }\n")
	for _, arch := range []string{"amd64", "386", "amd64"} {
		cmd := testutil.NewJudgeCommand(t, writeCasesDir(t, ""), source)
		cmd.Env = append(cmd.Env, "GOARCH="+arch)
		testutil.RequireMatch(t, requireVerdict(t, cmd, problem.RuntimeError), `(?s)panic: `+arch+`.*\tmine\.go:3`)
	}
}

func TestCorruptCacheEntryIsRebuilt(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	f := newCacheFixture(t)
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())
	for _, name := range []string{"main.exe", "manifest.json"} {
		paths, _ := filepath.Glob(filepath.Join(f.cacheDir, "*", "*", name))
		text := testutil.ReadFile(t, paths[0])
		for _, corruptText := range []string{
			text[:len(text)/2], "", strings.NewReplacer("done", "gone", "main", "mean").Replace(text),
		} {
			testutil.WriteFile(t, "", paths[0], corruptText)
			f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())
		}
		testutil.RequireNoError(t, os.Remove(paths[0]))
		f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())
	}
	f.requireVerdictAndBuildCount(ac, 0, f.newJudgeCommand())
}

func TestConcurrentJudgesShareCache(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	f := newCacheFixture(t)
	var judges sync.WaitGroup
	for i := range 8 {
		cmd := f.newJudgeCommand("-flags", []string{`-DWORD="done"`, `-DWORD="gone"`}[i%2])
		judges.Add(1)
		go func() {
			defer judges.Done()
			output, _ := cmd.CombinedOutput()
			want := []string{`\nAccepted: 1 of 1 `, `(?s)actual    "gone\\n".*\nWrong Answer: 0 of 1 `}[i%2]
			if cmd.ProcessState.ExitCode() != i%2 || !regexp.MustCompile(want).Match(output) {
				t.Errorf("judge %d: want exit status %d and a match for %#q; got:\n%s", i, i%2, want, output)
			}
		}()
	}
	judges.Wait()
}

func TestJudgeWorksWithoutACache(t *testing.T) {
	f := newCacheFixture(t)
	testutil.RequireNoError(t, os.Chmod(f.cacheDir, 0o500))
	if os.Getuid() == 0 {
		f.cacheDir = "/proc" // which even root cannot write to
	}
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())
	f.requireVerdictAndBuildCount(ac, 1, f.newJudgeCommand())

	if *testutil.Full { // GOCACHE defaults to the same unwritable directory, so this builds Go's standard library
		cmd := testutil.NewJudgeCommand(t, writeCasesDir(t, "correct"), scriptedSolution)
		cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+f.cacheDir, "GOCACHE=")
		testutil.RunExpectingExitCode(t, cmd, 0)
	}
}
