// Package submission finds the students and their sources in files, directories and zips. It never guesses who owns a
// file.
// The reference states its rules under "A class".
package submission

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// A Class is the submissions in the files, directories and zips of one run.
type Class struct {
	Entries        []Entry
	NonSourceFiles []string // non-sources that have no entry
	SkippedDirs    []string // virtualenv and CMakeFiles directories
	ZipWarning     string   // about how a zip was decoded; usually empty

	roots       []node
	attachments []string // the canonical paths of the entries that removeBlackboardAttachments removed
	entryPaths  map[string]bool
}

// An Entry is the subject of one row: a source, or a submission that has no source.
type Entry struct {
	File          fsutil.File
	NoSourceErr   error  // the reason why there is nothing to judge; nil for a source
	CanonicalPath string // from fsutil.CanonicalPath

	studentPath string // the directory, zip or file that the student submitted
}

// Exclusions identify the judge's executable and outputs, which belong to no student.
type Exclusions struct {
	Paths           []string               // each may be empty
	IsGeneratedFile func(fsutil.File) bool // reports whether a previous run wrote a file

	AllowsNoSources bool // a CSV or reports can record a student who has no source
}

// NewSingleSourceClass returns a class whose only entry is the file source.
func NewSingleSourceClass(source string) *Class {
	n := node{file: fsutil.NewFile(source), kind: sourceNode}
	c := &Class{roots: []node{n}, entryPaths: map[string]bool{}}
	c.addStudentEntries(n)
	return c
}

// ReadClass returns the class in paths and their descendants, without exclusions. It returns an error if there is no
// source, unless there is an entry and exclusions.AllowsNoSources is set. Zipped sources are readable until zips is
// closed.
func ReadClass(paths []string, exclusions Exclusions, zips *fsutil.ZipSet) (*Class, error) {
	r := treeReader{exclusions: exclusions, zips: zips}
	roots, err := r.readPathArguments(paths)
	if err != nil {
		return nil, err
	}
	c := &Class{SkippedDirs: r.skippedDirs, ZipWarning: r.zipWarning, roots: roots, entryPaths: map[string]bool{}}
	for _, n := range roots {
		c.addEntriesOfPathArgument(n)
	}
	c.removeBlackboardAttachments()
	switch {
	case c.SourcePaths() != nil || c.Entries != nil && exclusions.AllowsNoSources:
		return c, nil
	case len(roots) == 1 && roots[0].err != nil:
		return nil, fmt.Errorf("no sources in %s: %w", paths[0], roots[0].err)
	}
	return nil, fmt.Errorf("no sources: there is no %s file in "+
		"%s", toolchain.FormatExtensions(), textutil.JoinTruncated(paths))
}

// readPathArguments returns a node for each of paths, except excluded files and OS metadata files.
func (r *treeReader) readPathArguments(paths []string) (roots []node, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case fsutil.IsDirOrZip(path):
			tree, err := r.zips.OpenDirOrZip(path)
			roots = append(roots, r.readDirOrZip(fsutil.NewFile(filepath.Clean(path)), tree, err, true))
		case err != nil && toolchain.DetectLanguage(path) == nil:
			return nil, err // probably a mistyped directory
		case !fsutil.IsOSMetadataFile(filepath.Base(path)): // a shell's * matches these
			roots = append(roots, r.classifyFile(fsutil.NewFile(path), err != nil || info.Mode().IsRegular()))
		}
	}
	return slices.DeleteFunc(roots, func(n node) bool { return n.kind == excludedNode }), nil
}

// SourcePaths returns the paths of the entries that are sources, as the user spelled them.
func (c *Class) SourcePaths() (paths []string) {
	for _, entry := range c.Entries {
		if entry.NoSourceErr == nil {
			paths = append(paths, entry.File.Name)
		}
	}
	return paths
}

// A PathArgument is a path from the command line.
type PathArgument struct {
	Path         string
	IsOneStudent bool // false for a class
}

// ListPathArguments returns the paths from which c was read.
func (c *Class) ListPathArguments() (roots []PathArgument) {
	for _, n := range c.roots {
		roots = append(roots, PathArgument{n.file.Name, n.isSingleSubmission()})
	}
	return roots
}

// addEntriesOfPathArgument adds the entries of root, which is either one student or a directory of students.
func (c *Class) addEntriesOfPathArgument(root node) {
	if root.isSingleSubmission() {
		c.addStudentEntries(root)
		return
	}
	isWrapper, filesAreStudents := root.hasOnlyOneDirOrZip(), root.hasTopLevelSourceOrZip()
	for _, n := range root.children {
		switch {
		case n.kind == nonSourceNode && !filesAreStudents:
			c.NonSourceFiles = append(c.NonSourceFiles, n.file.Name)
		case isWrapper:
			c.addEntriesOfPathArgument(n)
		default:
			c.addStudentEntries(n)
		}
	}
}

// addStudentEntries adds an entry for each source and unreadable directory in student, or one for student if it has
// none.
func (c *Class) addStudentEntries(student node) {
	entryNodes := student.findSourcesAndUnreadables()
	if entryNodes == nil {
		c.addEntry(student.file, student.describeMissingSource(), student)
		return
	}
	for _, entryNode := range entryNodes {
		c.addEntry(entryNode.file, entryNode.err, student)
	}
	for _, nonSource := range student.findByKind(nonSourceNode) {
		c.NonSourceFiles = append(c.NonSourceFiles, nonSource.file.Name)
	}
}

// addEntry adds an entry for file, which belongs to student, unless its canonical path already has one.
func (c *Class) addEntry(file fsutil.File, noSourceErr error, student node) {
	if path := fsutil.CanonicalPath(file.Name); !c.entryPaths[path] {
		c.Entries, c.entryPaths[path] = append(c.Entries, Entry{file, noSourceErr, path, student.file.Name}), true
	}
}

// blackboardPrefixPattern matches a file name up to and including its timestamp.
var blackboardPrefixPattern = regexp.MustCompile(`^.*?_\d{4}(-\d\d){5}`)

// parseBlackboardPrefix returns the prefix of path that all files of one Blackboard attempt share, or "" if it has no
// timestamp.
func parseBlackboardPrefix(path string) string {
	dir, name := filepath.Split(path)
	if prefix := blackboardPrefixPattern.FindString(name); prefix != "" {
		return filepath.Join(dir, prefix)
	}
	return ""
}

// removeBlackboardAttachments removes each non-source entry whose Blackboard attempt also has a source.
func (c *Class) removeBlackboardAttachments() {
	hasSource := map[string]bool{}
	for _, entry := range c.Entries {
		if prefix := parseBlackboardPrefix(entry.studentPath); entry.NoSourceErr == nil && prefix != "" {
			hasSource[prefix] = true
		}
	}
	c.Entries = slices.DeleteFunc(c.Entries, func(entry Entry) bool {
		isAttachment := entry.NoSourceErr != nil && hasSource[parseBlackboardPrefix(entry.studentPath)]
		if isAttachment {
			c.NonSourceFiles = append(c.NonSourceFiles, entry.File.Name)
			c.attachments = append(c.attachments, entry.CanonicalPath)
		}
		return isAttachment
	})
}
