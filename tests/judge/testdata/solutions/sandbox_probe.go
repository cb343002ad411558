// A solution for Linux whose input is an operation and its target. It attempts that, and prints "done" or "failed".
package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

var operations = map[string]func(target string) error{
	"read":     func(path string) error { return keepError(os.ReadFile(path)) },
	"list":     func(path string) error { return keepError(os.ReadDir(path)) },
	"write":    func(path string) error { return os.WriteFile(path, nil, 0o666) },
	"open":     func(path string) error { return keepError(os.OpenFile(path, os.O_RDWR, 0)) },
	"empty":    func(path string) error { return os.Truncate(path, 0) },
	"link":     func(path string) error { return os.Link(path, "mine") },
	"connect":  func(address string) error { return keepError(net.Dial("tcp", address)) },
	"variable": checkVariable,

	"open-truncating": func(path string) error { return keepError(os.OpenFile(path, os.O_RDONLY|os.O_TRUNC, 0)) },
	"chmod":           func(path string) error { return os.Chmod(path, 0o666) },
	"chown":           func(path string) error { return os.Chown(path, os.Getuid(), os.Getgid()) },
	"set-times":       func(path string) error { return os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0)) },
	"set-xattr":       func(path string) error { return syscall.Setxattr(path, "user.test", []byte("1"), 0) },
	"fchmod":          withReadOnlyFile(func(file *os.File) error { return file.Chmod(0o666) }),
	"fchown":          withReadOnlyFile(func(file *os.File) error { return file.Chown(os.Getuid(), os.Getgid()) }),
	"set-flags":       withReadOnlyFile(setNoDumpFlag),

	"send-udp":       func(address string) error { return send("udp", address) },
	"send-unix":      func(path string) error { return send("unixgram", path) },
	"send-from-pair": sendFromSocketPair,
	"io-uring":       setUpIOURing,

	// These leave the priority and the limit as they are.
	"renice-parent": func(string) error {
		priority, _ := syscall.Getpriority(syscall.PRIO_PROCESS, os.Getppid())
		return syscall.Setpriority(syscall.PRIO_PROCESS, os.Getppid(), 20-priority)
	},
	"prlimit-parent": func(string) error {
		_, _, errno := syscall.Syscall6(syscall.SYS_PRLIMIT64, uintptr(os.Getppid()), syscall.RLIMIT_CPU, 0, 0, 0, 0)
		return toError(errno)
	},
}

func main() {
	input, _ := io.ReadAll(os.Stdin)
	operation, target, _ := strings.Cut(strings.TrimSpace(string(input)), " ")
	if err := operations[operation](target); err != nil {
		fmt.Println("failed")
		fmt.Fprintln(os.Stderr, err)
	} else {
		fmt.Println("done")
	}
}

func keepError(_ any, err error) error { return err }

func toError(errno syscall.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}

func checkVariable(name string) error {
	if os.Getenv(name) == "" {
		return os.ErrNotExist
	}
	return nil
}

func withReadOnlyFile(operation func(*os.File) error) func(path string) error {
	return func(path string) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		return operation(file)
	}
}

// setNoDumpFlag does what chattr +d does: see ioctl_iflags(2).
func setNoDumpFlag(file *os.File) error {
	const argumentSize = unsafe.Sizeof(uintptr(0)) << 16
	const getFlags, setFlags, noDump = 0x80006601 | argumentSize, 0x40006602 | argumentSize, 0x40
	var flags uintptr
	syscall.Syscall(syscall.SYS_IOCTL, file.Fd(), getFlags, uintptr(unsafe.Pointer(&flags)))
	flags |= noDump
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, file.Fd(), setFlags, uintptr(unsafe.Pointer(&flags)))
	return toError(errno)
}

func send(network, address string) error {
	connection, err := net.Dial(network, address)
	if err != nil {
		return err
	}
	return keepError(connection.Write([]byte("x")))
}

func sendFromSocketPair(path string) error {
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	return syscall.Sendto(fds[0], []byte("x"), 0, &syscall.SockaddrUnix{Name: path})
}

func setUpIOURing(string) error {
	const ioURingSetup = 425
	var parameters [120]byte
	_, _, errno := syscall.Syscall(ioURingSetup, 1, uintptr(unsafe.Pointer(&parameters)), 0)
	return toError(errno)
}
