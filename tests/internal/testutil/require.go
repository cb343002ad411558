package testutil

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"bfsroutes/tests/internal/toolchain"
)

// extensionByCompiler maps each compiler or interpreter to the extension of its sources.
var extensionByCompiler = map[string]string{
	"gcc": ".c", "clang": ".c", "g++": ".cpp", "clang++": ".cpp", "python3": ".py", "pypy3": ".py", "javac": ".java",
}

// DefaultCompilerName returns the default compiler or interpreter for the language of source.
func DefaultCompilerName(source string) string {
	programs := map[string]string{"Go": "go", "C": "gcc", "C++": "g++", "Python": "python3", "Java": "javac"}
	return programs[toolchain.DetectLanguage(source).Name]
}

// probeOnceByName maps a program's name to a function that calls probeTool once.
var probeOnceByName sync.Map

// DescribeMissingTools returns a message on the first of programs that is missing or broken, or "" if all work.
func DescribeMissingTools(programs ...string) string {
	for _, name := range programs {
		once, _ := probeOnceByName.LoadOrStore(name, sync.OnceValue(func() error { return probeTool(name) }))
		if err := once.(func() error)(); err != nil {
			return "needs " + name + ": " + err.Error()
		}
	}
	return ""
}

// probeTool returns an error unless the program name is on the PATH. It also runs a compiler or git, as Windows and
// macOS have stubs for those.
func probeTool(name string) error {
	if extension, isCompiler := extensionByCompiler[name]; isCompiler {
		if name == "python3" { // Windows may call it python or py, which the judge finds by itself
			name = ""
		}
		settings := toolchain.Settings{
			Compiler: name, Env: os.Environ(), WorkDir: binDir, Limits: toolchain.CompilerLimits,
		}
		return toolchain.NewBuilder(context.Background(), settings).CheckToolchain(toolchain.DetectLanguage(extension))
	}
	if name == "git" {
		return exec.Command(name, "--version").Run()
	}
	_, err := exec.LookPath(name)
	return err
}

// RequireTools calls SkipOrFailWithReason if any of programs is missing or broken.
func RequireTools(t testing.TB, programs ...string) {
	t.Helper()
	SkipOrFailWithReason(t, DescribeMissingTools(programs...))
}
