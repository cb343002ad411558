package loader

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problemformat"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/toolchain"
)

// This file finds the files of a bundle that nothing reads. In tests/testdata, every such data file is reported.
// A problem's directory of solutions may hold scratch files, so only misplaced ones are reported there.

var (
	scriptNamePattern = regexp.MustCompile(`(?i)\.txtar(\.txt)?$`) // Notepad adds a .txt
	readScriptPattern = regexp.MustCompile(`^(answers|edges)/[^/]+\.txtar$`)
	caseSuffixPattern = regexp.MustCompile(`(?i)\.(in|input|out|output|ans|a|txt|txtar|\d+)$`)
)

// unreadFiles has the paths of files that nothing reads.
type unreadFiles struct {
	all   []string
	cases []string // those that are scripts, or inputs with their answers
}

// DescribeUnreadFiles returns a message on the files of the problem called name that nothing reads, or "".
func DescribeUnreadFiles(b catalog.Bundle, name string) string {
	return formatUnreadFilesWarning(findUnreadFiles(b, name).all, name)
}

// DescribeOrphanData returns a message on the data files in tests/testdata that belong neither to a problem nor to
// Go's fuzzing, or "".
func DescribeOrphanData(b catalog.Bundle) string {
	paths, _ := b.TestdataDir().ListFiles(".")
	paths = sliceutil.Filter(paths, func(file string) bool {
		return !b.HasProblem(firstDirOfPath(file)) && firstDirOfPath(file) != "fuzz"
	})
	var orphans unreadFiles
	orphans.addReportablePaths(b.TestdataDir(), paths, problemformat.HasDataExtension)
	return formatUnreadFilesWarning(orphans.all, "p_NAME")
}

func findUnreadFiles(b catalog.Bundle, name string) (unread unreadFiles) {
	paths, _ := b.TestdataDir(name).ListFiles(".")
	read := sliceutil.Filter(paths, func(file string) bool {
		return readScriptPattern.MatchString(file) || isFlagsFileLocation(file)
	})
	cases, _ := Request{}.listNonStudentFiles(b.TestdataDir(name, casesDirName))
	for _, pair := range cases.FindCases().Pairs {
		for _, file := range append(pair.Answers, pair.Input) {
			read = append(read, path.Join(casesDirName, file))
		}
	}
	unread.addReportablePaths(b.TestdataDir(name), excludeReadFilesAndBackups(paths, read),
		problemformat.HasDataExtension)
	if dir, ok := b.SolutionsDir(name); ok {
		paths, _ = dir.ListFiles(".")
		unread.addReportablePaths(dir, sliceutil.Filter(paths, isMisplacedScriptOrSource), isMisplacedScriptOrSource)
	}
	return unread
}

// isFlagsFileLocation reports whether file, a path in a problem's data directory, is where a flags.txt is looked for.
func isFlagsFileLocation(file string) bool {
	return problemformat.IsFlagsFile(file) && (firstDirOfPath(file) == topLevel || firstDirOfPath(file) == casesDirName)
}

// isMisplacedScriptOrSource reports whether file, a path in p_NAME, is a script or a source with .txt added.
func isMisplacedScriptOrSource(file string) bool {
	name, hasTxt := strings.CutSuffix(strings.ToLower(file), ".txt")
	return hasTxt && toolchain.DetectLanguage(name) != nil || scriptNamePattern.MatchString(file)
}

// excludeReadFilesAndBackups returns paths without the files in read and their copies and notes, such as 1.in.orig.
func excludeReadFilesAndBackups(paths, read []string) []string {
	isRead, isOriginal := map[string]bool{}, map[string]bool{}
	for _, file := range read {
		isRead[file], isOriginal[file] = true, true
		if name, isAnswer := strings.CutSuffix(file, ".out"); isAnswer {
			isOriginal[name+".ans"] = true // Kattis's 1.ans.download keeps its name when 1.ans is renamed
		}
	}
	return sliceutil.Filter(paths, func(file string) bool {
		for i, c := range file {
			if strings.ContainsRune(".~:", c) && isOriginal[file[:i]] && !caseSuffixPattern.MatchString(file) {
				return false
			}
		}
		return !isRead[file]
	})
}

// addReportablePaths records those of the unread paths in dir that are cases, or for which isReported returns true.
func (u *unreadFiles) addReportablePaths(dir fsutil.Dir, paths []string, isReported func(file string) bool) {
	paths = sliceutil.Filter(problemformat.ExcludeNonCasePackageFiles(paths), func(file string) bool {
		return !problemformat.IsExecutable(dir.File(file))
	})
	isPaired := map[string]bool{}
	withoutSettings := slices.DeleteFunc(slices.Clone(paths), problemformat.IsPackageFile) // so that every pair counts
	for _, pair := range (problemformat.FileTree{Dir: dir, Paths: withoutSettings}).FindCases().Pairs {
		for _, file := range append(pair.Answers, pair.Input) {
			isPaired[file] = true
		}
	}
	for _, file := range paths {
		isCase := isPaired[file] || scriptNamePattern.MatchString(file)
		if isCase {
			u.cases = append(u.cases, dir.FullPath(file))
		}
		if isCase || isReported(file) {
			u.all = append(u.all, dir.FullPath(file))
		}
	}
}

// formatUnreadFilesWarning names the unread files and says where they belong, or returns "" if there are none.
func formatUnreadFilesWarning(unread []string, problemName string) string {
	if unread == nil {
		return ""
	}
	return fmt.Sprintf("%s: in tests/testdata/%s, a case is cases/NAME.in with NAME.out, unpacked; "+
		"a script is answers/NAME.txtar; the limits are in flags.txt. A note belongs in %[2]s, "+
		"and so does a source, with no .txt added", describeUnusedFiles(unread), problemName)
}
