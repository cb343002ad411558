package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/textutil"
)

// A Job holds the inputs and the limits of one run.
type Job struct {
	Command            []string                     // replaces the program's default command line; may be nil
	Args               []string                     // appended to the command line
	Files              map[string]fsutil.TextOpener // a key in Args becomes the path of a file with its text
	Input              fsutil.TextOpener            // may be nil
	Limits             process.Limits
	StderrExcerptBytes int // the bytes to keep of each end of stderr; 0 for textutil.DefaultExcerptBytes

	HashSeed uint32 // determines the order of a set of strings in Python

	HasSmallStreams bool // Input and the expected output are small enough to keep in memory
}

// A RunResult is the result of a Job.
type RunResult struct {
	process.Usage
	Verdict    problem.Verdict // a verdict that takes precedence over the output; "" after a normal exit
	StopReason string          // the exceeded limit, or "crashed"; may be empty
	Stderr     textutil.Excerpt

	ReadNoInput  bool // stdin was not empty, and the program read none of it
	ReadAllInput bool // the program read stdin to its end

	Output fsutil.TextOpener // valid until Remove is called
	dir    string            // the working directory

	stdin, stdout fsutil.ScratchFile
}

// Remove deletes the run's files.
func (r RunResult) Remove() {
	if r.dir != "" {
		r.stdin.Remove()
		r.stdout.Remove()
		fsutil.RemoveAll(r.dir)
	}
}

// FindCreatedFile returns the name of a file that the program has created in its working directory, or "".
func (r RunResult) FindCreatedFile() string {
	if entries, _ := os.ReadDir(r.dir); len(entries) > 0 && entries[0].Type().IsRegular() {
		return entries[0].Name()
	}
	return ""
}

// CheckDiskSpace returns an error if the disk is full, in which case Output may be incomplete.
func (r RunResult) CheckDiskSpace() error {
	dir, err := os.MkdirTemp(filepath.Dir(r.dir), "probe-") // not r.dir, where the program may have left a symlink
	if err != nil {
		return fmt.Errorf("the disk may have lost some of the output: %w", err)
	}
	defer fsutil.RemoveAll(dir)
	return fsutil.CheckDiskSpace(dir)
}

// Run runs job in a new working directory, with files for stdin and stdout, as on an online judge.
// The caller calls r.Remove, even after an error.
func (p *Program) Run(ctx context.Context, job Job) (r RunResult, err error) {
	if r.dir, err = os.MkdirTemp(p.Toolchain.settings.WorkDir, "run-"); err != nil {
		return r, err
	}
	// Sanitizers take time and memory, and the stack must overflow before the memory limit is reached.
	if l := &job.Limits; p.sanitizerEnv != nil {
		l.CPU, l.StackKB, l.MemoryKB = 3*l.CPU+time.Second, p.stackSizeKB(), p.memoryKB+2*p.stackSizeKB()
	}
	r.stdin = fsutil.NewScratchFile(r.dir+".in", job.HasSmallStreams)
	r.stdout = fsutil.NewScratchFile(r.dir+".out", job.HasSmallStreams)
	r.Output = fsutil.NewFileOpener(r.stdout.Path)
	command, err := p.prepareCommand(r.dir, job)
	if err == nil && job.Input != nil {
		err = fsutil.CreateFile(r.stdin.Path, job.Input.CopyTo)
	}
	if err != nil {
		return r, err
	}
	stdin, err := os.OpenFile(r.stdin.Path, os.O_RDONLY|os.O_CREATE, 0o666)
	if err != nil {
		return r, err
	}
	defer stdin.Close()
	stdout, err := os.Create(r.stdout.Path)
	if err != nil {
		return r, err
	}
	defer stdout.Close()
	stderr := &textutil.ExcerptWriter{BytesPerEnd: cmp.Or(job.StderrExcerptBytes, textutil.DefaultExcerptBytes)}
	command.Stdin, command.Stdout, command.Stderr = stdin, stdout, stderr
	r.Usage, err = command.Run(ctx)
	if errors.Is(err, fs.ErrPermission) && fsutil.IsWithin(command.Args[0], p.dir) {
		err = fmt.Errorf("%w; the temporary directory %s may not allow execution, "+
			"so set TMPDIR (on Windows, TMP) to another", err, filepath.Dir(p.Toolchain.settings.WorkDir))
	} else if errors.Is(err, fs.ErrPermission) && p.Toolchain.IsSandboxed() {
		err = UnavailableError{fmt.Errorf("%w; %s", err, SandboxHint)}
	}

	if r.Stderr = stderr.Excerpt(); r.Stderr.LineCount > 0 {
		r.Stderr = p.restoreSourceNameInExcerpt(r.Stderr)
	}
	r.Verdict, r.StopReason = p.Toolchain.Language.classifyRun(r.Usage, job.Limits, r.Stderr)
	offset, _ := stdin.Seek(0, io.SeekCurrent) // the program shares this file offset
	size, _ := stdin.Seek(0, io.SeekEnd)
	r.ReadNoInput, r.ReadAllInput = offset == 0 && size > 0, offset >= size
	return r, err
}

// prepareCommand writes the files of job to dir, and returns the command to run there.
func (p *Program) prepareCommand(dir string, job Job) (process.Command, error) {
	t := p.Toolchain
	c := process.Command{Args: job.Command, Dir: dir, Limits: job.Limits}
	if c.Args == nil {
		c.Args = t.Language.runCommand(p)
	}
	env := t.defaultEnv
	if t.settings.Sandboxed {
		c.Readable = slices.Concat(t.readablePaths(), p.listProgramReadablePaths())
		c.FilterSyscalls, env = true, t.sandboxEnv
	}
	c.Env = slices.Concat(t.makeEnv(env, dir), p.sanitizerEnv, []string{fmt.Sprint("PYTHONHASHSEED=", job.HashSeed)})
	var err error
	for _, arg := range job.Args {
		if text := job.Files[arg]; text != nil {
			arg = filepath.Join(dir, arg)
			err = cmp.Or(err, fsutil.CreateFile(arg, text.CopyTo))
		}
		c.Args = append(c.Args, arg)
	}
	return c, err
}

// classifyRun returns the RunResult.Verdict and RunResult.StopReason of a run with the usage u, limits and stderr.
func (l *Language) classifyRun(u process.Usage, limits process.Limits,
	stderr textutil.Excerpt) (_ problem.Verdict, stopReason string) {
	crashedWith := func(pattern *regexp.Regexp) bool {
		return u.Exit.Failed() && pattern != nil && pattern.MatchString(stderr.String())
	}
	// In Java and Python, the death of a second thread leaves the exit status at 0.
	threadRanOutOfMemory := strings.Contains(stderr.String(), "Exception in thread") &&
		l.outOfMemoryPattern != nil && l.outOfMemoryPattern.MatchString(stderr.String())
	switch exceededLimit := u.DescribeExceededLimit(limits); {
	case u.OutputExceeded || u.FilesExceeded:
		return problem.OutputLimitExceeded, exceededLimit
	case u.PeakKB > limits.MemoryKB || crashedWith(l.outOfMemoryPattern) || threadRanOutOfMemory:
		return problem.MemoryLimitExceeded, cmp.Or(exceededLimit, "ran out of memory")
	case u.TimedOut:
		return problem.TimeLimitExceeded, exceededLimit
	case u.ProcessesExceeded:
		return problem.RuntimeError, exceededLimit
	case crashedWith(l.crashPattern): // Python, Java and Go crash with status 1 or 2, which is also a checker's verdict
		return problem.RuntimeError, "crashed"
	case u.Exit.Failed():
		return problem.RuntimeError, ""
	}
	return "", ""
}

// RunLintScript runs script with the program's interpreter and the source's path as its argument, and returns the
// lines that it prints. An error is a predicate without a subject, such as "crashed".
func (p *Program) RunLintScript(ctx context.Context, script string) (lines []string, err error) {
	t := p.Toolchain
	run, err := p.Run(ctx, Job{
		Command: []string{t.runtime, "-", p.entryPath}, Input: fsutil.NewStringOpener(script),
		Limits: t.settings.Limits,
	})
	defer run.Remove()
	if err != nil {
		return nil, fmt.Errorf("could not be run (%w)", err)
	}
	if run.Verdict != "" {
		return nil, errors.New(cmp.Or(run.StopReason, "ended with "+run.Exit.String()))
	}
	output, err := run.Output.ReadPrefix(1 << 20)
	return strings.FieldsFunc(output, func(c rune) bool { return c == '\r' || c == '\n' }), err
}
