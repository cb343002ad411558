// Package diagnosis turns a graded source into findings that explain its failure. It may rebuild and rerun the source.
package diagnosis

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/sliceutil"
)

// A Diagnosis is the feedback for the author of a solution.
type Diagnosis struct {
	Findings []Finding // why it failed
	Notes    []string  // what else may matter
	Risks    []string  // what may fail on OpenJudge, in addition to SourceResult.Review.Rejections
}

// IsFormattingOnly reports whether the first failure is only a formatting mistake.
func (d Diagnosis) IsFormattingOnly() bool {
	return slices.ContainsFunc(d.Findings, func(f Finding) bool { return f.isFormatting })
}

// IsExplained reports whether the first failure's cause or line is known, so that no next step is needed.
func (d Diagnosis) IsExplained() bool { return maxConfidence(d.Findings) >= knowsLine }

// DiagnoseForResultsTable returns the diagnosis of r for a class table. It has only Notes, as a row has no space for
// findings.
func DiagnoseForResultsTable(ctx context.Context, g grade.Grader, r grade.SourceResult) (d Diagnosis) {
	defer d.recoverPanic()
	e := collectEvidence(ctx, g, r, Options{})
	analyzers := sliceutil.Filter(listAnalyzers(e), func(a analyzer) bool { return a.inClassTable })
	d = rankFindings(runAnalyzers(e, analyzers))
	for _, f := range d.Findings {
		d.Notes = append(d.Notes, r.Source+": "+f.Text)
	}
	return Diagnosis{Notes: d.Notes}
}

// Options enable the optional analyses.
type Options struct {
	Sanitize       bool          // run even an accepted solution with sanitizers
	SuggestTimeout time.Duration // of the search for a change that makes every case pass; 0 disables it
	Progress       func(string)  // receives the progress of that search
}

// Diagnose returns the diagnosis of r. It may rerun r.Program, which must not have been removed.
func Diagnose(ctx context.Context, g grade.Grader, r grade.SourceResult, options Options) (d Diagnosis) {
	defer d.recoverPanic()
	e := collectEvidence(ctx, g, r, options)
	d = rankFindings(runAnalyzers(e, listAnalyzers(e)))
	d.Risks = r.Review.Warnings
	if r.Review.Err != nil {
		d.Risks = append(d.Risks, fmt.Sprintf("The source was not checked, as %v.", r.Review.Err))
	}
	if r.Verdict == problem.Accepted {
		d.Risks = append(d.Risks, warnAboutTotalTimeLimit(e)...)
		if options.Sanitize {
			d.addSanitizerFindings(e)
		}
	}
	if g.Problem.Target == problem.OtherJudge { // its report has no section for risks
		d.Notes, d.Risks = append(d.Notes, d.Risks...), nil
	}
	return d
}

// recoverPanic adds a panic to d.Notes. It is deferred, so that a panic loses only the diagnosis: never a verdict, a
// grade or the rest of a class.
func (d *Diagnosis) recoverPanic() {
	if value := recover(); value != nil {
		d.Notes = append(d.Notes, fmt.Sprintf(
			"The judge had an internal error during its diagnosis (%v). The verdict is not affected.", value))
	}
}

// ExceedsTotalTimeLimit reports whether the total CPU time of r exceeds its time limit. It is false if p has a solver
// and only script cases, as the maze and the horse do: their many small cases resemble no judge's data.
func ExceedsTotalTimeLimit(p problem.Problem, r grade.SourceResult) bool {
	hasCaseFiles := slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return !c.IsScript })
	mayLimitTotal := r.Limits.TotalTime == 0 && p.Target != problem.OtherJudge
	return mayLimitTotal && (hasCaseFiles || p.Solve == nil) && r.TotalCPU > r.Limits.Time
}

func warnAboutTotalTimeLimit(e evidence) []string {
	if !ExceedsTotalTimeLimit(e.problem, e.report) {
		return nil
	}
	total, limit := e.report.TotalCPU, e.report.Limits.Time
	text := fmt.Sprintf("The time limit is usually for all cases together. "+
		"Here they took %d ms, and the limit is %d ms.", total.Milliseconds(), limit.Milliseconds())
	return []string{strings.TrimSpace(text + " " + e.describeTimeLimitDifference())}
}
