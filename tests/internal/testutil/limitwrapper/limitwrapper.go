// Package limitwrapper makes a test executable a wrapper that runs a problem's program within limits, for a script.
// testscript itself would wait for minutes, and keep all the output in memory.
package limitwrapper

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/textutil"
)

// A Config specifies the wrapper's run. It is passed in the environment.
type Config struct {
	Program        string // the path of the wrapped program
	CPU            time.Duration
	MemoryKB       int64
	IsSandboxed    bool
	StopReasonPath string // a file that is written if the program exceeds a limit, or cannot run
}

const (
	envName   = "BFS_LIMITED"
	envFormat = "%q %d %d %t %q"
)

// FormatEnvVariable returns c as a NAME=value entry of the environment.
func (c Config) FormatEnvVariable() string {
	return envName + "=" + fmt.Sprintf(envFormat, c.Program, c.CPU, c.MemoryKB, c.IsSandboxed, c.StopReasonPath)
}

// init runs the wrapper if its variable is set. Unlike TestMain, it precedes the initialization of the other packages.
func init() {
	var c Config
	_, err := fmt.Sscanf(os.Getenv(envName), envFormat, &c.Program, &c.CPU, &c.MemoryKB, &c.IsSandboxed,
		&c.StopReasonPath)
	if err != nil {
		return
	}
	exit, err := c.runProgram(os.Args[1:])
	process.StopSupervisors()
	switch {
	case err != nil:
		os.WriteFile(c.StopReasonPath, []byte(err.Error()), 0o666)
		os.Exit(125)
	case exit.Signal != 0:
		os.Exit(128 + int(exit.Signal)) // as a shell does
	}
	os.Exit(int(exit.Code))
}

func (c Config) runProgram(args []string) (process.Exit, error) {
	limits := process.Limits{
		CPU: c.CPU, IdleTimeout: process.IdleTimeoutFor(c.CPU), MemoryKB: c.MemoryKB, OutputBytes: computeOutputLimit(),
	}
	stdout, err := openStdoutOrTempFile()
	if err != nil {
		return process.Exit{}, err
	}
	stderr := &textutil.ExcerptWriter{BytesPerEnd: 1 << 20}
	command := process.Command{
		Args: append([]string{c.Program}, args...), Stdin: os.Stdin, Stdout: stdout, Stderr: stderr, Limits: limits,
	}
	if c.IsSandboxed { // a program in Go is linked statically, and needs no other file
		command.Readable, command.FilterSyscalls = []string{c.Program}, true
	}
	usage, err := command.Run(context.Background())
	if err != nil {
		return process.Exit{}, err
	} else if exceededLimit := usage.DescribeExceededLimit(limits); exceededLimit != "" {
		return process.Exit{}, errors.New("it " + exceededLimit)
	}
	fmt.Fprint(os.Stderr, stderr.Excerpt())
	if stdout != os.Stdout {
		_, err = io.Copy(os.Stdout, io.NewSectionReader(stdout, 0, limits.OutputBytes))
	}
	return usage.Exit, err
}

// openStdoutOrTempFile returns a temporary file if stdout is testscript's pipe, as Limits.OutputBytes needs a file.
// Otherwise it returns stdout, which a script may have redirected, such as to a full disk.
func openStdoutOrTempFile() (*os.File, error) {
	if info, err := os.Stdout.Stat(); err == nil && info.Mode()&os.ModeNamedPipe == 0 {
		return os.Stdout, nil
	}
	return os.CreateTemp("", "stdout") // testscript removes the temporary directory
}

// computeOutputLimit returns a limit like the judge's, from the size of the script's files, which include the answer.
func computeOutputLimit() int64 {
	var totalBytes int64
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			totalBytes += info.Size()
		}
	}
	return 2*totalBytes + 4<<20
}
