package tests_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/presubmit"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/testutil/limitwrapper"
	"bfsroutes/tests/internal/textutil"
)

// This file runs each problem's scripts: the .txtar files in testdata/p_NAME/answers and testdata/p_NAME/edges.
// A script runs main.go, and compares its stdout byte for byte.

// runScriptsUntilFailure runs scripts as subtests, the smallest first, and stops at the first failure. If
// hasShownFailure is set, it prints only the failing line of that script's log.
func runScriptsUntilFailure(t *testing.T, p *presubmit.Problem, scripts []fsutil.File, hasShownFailure bool) {
	build := func(r *testutil.Recorder) { testutil.BuildProgram(r, p.Name) }
	if hasShownFailure && testutil.RunWithRecorder(t, build).HasFailed {
		t.Skip("main.go does not build")
	}
	params := newScriptParamsWithLimits(t, testutil.BuildProgram(t, p.Name), p.Limits())
	slices.SortStableFunc(scripts, func(a, b fsutil.File) int { return cmp.Compare(fileSize(a), fileSize(b)) })
	for _, script := range scripts {
		caseName := strings.TrimSuffix(script.Path, catalog.ScriptExtension)
		file := loadProject().RelativizePaths(script.Name)
		passed := t.Run(caseName, func(t *testing.T) {
			run := testutil.RunWithRecorder(t, func(r *testutil.Recorder) { runScript(r, script, params) })
			switch log := truncateLog(run); {
			case run.HasFailed && hasShownFailure:
				t.Fatal(log[strings.LastIndexByte(log, '\n')+1:])
			case run.HasFailed && filepath.Base(script.Dir.Path) == "answers":
				t.Fatalf("%s fails:\n%s\n%s", file, log, presubmit.FormatReproCommand(p.Name, "-case", caseName))
			case run.HasFailed:
				t.Fatalf("%s fails:\n%s", file, log)
			case run.WasSkipped:
				t.Skip(log)
			}
		})
		if !passed {
			return
		}
	}
}

// runScript runs a normalized copy of script, as testscript would treat a byte-order mark or a CR as content.
func runScript(r *testutil.Recorder, script fsutil.File, params testscript.Params) {
	parsed, err := catalog.ReadScript(script)
	testutil.RequireNoError(r, err)
	if parsed.Commands == nil {
		r.Fatal("the script has no command, so it tests nothing; expected commands before its first file")
	}
	params.Files = []string{testutil.WriteFile(r, r.TempDir(), script.Path, parsed.Text)}
	params.Deadline = time.Now().Add(testutil.Timeout)
	testscript.RunT(r, params)
}

// newScriptParamsWithLimits returns parameters under which each run of program has limits. A script fails if program
// exceeds a limit, even if the script expects it to fail.
func newScriptParamsWithLimits(t *testing.T, program string, limits problem.Limits) testscript.Params {
	params, wrapperDir := testutil.ScriptParams(), createLimitWrapperDir(t, filepath.Base(program))
	params.Setup = func(env *testscript.Env) error {
		config := limitwrapper.Config{
			Program: program, CPU: limits.Time, MemoryKB: limits.MemoryKB,
			IsSandboxed:    testutil.UsesSandbox() && !testutil.RecordsCoverage(),
			StopReasonPath: filepath.Join(env.WorkDir, ".fault"),
		}
		env.Vars = append(env.Vars, config.FormatEnvVariable())
		env.Defer(func() {
			if reason, err := os.ReadFile(config.StopReasonPath); err == nil {
				env.T().Fatal(filepath.Base(program) + " was stopped: " + string(reason))
			}
		})
		return testutil.SetUpScript(env, wrapperDir)
	}
	return params
}

// createLimitWrapperDir returns a temporary directory with this test's executable as name. See package limitwrapper.
func createLimitWrapperDir(t *testing.T, name string) string {
	executable, err := os.Executable()
	testutil.RequireNoError(t, err)
	dir := t.TempDir()
	if runtime.GOOS == "windows" { // a symlink needs a privilege on Windows
		testutil.RequireNoError(t, fsutil.CreateFile(filepath.Join(dir, name), fsutil.NewFileOpener(executable).CopyTo))
	} else {
		testutil.RequireNoError(t, os.Symlink(executable, filepath.Join(dir, name)))
	}
	return dir
}

func fileSize(file fsutil.File) int64 {
	info, err := os.Stat(file.Name)
	if err != nil {
		return 0 // ReadScript reports the error
	}
	return info.Size()
}

// tempScriptPathPattern matches the path of a script's temporary copy in a FAIL line, and captures its base name.
var tempScriptPathPattern = regexp.MustCompile(`(?m)^FAIL: .*[/\\]([^/\\]+\.txtar:)`)

// truncateLog returns the first and the last lines of run's log, each truncated and escaped.
func truncateLog(run *testutil.Recorder) string {
	const headLineCount, tailLineCount = 30, 10
	fullLog := fsutil.NewStringOpener(run.LogText.String())
	excerpt, _ := textutil.CaptureExcerpt(fullLog.CopyTo, textutil.DefaultExcerptBytes)
	log := tempScriptPathPattern.ReplaceAllString(strings.TrimSpace(excerpt.String()), "FAIL: $1")
	lines := strings.Split(log, "\n")
	if len(lines) > headLineCount+tailLineCount {
		lines = slices.Concat(lines[:headLineCount], []string{"..."}, lines[len(lines)-tailLineCount:])
	}
	for i, line := range lines {
		lines[i] = textutil.EscapeNonPrintable(textutil.Truncate(line, 200))
	}
	return strings.Join(lines, "\n")
}

func TestEdgeScriptsHaveCommentAndCheckStdout(t *testing.T) {
	t.Parallel()
	for _, name := range testutil.OpenBundle().Names {
		testutil.CheckScriptConventions(t, testutil.OpenBundle().TestdataDir(name, "edges"))
	}
}
