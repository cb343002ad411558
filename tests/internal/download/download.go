// Package download writes one of the OpenJudge problems of the cs101 course as an ordinary problem directory.
// It is the only package that uses the network, and does so through git.
package download

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"bfsroutes/tests/internal/cache"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problemformat"
)

// CourseURL is the course's repository.
const CourseURL = "https://github.com/GMyhf/cs101.openjudge.cn"

// Paths in the repository.
const (
	problemsDir = "data/openjudge/tests"
	limitsFile  = "data/openjudge/limits.json"
	catalogFile = "data/openjudge/catalog.json"
)

var (
	numberPattern = regexp.MustCompile(`^[A-Za-z]?(\d{1,5})$`)

	// Other groups of OpenJudge, and contests with shorter IDs, number their problems in other ways.
	urlPattern = regexp.MustCompile(
		`^(?:https?://)?(?:cs101|bailian)\.openjudge\.cn/[^/]+/[A-Za-z]?(\d{4,5})(?:[/?#].*)?$`)
)

// ParseNumber returns the five-digit number of the problem that text names, as 4115, T04115 or its URL does.
// It returns "" if text names none.
func ParseNumber(text string) string {
	for _, pattern := range []*regexp.Regexp{numberPattern, urlPattern} {
		if m := pattern.FindStringSubmatch(text); m != nil {
			return fmt.Sprintf("%05s", m[1])
		}
	}
	return ""
}

// A Request says what to download, and where.
type Request struct {
	Number     string // from ParseNumber
	Dir        string // the problem's directory, which need not exist
	Repository string // a URL

	CacheDir string   // holds the clone between downloads
	WorkDir  string   // a temporary directory
	Progress *os.File // a terminal for git's progress; may be nil
}

// A Result describes a problem that has been written.
type Result struct {
	SourceName       string // of its directory in the course, such as 04115_made
	CaseCount        int
	HasOfficialCases bool
}

// DownloadProblem writes the problem of r into r.Dir. After an error, it has changed nothing there.
func DownloadProblem(ctx context.Context, r Request) (Result, error) {
	if err := cmp.Or(checkGitInstalled(ctx), os.MkdirAll(r.CacheDir, 0o700)); err != nil {
		return Result{}, err
	}
	c := clone{dir: filepath.Join(r.CacheDir, cache.MakeKey(r.Repository)), url: r.Repository, progress: r.Progress}
	unlock, err := fsutil.Lock(c.dir)
	if err != nil {
		return Result{}, err
	}
	defer unlock()

	source, err := r.fetchProblem(ctx, c)
	if errors.As(err, &gitError{}) {
		return Result{}, fmt.Errorf("git failed: %w; check the network and the free disk space, and try again, "+
			"or name a mirror with -repository", err)
	} else if err != nil {
		return Result{}, err
	}
	return r.writeProblem(ctx, source)
}

var errNotInCourse = errors.New("the course has no cases for the problem")

// fetchProblem extracts the problem below r.WorkDir, and returns its directory. It uses the network only if c is
// missing, damaged, or lacks the problem.
func (r Request) fetchProblem(ctx context.Context, c clone) (source fsutil.Dir, err error) {
	if fsutil.Exists(c.dir) {
		source, err = r.extractProblem(ctx, c)
		if errors.Is(err, errNotInCourse) {
			if err = c.update(ctx); err == nil {
				source, err = r.extractProblem(ctx, c)
			}
		}
		if !errors.As(err, &gitError{}) || ctx.Err() != nil {
			return source, err
		}
	}
	if err := c.create(ctx); err != nil {
		return source, err
	}
	return r.extractProblem(ctx, c)
}

// extractProblem writes the problem's directory in c, and the course's settings, below r.WorkDir.
func (r Request) extractProblem(ctx context.Context, c clone) (fsutil.Dir, error) {
	root, err := os.MkdirTemp(r.WorkDir, "course-")
	if err == nil {
		err = c.extract(ctx, root, limitsFile, catalogFile)
	}
	if err != nil {
		return fsutil.Dir{}, err
	}
	dirs, err := c.listTree(ctx, "-d", "HEAD", "--", problemsDir)
	if err != nil {
		return fsutil.Dir{}, err
	}
	dir := findProblemDir(dirs, r.Number)
	if dir == "" {
		dir = findProblemDir(dirs, lookUpAlias(filepath.Join(root, catalogFile), r.Number))
	}
	if dir == "" {
		return fsutil.Dir{}, fmt.Errorf("%w %s; make the directory %s, "+
			"and type its sample into in.txt and out.txt there",
			errNotInCourse, r.Number, r.Dir)
	}
	return fsutil.NewDiskDir(filepath.Join(root, dir)), c.extract(ctx, root, dir)
}

// findProblemDir returns the path of the problem number among dirs, or "". It prefers OpenJudge's own cases.
func findProblemDir(dirs []treeEntry, number string) (found string) {
	for _, dir := range dirs {
		name := problemformat.ParseCourseName(path.Base(dir.path))
		isProblem := path.Dir(path.Dir(dir.path)) == problemsDir && name.Number != ""
		if isProblem && ParseNumber(name.Number) == number && (found == "" || name.HasOfficialCases) {
			found = dir.path
		}
	}
	return found
}

// lookUpAlias returns the number under which the cases of the problem number are stored, as the catalog at catalogPath
// lists a few problems under two. It returns "" if the catalog has no such problem.
func lookUpAlias(catalogPath, number string) string {
	var catalog struct {
		Problems []struct {
			ID    string
			Cases []struct{ Input string } `json:"test_cases"`
		}
	}
	data, _ := os.ReadFile(catalogPath)
	json.Unmarshal(data, &catalog) // without a catalog, there are no aliases
	for _, p := range catalog.Problems {
		if ParseNumber(p.ID) == number && len(p.Cases) > 0 {
			dirName := path.Base(path.Dir(path.Dir(p.Cases[0].Input))) // of tests/GROUP/NAME/data/0.in
			return ParseNumber(problemformat.ParseCourseName(dirName).Number)
		}
	}
	return ""
}

// writeProblem writes the cases, the checker and the settings of the course's directory source into r.Dir.
func (r Request) writeProblem(ctx context.Context, source fsutil.Dir) (Result, error) {
	name := filepath.Base(source.Path)
	outputs, caseCount, err := listFilesToWrite(source)
	if err != nil {
		message := strings.ReplaceAll(strings.TrimPrefix(err.Error(), "no verdict: "), source.Path, name)
		return Result{}, errors.New(message)
	}
	result := Result{name, caseCount, problemformat.ParseCourseName(name).HasOfficialCases}
	return result, fsutil.WriteMissingFiles(ctx, r.Dir, outputs)
}

// listFilesToWrite returns the files of the ordinary problem that is equivalent to the course's directory source.
func listFilesToWrite(source fsutil.Dir) (outputs []fsutil.Output, caseCount int, err error) {
	tree := problemformat.FileTree{Dir: source}
	if tree.Paths, err = source.ListFiles("."); err != nil {
		return nil, 0, err
	}
	settings, err := problemformat.ReadSettings(tree)
	flags, formatErr := settings.FormatFlags()
	if err := cmp.Or(err, settings.Err(), formatErr); err != nil {
		return nil, 0, err
	}
	found := tree.FindCases()
	if found.Pairs == nil || found.Unpaired != nil {
		return nil, 0, fmt.Errorf("%s has no cases, or has half of one", source.Path)
	}

	flags = fmt.Sprintf("# From %q in the cs101 course's repository.\n%s", filepath.Base(source.Path), flags)
	outputs = []fsutil.Output{{Path: problemformat.FlagsFile, Text: fsutil.NewStringOpener(flags)}}
	if checker := settings.Checker; checker.Name != "" {
		outputs = append(outputs, fsutil.Output{Path: checker.Path, Text: checker.Opener()})
	}
	for _, pair := range found.Pairs {
		for _, file := range []string{pair.Answers[0], pair.Input} {
			outputs = append(outputs, fsutil.Output{
				Path: path.Join("cases", strings.TrimPrefix(file, "data/")), Text: source.File(file).Opener(),
			})
		}
	}
	return outputs, len(found.Pairs), nil
}
