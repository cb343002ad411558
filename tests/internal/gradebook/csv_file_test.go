package gradebook

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/submission"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/textutil"
)

const legacyHeader = "source,verdict,passed,cases,first_failure,max_ms,max_kb\n"

// A gradebookFixture is a temporary working directory. It calls os.Chdir, so its tests cannot run in parallel.
type gradebookFixture struct {
	*testing.T
	problemName string
	outputs     OutputPaths
	warnings    []string

	ignoresEditedCopies bool // in requireReports
}

func newGradebookFixture(t *testing.T, names ...string) *gradebookFixture {
	originalDir, err := os.Getwd()
	testutil.RequireNoError(t, err)
	dir := filepath.Join(t.TempDir(), "第一\u3000周")
	testutil.RequireNoError(t, os.Mkdir(dir, 0o777))
	testutil.RequireNoError(t, os.Chdir(dir))
	t.Cleanup(func() { os.Chdir(originalDir) })
	for _, name := range names {
		testutil.WriteFile(t, "", name, "")
	}
	return &gradebookFixture{T: t, problemName: "p", outputs: OutputPaths{CSV: "m.csv"}}
}

// readClassListing is submission.ReadClass for a caller that reads no source.
func readClassListing(roots []string, exclusions submission.Exclusions) (*submission.Class, error) {
	var zips fsutil.ZipSet
	defer zips.Close()
	return submission.ReadClass(roots, exclusions, &zips)
}

// openWriter starts a run on roots, and returns its Writer and its entries.
func (fx *gradebookFixture) openWriter(roots ...string) (*Writer, []submission.Entry, error) {
	c, err := readClassListing(roots, fx.outputs.SubmissionExclusions())
	testutil.RequireNoError(fx, err)
	fx.warnings = nil
	warn := func(text string) { fx.warnings = append(fx.warnings, text) }
	writer, err := Open(c, fx.outputs, fx.problemName, false, warn)
	return writer, c.Entries, err
}

// notJudged is the value of passed for which runGrading gives no verdict.
const notJudged = -1

// runGrading records that each source in roots passed that many of 5 cases, and returns the result of Finish(workErr).
func (fx *gradebookFixture) runGrading(passed int, workErr error, roots ...string) error {
	writer, entries, err := fx.openWriter(roots...)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		r := grade.SourceResult{Source: entry.File.Name, Verdict: problem.WrongAnswer, PassedCount: passed,
			CaseCount: 5}
		if entry.NoSourceErr != nil {
			r.PassedCount, r.Err = 0, errors.New("no source")
		} else if passed == 5 {
			r.Verdict = problem.Accepted
		} else if passed == notJudged {
			r.PassedCount, r.Err = 0, errors.New("no compiler")
		}
		if r.Err == nil && fx.outputs.ReportsDir != "" {
			testutil.RequireNoError(fx, writer.WriteReport(entry, fmt.Sprint(passed), r.CaseCount))
		}
		testutil.RequireNoError(fx, writer.AddResult(r))
	}
	return writer.Finish(workErr)
}

func (fx *gradebookFixture) mustGrade(passed int, roots ...string) {
	fx.Helper()
	testutil.RequireNoError(fx, fx.runGrading(passed, nil, roots...))
}

// judgeCellsPattern matches the cells of problemColumn and resultColumn, in the header or a row of the problem p.
var judgeCellsPattern = regexp.MustCompile(
	`,(judge_problem,judge_result|p?,[^,\n]*\((\d+ of \d+|not recorded)\))`)

// requireCSV requires the CSV called name to be want, apart from the cells that judgeCellsPattern matches.
func (fx *gradebookFixture) requireCSV(name, want string) {
	fx.Helper()
	want = judgeCellsPattern.ReplaceAllString(want, "")
	got := judgeCellsPattern.ReplaceAllString(filepath.ToSlash(testutil.ReadFile(fx, name)), "")
	if got != fsutil.BOM+want {
		fx.Errorf("got %s:\n%s\nwant:\n%s", name, got, want)
	}
}

func (fx *gradebookFixture) requireWarnings(pattern string) {
	fx.Helper()
	testutil.RequireMatch(fx, filepath.ToSlash(strings.Join(fx.warnings, "\n")), pattern)
}

func (fx *gradebookFixture) createSymlink(target, name string) {
	if testutil.UnderWine {
		fx.Skip("Wine claims to make a link, and makes none")
	}
	if os.Symlink(target, name) != nil {
		fx.Skip("needs links")
	}
}

func TestChangedGradeIsReportedAndArchived(t *testing.T) {
	fx := newGradebookFixture(t, "c/a.py", "c/b.py")
	testutil.WriteFile(t, "", "m.csv",
		legacyHeader+"c/a.py,Wrong Answer,3,5,x,9,99\nc/b.py,Accepted,5,5,,9,99\nc/z.py,Accepted,5,5,,1,1\n")
	fx.mustGrade(5, "c")
	fx.requireWarnings(`^c/a.py: Wrong Answer 3/5, now Accepted 5/5\nc/z.py: Accepted 5/5, now no row\n` +
		`rows changed in m.csv: 2; the previous rows are appended to m.csv.old$`)
	fx.mustGrade(5, "c")
	fx.requireWarnings(`^$`)
	fx.mustGrade(4, "c/b.py")
	fx.mustGrade(3, "c/b.py")
	fx.requireCSV("m.csv", legacyHeader+"c/a.py,Accepted,5,5,,0,0\nc/b.py,Wrong Answer,3,5,,0,0\n")
	fx.requireCSV("m.csv.old", legacyHeader+"c/a.py,Wrong Answer,3,5,x,9,99\nc/z.py,Accepted,5,5,,1,1\n"+
		"c/b.py,Accepted,5,5,,0,0\nc/b.py,Wrong Answer,4,5,,0,0\n")
	if entries, _ := os.ReadDir("."); len(entries) != 3 {
		t.Errorf("got the files %v, want c, m.csv and m.csv.old", entries)
	}
}

func TestEveryChangedRowGetsAWarning(t *testing.T) {
	fx := newGradebookFixture(t)
	for i := range 12 {
		testutil.WriteFile(t, "c", fmt.Sprint(i, ".py"), "")
	}
	fx.mustGrade(5, "c")
	fx.mustGrade(0, "c")
	fx.requireWarnings(`^(.*, now Wrong Answer 0/5\n){12}rows changed in m.csv: 12;`)
}

func TestRowIsArchivedWhenAnyTextChanges(t *testing.T) {
	fx := newGradebookFixture(t, "c/a.py", "c/b.py", "c/d/r.doc", "c/e.py")
	const lowerCount = "c/e.py,Accepted,4,4,,0,0\n"
	const annotated, reworded = "c/a.py,Accepted,5,5,see me,0,0\n", "c/d,Not judged: she is ill,0,5,,0,0\n"
	testutil.WriteFile(t, "", "m.csv", legacyHeader+annotated+reworded+lowerCount+"./c/b.py,Accepted,5,5,,70,900\n")
	fx.mustGrade(5, "c")
	fx.requireWarnings(
		`^c/a.py: Accepted 5/5, now the same result, but another cell.*\nc/d: Not judged, .*\n.*\n.*m.csv: 3;`)
	fx.requireCSV("m.csv.old", legacyHeader+annotated+reworded+lowerCount)
	testutil.RequireMatch(t, testutil.ReadFile(t, "m.csv"), `\n\./c/b.py,Accepted,5,5,,0,0,`)
}

func TestCustomColumnsArePreserved(t *testing.T) {
	fx := newGradebookFixture(t, "a.py", "b.py")
	fx.mustGrade(1, "a.py")
	fx.mustGrade(2, "a.py")
	const headers = "score,Verdict,SOURCE,,passed,cases,first_failure,max_ms,"
	testutil.WriteFile(t, "", "m.csv", headers+"\n=E2*2,Wrong Answer,a.py,\"late, twice\",2,5,,0,x\n")
	fx.mustGrade(5, "a.py", "b.py")
	fx.requireCSV("m.csv",
		headers+",max_kb\n=E2*2,Accepted,a.py,\"late, twice\",5,5,,0,x,0\n,Accepted,b.py,,5,5,,0,,0\n")
	fx.requireCSV("m.csv.old", headers+
		",max_kb\n,Wrong Answer,a.py,,1,5,,0,,0\n=E2*2,Wrong Answer,a.py,\"late, twice\",2,5,,0,x,\n")
}

func TestOpenValidatesEachCSVFile(t *testing.T) {
	for _, name := range ListCSVFiles("m.csv") {
		fx := newGradebookFixture(t, "a.py")
		testutil.WriteFile(t, "", name, "something else")
		_, _, err := fx.openWriter("a.py")
		testutil.RequireMatch(t, fmt.Sprint(err), `^cannot write the CSV: refusing to overwrite `+name+`: expected a`)
	}
}

func TestLockRejectsAConcurrentRun(t *testing.T) {
	fx := newGradebookFixture(t, "a.py", "b.py")
	first, _, err := fx.openWriter("a.py")
	testutil.RequireNoError(t, err)
	testutil.RequireMatch(t, fmt.Sprint(fx.runGrading(5, nil, "b.py")),
		`^cannot write the CSV: another run of the judge is writing m.csv`)

	testutil.WriteFile(t, "", "m.csv", legacyHeader+"by-hand.py,Accepted,5,5,,0,0\n")
	testutil.RequireNoError(t, first.AddResult(grade.SourceResult{Source: "a.py", Verdict: problem.CompileError}))
	testutil.RequireNoError(t, first.Finish(nil))
	testutil.WriteFile(t, "", ".m.csv.lock", "") // a stale lock file, from a killed run
	fx.mustGrade(5, "b.py")
	fx.requireCSV("m.csv",
		legacyHeader+"by-hand.py,Accepted,5,5,,0,0\na.py,Compile Error,0,0,,0,0\nb.py,Accepted,5,5,,0,0\n")
}

func TestInterruptedRunChangesNoGrade(t *testing.T) {
	const saved, lateRow = "c/a.py,Accepted,5,5,,0,0\n", "late.py,Wrong Answer,1,5,,0,0\n"
	for _, backdatedFile := range []string{"m.csv", "m.csv.partial"} {
		t.Run(backdatedFile, func(t *testing.T) {
			fx := newGradebookFixture(t, "c/a.py", "c/b.py", "late.py")
			testutil.WriteFile(t, "", "m.csv", fsutil.BOM+legacyHeader+saved)
			testutil.RequireMatch(t, fx.runGrading(2, errors.New("interrupted"), "c").Error(),
				`rows are in m.csv.partial$`)
			fx.requireCSV("m.csv", legacyHeader+saved)
			testutil.RequireNoError(t, os.Chtimes(backdatedFile, time.Time{}, time.Unix(1e9, 0)))
			fx.mustGrade(1, "late.py")
			fx.requireWarnings(`^an interrupted run left rows .* added to m.csv: 1; rows archived in m.csv.old, .*: 1$`)
			fx.requireCSV("m.csv", legacyHeader+saved+"c/b.py,Wrong Answer,2,5,,0,0\n"+lateRow)
			fx.requireCSV("m.csv.old", legacyHeader+"c/a.py,Wrong Answer,2,5,,0,0\n")
		})
	}
}

func TestNotJudgedDoesNotReplaceARecoveredGrade(t *testing.T) {
	fx := newGradebookFixture(t, "a.py")
	fx.runGrading(5, errors.New("interrupted"), "a.py")
	fx.mustGrade(notJudged, "a.py")
	fx.requireCSV("m.csv", legacyHeader+"a.py,Accepted,5,5,,0,0\n")
}

// FILE.partial has all rows while FILE is being written.
func TestTruncatedCSVIsRecoveredFromThePartialFile(t *testing.T) {
	const headers = "Note," + legacyHeader
	const first, second = "x,c/a.py,Accepted,5,5,,0,0\n", "y,c/b.py,Accepted,5,5,,0,0\n"
	const missing = ",c/z.py,Absent,,,,,\n"
	fx := newGradebookFixture(t, "c/a.py", "c/b.py")
	testutil.WriteFile(t, "", "m.csv", headers+first)
	testutil.WriteFile(t, "", "m.csv.partial", headers+first+second+missing)
	fx.mustGrade(5, "c")
	fx.requireCSV("m.csv", headers+first+second+missing)
}

func TestRowsOfARenamedClassMergeOnceTheirPathsAreCorrected(t *testing.T) {
	const headers, passed = "Note," + legacyHeader, ",Accepted,5,5,,0,0\n"
	fx := newGradebookFixture(t, "week1/a.py", "week1/b.py")
	testutil.WriteFile(t, "", "m.csv", headers+"x,w/a.py"+passed+"y,w/b.py"+passed)
	fx.mustGrade(5, "week1")
	fx.requireWarnings(
		`^m.csv has rows whose sources do not exist: w/a.py and w/b.py; .* correct the column source.*$`)
	fx.requireCSV("m.csv", headers+"x,w/a.py"+passed+"y,w/b.py"+passed+",week1/a.py"+passed+",week1/b.py"+passed)
	testutil.WriteFile(t, "", "m.csv", strings.ReplaceAll(testutil.ReadFile(t, "m.csv"), ",w/", ",week1/"))
	fx.mustGrade(5, "week1")
	fx.requireCSV("m.csv", headers+"x,week1/a.py"+passed+"y,week1/b.py"+passed)
}

func TestTwoFilesNeverShareARow(t *testing.T) {
	workDirs := []string{"w/amy", "w/bob", "w", ".", "w/amy/out"}
	for _, csv := range []string{"m.csv", "w/amy/m.csv", "w/amy/out/m.csv", "elsewhere/m.csv"} {
		fx := newGradebookFixture(t, "w/amy/a.py", "w/bob/a.py", "w/a.py", "a.py", "w/amy/out/a.py", "elsewhere/x")
		root, _ := os.Getwd()
		for range 2 {
			for _, dir := range workDirs {
				testutil.RequireNoError(t, os.Chdir(filepath.Join(root, dir)))
				fx.outputs.CSV, _ = filepath.Rel(dir, csv)
				fx.mustGrade(len(dir)%5, "a.py")
				fx.requireWarnings(`^$`) // no grade has changed
			}
		}
		if text := testutil.ReadFile(t, fx.outputs.CSV); strings.Count(text, "\n") != 1+len(workDirs) {
			t.Errorf("got %s:\n%s\nwant one row per working directory", csv, text)
		}
	}
}

func TestSourceCellResolvesAgainstAnAncestorOfTheCSV(t *testing.T) {
	fx := newGradebookFixture(t, "c/a.py", "c/b.py")
	fx.outputs.CSV = testutil.WriteFile(t, "", "out/m.csv",
		legacyHeader+"c/a.py,Compile Error,0,5,,0,0\nc/z.py,Accepted,5,5,,0,0\n")
	fx.mustGrade(5, "c")
	fx.requireCSV("out/m.csv", legacyHeader+"c/a.py,Accepted,5,5,,0,0\nc/b.py,Accepted,5,5,,0,0\n")
}

func TestReportsDirDoesNotAffectPathResolution(t *testing.T) {
	for _, c := range []struct{ class, roots, csv, reports string }{
		{"week1", "week1", "results/m.csv", "results/week1"},
		{"week1", "week1", "results/m.csv", "results/week1/back"},
		{".", ".", "fb/m.csv", "fb"},
	} {
		t.Run(c.reports, func(t *testing.T) {
			fx := newGradebookFixture(t, c.class+"/ann/a.py", c.class+"/bo/a.py", c.class+"/cy/r.doc")
			fx.outputs.CSV = testutil.WriteFile(t, "", c.csv, "")
			fx.mustGrade(5, c.roots)
			noted := strings.ReplaceAll(strings.TrimPrefix(testutil.ReadFile(t, c.csv), fsutil.BOM), "\n", ",note\n")
			testutil.WriteFile(t, "", c.csv, noted)
			for _, fx.outputs.ReportsDir = range []string{c.reports, c.reports, ""} {
				fx.mustGrade(5, c.roots)
				fx.requireWarnings(`^$`)
				fx.requireCSV(c.csv, filepath.ToSlash(noted))
			}
			// early versions wrote no index
			testutil.RequireNoError(t, os.Remove(filepath.Join(c.reports, indexFileName)))
			fx.mustGrade(5, c.roots)
			fx.requireCSV(c.csv, filepath.ToSlash(noted))
		})
	}
}

func TestPathResolutionIgnoresWorkingDirAndFilesInReportsDir(t *testing.T) {
	for _, reports := range []string{"out", "out/week1", "out/week1/back"} {
		fx := newGradebookFixture(t, "week1/ann/a.py", "week1/bo/a.py", "out/m.csv", "elsewhere/x")
		fx.outputs = OutputPaths{CSV: "out/m.csv", ReportsDir: reports}
		fx.mustGrade(5, "week1")
		want := testutil.ReadFile(t, "out/m.csv")
		testutil.WriteFile(t, reports, "ann.zip", "")
		testutil.WriteFile(t, reports, "ann/a.py", "") // a copy of the source, for the student
		for _, dir := range []string{"out", "../elsewhere"} {
			testutil.RequireNoError(t, os.Chdir(dir))
			fx.outputs = OutputPaths{CSV: "../out/m.csv"}
			fx.mustGrade(5, "../week1")
			if got := testutil.ReadFile(t, fx.outputs.CSV); got != want {
				t.Errorf("with reports in %s, and from %s, the CSV holds\n%s", reports, dir, got)
			}
		}
	}
}

func TestClassContainingItsReportsIsNoReportsDir(t *testing.T) {
	fx := newGradebookFixture(t, "c/ann/a.py", "term/c/ann/a.py", "term/c/bo/a.py")
	testutil.RequireNoError(t, os.Chdir("term"))
	fx.outputs.ReportsDir = "c/fb"
	fx.mustGrade(5, "c")
	fx.mustGrade(5, "c")
	fx.requireCSV("m.csv", legacyHeader+"c/ann/a.py,Accepted,5,5,,0,0\nc/bo/a.py,Accepted,5,5,,0,0\n")
}

func TestSingleCaseRunIsAllowedIfItReplacesNoGrade(t *testing.T) {
	fx := newGradebookFixture(t, "c/a.py", "c/b.py", "c/d/r.doc")
	testutil.WriteFile(t, "", "m.csv",
		legacyHeader+"c/a.py,Copied,0,5,,0,0\nc/b.py,Not judged: why,0,5,,0,0\nc/d/gone.py,Accepted,5,5,,0,0\n")
	c, err := readClassListing([]string{"c"}, fx.outputs.SubmissionExclusions())
	testutil.RequireNoError(t, err)
	writer, err := Open(c, fx.outputs, fx.problemName, true, func(string) {})
	testutil.RequireNoError(t, err) // the run replaces no grade
	if testutil.RequireNoError(t, writer.Finish(nil)); writer.KeptRowCount != 2 {
		t.Errorf("KeptRowCount = %d, want 2", writer.KeptRowCount)
	}
}

func TestOneSourceHasOneRow(t *testing.T) {
	fx := newGradebookFixture(t, "c/a.py")
	absolute, err := filepath.Abs("c")
	testutil.RequireNoError(t, err)
	escaped := textutil.EscapeNonPrintable(filepath.ToSlash(absolute)) + "/a.py"
	testutil.WriteFile(t, "", "m.csv",
		"score,"+legacyHeader+"7,c/a.py,Accepted,5,5,,0,0\n,"+escaped+",Wrong Answer,1,5,,0,0\n")
	fx.mustGrade(1, absolute)
	fx.mustGrade(1, "c")
	fx.requireCSV("m.csv", "score,"+legacyHeader+"7,c/a.py,Wrong Answer,1,5,,0,0\n")
	testutil.RequireMatch(t, testutil.ReadFile(t, "m.csv.old"), `\n7,c/a.py,Accepted,.*\n$`)

	fx.createSymlink("c", "王\u3000五")
	fx.mustGrade(1, "王\u3000五")
	fx.mustGrade(1, "c")
	fx.requireCSV("m.csv", "score,"+legacyHeader+"7,c/a.py,Wrong Answer,1,5,,0,0\n")
}

// Three hard links simulate a case-insensitive file system.
func TestCanonicalPathFoldsCaseOnlyIfTheFileSystemDoes(t *testing.T) {
	newGradebookFixture(t, "a.py", "b.py", "B.PY")
	os.Link("a.py", "A.PY")
	os.Link("a.py", "A.py")
	if fsutil.CanonicalPath("A.py") != fsutil.CanonicalPath("a.py") {
		t.Error("one file has two names")
	}
	if !fsutil.IsSameFile("b.py", "B.PY") && fsutil.CanonicalPath("b.py") == fsutil.CanonicalPath("B.PY") {
		t.Error("two files have one name")
	}
}

func TestSymlinkAndItsTargetHaveSeparateRows(t *testing.T) {
	fx := newGradebookFixture(t, "c/a.py")
	fx.createSymlink("c/a.py", "latest.py")
	fx.mustGrade(5, "c")
	fx.mustGrade(1, "latest.py")
	fx.requireCSV("m.csv", legacyHeader+"c/a.py,Accepted,5,5,,0,0\nlatest.py,Wrong Answer,1,5,,0,0\n")
}

func TestNotJudgedNeverReplacesAGrade(t *testing.T) {
	const other = "c/zoe/a.py,Not judged: no compiler,0,5,,0,0\n"
	for _, c := range []struct{ name, file, saved string }{
		{"the source is not judged", "c/ann/a.py", "c/ann/a.py,Accepted,5,5,,0,0\n"},
		{"its folder has no source now", "c/ann/a.docx", "c/ann/a.py,Accepted,5,5,,0,0\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fx := newGradebookFixture(t, c.file, "c/zoe/a.py")
			testutil.WriteFile(t, "", "m.csv", legacyHeader+c.saved)
			fx.mustGrade(notJudged, "c")
			fx.requireWarnings(`^m.csv keeps the grades of c/ann[^ ]*, as Not judged never replaces a grade.*$`)
			fx.requireCSV("m.csv", legacyHeader+c.saved+other)
		})
	}
}

func TestManualOverrideIsUnchanged(t *testing.T) {
	const others = "c/bo/a.py,Wrong Answer,2,5,,0,0\n"
	for _, c := range []struct{ name, file, override, added, warningPattern string }{
		{"another word", "c/ann/a.py", "c/ann/a.py,Plagiarism,0,5,,7,9\n", "",
			`^c/ann/a.py: keeping your override "Plagiarism \(0 of 5\)"; this run's result is Wrong Answer 2/5; .*$`},
		{"an appeal", "c/ann/a.py", "c/ann/a.py,Accepted,2,5,x,7,9\n", "", `^.*"Accepted .*"; this run.*$`},
		{"the opposite", "c/ann/a.py", "c/ann/a.py,Wrong Answer,5,5,,7,9\n", "", `^.*"Wrong Answer .*"; this run.*$`},
		{"passes beside Not judged", "c/ann/a.doc", "c/ann,Not judged: no source,3,5,,0,0\n", "",
			`^.* your override .*$`},
		{"passes beside Compile Error", "c/ann/a.py", "c/ann/a.py,Compile Error,3,5,,0,0\n", "",
			`^.* your override .*$`},
		{"a formula", "c/ann/a.py", "c/ann/a.py,=B3,2,5,-,7,9\n", "", `^.*"=B3 .*"; this run.*$`},
		{"two rows", "c/ann/a.py", "c/ann/a.py,Late,,,,,\nc/ann/a.py,Copied,,,,,\n", "", `^.*"Late .*\n.*"Copied .*$`},
		{"no colon", "c/ann/a.doc", "c/ann,Not judged - EXTENSION,0,5,,0,0\n", "", `^.* result is Not judged; .*$`},
		{"nothing was handed in", "c/list.doc", "c/zoe,Absent,,,,,\n", "", `^m.csv keeps the rows of c/zoe .*$`},
		{"the source is renamed", "c/ann/b.py", "c/ann/a.py,Copied,0,5,,0,0\n", "c/ann/b.py,Wrong Answer,2,5,,0,0\n",
			`^m.csv keeps the rows of c/ann/a.py .*$`},
	} {
		t.Run(c.name, func(t *testing.T) {
			fx := newGradebookFixture(t, c.file, "c/bo/a.py", "c/cy/a.py")
			saved := legacyHeader + c.override + others + strings.Replace(others, "bo", "cy", 1)
			testutil.WriteFile(t, "", "m.csv", saved)
			fx.mustGrade(2, "c")
			fx.requireWarnings(c.warningPattern)
			fx.requireCSV("m.csv", saved+c.added)
		})
	}
}

func TestManualOverrideWinsOverADuplicateRow(t *testing.T) {
	const override, judged = "a.py,Copied,0,5,,0,0\n", "a.py,Accepted,5,5,,0,0\n"
	for _, saved := range []string{override + judged, judged + override} {
		fx := newGradebookFixture(t, "a.py")
		testutil.WriteFile(t, "", "m.csv", legacyHeader+saved)
		fx.mustGrade(5, "a.py")
		fx.requireCSV("m.csv", legacyHeader+override)
		fx.requireCSV("m.csv.old", legacyHeader+judged)
	}
}

func TestRowWithoutARecordedResultIsReplacedOnlyIfItIsConsistent(t *testing.T) {
	fx := newGradebookFixture(t, "a.py")
	for _, verdict := range []string{"Accepted", "Wrong Answer", "Presentation Error", "Time Limit Exceeded",
		"Memory Limit Exceeded", "Output Limit Exceeded", "Runtime Error", "Compile Error", "Not judged: x", "", " "} {
		consistentCounts := map[bool]string{true: "5,5", false: "0,5"}[verdict == "Accepted"]
		for _, count := range []string{consistentCounts, ",5", "0,", ",", "all,5", "1.5,5"} {
			saved, want := "a.py,"+verdict+","+count+",,0,0\n", "a.py,Wrong Answer,1,5,,0,0\n"
			if count != consistentCounts && strings.TrimSpace(verdict) != "" { // an override
				want = saved
			}
			testutil.WriteFile(t, "", "m.csv", legacyHeader+saved)
			fx.mustGrade(1, "a.py")
			fx.requireCSV("m.csv", legacyHeader+want)
		}
	}
}

func TestDirectoryRowIsSupersededByItsSource(t *testing.T) {
	fx := newGradebookFixture(t, "c/ann/a.py", "c/bob/b.py")
	testutil.WriteFile(t, "", "m.csv", legacyHeader+"c/ann,Not judged: it is empty,0,5,,0,0\nc/bob,Excused,0,5,,0,0\n")
	fx.mustGrade(5, "c/ann/a.py", "c/bob/b.py")
	fx.requireCSV("m.csv",
		legacyHeader+"c/bob,Excused,0,5,,0,0\nc/ann/a.py,Accepted,5,5,,0,0\nc/bob/b.py,Accepted,5,5,,0,0\n")
}

func TestPartialFileKeepsRowsOfPreviousRuns(t *testing.T) {
	fx := newGradebookFixture(t, "a.py", "b.py")
	testutil.WriteFile(t, "", "m.csv.partial", legacyHeader+"z.py,Accepted,5,5,,0,0") // no trailing newline
	fx.runGrading(5, errors.New("interrupted"), "a.py", "b.py")
	fx.requireCSV("m.csv.partial",
		legacyHeader+"z.py,Accepted,5,5,,0,0\na.py,Accepted,5,5,,0,0\nb.py,Accepted,5,5,,0,0\n")
}

func TestResavedCSVIsMergedOrRejectedUnchanged(t *testing.T) {
	const firstRow = "王/a.py,Wrong Answer,3,5,x,2,3972\n"
	fx := newGradebookFixture(t, "=b.py")
	for _, c := range []struct{ saved, errorPattern string }{
		{legacyHeader + firstRow + "=b.py,Compile Error,0,1,,0,0", ""},
		{strings.ReplaceAll("\uFEFF"+legacyHeader+firstRow+",,,,,,\n\n'=b.py,Compile Error,0,1,,0,0\n",
			"\n", "\r\n"), ""},
		{`"` + strings.NewReplacer(",", `","`, "\n", "\"\n").Replace(legacyHeader) + firstRow, ""},
		{" \n" + legacyHeader + " \t\n" + firstRow + " , \n  ", ""},
		{strings.ReplaceAll(legacyHeader+firstRow, ",", ";"), "semicolons or tabs, save it with commas"},
		{strings.ReplaceAll(legacyHeader+firstRow, "\n", "\r"), "its lines end in CR alone"},
		{strings.ReplaceAll(legacyHeader+`"a,b.py",Accepted`+"\n", "\n", "\r"), "its lines end in CR alone"},
		{legacyHeader + "\xcd\xf5/a.py,Accepted,5,5,,2,3972\n", `not UTF-8 text; .* save it as "CSV UTF-8"`},
		{"Week 3,,,,,,\n,,,,,,\n" + legacyHeader + firstRow, `row 1 is a title, "Week 3", above the header`},
		{",,,,,,\nMarks,2026\n" + legacyHeader + firstRow, `row 2 is a title, "Marks,2026", above the header`},
		{`"source";"verdict";"passed";"cases"` + "\n", "semicolons or tabs, save it with commas"},
		{legacyHeader + firstRow + "b.py,Acce", "row 3 seems truncated, with 2 of 7 cells"},
		{legacyHeader + firstRow + "b.py,Wrong, Answer,3,5,x,2,3972\n", "row 3 has 8 cells, but the header has 7"},
		{legacyHeader + `"b.py,Accepted,5,5,,2,3972` + "\n" + firstRow, "quoted-field"},
		{legacyHeader + firstRow + ",Total,3,5,,,\n", "row 3 has an empty source cell"},
	} {
		testutil.WriteFile(t, "", "m.csv", c.saved)
		err := fx.runGrading(5, nil, "=b.py")
		if c.errorPattern == "" {
			testutil.RequireNoError(t, err)
			fx.requireCSV("m.csv", legacyHeader+firstRow+"'=b.py,Accepted,5,5,,0,0\n")
			continue
		}
		testutil.RequireMatch(t, fmt.Sprint(err), `: refusing to overwrite m.csv: .*`+c.errorPattern)
		if testutil.ReadFile(t, "m.csv") != c.saved {
			t.Errorf("%q was changed", c.saved)
		}
	}
}

func TestSpreadsheetReformattingIsNoChange(t *testing.T) {
	fx := newGradebookFixture(t, "a.py", "b", "c")
	const headers = "source,verdict,passed,cases,first_failure,max_ms,max_kb,note\n"
	testutil.WriteFile(t, "", "m.csv", headers+"a.py,Wrong Answer,1.00,5,2,0,0\nb,Absent\nc,Absent,,,,,,,,")
	writer, _, err := fx.openWriter("a.py")
	testutil.RequireNoError(t, err)
	failure := &grade.CaseResult{Case: problem.Case{Name: "02"}}
	result := grade.SourceResult{Source: "a.py", Verdict: problem.WrongAnswer, PassedCount: 1, CaseCount: 5,
		FirstFailure: failure}
	testutil.RequireNoError(t, errors.Join(writer.AddResult(result), writer.Finish(nil)))
	fx.requireWarnings(`^$`)
	fx.requireCSV("m.csv", headers+"a.py,Wrong Answer,1,5,02,0,0,\nb,Absent,,,,,,\nc,Absent,,,,,,\n")
}

func TestFormulaLikeNamesAreEscaped(t *testing.T) {
	for _, name := range []string{"=a.py", "+a.py", "-a.py", "@a.py", " @a.py", "\t=a.py"} {
		r := newResultRow(grade.SourceResult{Source: name,
			FirstFailure: &grade.CaseResult{Case: problem.Case{Name: name}}}, name, name)
		if r.cells["source"] != "'"+name || r.cells["first_failure"] != "'"+name {
			t.Errorf("%q gives the cells %q", name, r.cells)
		}
	}
}

func TestOpenRejectsARenamedRequiredColumn(t *testing.T) {
	fx := newGradebookFixture(t, "a.py")
	for _, name := range strings.Split(strings.TrimSpace(legacyHeader), ",") {
		saved := strings.Replace(legacyHeader, name, "score", 1) + "a.py,Accepted,1,2,,0,0\n"
		testutil.WriteFile(t, "", "m.csv", saved)
		writer, _, err := fx.openWriter("a.py")
		if !slices.Contains([]string{"source", "verdict", "passed", "cases"}, name) {
			testutil.RequireNoError(t, err)
			testutil.RequireNoError(t, writer.Finish(nil))
			continue
		}
		testutil.RequireMatch(t, fmt.Sprint(err), `refusing to overwrite m.csv: it has no column `+name+`;`)
		if entries, _ := os.ReadDir("."); len(entries) != 2 || testutil.ReadFile(t, "m.csv") != saved {
			t.Errorf("without %s, the CSV was changed, or the directory has %v", name, entries)
		}
	}
}

func TestCaseVariantOfABuiltinHeaderIsACustomColumn(t *testing.T) {
	const headers = "Source,source,verdict,Passed,passed,cases,first_failure,max_ms,max_kb,VERDICT\n"
	fx := newGradebookFixture(t, "a.py")
	testutil.WriteFile(t, "", "m.csv", headers+"mail,a.py,Wrong Answer,yes,1,5,,0,0,good\n")
	fx.mustGrade(5, "a.py")
	fx.requireCSV("m.csv", headers+"mail,a.py,Accepted,yes,5,5,,0,0,good\n")
}

func TestPartialRowOfARenamedClassIsNotRecovered(t *testing.T) {
	fx := newGradebookFixture(t, "c/a.py", "c/b.py")
	fx.mustGrade(1, "c")
	fx.runGrading(2, errors.New("interrupted"), "c")
	testutil.RequireNoError(t, os.Rename("c", "week1"))
	testutil.WriteFile(t, "", "m.csv",
		strings.ReplaceAll(filepath.ToSlash(testutil.ReadFile(t, "m.csv")), "c/", "week1/"))
	fx.mustGrade(1, "week1")
	fx.requireWarnings(`^an interrupted run .* added to m.csv: 0; rows archived in m.csv.old, .* missing: 2$`)
	fx.requireCSV("m.csv", legacyHeader+"week1/a.py,Wrong Answer,1,5,,0,0\nweek1/b.py,Wrong Answer,1,5,,0,0\n")
	fx.requireCSV("m.csv.old", legacyHeader+"c/a.py,Wrong Answer,2,5,,0,0\nc/b.py,Wrong Answer,2,5,,0,0\n")
}

func TestWriteErrorCountsOnlyTheRowsThatWereSaved(t *testing.T) {
	for savedCount, suffix := range []string{`[^;]*$`, `.*; 1 of this run's rows are in m.csv.partial$`} {
		fx := newGradebookFixture(t, "a.py")
		writer, _, err := fx.openWriter("a.py")
		testutil.RequireNoError(t, err)
		result := grade.SourceResult{Source: "a.py", Verdict: problem.CompileError}
		for range savedCount {
			testutil.RequireNoError(t, writer.AddResult(result))
		}
		testutil.WriteFile(t, ".m.csv.partial.new", "x", "") // the temporary file cannot be created, as on a full disk
		err = writer.Finish(writer.AddResult(result))
		testutil.RequireMatch(t, fmt.Sprint(err), `^cannot write the CSV, so m.csv is unchanged: `+suffix)
		if fsutil.Exists("m.csv") || fsutil.Exists("m.csv.partial") != (savedCount > 0) {
			t.Errorf("after %d saved rows, the files contradict the error %q", savedCount, err)
		}
	}
}
