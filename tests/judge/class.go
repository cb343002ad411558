package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"bfsroutes/tests/internal/diagnosis"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/gradebook"
	"bfsroutes/tests/internal/loader"
	"bfsroutes/tests/internal/parallel"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/report"
	"bfsroutes/tests/internal/submission"
)

// A classRow is the result of one entry of a class, reduced to what the table and the CSV need.
type classRow struct {
	result    grade.SourceResult
	diagnosis diagnosis.Diagnosis
	status    exitStatus // 0 for an entry without a source, which does not affect the exit status
}

// judgeAllSubmissions judges the sources in paths concurrently, and prints a table. A source that cannot be judged does
// not stop the others.
func (s session) judgeAllSubmissions(ctx context.Context, p problem.Problem, paths []string) (exitStatus, error) {
	class, err := submission.ReadClass(paths, s.outputPaths().SubmissionExclusions(), s.request.Zips)
	if err != nil {
		return 0, err
	}
	if class.ZipWarning != "" {
		printWarning(class.ZipWarning)
	}
	const needsReportsSuffix = " has no effect, as a class's table does not show its findings; add -reports DIR"
	if s.sanitize && s.reportsDir == "" {
		printWarning("-sanitize" + needsReportsSuffix)
	}
	if s.suggest && s.reportsDir == "" {
		printWarning("-suggest" + needsReportsSuffix)
	}
	g, err := s.newGrader(ctx, p, class.SourcePaths())
	if err != nil {
		return 0, err
	}
	gradebookWriter, err := s.openGradebook(p, class)
	if err != nil {
		return 0, err
	}

	toolchainTitles := g.Builder.ListToolchainTitles(class.SourcePaths())
	table := report.NewTable(s.screen, p, class, s.request.Overrides.Limits, toolchainTitles)
	status, hasJudgedSource := exitAccepted, false
	var writeErr error
	judgeEntry := func(ctx context.Context, entry submission.Entry) (classRow, error) {
		return s.judgeOneSubmission(ctx, g, entry, gradebookWriter)
	}
	err = parallel.RunInOrder(ctx, cap(g.Cores), slices.Values(class.Entries), judgeEntry, func(row classRow) bool {
		table.PrintRow(row.result, row.diagnosis)
		status, hasJudgedSource = max(status, row.status), hasJudgedSource || row.result.Err == nil
		writeErr = gradebookWriter.AddResult(row.result)
		return writeErr == nil
	})
	if err := cmp.Or(context.Cause(ctx), err, writeErr); err != nil {
		return 0, gradebookWriter.Finish(err)
	}
	err = gradebookWriter.Finish(nil)
	table.PrintSummary(printWarning)
	if !hasJudgedSource {
		status = exitNotJudged
	}
	return status, err
}

// judgeOneSubmission judges entry with g, and returns its row. With -reports, it also writes the entry's report.
func (s session) judgeOneSubmission(ctx context.Context, g grade.Grader, entry submission.Entry,
	gradebookWriter *gradebook.Writer) (classRow, error) {
	unjudged := grade.SourceResult{Source: entry.File.Name, CaseCount: len(g.Problem.Cases), Err: entry.NoSourceErr}
	if entry.NoSourceErr != nil {
		return classRow{result: unjudged}, nil
	}
	var reportText strings.Builder
	printer := report.NewSourceReport(report.NewScreen(&reportText), g.Problem, g.KeepsFullTexts)
	r, err := g.Grade(ctx, entry.File, printer)
	defer r.Program.Remove()
	if ctx.Err() != nil {
		return classRow{}, ctx.Err()
	}
	if err != nil {
		// The row has the prefix "Not judged".
		unjudged.Err = errors.New(strings.TrimPrefix(err.Error(), "no verdict: "))
		status := exitRejected
		if errors.Is(err, loader.ErrChecker) {
			status = exitNotJudged
		}
		return classRow{result: unjudged, status: status}, nil
	}
	row := classRow{r, diagnosis.DiagnoseForResultsTable(ctx, g, r), exitStatusForResult(r)}
	// A row stays in memory until all previous rows are done, so it drops the source's text and outputs.
	row.result.Program, row.result.Cases = nil, nil
	if s.reportsDir == "" {
		return row, nil
	}
	printer.PrintSummary(r, diagnosis.Diagnose(ctx, g, r, s.newDiagnosisOptions(printer)), report.NextSteps{})
	if ctx.Err() != nil {
		return row, ctx.Err()
	}
	return row, gradebookWriter.WriteReport(entry, reportText.String(), r.CaseCount)
}
