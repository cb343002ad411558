package gradebook

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/toolchain"
)

// A pathResolver converts between source cells and canonical paths, independently of the working directory.
type pathResolver struct {
	baseDirs     []string // the CSV's directory, then its ancestors
	ambiguous    ambiguousPaths
	baseDirCache map[string]string // the results of findBaseDir, by component
}

func newPathResolver(csvPath string, ambiguous ambiguousPaths) pathResolver {
	baseDirs := slices.Collect(fsutil.SelfAndAncestors(fsutil.ResolveSymlinks(filepath.Dir(csvPath))))
	return pathResolver{baseDirs, ambiguous, map[string]string{}}
}

// firstComponentPattern matches a clean path up to and including its first component that is not "..".
var firstComponentPattern = regexp.MustCompile(`^(\.\./)*[^/]*`)

// resolveSourceCell returns the canonical path for cell, an escaped path from the column source.
func (r pathResolver) resolveSourceCell(cell string) string {
	path := unescapePath(cell)
	if filepath.IsAbs(path) {
		return r.ambiguous.findRawPath(fsutil.CanonicalPath(path))
	}
	component := firstComponentPattern.FindString(filepath.ToSlash(filepath.Clean(path)))
	if r.baseDirCache[component] == "" {
		r.baseDirCache[component] = r.findBaseDir(component)
	}
	return r.ambiguous.findRawPath(fsutil.CanonicalPath(r.baseDirCache[component] + string(filepath.Separator) + path))
}

// findBaseDir returns the first of r.baseDirs that contains component, or else the CSV's directory. A reports directory
// may have the class's name, so it matches only if no later directory does.
func (r pathResolver) findBaseDir(component string) string {
	candidates := sliceutil.Filter(r.baseDirs, func(dir string) bool {
		return fsutil.Exists(filepath.Join(dir, component))
	})
	for i, dir := range candidates {
		if i == len(candidates)-1 || !isReportsDir(filepath.Join(dir, component)) {
			return dir
		}
	}
	return r.baseDirs[0]
}

// isReportsDir reports whether the directory candidate was created for reports, even if it now has other files.
func isReportsDir(candidate string) bool {
	candidate = fsutil.ResolveSymlinks(candidate)
	parent := filepath.Dir(candidate)
	indexDirs := []string{parent}
	var hasSource, hasReport bool
	filepath.WalkDir(candidate, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == indexFileName {
			indexDirs = append(indexDirs, filepath.Dir(file))
		} else if err == nil && entry.Type().IsRegular() {
			hasSource = hasSource || toolchain.DetectLanguage(file) != nil
			hasReport = hasReport || isGeneratedFile(fsutil.NewFile(file))
		}
		return nil
	})
	isRecorded, canonicalDir := false, fsutil.CanonicalDir(candidate)
	for _, dir := range indexDirs {
		for name, report := range readReportIndex(dir) {
			if fsutil.IsWithin(report.source, canonicalDir) { // candidate is a class that contains its reports
				return false
			}
			isRecorded = isRecorded || fsutil.IsWithin(filepath.Join(dir, name), candidate)
		}
	}
	return isRecorded || hasReport && !hasSource // early versions wrote no index
}

// formatSourceCell returns path if it resolves to the same file as a source cell. Otherwise it returns path relative to
// the CSV's directory, or absolute if it is outside that directory.
func (r pathResolver) formatSourceCell(path string) string {
	if r.resolveSourceCell(path) == fsutil.CanonicalPath(path) {
		return path
	}
	absolute := filepath.Join(fsutil.ResolveSymlinks(filepath.Dir(path)), filepath.Base(path))
	if relative, err := filepath.Rel(r.baseDirs[0], absolute); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return absolute
}
