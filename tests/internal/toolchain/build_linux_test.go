package toolchain_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/cache"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

// buildWithSettings builds source with s. It fills in s.Env and s.WorkDir, and s.Limits if that is zero.
func buildWithSettings(t *testing.T, s toolchain.Settings, source string) *toolchain.Program {
	t.Helper()
	ctx := context.Background()
	s.Env, s.WorkDir, s.Limits = os.Environ(), t.TempDir(), cmp.Or(s.Limits, toolchain.CompilerLimits)
	memoryKB := func(toolchain.LimitAllowance) int64 { return 64 << 10 }
	p, err := toolchain.NewBuilder(ctx, s).Build(ctx, fsutil.NewFile(source), memoryKB)
	testutil.RequireNoError(t, err)
	return p
}

// The fake compiler creates markerPath if its sanitizer build runs for 2 of the 3 seconds that a first build may use.
func TestSanitizerBuildHasALowerCPULimit(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "gcc")
	t.Parallel()
	dir := t.TempDir()
	markerPath := filepath.Join(dir, "late")
	compiler := testutil.WriteShellScript(t, dir, "cc", fmt.Sprintf(`case "$*" in *-fsanitize*)
		ulimit -S -t 2; trap "touch '%s'" XCPU; while :; do :; done
	esac; exec gcc "$@"`, markerPath))
	limits := toolchain.CompilerLimits
	limits.CPU = 3 * time.Second
	source := testutil.WriteFile(t, dir, "a.c", "int main(void) {}")
	p := buildWithSettings(t, toolchain.Settings{Compiler: compiler, Limits: limits}, source)
	if p.BuildWithSanitizers(context.Background()) != nil {
		t.Error("got a program, want nil")
	}
	if _, err := os.Stat(markerPath); err == nil {
		t.Error("the sanitizer build ran for 2 s of CPU time, want it stopped sooner")
	}
}

// The fake compiler copies the header to the binary, lists it as a dependency, and logs each build.
func TestChangedHeaderCausesARebuild(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	header, logPath := filepath.Join(dir, "n.h"), filepath.Join(dir, "log")
	source := testutil.WriteFile(t, dir, "a.c", `#include "`+header+`"`)
	s := toolchain.Settings{
		Cache: cache.Cache{Dir: t.TempDir(), MaxBytes: 1 << 20},
		Compiler: testutil.WriteShellScript(t, dir, "cc", fmt.Sprintf(`
			if [ "$1" = -v ]; then echo "gcc version 9"; exit; fi
			read -r text <'%s'; printf %%s "$text" >main.exe; printf %%s "$text" >>'%s'
			printf 'main: main.c %%s\n' '%s' >main.d`,
			header, logPath, strings.ReplaceAll(header, " ", `\ `))),
	}
	for _, contents := range []string{"1", "1", "2"} {
		testutil.WriteFile(t, dir, "n.h", contents)
		if got := testutil.ReadFile(t, buildWithSettings(t, s, source).EntryPath()); got != contents {
			t.Errorf("the binary was built from the header %q, want %q", got, contents)
		}
	}
	if got := testutil.ReadFile(t, logPath); got != "12" {
		t.Errorf(`the compiler read the headers %q, want "12": the second build must be a cache hit`, got)
	}
}

func TestOnlyASuccessfulGoReleaseCheckIsCached(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	logPath := filepath.Join(dir, "log")
	s := toolchain.Settings{
		Cache: cache.Cache{Dir: t.TempDir(), MaxBytes: 1 << 30},
		Compiler: testutil.WriteShellScript(t, dir, "go",
			fmt.Sprintf(`if [ "$1" = list ]; then echo list >>'%s'; fi; exec go "$@"`, logPath)),
	}
	p := buildWithSettings(t, s, testutil.WriteFile(t, dir, "a.go", "package main\nfunc main() { _ = 1_000 }\n"))
	for _, release := range []string{"go1.13", "go1.12", "go1.13", "go1.12"} { // 1_000 needs Go 1.13
		messages, err := p.CompileForGoRelease(context.Background(), release)
		if err != nil || (messages == "") != (release == "go1.13") {
			t.Errorf("%s: got the messages %q and the error %v", release, messages, err)
		}
	}
	if got := strings.Count(testutil.ReadFile(t, logPath), "list"); got != 3 {
		t.Errorf("the compiler ran %d times, want 3: once for go1.13, and twice for go1.12", got)
	}
}
