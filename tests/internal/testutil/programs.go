package testutil

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"bfsroutes/tests/internal/cache"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/toolchain"
)

var (
	binDir    string // holds the built programs
	userCache cache.Cache
)

// UserBuildCache returns the build cache that the judge uses outside the tests.
func UserBuildCache() cache.Cache { return userCache }

// RunTestMain is the TestMain of a package whose tests run programs.
func RunTestMain(m *testing.M) {
	flag.Set("test.parallel", fmt.Sprint(2*runtime.GOMAXPROCS(0))) // many tests only wait; -parallel still wins
	flag.Parse()
	// go test caches a result only if this log lists its inputs, and the log cannot list the installed compilers.
	flag.Set("test.testlogfile", "")
	dir, removeDir, err := fsutil.MakeTempDir("bfs-tests-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	binDir = dir
	defer removeDir()
	if *coverDir != "" {
		os.Setenv("GOCOVERDIR", *coverDir) // testscript passes it on too
	}
	userCache = cache.OpenDefault()
	// The judge's command gets a private build cache, while Go keeps the user's GOCACHE.
	if goCache, err := exec.Command("go", "env", "GOCACHE").Output(); err == nil {
		os.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
		os.Setenv("XDG_CACHE_HOME", filepath.Join(binDir, "cache"))
	}
	addRealPythonToPATH()
	m.Run()
	process.StopSupervisors()
}

// addRealPythonToPATH adds the real interpreter's directory to PATH, as a wrapper around python3 may take longer than
// the test that calls it. The directory goes immediately before the wrapper's, and not first, as it may also contain an
// old go or gcc.
func addRealPythonToPATH() {
	wrapper, _ := exec.LookPath("python3")
	query := exec.Command(wrapper, "-c", "import sys; print(sys.executable)")
	query.Env = append(os.Environ(), toolchain.DisablePythonInstallEnv)
	python, err := query.Output()
	dirs := filepath.SplitList(os.Getenv("PATH"))
	wrapperIndex := slices.IndexFunc(dirs, func(dir string) bool {
		return filepath.Clean(dir) == filepath.Dir(wrapper)
	})
	if err == nil && wrapperIndex >= 0 {
		dirs = slices.Insert(dirs, wrapperIndex, filepath.Dir(string(python)))
		os.Setenv("PATH", strings.Join(dirs, string(os.PathListSeparator)))
	}
}

var (
	buildsMutex     sync.Mutex
	buildOnceByName = map[string]func() error{} // each function builds its program on the first call
)

func buildOnce(name string) error {
	buildsMutex.Lock()
	if buildOnceByName[name] == nil {
		buildOnceByName[name] = sync.OnceValue(func() error { return buildJudgeOrProblem(name) })
	}
	once := buildOnceByName[name]
	buildsMutex.Unlock()
	return once()
}

// buildJudgeOrProblem builds the judge, or the main.go of the problem name, into binDir.
func buildJudgeOrProblem(name string) error {
	args := []string{"build", "-buildvcs=false", "-ldflags=-s -w", "-o", binDir}
	switch {
	case name == "judge":
		return RunGo(projectRoot, append(args, "./tests/judge")...)
	case *coverDir != "" && (name == Maze || name == Horse):
		return RunGo(projectRoot, append(args, "-cover", "./"+name)...)
	}
	return buildMainGo(name)
}

// buildMainGo builds the main.go of the problem name as the judge does, so it usually hits the user's build cache.
func buildMainGo(name string) error {
	ctx := context.Background()
	settings := toolchain.Settings{
		GoRelease: MinGoRelease(), Env: os.Environ(), WorkDir: binDir, Cache: userCache,
		Limits: toolchain.CompilerLimits,
	}
	noMemoryLimit := func(toolchain.LimitAllowance) int64 { return 0 }
	source := fsutil.NewFile(ProjectPath(name, "main.go"))
	program, err := toolchain.NewBuilder(ctx, settings).Build(ctx, source, noMemoryLimit)
	if err != nil {
		return err
	}
	if !program.Compiled {
		return errors.New(program.Messages.String())
	}
	if err := os.Rename(program.EntryPath(), ExecutablePath(name)); err != nil {
		return err
	}
	return MakeExecutable(ExecutablePath(name)) // this process may have copied it from the cache
}

// MinGoRelease returns the oldest Go release that a problem's main.go must support.
func MinGoRelease() string {
	release, _ := OpenBundle().ReadGoRelease() // TestCases reports a malformed GoVersion
	return release
}

// RunGo runs the go command with args in dir. An error includes the command's output.
func RunGo(dir string, args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%v: %w\n%s", cmd, err, output)
	}
	return nil
}

// PackageTempDir returns a temporary directory that is removed after all of the package's tests.
func PackageTempDir() string { return binDir }

// ExecutablePath returns the path in PackageTempDir for an executable called name.
func ExecutablePath(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(binDir, name)
}

// BuildProgram returns the path of the executable for name, which is "judge" or a problem's name. It builds each once.
func BuildProgram(t testing.TB, name string) string {
	t.Helper()
	RequireNoError(t, buildOnce(name))
	return ExecutablePath(name)
}

// NewJudgeCommand returns a command that runs the judge with args, as run_tests.sh would. On a system without a
// sandbox, it adds -confine=false.
func NewJudgeCommand(t testing.TB, args ...string) *exec.Cmd {
	if !process.HasSandbox() && !slices.Contains([]string{"download", "explain", "export"}, args[0]) {
		args = append(slices.Clone(args), "-confine=false")
	}
	cmd := exec.Command(BuildProgram(t, "judge"), args...)
	cmd.Env = append(os.Environ(), "BFS_ROOT="+projectRoot)
	return cmd
}

// A RunOutput is the output and the exit status of a process.
type RunOutput struct {
	Stdout, Stderr string
	Status         int
}

func (o RunOutput) String() string {
	return fmt.Sprintf("exit status %d\nstdout:\n%.4000s\nstderr:\n%.4000s", o.Status, o.Stdout, o.Stderr)
}

// RunProgram runs the executable at path with args and stdin, for at most Timeout.
func RunProgram(t testing.TB, stdin io.Reader, path string, args ...string) RunOutput {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), Timeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return RunOutput{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// RunExpectingExitCode runs cmd, requires the exit code status, and returns its combined stdout and stderr.
func RunExpectingExitCode(t testing.TB, cmd *exec.Cmd, status int) string {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%v: got error %v, want exit status %d; output:\n%s", cmd, err, status, output)
	}
	return string(output)
}

// OpenEndlessStdin returns a pipe that contains text and, like a terminal, stays open until the test ends.
func OpenEndlessStdin(t testing.TB, text string) *os.File {
	reader, writer, err := os.Pipe()
	RequireNoError(t, err)
	t.Cleanup(func() { reader.Close(); writer.Close() })
	_, err = writer.WriteString(text)
	RequireNoError(t, err)
	return reader
}
