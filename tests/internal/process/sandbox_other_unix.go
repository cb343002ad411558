//go:build unix && (!linux || likemac)

package process

import "os"

func startInSandbox(_ request, _ []*os.File, start func() (int, error)) (pid int, err error) {
	return start()
}

func installSyscallFilter() error { return nil }
