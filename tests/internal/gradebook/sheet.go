package gradebook

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/textutil"
)

// builtinColumns are the columns that the judge writes. A teacher may reorder them, and add custom columns.
var builtinColumns = []string{
	"source", "verdict", "passed", "cases", "first_failure", "max_ms", "max_kb", problemColumn, resultColumn,
}

// requiredColumns must be in every stored CSV, as overrides cannot be detected without them.
var requiredColumns = builtinColumns[:4]

// minRecordLength is the number of cells in the shortest record that any version of the judge has written.
const minRecordLength = 7

// A sheet is the parsed content of a CSV.
type sheet struct {
	columns []column
	rows    []row
}

// A column has a header as it was stored, and a key that is in lower case and unique in its sheet.
type column struct{ key, header string }

// newColumns returns a column for each of headers.
func newColumns(headers []string) (columns []column) {
	usedKeys := map[string]bool{}
	for _, header := range headers {
		key := strings.ToLower(strings.TrimSpace(header))
		if key != header && slices.Contains(builtinColumns, key) && slices.Contains(headers, key) {
			key += "\n" // the exact spelling is the builtin column
		}
		for usedKeys[key] { // headers may be duplicates, or empty
			key += "\n"
		}
		usedKeys[key] = true
		columns = append(columns, column{key, header})
	}
	return columns
}

func hasColumn(columns []column, key string) bool {
	return slices.ContainsFunc(columns, func(c column) bool { return c.key == key })
}

// addMissingColumns appends each of columns whose key is not in s.
func (s *sheet) addMissingColumns(columns []column) {
	for _, c := range columns {
		if !hasColumn(s.columns, c.key) {
			s.columns = append(s.columns, c)
		}
	}
}

// formatCSV returns s as CSV text, with a byte order mark.
func (s sheet) formatCSV() string {
	var headers []string
	for _, c := range s.columns {
		headers = append(headers, c.header)
	}
	records := [][]string{headers}
	for _, r := range s.rows {
		var cells []string
		for _, c := range s.columns {
			cells = append(cells, r.cells[c.key])
		}
		records = append(records, cells)
	}
	var text strings.Builder
	csv.NewWriter(&text).WriteAll(records)
	return fsutil.BOM + text.String() // Excel does not detect UTF-8 without it
}

// readSheet returns the CSV at path with all builtinColumns, or an empty sheet if it does not exist. It returns an
// error if the file is invalid or not writable.
func readSheet(path string) (sheet, error) {
	if err := fsutil.CheckReplaceable(path, ""); err != nil {
		return sheet{}, err
	}
	text, err := fsutil.NewFileOpener(path).WithoutBOM().ReadAll()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return sheet{}, err
	}
	s, err := parseSheet(text)
	if err != nil {
		return sheet{}, fmt.Errorf("refusing to overwrite %s: %w", path, err)
	}
	s.addMissingColumns(newColumns(builtinColumns))
	return s, nil
}

// parseSheet returns the sheet in text. A record may omit its trailing empty cells, as some spreadsheets do.
func parseSheet(text string) (s sheet, err error) {
	switch firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n"); {
	case firstLine == "":
		return s, nil
	case !utf8.ValidString(text):
		return s, errors.New(`it is not UTF-8 text; in Excel, save it as "CSV UTF-8"`)
	case strings.Contains(strings.TrimSpace(firstLine), "\r"):
		return s, errors.New(`its lines end in CR alone, expected LF or CRLF; save it as "CSV UTF-8"`)
	}
	records, syntaxErr := parseCSVRecords(text)
	headerIndex, err := findHeaderIndex(records)
	if err := cmp.Or(err, syntaxErr); err != nil {
		return s, err
	}
	headers := records[headerIndex]
	s.columns = parseColumns(headers, records[headerIndex+1:])
	for i := headerIndex + 1; i < len(records); i++ {
		cells, isUnterminated := records[i], i == len(records)-1 && !strings.HasSuffix(text, "\n")
		switch r := parseRow(s.columns, cells); {
		case isBlankRecord(cells):
		case len(cells) > len(headers) && !isBlankRecord(cells[len(headers):]):
			return s, fmt.Errorf("row %d has %d cells, but the header has %d; give each column a name",
				i+1, len(cells), len(headers))
		case len(cells) < min(len(headers), minRecordLength) && isUnterminated:
			return s, fmt.Errorf("row %d seems truncated, with %d of %d cells; if it is not, end it with a newline",
				i+1, len(cells), len(headers))
		case r.cells["source"] == "":
			return s, fmt.Errorf("row %d has an empty source cell, expected a path; fill it in, or delete the row", i+1)
		default:
			s.rows = append(s.rows, r)
		}
	}
	return s, nil
}

// parseCSVRecords returns the CSV records of text. On a syntax error, it also returns the records that precede it.
func parseCSVRecords(text string) (records [][]string, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = -1
	for {
		record, err := reader.Read()
		if err == io.EOF {
			return records, nil
		} else if err != nil {
			return records, err
		}
		records = append(records, record)
	}
}

// findHeaderIndex returns the index of the first non-blank record, or an error if that lacks any of requiredColumns.
func findHeaderIndex(records [][]string) (int, error) {
	findMissing := func(record []string) []string {
		columns := newColumns(record)
		return sliceutil.Filter(requiredColumns, func(key string) bool { return !hasColumn(columns, key) })
	}
	firstIndex := slices.IndexFunc(records, func(record []string) bool { return !isBlankRecord(record) })
	headerIndex := slices.IndexFunc(records, func(record []string) bool { return findMissing(record) == nil })
	switch {
	case headerIndex > firstIndex:
		return 0, fmt.Errorf("row %d is a title, %s, above the header; delete all rows above the header",
			firstIndex+1, textutil.QuoteTruncated(strings.Trim(strings.Join(records[firstIndex], ","), ", "), 60))
	case firstIndex < 0 || len(findMissing(records[firstIndex])) == len(requiredColumns):
		return 0, fmt.Errorf("expected a comma-separated header with the columns %s; choose another file, or, "+
			"if it has semicolons or tabs, save it with commas", textutil.JoinWithAnd(requiredColumns))
	case headerIndex < 0:
		return 0, fmt.Errorf("it has no column %s; if you renamed that column, restore its name",
			findMissing(records[firstIndex])[0])
	}
	return firstIndex, nil
}

// isBlankRecord reports whether all of cells are empty or white space.
func isBlankRecord(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

// hasGradebookHeader reports whether the first non-blank record of text has the columns source and verdict.
func hasGradebookHeader(text string) bool {
	records, _ := parseCSVRecords(text)
	if records = slices.DeleteFunc(records, isBlankRecord); len(records) == 0 {
		return false
	}
	columns := newColumns(records[0])
	return hasColumn(columns, "source") && hasColumn(columns, "verdict")
}
