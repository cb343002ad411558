// Package gradebook maintains a class's CSV and reports. It warns about every changed grade, and never loses, replaces
// or moves what a teacher has typed. The reference states its rules under "The CSV".
package gradebook

import (
	"fmt"
	"os"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/submission"
	"bfsroutes/tests/internal/textutil"
)

// OutputPaths are the paths of the judge's executable and of its outputs. Each may be empty.
type OutputPaths struct{ Executable, CSV, ReportsDir string }

// SubmissionExclusions returns the rules that exclude outputs, and the outputs of previous runs, from a class.
func (outputs OutputPaths) SubmissionExclusions() submission.Exclusions {
	paths := []string{outputs.Executable, outputs.CSV, outputs.ReportsDir}
	return submission.Exclusions{
		Paths: paths, IsGeneratedFile: isGeneratedFile, AllowsNoSources: outputs.CSV+outputs.ReportsDir != "",
	}
}

// isGeneratedFile reports whether file is a CSV or a report that the judge wrote.
func isGeneratedFile(file fsutil.File) bool {
	prefix, _ := file.Opener().WithoutBOM().ReadPrefix(4 << 10)
	return hasGradebookHeader(prefix) || strings.HasPrefix(prefix, reportPrefix)
}

// A Writer writes the CSV and the reports of one run. Both are optional.
type Writer struct {
	KeptRowCount int // the number of previous CSV rows that this run neither replaces nor removes

	csv         *csvFile     // nil without a CSV, or if that is a stream
	streamPath  string       // a device or a pipe, which only gets the new rows
	reports     *reportStore // may be nil
	problemName string
	scope       submission.PathScope
	warn        func(string)
	results     []row
}

// Open returns a Writer to outputs for a run of students on problemName, or an error if an output cannot or must not be
// written. isSingleCase is true for -case and -input. After a successful Open, the caller must call Finish.
func Open(students *submission.Class, outputs OutputPaths, problemName string, isSingleCase bool,
	warn func(string)) (w *Writer, err error) {
	w = &Writer{problemName: problemName, scope: students.ComputePathScope(), warn: warn}
	if fsutil.IsDeviceOrPipe(outputs.CSV) {
		w.streamPath = outputs.CSV
	} else if outputs.CSV != "" {
		if w.csv, err = openCSV(outputs.CSV, problemName, findPathsWithLossyEscaping(students.Entries)); err != nil {
			return nil, fmt.Errorf("cannot write the CSV: %w", err)
		}
		p := w.csv.planUpdate(w.scope, newPlaceholderRows(students.Entries))
		w.KeptRowCount = len(p.overridden) + len(p.protected) + len(p.retained) + len(p.untouched)
		isMultiCase := func(r row) bool { return r.hasGrade() && !isSameCellValue(r.cells["cases"], "1") }
		if multiCase := sliceutil.Filter(p.replaced, isMultiCase); isSingleCase && multiCase != nil {
			return nil, w.Finish(fmt.Errorf("a run on one case would replace the grades of %s in %s, "+
				"which count more cases; omit -csv, or choose another file",
				textutil.JoinTruncated(listSourceCells(multiCase)), outputs.CSV))
		}
	}
	if outputs.ReportsDir != "" {
		if w.reports, err = openReportStore(outputs.ReportsDir, students, isSingleCase); err != nil {
			return nil, w.Finish(fmt.Errorf("cannot write the reports: %w", err))
		}
	}
	return w, nil
}

// AddResult adds the row for result, and saves it to the CSV's .partial file.
func (w *Writer) AddResult(result grade.SourceResult) error {
	if w.csv == nil {
		w.results = append(w.results, newResultRow(result, result.Source, w.problemName))
		return nil
	}
	resultRow := newResultRow(result, w.csv.resolver.formatSourceCell(result.Source), w.problemName)
	w.results = append(w.results, resultRow)
	return w.csv.checkpointRow(resultRow)
}

// WriteReport writes text as the report of entry, which ran on caseCount cases. It is safe for concurrent use.
func (w *Writer) WriteReport(entry submission.Entry, text string, caseCount int) error {
	return w.reports.writeReport(entry.CanonicalPath, text, caseCount)
}

// Finish updates the CSV and the reports if workErr is nil, and releases the lock. It returns workErr or a write error,
// with the number of rows that are in the .partial file.
func (w *Writer) Finish(workErr error) error {
	if w.csv != nil {
		defer w.csv.unlock()
	}
	if w.reports != nil {
		defer w.reports.emitWarnings(w.warn)
	}
	var p updatePlan
	err := workErr
	if err == nil {
		p, err = w.writeCSV()
	}
	if err != nil && w.csv != nil && w.csv.partialRows != nil {
		return fmt.Errorf("%w; %d of this run's rows are in %s",
			err, len(w.csv.partialRows), w.csv.path+partialExtension)
	} else if err != nil || w.reports == nil {
		return err
	}
	if w.csv == nil { // the reports are the only record of previous runs
		p = newUpdatePlan(w.scope, w.reports.makeRowsFromPreviousReports(), w.results)
	}
	return w.reports.applyPlan(p, w.scope)
}

// writeCSV writes w.results to the stream, or merges them into the CSV and returns the plan that it applied.
func (w *Writer) writeCSV() (p updatePlan, err error) {
	if w.streamPath != "" {
		return p, os.WriteFile(w.streamPath, []byte(sheet{newColumns(builtinColumns), w.results}.formatCSV()), 0o666)
	} else if w.csv == nil {
		return p, nil
	}
	// FILE is read again, as the teacher may have saved it during the run.
	if err := w.csv.loadSavedSheet(); err != nil {
		return p, err
	}
	p = w.csv.planUpdate(w.scope, w.results)
	return p, w.csv.applyPlan(p, w.warn)
}
