//go:build unix

package process

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// Run runs the command through a supervisor, a copy of this executable that is reused for later runs.
// A child's peak memory starts at its parent's, so the parent must be small; and
// the stack limit and the adoption of orphans are settings of a whole process.
func (c Command) Run(ctx context.Context) (Usage, error) {
	if err := ctx.Err(); err != nil {
		return Usage{}, err
	}
	var streams streamSet
	defer streams.close()
	fds, err := streams.open(c)
	if err != nil {
		return Usage{}, err
	}
	env := (&exec.Cmd{Dir: c.Dir, Env: c.Env}).Environ() // this resolves nil, and duplicate names
	r := request{
		Args: c.Args, Env: env, Dir: c.Dir, Readable: c.Readable, Limits: c.Limits, FilterSyscalls: c.FilterSyscalls,
	}
	result, err := runInSupervisor(ctx, r, fds)
	switch {
	case ctx.Err() != nil:
		return result.Usage, ctx.Err()
	case err != nil:
		return Usage{}, fmt.Errorf("cannot supervise %s: %w", c.Args[0], err)
	case result.Err != nil:
		return result.Usage, result.Err
	}
	return result.Usage, nil
}

// A streamSet holds the files that were opened for a program's stdin, stdout and stderr.
type streamSet struct {
	files   []*os.File
	copiers sync.WaitGroup
	readers []*os.File // the ends of the pipes that the copiers read
}

// open returns the descriptors of the stdin, stdout and stderr of c.
func (s *streamSet) open(c Command) (fds []int, err error) {
	stdin := c.Stdin
	if stdin == nil {
		if stdin, err = s.openNullDevice(); err != nil {
			return nil, err
		}
	}
	stdout, err := s.openOutput(c.Stdout)
	stderr := stdout
	if err == nil && c.Stderr != c.Stdout {
		stderr, err = s.openOutput(c.Stderr)
	}
	if err != nil {
		return nil, err
	}
	return []int{int(stdin.Fd()), int(stdout.Fd()), int(stderr.Fd())}, nil
}

func (s *streamSet) openNullDevice() (*os.File, error) {
	file, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	s.files = append(s.files, file)
	return file, err
}

// openOutput returns a file whose contents reach w: w itself if it is a file, and otherwise a pipe.
func (s *streamSet) openOutput(w io.Writer) (*os.File, error) {
	switch w := w.(type) {
	case nil:
		return s.openNullDevice()
	case *os.File:
		return w, nil
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.files, s.readers = append(s.files, writer), append(s.readers, reader)
	s.copiers.Add(1)
	go func() {
		defer s.copiers.Done()
		defer reader.Close()
		// Most programs write nothing to stderr, so a full-size buffer is allocated only after the first byte.
		if _, err := io.CopyN(w, reader, 1); err == nil {
			io.Copy(w, reader)
		}
	}()
	return writer, nil
}

// close closes the files, and waits until the pipes are drained.
func (s *streamSet) close() {
	for _, file := range s.files {
		file.Close()
	}
	for _, reader := range s.readers {
		reader.SetReadDeadline(time.Now().Add(cleanupTimeout)) // in case a child has escaped with the pipe
	}
	s.copiers.Wait()
}
