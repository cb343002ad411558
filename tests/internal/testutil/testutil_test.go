package testutil

import (
	"context"
	"debug/buildinfo"
	"errors"
	"flag"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil/oracle"
)

func TestMain(m *testing.M) { RunTestMain(m) }

// A helper that never failed would make every test that depends on it pass.
func TestHelpersFailOnInvalidInput(t *testing.T) {
	dir := t.TempDir()
	twice, absent := WriteFile(t, dir, "twice", "a a"), filepath.Join(dir, "absent")
	broken := func(context.Context, problem.Texts) (problem.CheckResult, error) {
		return problem.CheckResult{}, errors.New("broken")
	}
	for name, misuse := range map[string]func(*Recorder){
		"Must":                                func(r *Recorder) { RequireNoError(r, errors.New("wrong")) },
		"MustMatch":                           func(r *Recorder) { RequireMatch(r, "ab", `^b`) },
		"ReadFileAndReplaceOnce, no match":    func(r *Recorder) { ReadFileAndReplaceOnce(r, twice, "b", "c") },
		"ReadFileAndReplaceOnce, two matches": func(r *Recorder) { ReadFileAndReplaceOnce(r, twice, "a", "c") },
		"ReadFile":                            func(r *Recorder) { ReadFile(r, absent) },
		"MustReadText":                        func(r *Recorder) { MustReadText(r, fsutil.NewFileOpener(absent)) },
		"WriteFile":                           func(r *Recorder) { WriteFile(r, twice, "below", "") },
		"RunProgram":                          func(r *Recorder) { RunProgram(r, nil, absent) },

		"exit code 0": func(r *Recorder) { RunExpectingExitCode(r, exec.Command("go", "version"), 1) },
		"exit code 2": func(r *Recorder) { RunExpectingExitCode(r, exec.Command("go", "wrong"), 1) },

		"BuildProgram":     func(r *Recorder) { BuildProgram(r, "absent") },
		"LoadBundledCases": func(r *Recorder) { LoadBundledCases(r, "absent") },
		"CheckOutput":      func(r *Recorder) { CheckOutput(r, broken, "", "", "") },
		"RequireSolverAgrees": func(r *Recorder) {
			oracle.RequireSolverAgrees(r, ParseHorse(HorseInput, 0), "15\n")
		},
	} {
		if !RunWithRecorder(t, misuse).HasFailed {
			t.Errorf("%s: got no failure, want one", name)
		}
	}
}

// The judge's scripts run on such a copy, so that a problem that a user has added cannot conflict with their names.
func TestCopyProjectOmitsAddedProblems(t *testing.T) {
	defer func(original string) { projectRoot = original }(projectRoot)
	projectRoot = t.TempDir()
	isCopiedByName := map[string]bool{
		"go.mod": true, "go.sum": true, "run_tests.sh": true, "p_maze/main.go": true, "p_t07206/main.go": true,
		"tests/testdata/p_maze/flags.txt": true, "p_sum/main.go": false, "tests/testdata/p_sum/flags.txt": false,
	}
	for name := range isCopiedByName {
		WriteFile(t, projectRoot, name, "")
	}
	dir := CopyProject(t)
	for name, want := range isCopiedByName {
		if got := fsutil.Exists(filepath.Join(dir, name)); got != want {
			t.Errorf("%s is in the copy: got %t, want %t", name, got, want)
		}
	}
}

var _ = flag.String("unset", "", "a flag that is never given")

func TestMissingToolSkipsUnlessRequired(t *testing.T) {
	defer func(original bool) { *Require = original }(*Require)
	for _, *Require = range []bool{false, true} {
		for _, require := range []func(*Recorder){
			func(r *Recorder) { RequireTools(r, "go", "no-such-program") },
			func(r *Recorder) { GetFlagOrSkip(r, "unset") },
		} {
			if r := RunWithRecorder(t, require); r.HasFailed != *Require || r.WasSkipped == *Require {
				t.Errorf("-require=%t: got failed %t and skipped %t, want %[1]t and %[4]t",
					*Require, r.HasFailed, r.WasSkipped, !*Require)
			}
		}
	}
}

// The go command exits with 0 for "version", and with 2 for an unknown subcommand.
func TestScriptCommandsAndConditions(t *testing.T) {
	params := ScriptParams()
	params.Setup = func(env *testscript.Env) error { return SetUpScript(env, binDir) }
	for script, wantFailure := range map[string]bool{
		"exits 2 go wrong":                       false,
		"exits 1 go wrong":                       true,
		"exits 0 go wrong":                       true,
		"exits 2 go version":                     true,
		"exits 0 no-such-program":                true,
		"! exits 2 go wrong":                     true,
		"write a ''\ncmp a nothing":              false,
		"write a '\\r'\ncmp a nothing":           true,
		"write a '\\q'":                          true,
		"generate room 2 2\nexists input answer": false,
		"generate cave 2 2":                      true,
		"[has:go] exits 1 go version":            true,
		"[no-such-condition] exits 0 go version": true,
	} {
		params.Files = []string{WriteFile(t, t.TempDir(), "a.txtar", script+"\n")}
		if run := RunWithRecorder(t, func(r *Recorder) { testscript.RunT(r, params) }); run.HasFailed != wantFailure {
			t.Errorf("script %q: got failed %t, want %t; log:\n%s", script, run.HasFailed, wantFailure, &run.LogText)
		}
	}
}

// The answers of large cases are known by construction. The oracle verifies that construction on small sizes.
func TestConstructedMazeAnswersMatchOracle(t *testing.T) {
	t.Parallel()
	for _, shape := range []string{"room", "corridor"} {
		for height := 2; height <= 16; height++ {
			for width := 1; width <= 16; width++ {
				m, answer, err := oracle.BuildMazeWithAnswer(shape, height, width)
				RequireNoError(t, err)
				if answer != oracle.ComputeAnswer(t, m) {
					t.Fatalf("%s\n%s\ngot the constructed answer\n%s\nwant\n%s",
						shape, m.Input(), answer, oracle.ComputeAnswer(t, m))
				}
			}
		}
	}
}

func TestProgramIsBuiltWithMinGoRelease(t *testing.T) {
	if MinGoRelease() != "go1.10" || *coverDir != "" {
		t.Skip("needs GoVersion go1.10, and no -coverdir")
	}
	info, err := buildinfo.ReadFile(BuildProgram(t, Horse))
	RequireNoError(t, err)
	RequireMatch(t, info.String(), `-gcflags=.*-lang=go1.10\b`)
}
