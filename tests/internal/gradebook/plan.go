package gradebook

import (
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/submission"
)

// An updatePlan is the effect of one run on the previous rows. It applies to both the CSV and the reports.
type updatePlan struct {
	rows    []row          // all rows after the run: the previous ones in their order, then the added ones
	results map[string]row // this run's rows, by canonical path

	// Each previous row is in one of these lists.
	replaced, removed []row
	overridden        []row // overrides for which this run has a result
	protected         []row // grades for which this run has only Not judged
	retained          []row // rows with manual cells whose source is deleted or superseded
	untouched         []row
}

// newUpdatePlan returns the plan that applies results, from a run over scope, to the rows in previous.
func newUpdatePlan(scope submission.PathScope, previous, results []row) updatePlan {
	p := updatePlan{results: indexByPath(results)}
	protectedPaths := findUnjudgedPathsWithGrades(previous, results)
	for _, r := range previous {
		result, hasResult := p.results[r.path]
		isObsolete := scope.IsDeleted(r.path) || r.kind != judgedRow && scope.IsCoveredByOtherEntry(r.path)
		switch {
		case hasResult && r.kind == manualOverrideRow:
			p.overridden = append(p.overridden, r)
		case hasResult && !protectedPaths[r.path]:
			p.replaced = append(p.replaced, r)
			r = result.withCustomCellsOf(r)
		case r.hasGrade() && fsutil.HasAncestorIn(r.path, protectedPaths):
			p.protected = append(p.protected, r)
		case isObsolete && r.hasUserEditedCells():
			p.retained = append(p.retained, r)
		case isObsolete:
			p.removed = append(p.removed, r)
			continue
		default:
			p.untouched = append(p.untouched, r)
		}
		p.rows = append(p.rows, r)
	}
	previousByPath := indexByPath(previous)
	for _, r := range results {
		if _, hasRow := previousByPath[r.path]; !hasRow && !protectedPaths[r.path] {
			p.rows = append(p.rows, r)
		}
	}
	return p
}

// findUnjudgedPathsWithGrades returns the set of paths that are Not judged in results, but for which previous has a
// grade, at the path itself or at a descendant.
func findUnjudgedPathsWithGrades(previous, results []row) map[string]bool {
	containsGrade, protected := map[string]bool{}, map[string]bool{}
	for _, r := range sliceutil.Filter(previous, row.hasGrade) {
		for path := range fsutil.SelfAndAncestors(r.path) {
			containsGrade[path] = true
		}
	}
	for _, r := range results {
		protected[r.path] = !r.hasGrade() && containsGrade[r.path]
	}
	return protected
}
