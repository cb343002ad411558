package gradebook

import (
	"fmt"
	"slices"

	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/textutil"
)

func (f *csvFile) warnAboutRecoveredRows(archived []row, warn func(string)) {
	if f.interrupted.rows != nil {
		warn(fmt.Sprintf("an interrupted run left rows in %s%s, which replace no grade; rows added to %[1]s: %[3]d; "+
			"rows archived in %[1]s%[4]s, as they differ or their sources are missing: %[5]d",
			f.path, partialExtension, len(mergeDuplicateRows(f.listRecoverableRows())), oldExtension, len(archived)))
	}
}

// warnAboutChangedRows calls warn for each row in changed, with its old grade and its grade in current.
func (f *csvFile) warnAboutChangedRows(changed, current []row, warn func(string)) {
	successors := indexByPath(current)
	for _, r := range changed {
		outcome := "no row"
		if next, hasRow := successors[r.path]; hasRow {
			outcome = next.describeGrade()
		}
		if outcome == r.describeGrade() {
			outcome = "the same result, but another cell has changed"
		}
		warn(fmt.Sprintf("%s: %s, now %s", r.cells["source"], r.describeGrade(), outcome))
	}
	if changed != nil {
		warn(fmt.Sprintf("rows changed in %s: %d; the previous rows are appended to %[1]s%[3]s",
			f.path, len(changed), oldExtension))
	}
}

func (r *reportStore) emitWarnings(warn func(string)) {
	for _, warning := range slices.Sorted(slices.Values(r.warnings)) {
		warn(warning)
	}
}

// warnAboutRowsNotUpdated calls warn about the rows that p keeps although a teacher may expect them to change.
func (f *csvFile) warnAboutRowsNotUpdated(p updatePlan, warn func(string)) {
	for _, r := range p.overridden {
		warn(fmt.Sprintf("%s: keeping your override %s; this run's result is %s; to use that, empty the verdict",
			r.cells["source"], r.describeGrade(), p.results[r.path].describeGrade()))
	}
	if p.protected != nil {
		warn(fmt.Sprintf("%s keeps the grades of %s, as %s never replaces a grade; to discard one, delete its row",
			f.path, textutil.JoinWithAnd(listSourceCells(p.protected)), grade.NotJudged))
	}
	if p.retained != nil {
		warn(fmt.Sprintf("%s keeps the rows of %s for your cells, although each source is missing or has been "+
			"superseded; copy the cells that you need, then delete the row",
			f.path, textutil.JoinWithAnd(listSourceCells(p.retained))))
	}
	if missing := sliceutil.Filter(p.untouched, row.isSourceMissing); missing != nil {
		warn(fmt.Sprintf("%s has rows whose sources do not exist: %s; if they have moved, correct the column source, "+
			"and the next run merges duplicate rows; otherwise delete the rows",
			f.path, textutil.JoinWithAnd(listSourceCells(missing))))
	}
}
