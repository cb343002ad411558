//go:build !likemac

package process

import (
	"encoding/binary"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// readSyscallNumbers returns the system calls of goarch, from the tables that come with Go.
func readSyscallNumbers(t *testing.T, goarch string) map[string]int {
	path := filepath.Join(build.Default.GOROOT, "src/cmd/vendor/golang.org/x/sys/unix/zsysnum_linux_"+goarch+".go")
	source, err := os.ReadFile(path)
	if err != nil {
		t.Skipf("needs Go's sources: %v", err)
	}
	numbers := map[string]int{}
	for _, match := range regexp.MustCompile(`SYS_(\w+) += (\d+)`).FindAllStringSubmatch(string(source), -1) {
		var number int
		fmt.Sscan(match[2], &number)
		numbers[strings.ToLower(match[1])] = number
	}
	return numbers
}

// evaluateSyscallFilter interprets filter on a system call, and returns its error, or 0 if it is allowed.
func evaluateSyscallFilter(t *testing.T, filter []syscall.SockFilter, arch uint32, number int,
	args ...uint64) syscall.Errno {
	data := binary.LittleEndian.AppendUint32(nil, uint32(number))
	data = binary.LittleEndian.AppendUint32(data, arch)
	data = binary.LittleEndian.AppendUint64(data, 0) // the instruction pointer
	for _, arg := range append(args, 0, 0, 0) {
		data = binary.LittleEndian.AppendUint64(data, arg)
	}
	var accumulator uint32
	for pc := 0; ; pc++ {
		switch instruction := filter[pc]; instruction.Code {
		case 0x20: // ld
			accumulator = binary.LittleEndian.Uint32(data[instruction.K:])
		case 0x54: // and
			accumulator &= instruction.K
		case 0x05: // ja
			pc += int(instruction.K)
		case 0x15, 0x35: // jeq, jge
			if accumulator == instruction.K || instruction.Code == 0x35 && accumulator > instruction.K {
				pc += int(instruction.Jt)
			} else {
				pc += int(instruction.Jf)
			}
		case 0x06: // ret
			if instruction.K != 0x7fff0000 && instruction.K>>16 != 5 {
				t.Fatalf("system call %d gets %#x, want SECCOMP_RET_ALLOW or SECCOMP_RET_ERRNO", number, instruction.K)
			}
			return syscall.Errno(instruction.K & 0xffff)
		default:
			t.Fatalf("unknown opcode %#x", instruction.Code)
		}
	}
}

// auditArchs are from linux/audit.h.
var auditArchs = map[string]uint32{"amd64": 0xc000003e, "386": 0x40000003, "arm64": 0xc00000b7, "arm": 0x40000028}

func TestFilterDeniesTheSameCallsInEveryABI(t *testing.T) {
	isDenied := regexp.MustCompile(`^(socket|socketpair|io_uring_setup|.?ch(mod|own).*|.?utime.*|` +
		`.?(set|remove)xattr.*|ioctl|truncate.*|openat2|fallocate|ipc|shm(get|at|ctl)|sem(get|op|timedop.*|ctl)|` +
		`msg(get|snd|rcv|ctl)|mq_(open|unlink)|(add|request)_key|keyctl|ioprio_set)$`).MatchString
	filter := compileSyscallFilter()
	for _, abi := range abis {
		numbers := readSyscallNumbers(t, abi.goarch)
		if numbers["seccomp"] != int(abi.seccompNumber) {
			t.Errorf("%s: seccomp is %d, want %d", abi.goarch, abi.seccompNumber, numbers["seccomp"])
		}
		numbers["setxattrat"], numbers["removexattrat"], numbers["file_setattr"] = 463, 466, 469
		for name, number := range numbers {
			errno := evaluateSyscallFilter(t, filter, auditArchs[abi.goarch], number)
			if want := isDenied(name) || number >= 463; (errno != 0) != want {
				t.Errorf("%s: %s with zero arguments gets error %d; want a denial: %t", abi.goarch, name, errno, want)
			}
			if abi.goarch == "amd64" && evaluateSyscallFilter(t, filter, auditArchs["amd64"], number|1<<30) != errno {
				t.Errorf("%s differs between amd64 and x32", name)
			}
		}
	}
}

func TestFilterChecksArguments(t *testing.T) {
	const cloexec, minusOne, tcgets, setFlags = syscall.SOCK_CLOEXEC, 1<<64 - 1, 0x5401, 0x40086602
	type args = []uint64
	filter := compileSyscallFilter()
	for goarch, arch := range auditArchs {
		numbers := readSyscallNumbers(t, goarch)
		if goarch == "amd64" {
			numbers["x32 ioctl"], numbers["x32 execve"] = 1<<30|514, 1<<30|520
		} else if goarch == "arm" {
			numbers["set_tls"] = 0xf0005
		}
		for _, c := range []struct {
			names           string
			allowed, denied []args
		}{
			{"socketpair", []args{{1, 1}, {1, 1 | cloexec}}, []args{{1, 2}, {1, 3}, {1, 2 | cloexec}, {30, 1}}},
			{"socketcall", []args{{16}, {17}}, []args{{1}, {8}}},
			{"ioctl,x32 ioctl", []args{{0, tcgets}}, []args{{0, setFlags}, {0, tcgets<<32 | setFlags}}},
			{"open", []args{{0, 0o1001}, {0, 0o1102}}, []args{{0, 0o1000}, {0, 0o1103}}},
			{"openat", []args{{0, 0, 0o1001}, {0, 0, 0o1102}}, []args{{0, 0, 0o1000}, {0, 0, 0o1103}}},
			{"prlimit64,sched_setaffinity", []args{{0, 1}}, []args{{9}}},
			{"sched_setattr,sched_setparam,sched_setscheduler", []args{{0, 1}}, []args{{9}}},
			{"setpriority", []args{{0, 0, 5}}, []args{{0, 9}, {1, 0}, {2, 0}}},
			{"kill", []args{{9}, {minusOne - 8}}, []args{{minusOne}, {1<<32 - 1}}},
			{"x32 execve,set_tls", []args{{}}, nil},
		} {
			for _, name := range strings.Split(c.names, ",") {
				number, exists := numbers[name]
				for i, args := range append(c.allowed, c.denied...) {
					errno := evaluateSyscallFilter(t, filter, arch, number, args...)
					if exists && (errno == 0) != (i < len(c.allowed)) {
						t.Errorf("%s: %s%#x gets error %d", goarch, name, args, errno)
					}
				}
			}
		}
	}
}

// By landlock(7), signals are restricted from version 6 on. The filter closes the other gaps of older versions.
func TestWarningNamesOnlyTheRemainingGap(t *testing.T) {
	for version := 1; version <= 7; version++ {
		warning := describeSandboxLimitation(version, true)
		if strings.Contains(warning, "signals") != (version < 6) || strings.Contains(warning, "network") {
			t.Errorf("version %d gets the warning %q", version, warning)
		}
		if warning := describeSandboxLimitation(version, false); !strings.Contains(warning, "network") {
			t.Errorf("without a filter, version %d gets the warning %q", version, warning)
		}
	}
}

// The thread that starts a program shares its Landlock domain. Here that thread lives until the program has exited.
func TestProgramCannotOpenTheMemoryOfItsParentThread(t *testing.T) {
	if !HasSandbox() {
		t.Skip("there is no sandbox")
	}
	var status syscall.WaitStatus
	null, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer null.Close()
	r, streams := request{Readable: []string{"/"}, Dir: t.TempDir()}, []*os.File{null, null, null}
	_, err = startInSandbox(r, streams, func() (int, error) {
		script := fmt.Sprintf("true </proc/%d/task/%d/mem || exit 42", os.Getpid(), syscall.Gettid())
		r.Args = []string{"/bin/sh", "-c", script}
		pid, err := startProgram(r, streams)
		if err == nil {
			_, err = syscall.Wait4(pid, &status, 0, nil)
		}
		return pid, err
	})
	if err != nil || status.ExitStatus() != 42 {
		t.Errorf("got exit status %d and %v, want 42 for a denial", status.ExitStatus(), err)
	}
}
