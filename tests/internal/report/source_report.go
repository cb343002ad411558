package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bfsroutes/tests/internal/diagnosis"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/textutil"
)

// A SourceReport is the report of one source on a problem's cases. It prints incrementally.
type SourceReport struct {
	*Screen
	problemName    string
	nameWidth      int
	showsFullTexts bool
	layout         layout
}

// NewSourceReport returns a report on p. If showsFullTexts is set, it prints every text of every case in full.
func NewSourceReport(screen *Screen, p problem.Problem, showsFullTexts bool) *SourceReport {
	sr := &SourceReport{Screen: screen, problemName: p.Name, nameWidth: maxNameWidth(p.Cases), layout: defaultLayout}
	if showsFullTexts {
		sr.showsFullTexts, sr.layout = true, fullLayout
	}
	return sr
}

// FormatShortReport returns a report of r that fits on one screen. It has no row for each case, and shorter excerpts.
func FormatShortReport(p problem.Problem, r grade.SourceResult, d diagnosis.Diagnosis) string {
	var page strings.Builder
	sr := &SourceReport{Screen: NewScreen(&page), problemName: p.Name, layout: shortLayout}
	sr.BuildFinished(r)
	sr.PrintSummary(r, d, NextSteps{})
	return page.String()
}

// printText prints text, indented, under title.
func (sr *SourceReport) printText(title, text string) {
	sr.printExcerpt(title, textutil.NewExcerpt(text), sr.layout.compiler)
}

// BuildFinished implements grade.Observer.
func (sr *SourceReport) BuildFinished(r grade.SourceResult) {
	fmt.Fprintf(sr, "%s: %s, within %d ms and %d kB",
		textutil.EscapeNonPrintable(sr.problemName), textutil.EscapeNonPrintable(filepath.Base(r.Source)),
		r.Limits.Time.Milliseconds(), r.Limits.MemoryKB)
	if r.Limits.TotalTime > 0 {
		fmt.Fprintf(sr, ", and %d ms in total", r.Limits.TotalTime.Milliseconds())
	}
	fmt.Fprintln(sr)
	if !r.Program.Compiled {
		sr.printExcerpt("The compiler says", r.Program.Messages, sr.layout.compiler)
	}
}

// CaseFinished implements grade.Observer.
func (sr *SourceReport) CaseFinished(result *grade.CaseResult) {
	remark := ""
	if result.IdleTimedOut {
		remark = "  (it was waiting)"
	}
	fmt.Fprintf(sr, "%s  %s %5d ms %7d kB%s\n", escapeAndPad(result.Case.Name, sr.nameWidth),
		sr.formatVerdictColumn(result.Verdict), result.CPU.Milliseconds(), result.PeakKB, remark)
	if sr.showsFullTexts {
		fmt.Fprintln(sr)
		sr.printKillReasonOrCaseComment(result)
		sr.printExcerpt("Input", result.InputExcerpt, sr.layout.data)
		sr.printOutputs(result)
		sr.printDifferenceAndReason(result)
	}
}

// PrintSummary prints the first failure of r, the totals, d, next and the last line.
func (sr *SourceReport) PrintSummary(r grade.SourceResult, d diagnosis.Diagnosis, next NextSteps) {
	if failure := r.FirstFailure; failure != nil && !sr.showsFullTexts {
		fmt.Fprintf(sr, "\nFirst failure: %s\n", textutil.EscapeNonPrintable(failure.Case.Name))
		if !d.IsFormattingOnly() || !failure.EndedNormally() {
			sr.printKillReasonOrCaseComment(failure)
		}
		sr.printExcerpt("Input", failure.InputExcerpt, sr.layout.data)
		sr.printExcerpt("Input file", textutil.NewExcerpt(failure.Case.InputFile), unlimitedViewport)
		if failure.EndedNormally() && (failure.ByChecker || shouldPrintFullOutputs(failure)) {
			sr.printOutputs(failure)
		}
		sr.printDifferenceAndReason(failure)
	}
	if r.Program.Compiled {
		fmt.Fprintln(sr)
		if r.SkippedCount > 0 {
			fmt.Fprintf(sr, "Not run, after two time-outs in a row: %d of %d cases\n", r.SkippedCount, r.CaseCount)
		}
		sr.printIgnoredDifferences(r)
		fmt.Fprintf(sr, "Total CPU time %d ms, peak memory %d kB\n", r.TotalCPU.Milliseconds(), r.PeakKB)
	}
	sr.PrintDiagnosis(r, d, next)
	sr.printVerdictLine(r, "cases")
}

// shouldPrintFullOutputs reports whether the longer of the answer and the output of result has 2 to 10 lines: more than
// their first difference shows, and few enough for one screen.
func shouldPrintFullOutputs(result *grade.CaseResult) bool {
	lineCount := max(result.AnswerExcerpt.LineCount, result.OutputExcerpt.LineCount)
	return 1 < lineCount && lineCount <= 10
}

func (sr *SourceReport) printOutputs(result *grade.CaseResult) {
	sr.printExcerpt("Expected output", result.AnswerExcerpt, sr.layout.data)
	sr.printExcerpt("Actual output", result.OutputExcerpt, sr.layout.data)
}

// printKillReasonOrCaseComment prints the reason that the run of result was terminated, and its stderr. If it ended
// normally, it prints the case's comment instead, which is irrelevant to a terminated run.
func (sr *SourceReport) printKillReasonOrCaseComment(result *grade.CaseResult) {
	switch {
	case result.Verdict == problem.RuntimeError && result.ProcessesExceeded:
		sr.printText("Why", fmt.Sprintf("It had more than %d processes at once.", process.SolutionProcessCount))
	case result.Verdict == problem.RuntimeError:
		sr.printText("Ended with", result.Exit.String())
	case result.ExceededTotalTime:
		sr.printText("Why", fmt.Sprintf("With this case, the cases together ran for more than %d ms, "+
			"the limit of -total-time.", result.Limits.TotalTime.Milliseconds()))
	case result.Verdict == problem.TimeLimitExceeded && result.IdleTimedOut:
		sr.printText("Why", "It was waiting, not computing: asleep, or blocked on something that never came.")
	case result.Verdict == problem.TimeLimitExceeded:
		sr.printText("Why", fmt.Sprintf("It ran for more than %d ms.", result.Limits.Time.Milliseconds()))
	case result.Verdict == problem.MemoryLimitExceeded:
		sr.printText("Why", fmt.Sprintf("It needed more than %d kB of memory.", result.Limits.MemoryKB))
	case result.Verdict == problem.OutputLimitExceeded && result.FilesExceeded:
		sr.printText("Why", fmt.Sprintf("It wrote more than %d MiB to files.", process.SolutionFileBytes>>20))
	case result.Verdict == problem.OutputLimitExceeded:
		sr.printText("Why", "It printed far more than the answer, and was stopped.")
	case result.Verdict != problem.PresentationError:
		sr.printText("What it checks", result.Case.Comment)
	}
	if !result.EndedNormally() {
		sr.printExcerpt("Stderr", result.Stderr, sr.layout.stderr)
	}
}

// printDifferenceAndReason prints the first difference, the checker's reason and, if the run ended normally, stderr.
func (sr *SourceReport) printDifferenceAndReason(result *grade.CaseResult) {
	sr.printDifference(result.Difference)
	sr.printText("Why", result.Reason)
	if result.EndedNormally() {
		sr.printExcerpt("Stderr", result.Stderr, sr.layout.stderr)
	}
}

func (sr *SourceReport) printIgnoredDifferences(r grade.SourceResult) {
	if r.IgnoredDifferences != 0 {
		fmt.Fprintf(sr, "Forgiven: %s (-exact is stricter)\n", r.IgnoredDifferences)
	}
}

// NextSteps are the contents of the "Try next" section.
type NextSteps struct {
	Commands []string // each is ready to paste, so it is never wrapped
	Remark   string   // on the last command; may be empty
}

// PrintDiagnosis prints d, next, and the reasons that OpenJudge would reject the source of r.
func (sr *SourceReport) PrintDiagnosis(r grade.SourceResult, d diagnosis.Diagnosis, next NextSteps) {
	sr.printParagraphs("Note", d.Notes)
	sr.printParagraphs("Likely cause", d.FormatCauses())
	if len(next.Commands) > 0 {
		fmt.Fprintln(sr, "\nTry next:")
	}
	for _, command := range next.Commands {
		fmt.Fprintf(sr, "     %s\n", textutil.EscapeNonPrintable(command))
	}
	if next.Remark != "" {
		fmt.Fprintf(sr, "    %s\n", next.Remark)
	}
	sr.printParagraphs("On OpenJudge", slices.Concat(r.Review.Rejections, d.Risks))
}

func (sr *SourceReport) printVerdictLine(r grade.SourceResult, noun string) {
	if r.Verdict == problem.Unchecked {
		fmt.Fprintf(sr, "\nNo answer was checked, as there is no -reference: %d %s ended normally\n", r.CaseCount, noun)
		return
	}
	fmt.Fprintf(sr, "\n%s: %d of %d %s passed\n", sr.colorVerdict(r.Verdict), r.PassedCount, r.CaseCount, noun)
}

// PrintCounterexample prints the random input on which r failed, and its board if p can draw one.
func (sr *SourceReport) PrintCounterexample(r grade.SourceResult, p problem.Problem) {
	name, shrinkNote := r.FirstFailure.RandomInputName, ""
	if p.Shrink != nil {
		shrinkNote = " Made smaller:"
	}
	fmt.Fprintf(sr, "\n%s%s failed.%s\n", strings.ToUpper(name[:1]), name[1:], shrinkNote)
	sr.printKillReasonOrCaseComment(r.FirstFailure)
	sr.printExcerpt("Input", r.FirstFailure.InputExcerpt, sr.layout.data)
	if p.DrawInput != nil {
		sr.printText("Board", p.DrawInput(r.FirstFailure.InputExcerpt.Head))
	}
	sr.printOutputs(r.FirstFailure)
	sr.printDifferenceAndReason(r.FirstFailure)
}

// PrintSavedPath prints path, the counterexample's file name without its extension.
func (sr *SourceReport) PrintSavedPath(path string) {
	fmt.Fprintf(sr, "Saved as %s.in and .out\n", textutil.EscapeNonPrintable(path))
}

// PrintStressSummary prints d and the last line of a report on random inputs.
func (sr *SourceReport) PrintStressSummary(r grade.SourceResult, d diagnosis.Diagnosis) {
	sr.printIgnoredDifferences(r)
	sr.PrintDiagnosis(r, d, NextSteps{})
	sr.printVerdictLine(r, "random inputs")
}
