//go:build unix

package process

import (
	"cmp"
	"encoding/gob"
	"io"
	"os"
	"syscall"
)

const (
	supervisorFlag = "-supervise" // the first argument of a supervisor
	socketFD       = 3            // a supervisor's end of the connection
	streamCount    = 3            // stdin, stdout and stderr
)

// A request asks a supervisor to run a program, and carries the descriptors of the program's streams.
// A request without Args cancels the current run, if there is one.
type request struct {
	Args, Env, Readable []string
	Dir                 string
	Limits              Limits
	FilterSyscalls      bool // the same in all requests to one supervisor
}

// A response reports that a program has started, or the result of a request.
type response struct {
	StartedPID int // if not 0, the other fields are unset and the result follows

	Usage      Usage
	Err        *remoteError
	IsReusable bool // the supervisor can take another request
}

// A remoteError is an error of a supervisor, in a form that gob can encode.
type remoteError struct {
	Message string
	Errno   syscall.Errno // 0 unless a system call failed
}

func (e *remoteError) Error() string { return e.Message }
func (e *remoteError) Unwrap() error { return e.Errno }

// A connection carries gob values, and file descriptors with them, over a Unix stream socket.
// Unlike JSON, gob preserves a path or a variable that is not UTF-8.
type connection struct {
	socket  *os.File
	raw     syscall.RawConn
	encoder *gob.Encoder
	decoder *gob.Decoder

	fdsToSend   []int
	receivedFDs []int // they arrive with their value, or with an earlier one, as the decoder reads ahead
}

// newConnection returns a connection that owns the socket fd.
func newConnection(fd int) *connection {
	syscall.SetNonblock(fd, true) // so that a read occupies no thread
	c := &connection{socket: os.NewFile(uintptr(fd), "supervisor socket")}
	c.raw, _ = c.socket.SyscallConn() // it fails only for a nil file
	c.encoder, c.decoder = gob.NewEncoder(c), gob.NewDecoder(c)
	return c
}

// send sends value, with duplicates of fds.
func (c *connection) send(value any, fds ...int) error {
	c.fdsToSend = fds
	return c.encoder.Encode(value)
}

// receive decodes the next value into target.
func (c *connection) receive(target any) error { return c.decoder.Decode(target) }

// Write implements io.Writer for the encoder. It attaches fdsToSend to the first byte of data.
func (c *connection) Write(data []byte) (n int, err error) {
	if c.fdsToSend != nil {
		err = retryOnEAGAIN(c.raw.Write, func(fd int) (err error) {
			n, err = syscall.SendmsgN(fd, data, syscall.UnixRights(c.fdsToSend...), nil, 0)
			return err
		})
		c.fdsToSend = nil
		if err != nil || n == len(data) {
			return n, err
		}
	}
	remainder, err := c.socket.Write(data[n:])
	return n + remainder, err
}

// Read implements io.Reader for the decoder. It appends any descriptors to receivedFDs.
func (c *connection) Read(data []byte) (n int, err error) {
	control, controlSize := make([]byte, syscall.CmsgSpace(4*streamCount)), 0
	err = retryOnEAGAIN(c.raw.Read, func(fd int) (err error) {
		n, controlSize, _, _, err = syscall.Recvmsg(fd, data, control, 0)
		return err
	})
	if err != nil || n == 0 {
		return 0, cmp.Or(err, io.EOF)
	}
	messages, err := syscall.ParseSocketControlMessage(control[:controlSize])
	for _, message := range messages {
		fds, _ := syscall.ParseUnixRights(&message)
		c.receivedFDs = append(c.receivedFDs, fds...)
	}
	return n, err
}

// retryOnEAGAIN passes call to poll, a method of syscall.RawConn, until call returns anything but EAGAIN.
func retryOnEAGAIN(poll func(func(fd uintptr) bool) error, call func(fd int) error) error {
	var callErr error
	pollErr := poll(func(fd uintptr) bool {
		callErr = call(int(fd))
		return callErr != syscall.EAGAIN
	})
	return cmp.Or(pollErr, callErr)
}
