//go:build !likemac

package process

import "syscall"

// A syscallRule denies a system call, always or for some arguments. A call may have several rules.
type syscallRule struct {
	name    string
	numbers numbers
	action  action
}

// numbers are those of one system call in each of abis: amd64, 386, arm64 and arm.
type numbers [len(abis)]int

const (
	none    = -1 // the ABI lacks the call
	allBits = 0xffffffff

	// The calls from Linux 6.13 on fail as on an older kernel. They include setxattrat, removexattrat and file_setattr.
	firstNewSyscall = 463
	firstX32Syscall = 512
)

var (
	deny = action{bpfDeny(syscall.EPERM)}

	// denyOtherProcess is for a call whose first argument is a process ID, in which 0 means the caller.
	denyOtherProcess = denySyscallUnlessArgEquals(0, allBits, 0)
)

// syscallRules deny what Landlock allows, on some kernels or on all.
var syscallRules = []syscallRule{
	// Sockets. asyncio and Java need a pair of stream sockets, which unlike datagram sockets reach only each other.
	{"socket", numbers{41, 359, 198, 281}, deny},
	{"socketpair", numbers{53, 360, 199, 288}, denySyscallUnlessArgEquals(0, allBits, syscall.AF_UNIX)},
	{"socketpair", numbers{53, 360, 199, 288}, denySyscallUnlessArgEquals(1, 0xf, syscall.SOCK_STREAM)},
	{"socketcall", numbers{none, 102, none, none}, denySyscallIfArgEquals(0, allBits, 1)}, // socket
	{"socketcall", numbers{none, 102, none, none}, denySyscallIfArgEquals(0, allBits, 8)}, // socketpair, of any type

	// The operations of io_uring bypass a filter.
	{"io_uring_setup", numbers{425, 425, 425, 425}, deny},

	// A file's mode, owner, times and attributes. A read-only descriptor suffices to change them.
	{"chmod", numbers{90, 15, none, 15}, deny},
	{"fchmod", numbers{91, 94, 52, 94}, deny},
	{"fchmodat", numbers{268, 306, 53, 333}, deny},
	{"fchmodat2", numbers{452, 452, 452, 452}, deny},
	{"chown", numbers{92, 182, none, 182}, deny},
	{"lchown", numbers{94, 16, none, 16}, deny},
	{"fchown", numbers{93, 95, 55, 95}, deny},
	{"chown32", numbers{none, 212, none, 212}, deny},
	{"lchown32", numbers{none, 198, none, 198}, deny},
	{"fchown32", numbers{none, 207, none, 207}, deny},
	{"fchownat", numbers{260, 298, 54, 325}, deny},
	{"utime", numbers{132, 30, none, none}, deny},
	{"utimes", numbers{235, 271, none, 269}, deny},
	{"futimesat", numbers{261, 299, none, 326}, deny},
	{"utimensat", numbers{280, 320, 88, 348}, deny},
	{"utimensat_time64", numbers{none, 412, none, 412}, deny},
	{"setxattr", numbers{188, 226, 5, 226}, deny},
	{"lsetxattr", numbers{189, 227, 6, 227}, deny},
	{"fsetxattr", numbers{190, 228, 7, 228}, deny},
	{"removexattr", numbers{197, 235, 14, 235}, deny},
	{"lremovexattr", numbers{198, 236, 15, 236}, deny},
	{"fremovexattr", numbers{199, 237, 16, 237}, deny},
	// The requests of the type 'T' are those of terminals and descriptors, as in isatty.
	{"ioctl", numbers{16, 54, 29, 54}, denySyscallUnlessArgEquals(1, 0xff00, 'T'<<8)},
	{"x32 ioctl", numbers{514, none, none, none}, denySyscallUnlessArgEquals(1, 0xff00, 'T'<<8)},

	// A file's length. Before version 3, Landlock checks O_TRUNC only if the access mode includes writing.
	{"truncate", numbers{76, 92, 45, 92}, deny},
	{"truncate64", numbers{none, 193, none, 193}, deny},
	{"open", numbers{2, 5, none, 5}, denyTruncatingOpen(1, syscall.O_RDONLY)},
	{"open", numbers{2, 5, none, 5}, denyTruncatingOpen(1, syscall.O_ACCMODE)},
	{"openat", numbers{257, 295, 56, 322}, denyTruncatingOpen(2, syscall.O_RDONLY)},
	{"openat", numbers{257, 295, 56, 322}, denyTruncatingOpen(2, syscall.O_ACCMODE)},
	// Callers of these two have a fallback. A filter cannot read the first one's flags, and the second can fill
	// a disk between two samples.
	{"openat2", numbers{437, 437, 437, 437}, action{bpfDeny(syscall.ENOSYS)}},
	{"fallocate", numbers{285, 324, 47, 352}, action{bpfDeny(syscall.EOPNOTSUPP)}},

	// Kernel objects that outlast a run: System V IPC, message queues and keys.
	{"ipc", numbers{none, 117, none, none}, deny},
	{"shmget", numbers{29, 395, 194, 307}, deny},
	{"shmat", numbers{30, 397, 196, 305}, deny},
	{"shmctl", numbers{31, 396, 195, 308}, deny},
	{"semget", numbers{64, 393, 190, 299}, deny},
	{"semop", numbers{65, none, 193, 298}, deny},
	{"semtimedop", numbers{220, none, 192, 312}, deny},
	{"semtimedop_time64", numbers{none, 420, none, 420}, deny},
	{"semctl", numbers{66, 394, 191, 300}, deny},
	{"msgget", numbers{68, 399, 186, 303}, deny},
	{"msgsnd", numbers{69, 400, 189, 301}, deny},
	{"msgrcv", numbers{70, 401, 188, 302}, deny},
	{"msgctl", numbers{71, 402, 187, 304}, deny},
	{"mq_open", numbers{240, 277, 180, 274}, deny},
	{"mq_unlink", numbers{241, 278, 181, 275}, deny},
	{"add_key", numbers{248, 286, 217, 309}, deny},
	{"request_key", numbers{249, 287, 218, 310}, deny},
	{"keyctl", numbers{250, 288, 219, 311}, deny},

	// The limits and the scheduling of other processes, such as the judge, from which later runs inherit them.
	{"prlimit64", numbers{302, 340, 261, 369}, denyOtherProcess},
	{"sched_setaffinity", numbers{203, 241, 122, 241}, denyOtherProcess},
	{"sched_setattr", numbers{314, 351, 274, 380}, denyOtherProcess},
	{"sched_setparam", numbers{142, 154, 118, 154}, denyOtherProcess},
	{"sched_setscheduler", numbers{144, 156, 119, 156}, denyOtherProcess},
	{"setpriority", numbers{141, 97, 140, 97}, denySyscallUnlessArgEquals(0, allBits, syscall.PRIO_PROCESS)},
	{"setpriority", numbers{141, 97, 140, 97}, denySyscallUnlessArgEquals(1, allBits, 0)},
	{"ioprio_set", numbers{251, 289, 30, 314}, deny},

	// The process ID -1, which a failed fork returns, means all of the user's processes.
	{"kill", numbers{62, 37, 129, 37}, denySyscallIfArgEquals(0, allBits, allBits)},
}

// denyTruncatingOpen returns an action that denies a call whose argument number argIndex has O_TRUNC and accessMode.
func denyTruncatingOpen(argIndex, accessMode uint32) action {
	return denySyscallIfArgEquals(argIndex, syscall.O_TRUNC|syscall.O_ACCMODE, syscall.O_TRUNC|accessMode)
}
