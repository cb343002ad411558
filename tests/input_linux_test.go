package tests_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

// Each read from a SOCK_SEQPACKET socket returns one write, whereas a pipe would coalesce them.
func TestInputMayArriveByteByByte(t *testing.T) {
	t.Parallel()
	for _, s := range samples {
		fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_SEQPACKET|syscall.SOCK_CLOEXEC, 0)
		testutil.RequireNoError(t, err)
		stdin, sender := os.NewFile(uintptr(fds[0]), "stdin"), os.NewFile(uintptr(fds[1]), "sender")
		defer stdin.Close()
		input := "\uFEFF" + strings.ReplaceAll(s.input, "\n", "\u3000\r\n")
		for _, c := range []byte(input) {
			_, err := sender.Write([]byte{c})
			testutil.RequireNoError(t, err)
		}
		sender.Close()
		got := testutil.RunProgram(t, stdin, buildAcceptedProgram(t, s.program))
		if got != (testutil.RunOutput{Stdout: s.answer}) {
			t.Errorf("%s on %q: got %v\nwant only stdout %q", s.program, input, got, s.answer)
		}
	}
}
