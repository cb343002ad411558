package submission

import (
	"bfsroutes/tests/internal/fsutil"
)

// A PathScope is the part of the file system that one run covers. All its paths are canonical.
type PathScope struct {
	rootDirs     map[string]bool // the roots that are directories or zips
	zipMembers   map[string]bool // the files and directories in the zips that were read
	coveredPaths map[string]bool // submissions that have entries inside them, and attachments
	sourceDirs   map[string]bool // the ancestors of the sources
}

// ComputePathScope returns the scope of a run on c.
func (c *Class) ComputePathScope() PathScope {
	s := PathScope{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, n := range c.roots {
		if fsutil.IsDirOrZip(n.file.Name) {
			s.rootDirs[fsutil.CanonicalDir(n.file.Name)] = true
		}
		s.addZipMembers(n)
	}
	for _, attachment := range c.attachments {
		s.coveredPaths[attachment] = true
	}
	for _, entry := range c.Entries {
		if entry.studentPath != entry.File.Name {
			s.coveredPaths[fsutil.CanonicalDir(entry.studentPath)] = true
		}
		if entry.NoSourceErr == nil {
			for dir := range fsutil.Ancestors(entry.CanonicalPath) {
				s.sourceDirs[dir] = true
			}
		}
	}
	return s
}

// addZipMembers adds n and its descendants to s.zipMembers, if they are in a zip.
func (s PathScope) addZipMembers(n node) {
	if n.file.Dir.IsZip {
		s.zipMembers[fsutil.CanonicalPath(n.file.Name)] = true
	}
	for _, child := range n.children {
		s.addZipMembers(child)
	}
}

// IsUnderDirArgument reports whether path is, or is in, a directory or a zip from the command line.
func (s PathScope) IsUnderDirArgument(path string) bool {
	return fsutil.HasAncestorIn(path, s.rootDirs)
}

// IsDeleted reports whether path is in a root directory or zip, and does not exist.
func (s PathScope) IsDeleted(path string) bool {
	return s.IsUnderDirArgument(path) && !s.zipMembers[path] && !fsutil.Exists(path)
}

// IsCoveredByOtherEntry reports whether other entries replace the entry for path, a non-source: it is in a student's
// submission, is a Blackboard attachment, or is an ancestor of a source.
func (s PathScope) IsCoveredByOtherEntry(path string) bool {
	return fsutil.HasAncestorIn(path, s.coveredPaths) || s.sourceDirs[path]
}
