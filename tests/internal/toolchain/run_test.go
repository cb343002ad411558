package toolchain_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

var generousLimits = process.Limits{CPU: testutil.Timeout, IdleTimeout: testutil.Timeout, MemoryKB: 1 << 20}

// buildProgram builds the source at path in workDir.
func buildProgram(t *testing.T, path, workDir string, isSandboxed bool) *toolchain.Program {
	ctx := context.Background()
	builder := toolchain.NewBuilder(ctx, toolchain.Settings{
		Env: os.Environ(), WorkDir: workDir, Cache: testutil.UserBuildCache(),
		Limits: toolchain.CompilerLimits, Sandboxed: isSandboxed,
	})
	program, err := builder.Build(ctx, fsutil.NewFile(path), func(toolchain.LimitAllowance) int64 { return 1 << 20 })
	testutil.RequireNoError(t, err)
	return program
}

// runProgram returns a run of program on input, whose files are already removed, and its output.
func runProgram(t *testing.T, program *toolchain.Program, input string,
	limits process.Limits) (toolchain.RunResult, string) {
	run, err := program.Run(context.Background(), toolchain.Job{Input: fsutil.NewStringOpener(input), Limits: limits})
	defer run.Remove()
	testutil.RequireNoError(t, err)
	output, err := run.Output.ReadAll()
	testutil.RequireNoError(t, err)
	return run, output
}

func TestSandboxFiltersTheEnvironment(t *testing.T) {
	t.Setenv("TEACHERS_KEY", "1")
	t.Setenv("TZ", "UTC")
	source := testutil.WriteFile(t, t.TempDir(), "env.go",
		"package main\nimport (\"fmt\"; \"os\")\nfunc main() { fmt.Println(os.Environ()) }\n")
	for _, wantKey := range []bool{true, false} {
		_, env := runProgram(t, buildProgram(t, source, t.TempDir(), !wantKey), "", generousLimits)
		if hasKey := strings.Contains(env, "TEACHERS_KEY=1"); hasKey != wantKey || !strings.Contains(env, "TZ=UTC") {
			t.Errorf("TEACHERS_KEY is set: %t, want %t; TZ must be set in either case", hasKey, wantKey)
		}
	}
}

func TestRunStartsInAnEmptyDirectoryAndLeavesNoFile(t *testing.T) {
	workDir := t.TempDir()
	program := buildProgram(t, testutil.SolutionPath("scripted.go"), workDir, false)
	for range 2 {
		job := toolchain.Job{Input: fsutil.NewStringOpener("create-file\n"), Limits: generousLimits}
		run, err := program.Run(context.Background(), job)
		testutil.RequireNoError(t, err)
		output, err := run.Output.ReadAll()
		testutil.RequireNoError(t, err)
		if output != "done\n" {
			t.Errorf("got %q, want no file names", output)
		} else if name := run.FindCreatedFile(); name != "create-file" {
			t.Errorf("FindCreatedFile() = %q, want create-file", name)
		}
		run.Remove()
	}
	program.Remove()
	if entries, err := os.ReadDir(workDir); err != nil || len(entries) > 0 {
		t.Errorf("got the entries %v and %v, want an empty directory", entries, err)
	}
}
