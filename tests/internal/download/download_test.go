package download_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bfsroutes/tests/internal/download"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
)

func TestMain(m *testing.M) { testutil.RunTestMain(m) }

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]string{
		"4115": "04115", "04115": "04115", "T04115": "04115", "m04115": "04115",
		"http://cs101.openjudge.cn/pctbook/T04115/": "04115", "bailian.openjudge.cn/practice/4115?lang=en": "04115",
		"http://noi.openjudge.cn/ch0205/6044/": "", "http://cs101.openjudge.cn/homework/001/": "",
		"1221A": "", "1000007": "", "../4115": "", "": "",
	} {
		if got := download.ParseNumber(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

const groupDir = "data/openjudge/tests/group/"

// A courseFixture is a small copy of the course, with a cache and a directory to download into.
type courseFixture struct {
	*testing.T
	testutil.Repository
	cacheDir, dir string
}

func newCourseFixture(t *testing.T) courseFixture {
	t.Parallel()
	repository := testutil.NewRepository(t,
		".gitattributes", "*.in text eol=crlf\n",
		"data/openjudge/limits.json", `{"limits": {"4115": {"total_ms": 5000, "case_ms": 1000, "memory_kb": 131072}}}`,
		"data/openjudge/catalog.json",
		`{"problems": [{"id": "M05585", "test_cases": [{"input": "tests/group/1321_made/data/0.in"}]}]}`,
		groupDir+"04115_made/data/0.in", "made", groupDir+"04115_made/data/0.out", "",
		groupDir+"04115_GMyhf/data/0.in", "1\n2\n", groupDir+"04115_GMyhf/data/0.out", "3\r\n",
		groupDir+"04115_GMyhf/checker.py", "pass\n", groupDir+"04115_GMyhf/samplecode.py", "",
		groupDir+"1321_made/data/0.in", "of 1321", groupDir+"1321_made/data/0.out", "",
		groupDir+"00002_made/data/0.in", "", groupDir+"00002_made/data/0.out", "",
		groupDir+"00002_made/interactor.py", "")
	return courseFixture{t, repository, t.TempDir(), t.TempDir()}
}

func (f courseFixture) download(ctx context.Context, number string) (download.Result, error) {
	return download.DownloadProblem(ctx, download.Request{
		Number: number, Dir: filepath.Join(f.dir, number), Repository: f.URL, CacheDir: f.cacheDir,
		WorkDir: f.TempDir(),
	})
}

func (f courseFixture) mustDownload(number string) download.Result {
	f.Helper()
	result, err := f.download(context.Background(), number)
	testutil.RequireNoError(f, err)
	return result
}

// requireDownloadError requires an error of one line that matches pattern, and no new file.
func (f courseFixture) requireDownloadError(ctx context.Context, number, pattern string) {
	f.Helper()
	before, _ := filepath.Glob(filepath.Join(f.dir, "*"))
	_, err := f.download(ctx, number)
	testutil.RequireErrorMatch(f, err, `\A.*`+pattern+`.*\z`)
	if after, _ := filepath.Glob(filepath.Join(f.dir, "*")); len(after) != len(before) {
		f.Errorf("the directory now has %q", after)
	}
}

func (f courseFixture) readFile(name string) string {
	return testutil.ReadFile(f, filepath.Join(f.dir, name))
}

// findCachedCloneDir returns the directory of the clone in the cache.
func (f courseFixture) findCachedCloneDir() string {
	heads, _ := filepath.Glob(filepath.Join(f.cacheDir, "*", "HEAD"))
	return filepath.Dir(heads[0])
}

func TestProblemGetsOfficialCasesCheckerAndSettings(t *testing.T) {
	f := newCourseFixture(t)
	if got := f.mustDownload("04115"); got != (download.Result{SourceName: "04115_GMyhf", CaseCount: 1,
		HasOfficialCases: true}) {
		t.Errorf("got %+v", got)
	}
	paths, _ := fsutil.NewDiskDir(f.dir).ListFiles("04115")
	testutil.RequireMatch(t, strings.Join(paths, " "),
		`^04115/cases/0.in 04115/cases/0.out 04115/checker.py 04115/flags.txt$`)
	testutil.RequireMatch(t, f.readFile("04115/flags.txt"),
		`^#.*\n-time 1s\n-total-time 5s\n-memory 131072k\n-checker "checker.py"\n-openjudge\n$`)
	testutil.RequireMatch(t, f.readFile("04115/cases/0.in")+f.readFile("04115/cases/0.out"), `^1\n2\n3\r\n$`)

	objects := exec.Command("git", "--git-dir", f.findCachedCloneDir(), "cat-file", "--batch-all-objects", "--batch")
	if strings.Contains(testutil.RunExpectingExitCode(t, objects, 0), "of 1321") {
		t.Error("the clone has another problem's case")
	}
	for _, number := range []string{"01321", "05585"} {
		f.mustDownload(number)
		testutil.RequireMatch(t, f.readFile(number+"/cases/0.in"), `^of 1321$`)
	}
}

func TestSecondDownloadKeepsUserFilesOrChangesNothing(t *testing.T) {
	f := newCourseFixture(t)
	testutil.WriteFile(t, f.dir, "04115/cases/mine.in", "mine")
	f.mustDownload("04115")
	f.mustDownload("04115")
	testutil.WriteFile(t, f.dir, "04115/flags.txt", "edited")
	testutil.RequireNoError(t, os.Remove(filepath.Join(f.dir, "04115/checker.py")))
	f.requireDownloadError(context.Background(), "04115", "flags.txt differs, and was kept")
	if f.readFile("04115/cases/mine.in")+f.readFile("04115/flags.txt") != "mineedited" ||
		fsutil.NewDiskDir(f.dir).Has("04115/checker.py") {
		t.Error("the directory has changed")
	}
}

func TestCloneIsUpdatedRepairedAndEnoughForCachedProblem(t *testing.T) {
	f, ctx := newCourseFixture(t), context.Background()
	f.requireDownloadError(ctx, "00003", "no cases for the problem 00003; .* in.txt and out.txt")
	f.Commit(t, groupDir+"00003_made/data/0.in", "", groupDir+"00003_made/data/0.out", "")
	f.mustDownload("00003")

	fsutil.RemoveAll(filepath.Join(f.findCachedCloneDir(), "objects", "pack"))
	f.mustDownload("04115")

	fsutil.RemoveAll(f.Dir) // as if there were no network
	fsutil.RemoveAll(filepath.Join(f.dir, "04115"))
	f.requireDownloadError(ctx, "01321", "git failed: .* check the network")
	f.mustDownload("04115")
}

func TestRefusedDownloadWritesNothingAndNextOneWorks(t *testing.T) {
	f, ctx := newCourseFixture(t), context.Background()
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	f.requireDownloadError(cancelled, "04115", "")
	f.requireDownloadError(ctx, "00002", "00002_made.interactor.py shows that the problem is interactive")

	unlock, err := fsutil.Lock(f.findCachedCloneDir())
	testutil.RequireNoError(t, err)
	f.requireDownloadError(ctx, "04115", "another run of the judge")
	unlock()
	f.mustDownload("04115")
}

func TestLinkOrUnsafeNameInRepositoryIsRefused(t *testing.T) {
	f := newCourseFixture(t)
	blob := f.RunGit(t, "../../secret", "hash-object", "-w", "--stdin")
	makeTree := func(entries string) string { return f.RunGit(t, entries, "mktree") }
	parent := makeTree("100644 blob " + blob + "\tescaped\n")
	tree := makeTree("040000 tree " + makeTree("120000 blob "+blob+"\t0.in\n") + "\t00001_made\n" +
		"040000 tree " + makeTree("040000 tree "+parent+"\t..\n") + "\t00002_made\n")
	for _, name := range []string{"group", "tests", "openjudge", "data"} {
		tree = makeTree("040000 tree " + tree + "\t" + name + "\n")
	}
	f.RunGit(t, "", "update-ref", "HEAD", f.RunGit(t, "", "commit-tree", "-m", "Add a link", tree))
	for _, number := range []string{"00001", "00002"} {
		f.requireDownloadError(context.Background(), number, "a link or has an unsafe name")
	}
}

func TestMissingGitIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := download.DownloadProblem(context.Background(), download.Request{Number: "04115", CacheDir: t.TempDir()})
	testutil.RequireErrorMatch(t, err, "needs git")
}
