package gradebook

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/textutil"
)

// indexFileName is the file in a reports directory that maps each report to its source. A line has the report's name
// and its escaped source, each quoted as in Go, then optionally a checksum and a case count. A later line overrides a
// previous one. Early versions wrote no index.
const indexFileName = ".sources"

// A reportRecord is the metadata of one report.
type reportRecord struct {
	source     string // a canonical path, or "" if unknown
	checksum   string // of the generated text, or "" if unknown
	caseCount  int    // 0 if unknown
	hasVerdict bool
}

func computeChecksum(text string) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text)))
}

// editedCopyPattern matches the names that renameIfEdited creates. The judge never changes such a file.
var editedCopyPattern = regexp.MustCompile(`\.edited(-\d+)?$`)

// scanReports returns a record for each report in dir, by name. A name is the path relative to dir, without
// reportExtension.
func scanReports(dir string, ambiguous ambiguousPaths) map[string]reportRecord {
	reports, index, root := map[string]reportRecord{}, readReportIndex(dir), fsutil.ResolveSymlinks(dir)
	filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.HasSuffix(path, reportExtension) {
			return nil
		}
		name, _ := filepath.Rel(root, strings.TrimSuffix(path, reportExtension))
		if editedCopyPattern.MatchString(name) {
			return nil
		}
		prefix, _ := fsutil.NewFileOpener(path).ReadPrefix(64 << 10)
		_, body, hasTitle := strings.Cut(prefix, reportTitle) // a comment may precede the title
		if report := index[name]; hasTitle || report.checksum != "" {
			report.source, report.hasVerdict = ambiguous.findRawPath(report.source), hasTitle && !isNotJudged(body)
			reports[name] = report
		}
		return nil
	})
	return reports
}

// readReportIndex returns the records in the index of dir, by report name. A missing index has none.
func readReportIndex(dir string) map[string]reportRecord {
	index, canonicalDir := map[string]reportRecord{}, fsutil.CanonicalDir(dir)
	text, _ := os.ReadFile(filepath.Join(dir, indexFileName))
	for _, line := range strings.Split(string(text), "\n") {
		var name string
		var r reportRecord
		if count, _ := fmt.Sscanf(line, "%q %q %s %d", &name, &r.source, &r.checksum, &r.caseCount); count < 2 {
			continue
		}
		if r.source = unescapePath(filepath.FromSlash(r.source)); !filepath.IsAbs(r.source) {
			r.source = filepath.Join(canonicalDir, r.source)
		}
		if name = filepath.FromSlash(name); r.checksum == "" { // this line only updates the source
			r.checksum, r.caseCount = index[name].checksum, index[name].caseCount
		}
		index[name] = r
	}
	return index
}

// appendToReportIndex records report under name in the index of dir. The source is stored relative to dir, so that the
// reports and the class can be moved together.
func appendToReportIndex(dir, name string, report reportRecord) error {
	if relative, err := filepath.Rel(fsutil.CanonicalDir(dir), report.source); err == nil {
		report.source = relative
	}
	line := fmt.Sprintf("%q %q", filepath.ToSlash(name), filepath.ToSlash(textutil.EscapeNonPrintable(report.source)))
	if report.checksum != "" {
		line += fmt.Sprintf(" %s %d", report.checksum, report.caseCount)
	}
	return fsutil.AppendToFile(filepath.Join(dir, indexFileName), line+"\n")
}

// countReportsByClassDir returns the number of reports per class directory, which is a report's source without as many
// trailing components as its name has.
func countReportsByClassDir(reports map[string]reportRecord) map[string]int {
	counts := map[string]int{}
	for name, report := range reports {
		dir := report.source
		for range fsutil.Ancestors(name) {
			dir = filepath.Dir(dir)
		}
		counts[dir]++
	}
	return counts
}
