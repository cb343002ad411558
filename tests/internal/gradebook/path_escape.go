package gradebook

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"bfsroutes/tests/internal/submission"
	"bfsroutes/tests/internal/textutil"
)

var escapePattern = regexp.MustCompile(`\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})`)

// unescapePath returns stored, a path from the CSV or the index, without the numeric escapes of
// textutil.EscapeNonPrintable.
func unescapePath(stored string) string {
	return escapePattern.ReplaceAllStringFunc(stored, func(escape string) string {
		character, _ := strconv.Unquote(`"` + escape + `"`)
		if textutil.EscapeNonPrintable(character) != escape {
			return escape // a printable character is never escaped, so this is a name such as u2301 on Windows
		}
		return character
	})
}

// ambiguousPaths holds the canonical paths of a run that unescapePath cannot restore, by their escaped form in
// lower case. The escaping leaves backslashes as they are, so c\u2001234\a.py has two readings.
type ambiguousPaths map[string]string

// findPathsWithLossyEscaping returns the ambiguous paths among those of entries.
func findPathsWithLossyEscaping(entries []submission.Entry) ambiguousPaths {
	paths := ambiguousPaths{}
	for _, entry := range entries {
		if escaped := textutil.EscapeNonPrintable(entry.CanonicalPath); unescapePath(escaped) != entry.CanonicalPath {
			paths[strings.ToLower(escaped)] = entry.CanonicalPath
		}
	}
	return paths
}

// findRawPath returns the path in a that has the same escaped form as path, or path if there is none.
func (a ambiguousPaths) findRawPath(path string) string {
	return cmp.Or(a[strings.ToLower(textutil.EscapeNonPrintable(path))], path)
}
