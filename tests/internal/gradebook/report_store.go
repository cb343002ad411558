package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/submission"
	"bfsroutes/tests/internal/textutil"
)

// reportTitle is the first line of every generated report, and reportPrefix precedes its body.
const (
	reportTitle  = "Report of the local judge"
	reportPrefix = reportTitle + "\n\n"
)

const reportExtension = ".txt"

// A reportStore is a directory with one report per row, at the source's path relative to the class directory.
type reportStore struct {
	dir      string
	classDir string                  // the absolute path of the class
	previous map[string]reportRecord // from scanReports
	names    map[string]string       // this run's report names, by the source's canonical path

	mutex    sync.Mutex
	warnings []string
}

// openReportStore assigns each entry of students a report in dir. It returns an error if a report is not writable,
// belongs to another existing source, or has more cases while isSingleCase is set.
func openReportStore(dir string, students *submission.Class, isSingleCase bool) (*reportStore, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	previous, unrecorded := scanReports(dir, findPathsWithLossyEscaping(students.Entries)), map[string]string{}
	r := &reportStore{
		dir: dir, classDir: inferClassDir(students.ListPathArguments(), countReportsByClassDir(previous)),
		previous: maps.Clone(previous), names: map[string]string{},
	}
	r.reassignOrphanReports()
	if multiCase := r.listMultiCaseReportsToReplace(students.Entries); isSingleCase && multiCase != nil {
		return nil, fmt.Errorf("a run on one case would replace %s, which may cover more cases; "+
			"omit -reports, or choose another directory", textutil.JoinTruncated(multiCase))
	}
	for _, entry := range students.Entries {
		absolute, _ := filepath.Abs(entry.File.Name)
		name, err := filepath.Rel(r.classDir, absolute)
		if err != nil || !filepath.IsLocal(name) {
			return nil, fmt.Errorf("cannot name a report for %s in %s: expected a path inside %s",
				entry.File.Name, dir, r.classDir)
		}
		path, owner := r.getReportPath(name), previous[name].source
		if owner != "" && owner != entry.CanonicalPath && fsutil.ExistsOrIsInZip(owner) {
			return nil, fmt.Errorf("refusing to overwrite %s: it is the report of another source, %s, and not of %s; "+
				"give the whole class, or choose another directory", path, owner, entry.File.Name)
		}
		requiredPrefix := reportPrefix
		if _, isReport := previous[name]; isReport {
			requiredPrefix = "" // renameIfEdited preserves any edit
		}
		err = cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), fsutil.CheckReplaceable(path, requiredPrefix))
		if err != nil && entry.NoSourceErr == nil {
			return nil, err
		} else if err != nil {
			continue // the report is optional for a student with no source
		}
		r.names[entry.CanonicalPath] = name
		if owner != entry.CanonicalPath {
			unrecorded[name] = entry.CanonicalPath
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unrecorded)) {
		if err := appendToReportIndex(dir, name, reportRecord{source: unrecorded[name]}); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// listMultiCaseReportsToReplace returns the paths of the reports that judging entries would replace, except those
// recorded with one case, and those without a checksum, which renameIfEdited preserves.
func (r *reportStore) listMultiCaseReportsToReplace(entries []submission.Entry) (paths []string) {
	results := indexByPath(newPlaceholderRows(entries))
	for name, report := range r.previous {
		if report.hasVerdict && report.checksum != "" && report.caseCount != 1 && results[report.source].hasGrade() {
			paths = append(paths, r.getReportPath(name))
		}
	}
	slices.Sort(paths)
	return paths
}

func (r *reportStore) getReportPath(name string) string {
	return filepath.Join(r.dir, name+reportExtension)
}

// inferClassDir returns the directory that contains all roots and has the most reports in counts. If none has any, it
// returns the common ancestor of roots, where a root that is one student counts as its parent.
func inferClassDir(roots []submission.PathArgument, counts map[string]int) string {
	var paths, classDirs []string
	for _, root := range roots {
		absolute, _ := filepath.Abs(root.Path)
		paths = append(paths, absolute)
		if root.IsOneStudent {
			absolute = filepath.Dir(absolute)
		}
		classDirs = append(classDirs, absolute)
	}
	classDir, maxCount := findCommonAncestor(classDirs), 0
	for dir := range fsutil.SelfAndAncestors(findCommonAncestor(paths)) {
		if count := counts[fsutil.CanonicalDir(dir)]; count > maxCount {
			classDir, maxCount = dir, count
		}
	}
	return classDir
}

// findCommonAncestor returns the deepest path that equals or contains each of paths, which are absolute.
func findCommonAncestor(paths []string) string {
	common := paths[0]
	for _, path := range paths {
		for !fsutil.IsWithin(path, common) && common != filepath.Dir(common) {
			common = filepath.Dir(common)
		}
	}
	return common
}

// reassignOrphanReports assigns each report whose source is unknown or missing to the file with its name in r.classDir,
// if that exists.
func (r *reportStore) reassignOrphanReports() {
	for name, report := range r.previous {
		path := filepath.Join(r.classDir, name)
		if (report.source == "" || !fsutil.ExistsOrIsInZip(report.source)) && fsutil.ExistsOrIsInZip(path) {
			report.source = fsutil.CanonicalPath(path)
			r.previous[name] = report
		}
	}
}

// makeRowsFromPreviousReports returns a row for each previous report, to plan a run that has no CSV.
func (r *reportStore) makeRowsFromPreviousReports() (rows []row) {
	for _, report := range r.previous {
		rows = append(rows, newPlaceholderRow(report.source, report.hasVerdict))
	}
	return rows
}

// writeReport writes text as the report of source, a canonical path, and records its checksum and caseCount.
func (r *reportStore) writeReport(source, text string, caseCount int) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	name := r.names[source]
	if name == "" {
		return nil
	}
	text = reportPrefix + text
	if err := r.renameIfEdited(name, text); err != nil {
		return err
	}
	if err := os.WriteFile(r.getReportPath(name), []byte(text), 0o666); err != nil {
		return err
	}
	record := reportRecord{source: source, checksum: computeChecksum(text), caseCount: caseCount}
	return appendToReportIndex(r.dir, name, record)
}

// renameIfEdited renames the report called name to an unused NAME.edited.txt, unless it is missing, empty, equal to
// newText, or matches its recorded checksum.
func (r *reportStore) renameIfEdited(name, newText string) error {
	path, checksum := r.getReportPath(name), r.previous[name].checksum
	data, err := os.ReadFile(path)
	text := string(data)
	isReplaceable := text == "" || text == newText || computeChecksum(text) == checksum
	if errors.Is(err, fs.ErrNotExist) || err == nil && isReplaceable {
		return nil
	}
	copyPath := r.getReportPath(name + ".edited")
	for number := 2; fsutil.Exists(copyPath); number++ {
		copyPath = r.getReportPath(fmt.Sprint(name, ".edited-", number))
	}
	if err := os.Rename(path, copyPath); err != nil {
		return err
	}
	reason := "was edited"
	if checksum == "" {
		reason = "has no recorded checksum and may have been edited"
	}
	r.warnings = append(r.warnings, fmt.Sprintf("%s %s, so it is kept as %s", path, reason, copyPath))
	return nil
}

// applyPlan writes the reports of the Not judged results in p, and removes each report whose row is removed, or whose
// source now has a report under another name.
func (r *reportStore) applyPlan(p updatePlan, scope submission.PathScope) error {
	current, isCurrent := indexByPath(p.rows), map[string]bool{}
	for _, next := range p.results {
		name, currentRow := r.names[next.path], current[next.path]
		if name == "" || currentRow.path == "" {
			continue
		}
		isCurrent[name] = true
		if keepsVerdict := currentRow.hasGrade() && r.previous[name].hasVerdict; !next.hasGrade() && !keepsVerdict {
			if err := r.writeReport(next.path, next.cells["verdict"]+"\n", 0); err != nil {
				return err
			}
		}
	}
	removed := indexByPath(p.removed)
	for name, report := range r.previous {
		source := report.source
		if source == "" {
			source = fsutil.CanonicalPath(filepath.Join(r.classDir, name))
		}
		hasLostRow := current[source].path == "" &&
			(removed[source].path != "" || scope.IsUnderDirArgument(report.source))
		isRenamed := isCurrent[r.names[source]]
		if !isCurrent[name] && (hasLostRow || isRenamed) {
			if err := r.removeReport(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// removeReport removes the report called name, unless it was edited, and any directories that become empty.
func (r *reportStore) removeReport(name string) error {
	if err := r.renameIfEdited(name, ""); err != nil {
		return err
	}
	err := fsutil.RemoveFile(r.getReportPath(name))
	for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
		os.Remove(filepath.Join(r.dir, dir)) // fails unless dir is empty
	}
	return err
}
