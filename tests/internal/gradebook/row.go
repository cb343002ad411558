package gradebook

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/submission"
	"bfsroutes/tests/internal/textutil"
)

// A row is one record of the CSV.
type row struct {
	cells map[string]string // by column key
	path  string            // the canonical path of the source
	kind  rowKind
}

// A rowKind classifies a row by its verdict and counts. When rows are merged, the higher kind wins.
type rowKind int

const (
	blankRow          rowKind = iota // an empty verdict, which the next result replaces
	notJudgedRow                     // a generated "Not judged: REASON"
	judgedRow                        // a generated verdict
	manualOverrideRow                // an edited verdict or count; no run replaces or removes the row
)

// parseRow returns the row that has record's cells under columns. It infers the cell in resultColumn if that is empty.
func parseRow(columns []column, record []string) row {
	cells := map[string]string{}
	for i, cell := range record[:min(len(record), len(columns))] {
		cells[columns[i].key] = cell
	}
	cells["source"] = escapeFormula(cells["source"])
	if cells[resultColumn] = normalizeSpace(cells[resultColumn]); cells[resultColumn] == "" {
		cells[resultColumn] = inferResultCell(cells)
		if hasColumn(columns, resultColumn) && cells["max_ms"] == "" { // the judge always writes max_ms
			cells[resultColumn] = unknownResult
		}
	}
	return row{cells: cells, kind: detectRowKind(cells)}
}

// detectRowKind returns the kind of the row with cells. It is an override if it differs from its recorded result.
func detectRowKind(cells map[string]string) rowKind {
	switch {
	case strings.TrimSpace(cells["verdict"]) == "":
		return blankRow
	case formatResultCell(cells) != cells[resultColumn]:
		return manualOverrideRow
	case isNotJudged(cells["verdict"]):
		return notJudgedRow
	}
	return judgedRow
}

func parseNumber(cell string) (number float64, isNumber bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return number, err == nil
}

// isSameCellValue reports whether cell and other are equal as text or as numbers: a spreadsheet saves 02 as 2.
func isSameCellValue(cell, other string) bool {
	number, isNumber := parseNumber(cell)
	otherNumber, isOtherNumber := parseNumber(other)
	return cell == other || isNumber && isOtherNumber && number == otherNumber
}

// newResultRow returns the row for result, with source and problemName in the corresponding cells.
func newResultRow(result grade.SourceResult, source, problemName string) row {
	verdict := string(result.Verdict)
	if result.Err != nil {
		verdict = grade.NotJudged + ": " + textutil.EscapeNonPrintable(result.Err.Error())
	}
	cells := map[string]string{
		"source": escapeFormula(source), "verdict": verdict,
		"passed": fmt.Sprint(result.PassedCount), "cases": fmt.Sprint(result.CaseCount),
		"first_failure": escapeFormula(result.FirstFailureName()), "max_ms": fmt.Sprint(result.MaxCPU.Milliseconds()),
		"max_kb": fmt.Sprint(result.PeakKB), problemColumn: formatProblemCell(problemName),
	}
	cells[resultColumn] = formatResultCell(cells)
	return row{cells, fsutil.CanonicalPath(result.Source), detectRowKind(cells)}
}

// newPlaceholderRow returns a row for path that has no cells, for a plan that is never written to a CSV.
func newPlaceholderRow(path string, hasVerdict bool) row {
	if hasVerdict {
		return row{map[string]string{}, path, judgedRow}
	}
	return row{map[string]string{}, path, notJudgedRow}
}

// newPlaceholderRows returns a placeholder for each of entries, assuming that every source gets a verdict.
func newPlaceholderRows(entries []submission.Entry) (rows []row) {
	for _, entry := range entries {
		rows = append(rows, newPlaceholderRow(entry.CanonicalPath, entry.NoSourceErr == nil))
	}
	return rows
}

// escapeFormula returns text with non-printable characters escaped, and a leading apostrophe if a spreadsheet would
// evaluate it as a formula.
func escapeFormula(text string) string {
	text = textutil.EscapeNonPrintable(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

// unquoteSource returns the source cell of r without the apostrophe that escapeFormula added.
func (r row) unquoteSource() string {
	cell := r.cells["source"]
	if unquoted := strings.TrimPrefix(cell, "'"); escapeFormula(unquoted) == cell {
		return unquoted
	}
	return cell // any apostrophe is part of the name
}

func (r row) isSourceMissing() bool { return !fsutil.ExistsOrIsInZip(r.path) }

func (r row) hasGrade() bool { return r.kind == judgedRow || r.kind == manualOverrideRow }

// describeGrade returns the verdict and the counts of r, for a warning.
func (r row) describeGrade() string {
	switch r.kind {
	case blankRow:
		return "no verdict"
	case notJudgedRow:
		return grade.NotJudged
	case manualOverrideRow:
		return textutil.QuoteTruncated(formatResultCell(r.cells), 60)
	}
	return fmt.Sprintf("%s %s/%s", r.cells["verdict"], r.cells["passed"], r.cells["cases"])
}

// customCells returns the non-empty cells of r that are not in builtinColumns, by column key.
func (r row) customCells() map[string]string {
	cells := maps.Clone(r.cells)
	maps.DeleteFunc(cells, func(key, cell string) bool { return cell == "" || slices.Contains(builtinColumns, key) })
	return cells
}

// hasUserEditedCells reports whether r is a manual override, or has a custom cell.
func (r row) hasUserEditedCells() bool {
	return r.kind == manualOverrideRow || len(r.customCells()) > 0
}

// withCustomCellsOf returns a copy of r with the custom cells and the source cell of other, a row of the same path.
func (r row) withCustomCellsOf(other row) row {
	r.cells = maps.Clone(r.cells)
	maps.Copy(r.cells, other.customCells())
	r.cells["source"] = other.cells["source"]
	return r
}

// hasCustomCellsOf reports whether r has every custom cell of other.
func (r row) hasCustomCellsOf(other row) bool {
	for key, cell := range other.customCells() {
		if !isSameCellValue(cell, r.cells[key]) {
			return false
		}
	}
	return true
}

// preservesContentOf reports whether r has the path, result, first failure and custom cells of other.
func (r row) preservesContentOf(other row) bool {
	differs := func(key string) bool { return !isSameCellValue(r.cells[key], other.cells[key]) }
	return r.path == other.path && r.hasCustomCellsOf(other) &&
		!slices.ContainsFunc([]string{"verdict", "passed", "cases", "first_failure"}, differs)
}

// findChangedRows returns the rows in previous whose content no row in current preserves.
func findChangedRows(previous, current []row) []row {
	return sliceutil.Filter(previous, func(r row) bool {
		return !slices.ContainsFunc(current, func(next row) bool { return next.preservesContentOf(r) })
	})
}

// indexByPath returns rows by canonical path. Of several with one path, it keeps the last.
func indexByPath(rows []row) map[string]row {
	index := map[string]row{}
	for _, r := range rows {
		index[r.path] = r
	}
	return index
}

// mergeDuplicateRows returns rows with those of one path merged, unless their manual cells conflict. The result of the
// highest kind wins, or the later one if the kinds are equal.
func mergeDuplicateRows(rows []row) (distinct []row) {
	for _, r := range rows {
		switch i := slices.IndexFunc(distinct, r.canMergeWith); {
		case i < 0:
			distinct = append(distinct, r)
		case r.kind >= distinct[i].kind:
			distinct[i] = r.withCustomCellsOf(distinct[i])
		default:
			distinct[i] = distinct[i].withCustomCellsOf(r)
		}
	}
	return distinct
}

// canMergeWith reports whether r and other have the same path, and one row can hold the manual cells of both.
func (r row) canMergeWith(other row) bool {
	return r.path == other.path && min(r.kind, other.kind) != manualOverrideRow &&
		r.withCustomCellsOf(other).hasCustomCellsOf(r)
}

func listSourceCells(rows []row) (sources []string) {
	for _, r := range rows {
		sources = append(sources, r.cells["source"])
	}
	return sources
}
