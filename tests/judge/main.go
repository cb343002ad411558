// Judge runs a solution as an online judge would, and diagnoses its failures. README.md is its manual.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"bfsroutes/tests/internal/cache"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/report"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// An exitStatus is the exit code of the judge's process.
type exitStatus int

const (
	exitAccepted    exitStatus = 0
	exitRejected    exitStatus = 1
	exitNotJudged   exitStatus = 2
	exitInterrupted exitStatus = 130
)

var errInterrupted = errors.New("interrupted")

func main() {
	// With SIGPIPE handled, a closed stdout, as in a pipe to head, fails the writes and does not kill the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	screen := report.NewScreen(os.Stdout)
	status, err := runCommand(os.Args[1:], screen)
	process.StopSupervisors()
	screen.ShowProgress("")
	if err == nil {
		err = screen.Err()
	}
	if err != nil {
		status = exitNotJudged
		if errors.Is(err, errInterrupted) {
			status = exitInterrupted
			fmt.Fprintln(os.Stderr)
		}
		printMessage(err.Error())
	}
	os.Exit(int(status))
}

// runCommand runs the command that args specifies, and prints its output to screen. The status is meaningless if there
// is an error.
func runCommand(args []string, screen *report.Screen) (exitStatus, error) {
	o, err := parseOptions(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(screen, formatUsage())
		return exitAccepted, nil
	case err != nil:
		return 0, err
	case o.command == "explain":
		return exitAccepted, runExplainCommand(o, screen)
	}

	// From here on, a stop signal only cancels ctx, so that the deferred cleanup runs.
	signalCtx, _ := signal.NotifyContext(context.Background(), process.StopSignals()...)
	ctx, cancel := context.WithCancelCause(context.Background())
	context.AfterFunc(signalCtx, func() { cancel(errInterrupted) })
	workDir, removeWorkDir, err := fsutil.MakeTempDir(toolchain.WorkDirPrefix)
	if err != nil {
		return 0, err
	}
	defer removeWorkDir()
	o.request.Zips = &fsutil.ZipSet{}
	defer o.request.Zips.Close()
	s := session{o, screen, toolchain.Settings{
		CompilerByLanguage: map[string]string{goLanguageName: o.goCompiler}, Env: os.Environ(),
		Flags: o.compilerFlags, WorkDir: workDir, Cache: cache.OpenDefault(), Limits: toolchain.CompilerLimits,
		Sandboxed: o.usesSandbox(),
	}}
	commands := map[string]func(context.Context) (exitStatus, error){
		"judge": s.runJudgeCommand, "stress": s.runStressCommand,
		"export": s.runExportCommand, "download": s.runDownloadCommand,
	}
	status, err := commands[o.command](ctx)
	if ctx.Err() != nil && !errors.Is(err, errInterrupted) {
		err = errInterrupted
	}
	return status, err
}

// printMessage prints message to stderr as one line, after the program's name.
func printMessage(message string) {
	fmt.Fprintf(os.Stderr, "%s: %s\n", programName(), textutil.EscapeNonPrintable(message))
}

func printWarning(message string) { printMessage("warning: " + message) }

// wrapperScriptDir returns the directory of run_tests.sh if that script started the judge, and "" otherwise.
func wrapperScriptDir() string { return os.Getenv("BFS_ROOT") }

// programName returns the name by which the user invoked the judge.
func programName() string {
	if wrapperScriptDir() != "" {
		return "run_tests.sh"
	}
	return "judge"
}
