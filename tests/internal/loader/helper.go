package loader

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/problemformat"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/toolchain"
)

// maxTextBytes is the size in bytes of the largest text that a helper may print.
const maxTextBytes = 64 << 20

// producerLimits are those of a generator and of a reference.
var producerLimits = process.Limits{CPU: time.Minute, IdleTimeout: 5 * time.Second, MemoryKB: 2 << 20,
	OutputBytes: maxTextBytes}

// A helperProgram is a checker, a generator or a reference that is ready to run.
type helperProgram struct {
	role    string
	program *toolchain.Program
	limits  process.Limits
}

// compileReferenceAndGenerator sets p.Solve and p.Generate from the helpers in l.settings that the command will run.
func (l *loader) compileReferenceAndGenerator(ctx context.Context, p *problem.Problem) error {
	if source := l.settings.Reference; source.Name != "" && !l.needsCaseFiles() {
		reference, err := l.buildHelperProgram(ctx, p, "reference", source, producerLimits)
		if err != nil {
			return err
		}
		p.Solve = reference.solve
	}
	if source := l.settings.Generator; source.Name != "" && l.Purpose == ForStress {
		generator, err := l.buildHelperProgram(ctx, p, "generator", source, producerLimits)
		if err != nil {
			return err
		}
		p.Generate = l.wrapProgramAsGenerator(generator)
		p.Shrink = nil // a smaller input may be one that the generator is meant to rule out
	}
	return nil
}

// solve runs a reference on input, and returns its answer.
func (h helperProgram) solve(ctx context.Context, input string) (string, error) {
	output, err := h.readOutput(ctx, input)
	if err != nil {
		return "", err
	}
	answer, err := normalizeAnswer(fsutil.NewStringOpener(output))
	if err != nil {
		return "", fmt.Errorf("the reference %s printed something that is not UTF-8 text", h.program.Source.Name)
	}
	return answer.ReadAll()
}

// wrapProgramAsGenerator wraps h, which prints an input for its seed argument. A series counts up from its seed.
func (l *loader) wrapProgramAsGenerator(h helperProgram) problem.Generator {
	return func(nextSeed int64) func() problem.RandomInput {
		return func() problem.RandomInput {
			seed := fmt.Sprint(nextSeed)
			nextSeed++
			generate := func(ctx context.Context) (string, error) {
				input, err := h.readOutput(ctx, "", seed)
				if err != nil {
					return "", err
				}
				return l.normalizeInputString("the generator's output", input)
			}
			return problem.RandomInput{Name: "the input of seed " + seed, Generate: generate}
		}
	}
}

// buildHelperProgram builds source for role, which is the name of its flag, and adds it to p.Helpers.
func (l *loader) buildHelperProgram(ctx context.Context, p *problem.Problem, role string, source fsutil.File,
	limits process.Limits) (helperProgram, error) {
	isNamedIn := func(helpers ...fsutil.File) bool {
		return slices.ContainsFunc(helpers, func(helper fsutil.File) bool { return helper.Name == source.Name })
	}
	isTyped := isNamedIn(l.Overrides.Checker, l.Overrides.Generator, l.Overrides.Reference)
	if err := checkHelperSourceExists(role, source); err != nil && !isTyped {
		return helperProgram{}, err
	}
	isTrusted := isNamedIn(l.trusted.Checker, l.trusted.Generator, l.trusted.Reference)
	if !isTrusted && l.isPartOfSubmission(source) {
		return helperProgram{}, fmt.Errorf("no verdict: the %s %s is among the students' files; "+
			"give the problem and the class a directory each", role, source.Name)
	}
	if !isTrusted {
		if err := l.CheckUntrustedCode("the " + role + " " + source.Name); err != nil {
			return helperProgram{}, err
		}
	}
	p.Helpers = append(p.Helpers, source.Name)
	if source.Dir.IsZip {
		var err error
		if source, err = unzipSourceWithSiblings(source, l.tools.WorkDir); err != nil {
			return helperProgram{}, err
		}
	}
	return buildHelperInSourceDir(ctx, role, source, l.tools, limits)
}

// unzipSourceWithSiblings copies source, and the sources and headers in its directory, from a zip to a new directory in
// workDir. It returns the copy of source.
func unzipSourceWithSiblings(source fsutil.File, workDir string) (fsutil.File, error) {
	dir, err := os.MkdirTemp(workDir, "helper-")
	siblings := problemformat.ListTopLevelFiles(source.Dir.Sub(path.Dir(source.Path)))
	remainingBytes := int64(maxTextBytes)
	for _, name := range siblings.Paths {
		isCode := toolchain.DetectLanguage(name) != nil || strings.HasPrefix(path.Ext(name), ".h")
		if err != nil || !isCode || !filepath.IsLocal(name) {
			continue
		}
		var code string
		code, err = siblings.Dir.File(name).Opener().ReadPrefix(remainingBytes + 1)
		if remainingBytes -= int64(len(code)); remainingBytes < 0 {
			return fsutil.File{}, fmt.Errorf("the sources in %s are over the limit of %d MiB",
				siblings.Dir.Path, maxTextBytes>>20)
		}
		err = cmp.Or(err, os.WriteFile(filepath.Join(dir, name), []byte(code), 0o666))
	}
	return fsutil.NewFile(filepath.Join(dir, path.Base(source.Path))), err
}

// checkHelperSourceExists returns an error if source, which a problem's settings name, is not in its directory.
func checkHelperSourceExists(role string, source fsutil.File) error {
	if source.Name == "" || filepath.IsLocal(source.Path) && source.Exists() {
		return nil
	}
	return fmt.Errorf("no verdict: the settings in %s name the %s %s, which is not in that directory",
		source.Dir.Path, role, source.Path)
}

var missingHeaderPattern = regexp.MustCompile(`No such file or directory|file not found`)

// buildHelperInSourceDir builds source in its own directory, so that it finds its sibling files.
func buildHelperInSourceDir(ctx context.Context, role string, source fsutil.File, tools toolchain.Settings,
	limits process.Limits) (helperProgram, error) {
	tools.InPlace = true
	memoryKB := func(toolchain.LimitAllowance) int64 { return limits.MemoryKB }
	program, err := toolchain.NewBuilder(ctx, tools).Build(ctx, source, memoryKB)
	if err != nil || program.Compiled {
		return helperProgram{role, program, limits}, err
	}
	cause := toolchain.ExtractErrorLine(program.Messages.String())
	if program.LacksEntryPoint {
		cause = "it has no class Main"
	} else if missingHeaderPattern.MatchString(cause) || program.Toolchain.MayHaveDeniedAccess(cause) {
		cause += "; put the header in the same directory as the " + role
	}
	return helperProgram{}, fmt.Errorf("the %s %s does not compile: %s", role, source.Name, cause)
}

// describeFailure returns the reason why run failed, with the main line of message.
func (h helperProgram) describeFailure(run toolchain.RunResult, message string) string {
	reason := run.Exit.String()
	if run.StopReason != "" {
		reason = "it " + run.StopReason
	}
	reason = strings.TrimSuffix(reason+": "+toolchain.ExtractErrorLine(message), ": ")
	if h.program.Toolchain.MayHaveDeniedAccess(message) {
		reason += "; " + toolchain.SandboxHint
	}
	return reason
}

// readOutput runs the helper with input as its stdin, and returns its stdout.
func (h helperProgram) readOutput(ctx context.Context, input string, args ...string) (string, error) {
	run, err := h.program.Run(ctx, toolchain.Job{Args: args, Input: fsutil.NewStringOpener(input), Limits: h.limits})
	defer run.Remove()
	if err != nil {
		return "", err
	}
	if run.Verdict != "" {
		return "", fmt.Errorf("the %s %s failed: %s", h.role, h.program.Source.Name,
			h.describeFailure(run, run.Stderr.String()))
	}
	if err := run.CheckDiskSpace(); err != nil {
		return "", err
	}
	output, err := run.Output.ReadPrefix(maxTextBytes)
	if runtime.GOOS == "windows" { // the system has added the CR
		output = strings.ReplaceAll(output, "\r\n", "\n")
	}
	return output, err
}
