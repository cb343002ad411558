package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/diagnosis"
	"bfsroutes/tests/internal/download"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/gradebook"
	"bfsroutes/tests/internal/loader"
	"bfsroutes/tests/internal/parallel"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/repair"
	"bfsroutes/tests/internal/report"
	"bfsroutes/tests/internal/submission"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// A session holds the state that the commands judge, stress, export and download share.
type session struct {
	*options
	screen        *report.Screen
	buildSettings toolchain.Settings // for building
}

var errNoAnswer = errors.New("no verdict: the answer for -input is not known without -reference")

// runJudgeCommand loads the problem, validates the arguments against it, and judges one source or a class.
func (s session) runJudgeCommand(ctx context.Context) (exitStatus, error) {
	p, err := s.loadProblem(ctx, s.buildSettings)
	if err != nil {
		return 0, err
	}
	switch lacksAnswer := s.request.InputPath != "" && p.Solve == nil; {
	case len(s.paths) == 0:
		return 0, s.newMissingSourceError(p)
	case lacksAnswer && s.isGradingSubmissions():
		return 0, errNoAnswer
	case lacksAnswer:
		return 0, cmp.Or(s.runAndPrintOutput(ctx, p, s.paths[0]), errNoAnswer)
	case s.isMultiSourceRun():
		return s.judgeAllSubmissions(ctx, p, s.paths)
	}
	return s.judgeSingleSource(ctx, p, s.paths[0])
}

// newMissingSourceError returns the error for an omitted SOURCE if p has no default source.
func (o *options) newMissingSourceError(p problem.Problem) error {
	bundle := o.request.Bundle
	if sources := loader.ListSolutions(bundle, p.Name); p.IsBundled && sources != nil {
		return fmt.Errorf("%s needs a SOURCE argument; its solutions are %s", p.Name,
			textutil.JoinTruncated(fsutil.NewDiskDir(bundle.Root).FullPaths(sources)))
	}
	return fmt.Errorf("%s needs a SOURCE argument (see -h)", p.Name)
}

// runAndPrintOutput runs source on the case of -input, whose answer is unknown, and prints its output.
func (s session) runAndPrintOutput(ctx context.Context, p problem.Problem, source string) error {
	g, err := s.newGrader(ctx, p, []string{source})
	if err != nil {
		return err
	}
	printer := report.NewSourceReport(s.screen, p, true)
	r, err := g.Grade(ctx, fsutil.NewFile(source), printer)
	if err == nil && r.Verdict.IsFailure() {
		printer.PrintDiagnosis(r, diagnosis.Diagnose(ctx, g, r, s.newDiagnosisOptions(printer)), report.NextSteps{})
	}
	return err
}

// judgeSingleSource judges source on p, prints its report, and writes its row if -csv is given.
func (s session) judgeSingleSource(ctx context.Context, p problem.Problem, source string) (exitStatus, error) {
	g, err := s.newGrader(ctx, p, []string{source})
	if err != nil {
		return 0, err
	}
	gradebookWriter, err := s.openGradebook(p, submission.NewSingleSourceClass(source))
	if err != nil {
		return 0, err
	}
	printer := report.NewSourceReport(s.screen, g.Problem, g.KeepsFullTexts)
	r, err := g.Grade(ctx, fsutil.NewFile(source), printer)
	if err != nil {
		return 0, gradebookWriter.Finish(err)
	}
	diagnosed := diagnosis.Diagnose(ctx, g, r, s.newDiagnosisOptions(printer))
	var next report.NextSteps
	// With -csv, a suggested command with -case would change the grade.
	if r.FirstFailure != nil && !r.FirstFailure.ExceededTotalTime && !diagnosed.IsExplained() &&
		!g.KeepsFullTexts && s.csvPath == "" {
		next = s.listFollowUpCommands(p, r.FirstFailureName())
	}
	err = gradebookWriter.Finish(cmp.Or(context.Cause(ctx), gradebookWriter.AddResult(r)))
	printer.PrintSummary(r, diagnosed, next)
	return exitStatusForResult(r), err
}

func (o *options) outputPaths() gradebook.OutputPaths {
	executable, _ := os.Executable()
	return gradebook.OutputPaths{Executable: executable, CSV: o.csvPath, ReportsDir: o.reportsDir}
}

// openGradebook returns the writer of the CSV and the reports of class. It prints how many previous rows are kept,
// before any source is judged.
func (s session) openGradebook(p problem.Problem, class *submission.Class) (*gradebook.Writer, error) {
	problemName := p.Name
	if !p.IsBundled { // p.Name is then a path, such as "."
		problemName = filepath.Base(fsutil.ResolveSymlinks(p.Name))
	}
	writer, err := gradebook.Open(class, s.outputPaths(), problemName, s.isSingleCaseRun(), func(message string) {
		s.screen.ShowProgress("")
		printWarning(message)
	})
	if err == nil && writer.KeptRowCount > 0 {
		fmt.Fprintf(s.screen, "Earlier rows kept in %s: %d\n",
			textutil.EscapeNonPrintable(s.csvPath), writer.KeptRowCount)
	}
	return writer, err
}

// loadProblem returns the problem of o.request, and warns of unused files. If the problem is unknown, the error has a
// remedy.
func (o *options) loadProblem(ctx context.Context, buildSettings toolchain.Settings) (problem.Problem, error) {
	p, err := loader.LoadProblem(ctx, o.request, buildSettings)
	var unknown loader.UnknownProblemError
	isUnknown := errors.As(err, &unknown)
	if isUnknown && download.ParseNumber(o.request.Problem) != "" {
		command := textutil.QuoteCommand(append(formatJudgeInvocation(), "download", o.request.Problem)...)
		err = fmt.Errorf("no problem %q here; to get its cases, run: %s", o.request.Problem,
			cmp.Or(command, "judge download "+download.ParseNumber(o.request.Problem)))
	} else if o.isCommandImplied && isUnknown {
		err = fmt.Errorf("no command or problem %q: %w (see -h)", o.request.Problem, unknown)
	}
	if note := o.describeProjectRootMismatch(); note != "" && isUnknown {
		err = fmt.Errorf("%w; %s", err, note)
	} else if note != "" && p.IsBundled {
		printWarning(note)
	}
	if bundle := o.request.Bundle; err == nil && p.Origin == problem.FromBundle {
		messages := []string{loader.DescribeUnreadFiles(bundle, p.Name), loader.DescribeOrphanData(bundle)}
		for _, message := range messages {
			if message != "" {
				printWarning(message)
			}
		}
	}
	return p, err
}

// describeProjectRootMismatch returns a note that names the project in use if the working directory is in a different
// one, and "" otherwise.
func (o *options) describeProjectRootMismatch() string {
	currentRoot, usedRoot := catalog.FindCurrentProject(), o.request.Bundle.Root
	if currentRoot == "" || fsutil.IsSameFile(currentRoot, usedRoot) {
		return ""
	}
	return fmt.Sprintf("the problems come from %s; a class, -csv and -confine ignore the working directory's "+
		"project, as it may be a student's copy", cmp.Or(usedRoot, "the judge's embedded copy"))
}

// newGrader returns a grader for sources on p, configured by the flags.
func (s session) newGrader(ctx context.Context, p problem.Problem, sources []string) (grade.Grader, error) {
	if err := s.checkCompilerFlags(p, sources); err != nil {
		return grade.Grader{}, err
	}
	settings := s.buildSettings
	settings.Compiler = s.compiler // -compiler applies to solutions, and not to helpers
	settings.AllowsAnyMainClass = p.Target == problem.OtherJudge
	var err error
	if settings.Sandboxed {
		if settings.DeniedPaths, err = s.listSandboxDeniedPaths(p, sources); err != nil {
			return grade.Grader{}, err
		}
		if gap := process.DescribeSandboxLimitation(); gap != "" && s.areSourcesUntrusted() {
			printWarning(gap)
		}
	}
	if s.request.IsMainGo {
		settings.GoRelease, err = s.request.Bundle.ReadGoRelease()
	}
	return grade.Grader{
		Problem:        p,
		Builder:        toolchain.NewBuilder(ctx, settings),
		UserLimits:     s.request.Overrides.Limits,
		Cores:          make(parallel.Semaphore, min(s.jobCount, 1024)),
		RunsEveryCase:  s.csvPath != "",
		KeepsFullTexts: s.isSingleCaseRun(),
	}, err
}

func (o *options) newDiagnosisOptions(printer *report.SourceReport) diagnosis.Options {
	result := diagnosis.Options{Sanitize: o.sanitize, Progress: printer.ShowProgress}
	if o.suggest {
		result.SuggestTimeout = repair.DefaultTimeout
	}
	return result
}

// goLanguageName is the language to which -go applies.
const goLanguageName = "Go"

// checkCompilerFlags returns an error if -go, -compiler or -flags cannot apply to sources or to the helpers of p.
func (o *options) checkCompilerFlags(p problem.Problem, sources []string) error {
	isGo := func(source string) bool {
		return toolchain.DetectLanguage(source) != nil && toolchain.DetectLanguage(source).Name == goLanguageName
	}
	if o.goCompiler != "" && sources != nil && !slices.ContainsFunc(slices.Concat(sources, p.Helpers), isGo) {
		return fmt.Errorf("-go does not apply to %s: expected a source or a helper in Go", sources[0])
	}
	if o.goCompiler != "" && o.compiler != "" && slices.ContainsFunc(sources, isGo) {
		return errors.New("give -compiler or -go, not both")
	}
	otherIndex := slices.IndexFunc(sources, func(source string) bool {
		return toolchain.DetectLanguage(source) != toolchain.DetectLanguage(sources[0])
	})
	if otherIndex >= 0 && (o.compiler != "" || len(o.compilerFlags) > 0) {
		return fmt.Errorf("-compiler and -flags need sources of one language; got %s and %s, "+
			"so judge each language's files separately", sources[0], sources[otherIndex])
	}
	return nil
}

func exitStatusForResult(r grade.SourceResult) exitStatus {
	switch r.Verdict {
	case problem.Accepted:
		return exitAccepted
	case problem.Unchecked:
		return exitNotJudged
	}
	return exitRejected
}
