package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/textutil"
)

// These columns record what the judge wrote in a row. Their cells must survive being saved by a spreadsheet.
const (
	problemColumn = "judge_problem"
	resultColumn  = "judge_result"
)

// convertiblePattern matches text that a spreadsheet may convert to a number, a date or a formula.
var convertiblePattern = regexp.MustCompile(`(?i)^(\PL|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d)`)

// formatProblemCell returns the cell in problemColumn for the problem called name.
func formatProblemCell(name string) string {
	if name = textutil.EscapeNonPrintable(name); convertiblePattern.MatchString(name) {
		return "'" + name
	}
	return name
}

// isSameProblem reports whether cell, from problemColumn, denotes the problem called name. It ignores letter case
// and the extension .zip. A cell without an apostrophe may be a number that has lost its leading zeros.
func isSameProblem(cell, name string) bool {
	normalize := func(text string) string {
		return strings.TrimSuffix(strings.ToLower(strings.Trim(text, "' \t")), ".zip")
	}
	return normalize(cell) == normalize(textutil.EscapeNonPrintable(name)) || isSameCellValue(cell, name)
}

// unknownResult is the cell in resultColumn for a row whose verdict and counts the judge did not write.
const unknownResult = "(not recorded)"

// resultPattern matches every cell that the judge writes in resultColumn.
var resultPattern = regexp.MustCompile(`\((\d+ of \d+|not recorded)\)$`)

// formatResultCell returns the verdict and the counts in cells as a cell for resultColumn, such as "Accepted (2 of 2)".
// White space and the spelling of a number do not affect it.
func formatResultCell(cells map[string]string) string {
	formatCount := func(key string) string {
		if count, isNumber := parseNumber(cells[key]); isNumber {
			return strconv.FormatFloat(count, 'f', -1, 64)
		}
		return cells[key]
	}
	return normalizeSpace(fmt.Sprintf("%s (%s of %s)", cells["verdict"], formatCount("passed"), formatCount("cases")))
}

// normalizeSpace trims text, and replaces each run of white space in it with one space.
func normalizeSpace(text string) string { return strings.Join(strings.Fields(text), " ") }

// inferResultCell returns the cell in resultColumn for a stored row that has none. That is unknownResult, unless the
// judge could have written the verdict in cells together with its counts.
func inferResultCell(cells map[string]string) string {
	result, verdict := formatResultCell(cells), problem.Verdict(cells["verdict"])
	passed, _ := parseNumber(cells["passed"])
	cases, _ := parseNumber(cells["cases"])
	var isConsistent bool
	switch {
	case verdict == problem.CompileError || isNotJudged(cells["verdict"]):
		isConsistent = passed == 0
	case verdict == problem.Accepted:
		isConsistent = passed == cases
	case slices.Contains(problem.Verdicts, verdict):
		isConsistent = passed < cases
	}
	if isConsistent && resultPattern.MatchString(result) { // the counts must be whole numbers
		return result
	}
	return unknownResult
}

// isNotJudged reports whether verdict is the reason for having no verdict.
func isNotJudged(verdict string) bool {
	return strings.HasPrefix(strings.TrimSpace(verdict), grade.NotJudged+":")
}

// parseColumns returns the columns for headers. One that is named like resultColumn is a custom column, unless one
// of records has a recorded result in it, or all of records are blank.
func parseColumns(headers []string, records [][]string) []column {
	names, hasRows := slices.Clone(headers), !isBlankRecord(slices.Concat(records...))
	for i, name := range names {
		hasResult := func(record []string) bool {
			return i < len(record) && resultPattern.MatchString(normalizeSpace(record[i]))
		}
		if hasRows && strings.EqualFold(strings.TrimSpace(name), resultColumn) &&
			!slices.ContainsFunc(records, hasResult) {
			names[i] = "custom\n" + name
		}
	}
	columns := newColumns(names)
	for i := range columns {
		columns[i].header = headers[i]
	}
	return columns
}
