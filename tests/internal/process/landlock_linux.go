//go:build !likemac

package process

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"unsafe"
)

// The constants of landlock(7), and two more that package syscall lacks.
const (
	sysCreateRuleset     = 444
	sysAddRule           = 445
	sysRestrictSelf      = 446
	createRulesetVersion = 1
	rulePathBeneath      = 1

	accessExecute   = 1 << 0
	accessWriteFile = 1 << 1
	accessReadFile  = 1 << 2
	accessReadDir   = 1 << 3
	accessMakeChar  = 1 << 6
	accessMakeBlock = 1 << 11
	accessRefer     = 1 << 13 // all lower bits are in version 1
	accessTruncate  = 1 << 14

	setNoNewPrivs = 38
	openPathOnly  = 0x200000
)

// landlockVersion returns Landlock's ABI version, or 0 if the kernel lacks Landlock or has it disabled.
var landlockVersion = sync.OnceValue(func() int {
	version, _, errno := syscall.Syscall(sysCreateRuleset, 0, 0, createRulesetVersion)
	if errno != 0 {
		return 0
	}
	return int(version)
})

// DescribeSandboxLimitation returns a warning about what the sandbox cannot deny on this system, or "" if there is no
// such gap.
func DescribeSandboxLimitation() string {
	return describeSandboxLimitation(landlockVersion(), nativeABI >= 0)
}

// describeSandboxLimitation is DescribeSandboxLimitation for a landlockVersion, with or without the system call filter.
func describeSandboxLimitation(landlockVersion int, hasFilter bool) string {
	switch {
	case !hasFilter:
		return "on " + runtime.GOARCH + ", sandboxed solutions can still use the network and change your files' modes"
	case landlockVersion < 6:
		return "before Linux 6.12, sandboxed solutions can still send signals to your programs, and so stop them"
	}
	return ""
}

// HasSandbox reports whether Command.Readable has any effect.
func HasSandbox() bool { return landlockVersion() > 0 }

// startInSandbox returns the result of start, which it calls on a thread that is restricted as r and streams specify.
// A child inherits the restrictions. The thread then exits, so the rest of the supervisor stays unrestricted.
func startInSandbox(r request, streams []*os.File, start func() (int, error)) (pid int, err error) {
	if len(r.Readable) == 0 || landlockVersion() == 0 {
		return start()
	}
	done := make(chan bool)
	go func() {
		defer close(done)
		runtime.LockOSThread()
		if err = restrictThreadFileAccess(r.Readable, r.Dir, streams[:2]); err != nil {
			err = fmt.Errorf("cannot apply the sandbox's Landlock rules (version %d): %w", landlockVersion(), err)
			return
		}
		pid, err = start()
	}()
	<-done
	return pid, err
}

// A ruleset is a struct landlock_ruleset_attr and its descriptor. It denies its rights unless a rule allows them.
type ruleset struct {
	files, network, scopes uint64
	fd                     uintptr // not part of the kernel's struct
}

// restrictThreadFileAccess limits the calling thread to reading readable, and to reading and writing dir and streams.
func restrictThreadFileAccess(readable []string, dir string, streams []*os.File) error {
	r, err := newLandlockRuleset()
	if err != nil {
		return err
	}
	defer syscall.Close(int(r.fd))
	// If a rule cannot be added, its path stays denied.
	for _, rule := range readRules.open(readable) {
		r.allowFD(rule.fd, rule.access)
	}
	r.allowPath(cmp.Or(dir, "."), r.files&^(accessMakeChar|accessMakeBlock))
	r.allowPath("/dev/null", accessReadFile|accessWriteFile|accessTruncate)
	for _, stream := range streams { // C++'s fstream opens /dev/stdin and /dev/stdout for reading and writing
		r.allowFD(int(stream.Fd()), accessReadFile|accessWriteFile|accessTruncate)
	}

	// Until this thread exits, it is in the program's Landlock domain. Only these settings keep the program from
	// tracing it, and so from writing to the memory of the whole supervisor.
	if err := cmp.Or(prctl(syscall.PR_SET_DUMPABLE, 0), prctl(setNoNewPrivs, 1), dropCapabilities()); err != nil {
		return err
	}
	if _, _, errno := syscall.Syscall(sysRestrictSelf, r.fd, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// dropCapabilities removes the calling thread's capabilities, which root has. It keeps CAP_DAC_OVERRIDE,
// so that root can still use another user's toolchain, as far as Landlock allows.
func dropCapabilities() error {
	const version3, overridePermissions = 0x20080522, 1 << 1 // see capget(2)
	header := struct{ version, pid uint32 }{version: version3}
	var sets [2]struct{ effective, permitted, inheritable uint32 }
	call := func(number uintptr) syscall.Errno {
		_, _, errno := syscall.Syscall(number, uintptr(unsafe.Pointer(&header)), uintptr(unsafe.Pointer(&sets)), 0)
		return errno
	}
	call(syscall.SYS_CAPGET) // if it fails, none is kept
	kept := sets[0].effective & overridePermissions
	clear(sets[:])
	sets[0].effective, sets[0].permitted = kept, kept
	if errno := call(syscall.SYS_CAPSET); errno != 0 {
		return errno
	}
	return nil
}

// newLandlockRuleset returns a ruleset that denies the access rights that this kernel supports, except those for device
// ioctls, named sockets and UDP, which syscallRules cover on every kernel.
func newLandlockRuleset() (*ruleset, error) {
	version, r := landlockVersion(), &ruleset{files: accessRefer - 1}
	if version >= 2 {
		r.files |= accessRefer
	}
	if version >= 3 {
		r.files |= accessTruncate
	}
	if version >= 4 {
		r.network = 0b11 // TCP's bind and connect
	}
	if version >= 6 {
		r.scopes = 0b11 // abstract sockets and signals, of other processes
	}
	fd, _, errno := syscall.Syscall(sysCreateRuleset, uintptr(unsafe.Pointer(r)), unsafe.Offsetof(r.fd), 0)
	if errno != 0 {
		return nil, errno
	}
	r.fd = fd
	return r, nil
}

// A pathRule allows access at and below the file fd.
type pathRule struct {
	fd     int
	access uint64
}

// A ruleCache keeps the rules for the latest Command.Readable open, as consecutive runs are usually of one program.
type ruleCache struct {
	readable []string
	rules    []pathRule
}

var readRules ruleCache

// open returns a rule for each existing path of readable. They are valid until the next call.
func (c *ruleCache) open(readable []string) []pathRule {
	if slices.Equal(readable, c.readable) {
		return c.rules
	}
	for _, rule := range c.rules {
		syscall.Close(rule.fd)
	}
	*c = ruleCache{readable: readable}
	for _, entry := range readable {
		path, isListOnly := strings.CutPrefix(entry, listOnlyPrefix)
		access := uint64(accessReadDir)
		if !isListOnly {
			access |= accessExecute | accessReadFile
		}
		fd, err := syscall.Open(path, openPathOnly|syscall.O_CLOEXEC|syscall.O_DIRECTORY, 0)
		if err == syscall.ENOTDIR {
			access &^= accessReadDir
			fd, err = syscall.Open(path, openPathOnly|syscall.O_CLOEXEC, 0)
		}
		if err == nil {
			c.rules = append(c.rules, pathRule{fd, access})
		}
	}
	return c.rules
}

// allowPath allows access at and below path, if that exists.
func (r *ruleset) allowPath(path string, access uint64) {
	if fd, err := syscall.Open(path, openPathOnly|syscall.O_CLOEXEC, 0); err == nil {
		r.allowFD(fd, access)
		syscall.Close(fd)
	}
}

// allowFD allows access at and below the file fd.
func (r *ruleset) allowFD(fd int, access uint64) {
	rule := struct {
		access uint64
		fd     int32
	}{access & r.files, int32(fd)}
	syscall.Syscall6(sysAddRule, r.fd, rulePathBeneath, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
}
