package presubmit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/diagnosis"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/report"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// A Status is the outcome of CheckSolution.
type Status int

const (
	Failed      Status = iota
	Passed             // ready to be submitted
	MarkedWrong        // starts with WRONG, and was not judged
	NoCompiler         // a bundled example whose compiler is missing or broken
)

// A Result is the result of CheckSolution for one solution.
type Result struct {
	Status   Status
	Summary  string // one line
	Details  string // the reason, for Failed and NoCompiler
	Warnings []string
}

// CheckSolution judges solution, an element of p.Solutions. It passes if it is Accepted, and has nothing that is known
// to fail on OpenJudge.
func (p *Problem) CheckSolution(ctx context.Context, solution string) Result {
	switch {
	case solution == p.MainGo:
		return p.judgeMainGoOnce()
	case p.hasWrongSolutionMarker(solution):
		return Result{Status: MarkedWrong, Summary: "skipped, as it starts with WRONG"}
	}
	return p.judgeSolution(ctx, solution)
}

func (p *Problem) solutionFile(solution string) fsutil.File {
	return fsutil.NewDiskDir(p.project.Bundle.Root).File(solution)
}

var (
	// wrongMarkerPattern matches a first line whose first word is WRONG, after any comment delimiter.
	wrongMarkerPattern = regexp.MustCompile(`^[ \t[:punct:]]*WRONG\b`)
	// wrongAnswerPattern matches a comment that starts with the verdict WRONG ANSWER, which is not the marker.
	wrongAnswerPattern = regexp.MustCompile(wrongMarkerPattern.String() + `[ \t-]*(?i:answer)`)
)

func (p *Problem) hasWrongSolutionMarker(solution string) bool {
	prefix, _ := p.solutionFile(solution).Opener().WithoutBOM().ReadPrefix(4 << 10) // the build reports a read error
	return solution != p.MainGo && wrongMarkerPattern.MatchString(prefix) && !wrongAnswerPattern.MatchString(prefix)
}

// judgeSolution judges solution as the judge's command does: main.go as if SOURCE were omitted, and any other as an
// explicit SOURCE.
func (p *Problem) judgeSolution(ctx context.Context, solution string) Result {
	isMainGo, project := solution == p.MainGo, p.project
	gradedProblem := p.Problem
	gradedProblem.ExactScripts = isMainGo
	settings := project.buildSettings
	settings.Compiler = p.findCompilerOverride(solution)
	settings.DeniedPaths = settings.ExcludeLibraryPaths(toolchain.DetectLanguage(solution),
		project.Bundle.ListAnswerDirs(p.Name))
	settings.AllowsAnyMainClass = gradedProblem.Target == problem.OtherJudge
	if isMainGo {
		var err error
		if settings.GoRelease, err = project.Bundle.ReadGoRelease(); err != nil {
			return p.newNoVerdictResult(solution, err)
		}
	}
	g := grade.Grader{Problem: gradedProblem, Builder: toolchain.NewBuilder(ctx, settings), Cores: project.cores}
	printer := report.NewSourceReport(report.NewScreen(io.Discard), gradedProblem, false)
	r, err := g.Grade(ctx, p.solutionFile(solution), printer)
	defer r.Program.Remove()
	if err != nil {
		return p.newNoVerdictResult(solution, err)
	}
	return p.summarizeResult(solution, r, diagnosis.Diagnose(ctx, g, r, diagnosis.Options{}))
}

// isForOpenJudge reports whether the solutions of p are checked with OpenJudge's rules and tools.
func (p *Problem) isForOpenJudge() bool {
	return p.project.forOpenJudge && cmp.Or(p.Target, problem.OpenJudge) == problem.OpenJudge
}

// findCompilerOverride returns the compiler that replaces the default one for solution, or "".
func (p *Problem) findCompilerOverride(solution string) string {
	if !p.isForOpenJudge() {
		return ""
	}
	return p.project.findOpenJudgeCompiler[toolchain.DetectLanguage(solution)]()
}

// isBundledExample reports whether solution ships with the project, whose tests must pass with only Go installed.
func isBundledExample(solution string) bool {
	dir := path.Dir(solution)
	return dir == catalog.Maze+"/examples" || dir == catalog.Horse+"/examples"
}

// newNoVerdictResult returns the Result of solution if err has prevented a verdict.
func (p *Problem) newNoVerdictResult(solution string, err error) Result {
	reason := p.project.RelativizePaths(strings.TrimPrefix(err.Error(), "no verdict: "))
	if isBundledExample(solution) && errors.As(err, &toolchain.UnavailableError{}) {
		return Result{Status: NoCompiler, Summary: "skipped, as its compiler is missing or broken", Details: reason}
	}
	return Result{Summary: "no verdict", Details: solution + " has no verdict: " + reason}
}

// summarizeResult returns the Result of solution, from its grading r and its diagnosis.
func (p *Problem) summarizeResult(solution string, r grade.SourceResult, diagnosed diagnosis.Diagnosis) Result {
	summary := fmt.Sprintf("%s: %d of %d cases passed", r.Verdict, r.PassedCount, r.CaseCount)
	if p.isForOpenJudge() {
		summary += describeToolchainMismatch(r)
	}
	if r.Verdict == problem.Accepted && diagnosis.ExceedsTotalTimeLimit(p.Problem, r) {
		summary += fmt.Sprintf("; they took %d ms in all, which is over the limit of %d ms",
			r.TotalCPU.Milliseconds(), r.Limits.Time.Milliseconds())
	}
	switch {
	case r.Verdict != problem.Accepted && !r.IsRejectedByOpenJudge():
		reportText := p.project.RelativizePaths(report.FormatShortReport(p.Problem, r, diagnosed)) +
			p.formatReproHint(solution, r)
		return Result{Summary: summary, Details: solution + " is not accepted:\n" + reportText}
	case p.isForOpenJudge() && r.Review.Rejections != nil:
		return Result{Summary: summary + ", but it would fail on OpenJudge", Details: fmt.Sprintf(
			"%s would fail on OpenJudge:\n%s\nFor another judge, turn off ForOpenJudge in tests/stored.go.",
			solution, strings.Join(r.Review.Rejections, "\n"))}
	}
	return Result{Status: Passed, Summary: summary, Warnings: slices.Concat(diagnosed.Notes, diagnosed.Risks)}
}

// describeToolchainMismatch returns a suffix for the summary that names the tool that r used in place of OpenJudge's,
// or "".
func describeToolchainMismatch(r grade.SourceResult) string {
	t := r.Program.Toolchain
	switch openJudgeTitle := t.Language.OpenJudgeTitle; {
	case openJudgeTitle != "" && t.Title != openJudgeTitle:
		return fmt.Sprintf(", with %s in place of OpenJudge's %s", t.Title, openJudgeTitle)
	case r.Verdict == problem.Accepted && r.Review.ImitatesPylint:
		return ", with our imitation in place of OpenJudge's pylint"
	}
	return ""
}

// formatReproHint returns the command that reproduces the failure r of solution, and a hint if it may be a helper.
func (p *Problem) formatReproHint(solution string, r grade.SourceResult) string {
	args, isMainGo := []string{p.Name}, solution == p.MainGo
	if !isMainGo {
		args = append(args, solution)
	}
	if r.FirstFailure != nil {
		args = append(args, "-case", r.FirstFailureName())
	}
	if compiler := p.findCompilerOverride(solution); compiler != "" {
		args = append(args, "-compiler", compiler)
	}
	step := FormatReproCommand(args...)
	if !isMainGo && r.PassedCount == 0 {
		step += "\nA helper belongs in tests/testdata/" + p.Name +
			". A solution that is meant to fail needs WRONG as its first word."
	}
	return step
}

// FormatReproCommand returns a line that suggests running the judge with args, or "" if args cannot be quoted safely.
func FormatReproCommand(args ...string) string {
	if quotedArgs := textutil.QuoteCommand(args...); quotedArgs != "" {
		return "To look closer: go run ./tests/judge " + quotedArgs
	}
	return ""
}
