//go:build !likemac

package process

import (
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"unsafe"
)

// An abi is a convention for system calls. A process may use two, as a 32-bit program runs on a 64-bit kernel.
type abi struct {
	goarch        string
	auditArch     uint32 // AUDIT_ARCH_* in linux/audit.h
	seccompNumber uintptr
}

var abis = [...]abi{
	{"amd64", 0xc000003e, 317}, // and x32, whose numbers have x32Bit set
	{"386", 0x40000003, 354},
	{"arm64", 0xc00000b7, 277},
	{"arm", 0x40000028, 383},
}

// nativeABI is the index of this program's architecture in abis, or -1 if there is no filter for it.
var nativeABI = slices.IndexFunc(abis[:], func(a abi) bool { return a.goarch == runtime.GOARCH })

// installSyscallFilter applies syscallRules to every thread of this process, and to its future children.
// It does nothing where there is no sandbox.
func installSyscallFilter() error {
	if nativeABI < 0 || !HasSandbox() {
		return nil
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := prctl(setNoNewPrivs, 1); err != nil {
		return err
	}
	// Without allowSpeculation, a kernel before 5.16 slows down the filtered program's own code.
	const setModeFilter, syncThreads, allowSpeculation = 1, 1 << 0, 1 << 2
	filter := compileSyscallFilter()
	program := syscall.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	threadID, _, errno := syscall.Syscall(abis[nativeABI].seccompNumber,
		setModeFilter, syncThreads|allowSpeculation, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	} else if threadID != 0 {
		return fmt.Errorf("thread %d has a different filter", threadID)
	}
	return nil
}

// The offsets in struct seccomp_data, and the filter's results: see seccomp(2).
const (
	numberOffset = 0
	archOffset   = 4
	argsOffset   = 16 // each has 8 bytes, of which the low 4 come first

	resultAllow = 0x7fff0000
	resultErrno = 0x00050000

	x32Bit = 0x40000000
)

// compileSyscallFilter returns syscallRules as a classic BPF program, with a section for each of abis.
func compileSyscallFilter() []syscall.SockFilter {
	filter := []syscall.SockFilter{bpfLoad(archOffset)}
	for abiIndex, abi := range abis {
		section := compileFilterForABI(abiIndex)
		skipSection := syscall.SockFilter{Code: syscall.BPF_JMP | syscall.BPF_JA, K: uint32(len(section))}
		filter = append(filter, bpfBranch(syscall.BPF_JEQ, abi.auditArch, 1, 0), skipSection)
		filter = append(filter, section...)
	}
	return append(filter, bpfDeny(syscall.ENOSYS))
}

// compileFilterForABI returns the instructions that decide on a system call of abis[abiIndex].
func compileFilterForABI(abiIndex int) []syscall.SockFilter {
	loadNumber := []syscall.SockFilter{bpfLoad(numberOffset), bpfAnd(^uint32(x32Bit))}
	section := slices.Clone(loadNumber)
	for _, rule := range syscallRules {
		if number := rule.numbers[abiIndex]; number != none {
			body := rule.action
			if len(body) > 1 { // it has loaded an argument
				body = slices.Concat(body, loadNumber)
			}
			section = append(section, bpfBranch(syscall.BPF_JEQ, uint32(number), 0, uint8(len(body))))
			section = append(section, body...)
		}
	}
	return append(section,
		bpfBranch(syscall.BPF_JGE, firstNewSyscall, 0, 2),
		bpfBranch(syscall.BPF_JGE, firstX32Syscall, 1, 0),
		bpfDeny(syscall.ENOSYS),
		bpfReturn(resultAllow))
}

// An action is the instructions that deny a system call, or else continue with the next rule.
type action []syscall.SockFilter

// denySyscallIfArgEquals returns an action that denies a call if its argument argIndex, under mask, equals value.
func denySyscallIfArgEquals(argIndex, mask, value uint32) action {
	return action{
		bpfLoad(argsOffset + 8*argIndex), bpfAnd(mask), bpfBranch(syscall.BPF_JEQ, value, 0, 1), bpfDeny(syscall.EPERM),
	}
}

// denySyscallUnlessArgEquals is the opposite of denySyscallIfArgEquals.
func denySyscallUnlessArgEquals(argIndex, mask, value uint32) action {
	return action{
		bpfLoad(argsOffset + 8*argIndex), bpfAnd(mask), bpfBranch(syscall.BPF_JEQ, value, 1, 0), bpfDeny(syscall.EPERM),
	}
}

func bpfLoad(offset uint32) syscall.SockFilter {
	return syscall.SockFilter{Code: syscall.BPF_LD | syscall.BPF_W | syscall.BPF_ABS, K: offset}
}

func bpfAnd(mask uint32) syscall.SockFilter {
	return syscall.SockFilter{Code: syscall.BPF_ALU | syscall.BPF_AND | syscall.BPF_K, K: mask}
}

// bpfBranch compares the accumulator with value, and skips skipIfTrue or skipIfFalse instructions.
func bpfBranch(comparison uint16, value uint32, skipIfTrue, skipIfFalse uint8) syscall.SockFilter {
	code := syscall.BPF_JMP | comparison | syscall.BPF_K
	return syscall.SockFilter{Code: code, K: value, Jt: skipIfTrue, Jf: skipIfFalse}
}

func bpfReturn(result uint32) syscall.SockFilter {
	return syscall.SockFilter{Code: syscall.BPF_RET | syscall.BPF_K, K: result}
}

func bpfDeny(errno syscall.Errno) syscall.SockFilter { return bpfReturn(resultErrno | uint32(errno)) }
