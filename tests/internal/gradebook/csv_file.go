package gradebook

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/submission"
)

// These extensions are appended to a CSV's path.
const (
	partialExtension = ".partial"
	oldExtension     = ".old"
)

// ListCSVFiles returns path, and the paths of its .partial and .old files.
func ListCSVFiles(path string) []string {
	return []string{path, path + partialExtension, path + oldExtension}
}

// A csvFile is a locked CSV, called FILE below. Each result is saved to FILE.partial on arrival, and FILE is written
// only when the run ends. Each changed or removed row is archived in FILE.old.
type csvFile struct {
	path        string
	problemName string
	resolver    pathResolver
	unlock      func()

	saved       sheet // FILE
	interrupted sheet // FILE.partial, as interrupted runs left it
	partialRows []row // this run's rows that have been saved to FILE.partial
}

// openCSV locks and reads the CSV at path. It returns an error if that, its .partial or its .old is invalid or
// read-only, or if the CSV is not for problemName. Otherwise the caller must call f.unlock.
func openCSV(path, problemName string, ambiguous ambiguousPaths) (f *csvFile, err error) {
	f = &csvFile{path: path, problemName: problemName, resolver: newPathResolver(path, ambiguous)}
	if f.unlock, err = fsutil.Lock(path); err != nil {
		return nil, err
	}
	var partialErr error
	f.interrupted, partialErr = f.readSheetWithPaths(path + partialExtension)
	_, oldErr := readSheet(path + oldExtension)
	if err := cmp.Or(f.loadSavedSheet(), partialErr, oldErr); err != nil {
		f.unlock()
		return nil, err
	}
	return f, nil
}

// loadSavedSheet reads FILE into f.saved. It returns an error if a row is not for f.problemName.
func (f *csvFile) loadSavedSheet() (err error) {
	if f.saved, err = f.readSheetWithPaths(f.path); err != nil {
		return err
	}
	for _, r := range f.saved.rows {
		if cell := r.cells[problemColumn]; !isSameProblem(cell, f.problemName) {
			return fmt.Errorf("%s has a row for the problem %q, but this run is for %q; use another file, or correct "+
				"the column %s (if you added that column, rename it)", f.path, cell, f.problemName, problemColumn)
		}
	}
	return nil
}

// readSheetWithPaths returns the CSV at path, with each row's path set. An empty problem cell gets f.problemName.
func (f *csvFile) readSheetWithPaths(path string) (sheet, error) {
	s, err := readSheet(path)
	for i, r := range s.rows {
		s.rows[i].path = f.resolver.resolveSourceCell(r.unquoteSource())
		r.cells[problemColumn] = cmp.Or(strings.TrimSpace(r.cells[problemColumn]), formatProblemCell(f.problemName))
	}
	return s, err
}

// checkpointRow saves r to FILE.partial. It replaces the whole file, so that a full disk cannot truncate a row.
func (f *csvFile) checkpointRow(r row) error {
	partial := sheet{f.interrupted.columns, slices.Concat(f.interrupted.rows, f.partialRows, []row{r})}
	if err := fsutil.ReplaceAtomically(f.path+partialExtension, partial.formatCSV()); err != nil {
		return fmt.Errorf("cannot write the CSV, so %s is unchanged: %w", f.path, err)
	}
	f.partialRows = append(f.partialRows, r)
	return nil
}

// planUpdate returns the plan that applies results to the saved and the recoverable rows.
func (f *csvFile) planUpdate(scope submission.PathScope, results []row) updatePlan {
	return newUpdatePlan(scope, mergeDuplicateRows(slices.Concat(f.saved.rows, f.listRecoverableRows())), results)
}

// listRecoverableRows returns the rows in f.interrupted that are for f.problemName and missing from FILE. It omits a
// generated row whose source is missing, as FILE may have that row under a new path.
func (f *csvFile) listRecoverableRows() []row {
	saved := indexByPath(f.saved.rows)
	return sliceutil.Filter(f.interrupted.rows, func(r row) bool {
		return saved[r.path].path == "" && isSameProblem(r.cells[problemColumn], f.problemName) &&
			(r.hasUserEditedCells() || !r.isSourceMissing())
	})
}

// applyPlan writes p.rows to FILE, archives the changed rows in FILE.old, and passes the changes to warn.
func (f *csvFile) applyPlan(p updatePlan, warn func(string)) error {
	next := sheet{slices.Clone(f.saved.columns), p.rows}
	next.addMissingColumns(f.interrupted.columns)
	changed, archived := findChangedRows(f.saved.rows, next.rows), findChangedRows(f.interrupted.rows, next.rows)
	if err := f.archiveRows(sheet{slices.Clone(next.columns), slices.Concat(changed, archived)}); err != nil {
		return err
	}
	if err := f.overwriteInPlace(next); err != nil {
		return err
	}
	f.warnAboutRecoveredRows(archived, warn)
	f.warnAboutChangedRows(changed, next.rows, warn)
	f.warnAboutRowsNotUpdated(p, warn)
	return nil
}

// archiveRows appends the rows of archived to FILE.old, and merges the columns of both.
func (f *csvFile) archiveRows(archived sheet) error {
	if len(archived.rows) == 0 {
		return nil
	}
	old, err := readSheet(f.path + oldExtension)
	if err != nil {
		return err
	}
	archived.addMissingColumns(old.columns)
	archived.rows = slices.Concat(old.rows, archived.rows)
	return fsutil.ReplaceAtomically(f.path+oldExtension, archived.formatCSV())
}

// overwriteInPlace writes next to FILE without a rename, which would replace a symlink and reset the permissions. It
// writes next to FILE.partial first, so that a full disk cannot destroy the only copy of a row.
func (f *csvFile) overwriteInPlace(next sheet) error {
	partial, text := f.path+partialExtension, next.formatCSV()
	if err := fsutil.ReplaceAtomically(partial, text); err != nil {
		return err
	}
	if err := os.WriteFile(f.path, []byte(text), 0o666); err != nil {
		return fmt.Errorf("%w; %s may be incomplete, so copy %s over it", err, f.path, partial)
	}
	return fsutil.RemoveFile(partial)
}
