package report

import (
	"fmt"
	"slices"

	"bfsroutes/tests/internal/diagnosis"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/submission"
	"bfsroutes/tests/internal/textutil"
)

// A Table is the report of a class, with a row for each source. It prints incrementally.
type Table struct {
	*Screen
	class                                *submission.Class
	sourceWidth, caseWidth               int
	sourceCount, rowCount, acceptedCount int
	notes                                []string // without duplicates
	rejectedSources                      []string // the accepted sources that would fail on OpenJudge
}

// NewTable prints the heading, with userLimits and the toolchains' titles, and returns the table for c.
func NewTable(s *Screen, p problem.Problem, c *submission.Class, userLimits problem.Limits, titles []string) *Table {
	t := &Table{Screen: s, class: c, sourceCount: len(c.SourcePaths())}
	t.sourceWidth, t.caseWidth = len("Source"), max(maxNameWidth(p.Cases), len("First failure"))
	for _, entry := range c.Entries {
		t.sourceWidth = max(t.sourceWidth, displayWidth(entry.File.Name))
	}
	fmt.Fprintf(t, "%s: %d sources, %d cases", textutil.EscapeNonPrintable(p.Name), t.sourceCount, len(p.Cases))
	if userLimits.Time > 0 {
		fmt.Fprintf(t, ", within %d ms", userLimits.Time.Milliseconds())
	}
	if userLimits.MemoryKB > 0 {
		fmt.Fprintf(t, ", within %d kB", userLimits.MemoryKB)
	}
	if titles != nil {
		fmt.Fprintf(t, ", with %s", textutil.JoinWithAnd(titles))
	}
	fmt.Fprintln(t)
	t.printColumns("Source", escapeAndPad("Verdict", len(problem.MemoryLimitExceeded)), "Passed",
		"First failure", "Max time", "Max memory", "")
	t.ShowProgress(fmt.Sprint("judged 0 of ", len(c.Entries)))
	return t
}

// PrintRow prints the row of r, and collects d.Notes for the summary.
func (t *Table) PrintRow(r grade.SourceResult, d diagnosis.Diagnosis) {
	for _, note := range d.Notes {
		if !slices.Contains(t.notes, note) {
			t.notes = append(t.notes, note)
		}
	}
	t.rowCount++
	defer t.ShowProgress(fmt.Sprintf("judged %d of %d", t.rowCount, len(t.class.Entries)))
	if r.Verdict == problem.Accepted {
		t.acceptedCount++
		if r.Review.Rejections != nil {
			t.rejectedSources = append(t.rejectedSources, r.Source)
		}
	}
	if r.Err != nil {
		fmt.Fprintf(t, "%s  %s: %s\n", escapeAndPad(r.Source, t.sourceWidth), grade.NotJudged,
			textutil.EscapeNonPrintable(r.Err.Error()))
		return
	}
	remark := ""
	if r.SkippedCount > 0 {
		remark = fmt.Sprintf("  (%d not run, after two time-outs)", r.SkippedCount)
	}
	t.printColumns(r.Source, t.formatVerdictColumn(r.Verdict), fmt.Sprint(r.PassedCount, "/", r.CaseCount),
		r.FirstFailureName(), fmt.Sprint(r.MaxCPU.Milliseconds(), " ms"), fmt.Sprint(r.PeakKB, " kB"), remark)
}

func (t *Table) printColumns(source, verdict, passed, failure, time, memory, remark string) {
	fmt.Fprintf(t, "%s  %s %9s  %s %9s %11s%s\n",
		escapeAndPad(source, t.sourceWidth), verdict, passed, escapeAndPad(failure, t.caseWidth), time, memory, remark)
}

// PrintSummary prints the notes, the skipped files and the last line. It passes likely OpenJudge rejections to warn.
func (t *Table) PrintSummary(warn func(string)) {
	if t.rejectedSources != nil {
		t.ShowProgress("")
		warn("accepted here, but likely to fail on OpenJudge: " + textutil.JoinWithAnd(t.rejectedSources) +
			"; judge one alone to see why")
	}
	nonSources := t.class.NonSourceFiles
	t.printParagraphs("Note, on one or more of these", t.notes)
	if skipped := t.class.SkippedDirs; skipped != nil {
		fmt.Fprintf(t, "\nSkipped, as they hold tools' files: %s\n",
			textutil.EscapeNonPrintable(textutil.JoinTruncated(skipped)))
	}
	if len(nonSources) > 0 {
		fmt.Fprintln(t, "\nNot sources:")
	}
	for _, path := range nonSources {
		fmt.Fprintf(t, "    %s\n", textutil.EscapeNonPrintable(path))
	}
	fmt.Fprintf(t, "\n%d of %d sources accepted\n", t.acceptedCount, t.sourceCount)
}
