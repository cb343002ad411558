package process_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/testutil"
)

// bindDatagramSocket returns a socket of the given family that is bound to address.
func bindDatagramSocket(t *testing.T, family int, address syscall.Sockaddr) (fd int) {
	fd, err := syscall.Socket(family, syscall.SOCK_DGRAM|syscall.SOCK_CLOEXEC, 0)
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { syscall.Close(fd) })
	testutil.RequireNoError(t, syscall.Bind(fd, address))
	return fd
}

// The runs have no Landlock rules, so the result does not depend on Landlock's version.
// Each operation aims at a file, a socket or a process of this test's own, and succeeds without the filter.
func TestFilterAloneDeniesOperations(t *testing.T) {
	testutil.RequireSandbox(t)
	architectures := []string{runtime.GOARCH}
	if runtime.GOARCH == "amd64" && *testutil.Full {
		architectures = append(architectures, "386")
	}
	for _, goarch := range architectures {
		t.Run(goarch, func(t *testing.T) { testSeccompWithoutLandlock(t, goarch) })
	}
}

func testSeccompWithoutLandlock(t *testing.T, goarch string) {
	dir, err := os.MkdirTemp("", "") // a socket's path must be short
	testutil.RequireNoError(t, err)
	defer os.RemoveAll(dir)
	program, socketPath := filepath.Join(dir, "probe"), filepath.Join(dir, "socket")
	build := exec.Command("go", "build", "-o", program, testutil.SolutionPath("sandbox_probe.go"))
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOARCH="+goarch)
	testutil.RunExpectingExitCode(t, build, 0)

	file := testutil.WriteFile(t, dir, "file", "text")
	bindDatagramSocket(t, syscall.AF_UNIX, &syscall.SockaddrUnix{Name: socketPath})
	udpSocket := bindDatagramSocket(t, syscall.AF_INET, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})
	udpAddress, err := syscall.Getsockname(udpSocket)
	testutil.RequireNoError(t, err)
	for operation, target := range map[string]string{
		"chmod": file, "fchmod": file, "chown": file, "fchown": file, "set-times": file, "set-xattr": file,
		"set-flags": file, "empty": file, "open-truncating": file,
		"send-udp":  fmt.Sprint("127.0.0.1:", udpAddress.(*syscall.SockaddrInet4).Port),
		"send-unix": socketPath, "send-from-pair": socketPath,
		"io-uring": "", "renice-parent": "", "prlimit-parent": "",
	} {
		t.Run(operation, func(t *testing.T) {
			attempt := func(filterSyscalls bool) string {
				stdin, err := os.Open(testutil.WriteFile(t, dir, "input", operation+" "+target))
				testutil.RequireNoError(t, err)
				defer stdin.Close()
				c := newCommand(t, program)
				c.Stdin, c.FilterSyscalls = stdin, filterSyscalls
				return captureOutput(t, c)
			}
			testutil.RequireMatch(t, attempt(true), `^failed\n.*operation not permitted$`)
			isOptional := strings.Contains("set-xattr set-flags io-uring", operation)
			if output := attempt(false); output != "done" && isOptional {
				t.Skipf("this system lacks it: %s", output)
			} else if output != "done" {
				t.Errorf("without the filter: got %q, want done", output)
			}
		})
	}
}

// newSandboxedShell returns a shell that may read the system's directories and readable.
func newSandboxedShell(t *testing.T, script string, readable ...string) process.Command {
	c := newShellCommand(t, script)
	c.Readable = append(strings.Fields("/bin /usr /lib /lib64 /nix/store /proc"), readable...)
	c.FilterSyscalls = true
	return c
}

func TestSandboxRulesApplyToOneRunOnly(t *testing.T) {
	testutil.RequireSandbox(t)
	process.StopSupervisors()
	first, second := testutil.WriteFile(t, t.TempDir(), "first", ""), testutil.WriteFile(t, t.TempDir(), "second", "")
	script := fmt.Sprintf(`exec 2>&-; true <%q && echo first; true <%q && echo second`, first, second)
	for _, path := range []string{first, second, first} {
		if got := captureOutput(t, newSandboxedShell(t, script, path)); got != filepath.Base(path) {
			t.Errorf("a run that may read %s has read %q", path, got)
		}
	}
	compiler := newSandboxedShell(t, script, first)
	compiler.FilterSyscalls = false
	mustRun(t, compiler)
	if got := captureOutput(t, newShellCommand(t, script)); got != "first\nsecond" {
		t.Errorf("a run without a sandbox has read only %q", got)
	}
}

func TestSandboxedProgramCannotOpenItsSupervisor(t *testing.T) {
	testutil.RequireSandbox(t)
	script := `exec 2>&-; for name in stat mem environ fd/0 cwd/.; do true </proc/$PPID/$name && echo $name; done`
	if got := captureOutput(t, newSandboxedShell(t, script, "/")); got != "stat" {
		t.Errorf("it has opened %q, want only stat", got)
	}
}

// Landlock's rules for paths do not apply to a file in memory, such as the stdout of another run.
func TestSandboxedProgramCannotOpenItsCallersMemoryFile(t *testing.T) {
	testutil.RequireSandbox(t)
	file := fsutil.NewScratchFile(filepath.Join(t.TempDir(), "stdout"), true)
	defer file.Remove()
	path := strings.Replace(file.Path, "/self/", fmt.Sprintf("/%d/", os.Getpid()), 1)
	script := fmt.Sprintf(`exec 2>&-; true <%q && echo opened || echo denied`, path)
	if got := captureOutput(t, newShellCommand(t, script)); got != "opened" {
		t.Errorf("without the sandbox: got %q, want opened", got)
	}
	if got := captureOutput(t, newSandboxedShell(t, script)); got != "denied" {
		t.Errorf("in the sandbox: got %q, want denied", got)
	}
}

func TestSandboxedRootKeepsOnlyOneCapability(t *testing.T) {
	testutil.RequireSandbox(t)
	status := captureOutput(t, newSandboxedShell(t, `while read -r line; do echo "$line"; done </proc/self/status`))
	testutil.RequireMatch(t, status, `\nCapPrm:\t0+[02]\nCapEff:\t0+[02]\n`)
}
