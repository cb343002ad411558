package problemformat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

// This file reads the format of the repository GMyhf/cs101.openjudge.cn. A problem is a directory such as
// data/openjudge/tests/4000-8210/04115_made, and limits.json and catalog.json are in data/openjudge.

var (
	coursePathPattern      = regexp.MustCompile(`/data/openjudge/tests/[^/]+/[^/]+$|/\d[\w-]*_(made|GMyhf)(\.zip)?$`)
	openJudgeNumberPattern = regexp.MustCompile(`^0*(\d{1,5})(-\d+)?$`)
)

// isCoursePath reports whether absolutePath, by itself, identifies a problem of the course.
func isCoursePath(absolutePath string) bool {
	return coursePathPattern.MatchString(filepath.ToSlash(absolutePath))
}

// A CourseName is the parsed name of a problem's directory in the course.
type CourseName struct {
	ID               string // such as 04115 or 1221A
	Number           string // on OpenJudge, without leading zeros; empty for a problem of another judge
	HasOfficialCases bool   // the cases are OpenJudge's own
}

// ParseCourseName parses dirName, such as 04115_made.
func ParseCourseName(dirName string) CourseName {
	id, origin, _ := strings.Cut(strings.TrimSuffix(dirName, ".zip"), "_")
	name := CourseName{ID: id, HasOfficialCases: origin == "GMyhf"}
	if m := openJudgeNumberPattern.FindStringSubmatch(id); m != nil {
		name.Number = m[1]
	}
	return name
}

func readCourseSettings(root fsutil.Dir) (s Settings, err error) {
	if root.Has("interactor.py") {
		return s, newUnsupportedError(root.FullPath("interactor.py"), "is interactive")
	}
	if root.Has("preset_code.py") {
		return s, newUnsupportedError(root.FullPath("preset_code.py"), "adds preset code to each solution")
	}
	realPath := fsutil.ResolveSymlinks(root.Path)
	name := ParseCourseName(filepath.Base(realPath))
	if name.Number != "" {
		s.Target = problem.OpenJudge
	}
	if root.Has("checker.py") {
		s.Checker = root.File("checker.py")
	}
	for dir := range fsutil.Ancestors(realPath) {
		if filepath.Base(dir) == "tests" {
			index := fsutil.NewDiskDir(filepath.Dir(dir))
			limits, comparison := readCourseLimits(index, name), readCourseComparison(index, name)
			return s.WithDefaults(limits).WithDefaults(comparison), nil
		}
	}
	return s, nil
}

// readCourseLimits returns the limits that limits.json in dir states for the problem called name.
func readCourseLimits(dir fsutil.Dir, name CourseName) (s Settings) {
	var contents struct {
		Limits map[string]struct {
			TotalMS  int64 `json:"total_ms"`
			CaseMS   int64 `json:"case_ms"`
			MemoryKB int64 `json:"memory_kb"`
		}
	}
	file := dir.File("limits.json")
	text, err := readSettingsFile(file, maxSettingsBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return s
	}
	if err = cmp.Or(err, json.Unmarshal([]byte(text), &contents)); err != nil {
		s.timeErr = fmt.Errorf("no verdict: cannot read %s (%w); give the limits with -time and -memory", file.Name,
			err)
		s.memoryErr = s.timeErr
		return s
	}
	row := contents.Limits[cmp.Or(name.Number, name.ID)]
	s.Limits.Time = time.Duration(cmp.Or(row.CaseMS, row.TotalMS)) * time.Millisecond
	s.Limits.MemoryKB = row.MemoryKB
	if name.HasOfficialCases { // the sum over any other cases is not the one that OpenJudge limits
		s.Limits.TotalTime = time.Duration(row.TotalMS) * time.Millisecond
	}
	return s
}

// courseComparisons has the values of "comparison" in catalog.json.
var courseComparisons = map[string]compare.Comparison{
	"":                        {},
	"tokens":                  {ByTokens: true},
	"case_insensitive_tokens": {ByTokens: true, IgnoreCase: true},
	"float_tokens":            {ByTokens: true, Tolerance: compare.Tolerance{Absolute: 1e-6}},
}

// readCourseComparison returns the comparison that catalog.json in dir states for the problem called name.
func readCourseComparison(dir fsutil.Dir, name CourseName) (s Settings) {
	file := dir.File("catalog.json")
	path := file.Name
	entry, err := readCatalogEntry(file, name.ID)
	comparison, isKnown := courseComparisons[entry.Comparison]
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		s.comparisonErr = newUnsupportedComparisonError(path, fmt.Sprintf("a comparison that cannot be read (%v)", err))
	case entry.SpecialChecker != "":
		s.comparisonErr = newUnsupportedComparisonError(path,
			"a special_checker, which only the course's own judge has")
	case !isKnown:
		s.comparisonErr = newUnsupportedComparisonError(path,
			fmt.Sprintf("the unknown comparison %.40q", entry.Comparison))
	default:
		s.Comparison = comparison
	}
	return s
}

// A catalogEntry is one of the problems in catalog.json.
type catalogEntry struct {
	ID             string
	Comparison     string
	SpecialChecker string `json:"special_checker"`
}

// readCatalogEntry returns the entry for the problem id in the catalog file, or a zero entry if there is none.
// The catalog has 11 MB, so only the object around the first mention of the problem is decoded.
func readCatalogEntry(file fsutil.File, id string) (catalogEntry, error) {
	data, err := fs.ReadFile(file.Dir.FS, file.Path)
	mention := bytes.Index(data, []byte("/"+id+"_")) // in the path of a case
	if mention < 0 {
		mention = bytes.Index(data, []byte(`"`+id+`"`))
	}
	for start := mention; start > 0 && err == nil; {
		if start = bytes.LastIndexByte(data[:start], '{'); start < 0 {
			break
		}
		var entry catalogEntry
		decoder := json.NewDecoder(bytes.NewReader(data[start:]))
		if err = decoder.Decode(&entry); entry.ID != "" && start+int(decoder.InputOffset()) > mention {
			return entry, err
		}
	}
	return catalogEntry{}, err
}
