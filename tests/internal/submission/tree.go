package submission

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// A node is a file, or a directory or zip with its descendants.
type node struct {
	file     fsutil.File
	kind     nodeKind
	children []node
	err      error // the reason why it cannot be judged; nil for sourceNode and dirNode
}

type nodeKind int

const (
	sourceNode nodeKind = iota
	nonSourceNode
	unreadableNode // a directory or a zip, which may contain a source
	dirNode        // a directory or a zip
	toolDirNode
	excludedNode // an output of the judge, or a directory with only such outputs
)

// A treeReader builds nodes from the file system.
type treeReader struct {
	exclusions  Exclusions
	zips        *fsutil.ZipSet
	skippedDirs []string
	zipWarning  string
}

// readDirOrZip returns the node for file, given tree and err from opening it. It opens nested zips if opensZips is set.
func (r *treeReader) readDirOrZip(file fsutil.File, tree fsutil.Dir, err error, opensZips bool) node {
	if err != nil {
		return node{file: file, kind: unreadableNode, err: err}
	}
	r.zipWarning = cmp.Or(r.zipWarning, tree.Warning)
	return r.readDir(fsutil.File{Dir: tree, Path: ".", Name: file.Name}, opensZips)
}

func (r *treeReader) readDir(dir fsutil.File, opensZips bool) node {
	entries, err := dir.Dir.ListEntries(dir.Path)
	if err != nil {
		return node{file: dir, kind: unreadableNode, err: fmt.Errorf("the folder cannot be read: %w", err)}
	}
	if dir.Dir.IsVenvOrCMakeDir(dir.Path) {
		r.skippedDirs = append(r.skippedDirs, dir.Name)
		return node{file: dir, kind: toolDirNode, err: errors.New("skipped: a virtualenv or CMakeFiles directory")}
	}
	n := node{file: dir, kind: dirNode}
	for _, entry := range entries {
		child := r.readDirEntry(dir.Dir.File(path.Join(dir.Path, entry.Name())), entry, opensZips)
		if child.kind != excludedNode {
			n.children = append(n.children, child)
		}
	}
	if len(n.children) < len(entries) && n.findByKind(sourceNode, nonSourceNode, unreadableNode) == nil {
		n.kind = excludedNode
	}
	return n
}

func (r *treeReader) readDirEntry(file fsutil.File, entry fs.DirEntry, opensZips bool) node {
	isRegular := entry.Type().IsRegular()
	switch {
	case entry.IsDir() && r.isExcludedPath(file):
		return node{file: file, kind: excludedNode}
	case entry.IsDir():
		return r.readDir(file, opensZips)
	case isRegular && fsutil.HasZipExtension(file.Name) && opensZips:
		archive, err := r.zips.OpenZip(file)
		return r.readDirOrZip(file, archive, err, false)
	}
	return r.classifyFile(file, isRegular)
}

func (r *treeReader) classifyFile(file fsutil.File, isRegular bool) node {
	switch {
	case isRegular && toolchain.DetectLanguage(file.Name) != nil:
		return node{file: file, kind: sourceNode}
	case r.isExcludedPath(file) || isRegular && r.exclusions.IsGeneratedFile(file):
		return node{file: file, kind: excludedNode}
	case !isRegular: // a symlink could point to a classmate's source
		return node{file: file, kind: nonSourceNode, err: errors.New("it is a link or a device, not a regular file")}
	}
	return node{file: file, kind: nonSourceNode, err: fmt.Errorf("it is not a %s file", toolchain.FormatExtensions())}
}

func (r *treeReader) isExcludedPath(file fsutil.File) bool {
	return slices.ContainsFunc(r.exclusions.Paths, func(path string) bool { return fsutil.IsSameFile(file.Name, path) })
}

// findByKind returns the topmost nodes in the subtree of n that have one of kinds.
func (n node) findByKind(kinds ...nodeKind) (found []node) {
	if slices.Contains(kinds, n.kind) {
		return []node{n}
	}
	for _, child := range n.children {
		found = append(found, child.findByKind(kinds...)...)
	}
	return found
}

// findSourcesAndUnreadables returns the sources and the unreadable nodes in the subtree of n. Each gets an entry.
func (n node) findSourcesAndUnreadables() []node { return n.findByKind(sourceNode, unreadableNode) }

// isSingleSubmission reports whether n is a file, has no source, or has its only source as a child; else it is a class.
func (n node) isSingleSubmission() bool {
	count := len(n.findSourcesAndUnreadables())
	isSource := func(child node) bool { return child.kind == sourceNode }
	return n.kind != dirNode || count == 0 || count == 1 && slices.ContainsFunc(n.children, isSource)
}

// hasTopLevelSourceOrZip reports whether a child of n is named like a source or a zip.
func (n node) hasTopLevelSourceOrZip() bool {
	return slices.ContainsFunc(n.children, func(child node) bool {
		return toolchain.IsSourceOrZipName(child.file.Name)
	})
}

// hasOnlyOneDirOrZip reports whether n has only a zip, or has one subdirectory with no sibling source or zip.
func (n node) hasOnlyOneDirOrZip() bool {
	dirs := sliceutil.Filter(n.children, func(child node) bool { return child.kind != nonSourceNode })
	return len(dirs) == 1 && dirs[0].kind == dirNode && (!n.hasTopLevelSourceOrZip() || len(n.children) == 1)
}

// describeMissingSource returns the reason why n has no source to judge.
func (n node) describeMissingSource() error {
	if n.err != nil {
		return n.err
	}
	var names []string
	for _, nonSource := range n.findByKind(nonSourceNode) {
		names = append(names, filepath.Base(nonSource.file.Name))
	}
	if names == nil {
		return errors.New("the folder is empty")
	}
	return fmt.Errorf("the folder has no source, only %s", textutil.JoinTruncated(names))
}
