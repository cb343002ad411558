package gradebook

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/testutil"
)

// gradeWithoutCSV writes passed as the report of each source in roots, and returns the run's error.
func (fx *gradebookFixture) gradeWithoutCSV(passed int, roots ...string) error {
	fx.outputs = OutputPaths{ReportsDir: "fb"}
	return fx.runGrading(passed, nil, roots...)
}

// requireReports requires the reports to be want, a list of NAME=TEXT. The TEXT of a Not judged row is "-".
func (fx *gradebookFixture) requireReports(want string) {
	fx.Helper()
	paths, err := fsutil.NewDiskDir("fb").ListFiles(".")
	testutil.RequireNoError(fx, err)
	var got []string
	for _, path := range paths {
		if fx.ignoresEditedCopies && strings.Contains(path, ".edited") {
			continue
		}
		text := strings.TrimPrefix(testutil.ReadFile(fx, "fb/"+path), reportPrefix)
		if strings.HasPrefix(text, grade.NotJudged+": ") {
			text = "-"
		}
		got = append(got, strings.TrimSuffix(path, ".txt")+"="+text)
	}
	if strings.Join(got, " ") != want {
		fx.Errorf("got the reports %q, want %s", got, want)
	}
}

// runWithAndWithoutReportIndex runs test twice. In one run, removeIndex deletes the index, as in an early version.
func runWithAndWithoutReportIndex(t *testing.T, test func(fx *gradebookFixture, removeIndex func())) {
	for name, indexPath := range map[string]string{"today's": "", "an earlier": "fb/" + indexFileName} {
		t.Run(name, func(t *testing.T) {
			fx := newGradebookFixture(t, "class/ann/main.py", "class/bo/main.py")
			test(fx, func() { fx.ignoresEditedCopies = os.Remove(indexPath) == nil })
		})
	}
}

func TestLateReportUsesTheRecordedClassDir(t *testing.T) {
	runWithAndWithoutReportIndex(t, func(fx *gradebookFixture, removeIndex func()) {
		testutil.RequireNoError(fx, fx.gradeWithoutCSV(1, "class"))
		removeIndex()
		testutil.WriteFile(fx, "", "class/dave/main.py", "")
		testutil.WriteFile(fx, "", "class/erin/main.py", "")
		testutil.RequireNoError(fx,
			errors.Join(fx.gradeWithoutCSV(2, "class/dave"), fx.gradeWithoutCSV(3, "class/erin/main.py"),
				fx.gradeWithoutCSV(4, "class/bo")))
		fx.requireReports("ann/main.py=1 bo/main.py=4 dave/main.py=2 erin/main.py=3")
	})
}

func TestReportOfAnotherSourceIsKept(t *testing.T) {
	fx := newGradebookFixture(t, "class/ann/main.py", "class/bo/main.py")
	testutil.RequireNoError(t, fx.gradeWithoutCSV(1, "class/ann/main.py"))
	testutil.RequireMatch(t, fmt.Sprint(fx.gradeWithoutCSV(2, "class/bo/main.py")),
		`: refusing to overwrite fb.main.py.txt: it is the report of another source, .*ann`)
	fx.requireReports("main.py=1")
}

func TestReportIsRemovedWithItsRow(t *testing.T) {
	for _, csv := range []string{"", "m.csv"} {
		runWithAndWithoutReportIndex(t, func(fx *gradebookFixture, removeIndex func()) {
			fx.outputs = OutputPaths{CSV: csv, ReportsDir: "fb"}
			testutil.WriteFile(fx, "", "class/cy/r.doc", "")
			fx.mustGrade(1, "class")
			fx.requireReports("ann/main.py=1 bo/main.py=1 cy=-")
			if csv != "" { // without a CSV, only the index links a deleted source's report to the class
				removeIndex()
			}
			testutil.WriteFile(fx, "", "class/cy/a.py", "")
			testutil.RequireNoError(fx, os.Rename("class/ann/main.py", "class/ann/main.doc"))
			fx.mustGrade(2, "class")
			fx.requireReports("ann/main.py=1 bo/main.py=2 cy/a.py=2")
			fx.mustGrade(notJudged, "class")
			fx.requireReports("ann/main.py=1 bo/main.py=2 cy/a.py=2")
			testutil.RequireNoError(fx, os.RemoveAll("class/ann"))
			fx.mustGrade(3, "class")
			fx.requireReports("bo/main.py=3 cy/a.py=3")
		})
	}
}

func TestReportIsRemovedIfAPreviousRunRemovedItsRow(t *testing.T) {
	fx := newGradebookFixture(t, "class/ann/main.py", "class/bo/main.py", "class/cy/main.py")
	for i, reports := range []string{"fb", "", "fb"} {
		fx.outputs.ReportsDir = reports
		fx.mustGrade(i, "class")
		testutil.RequireNoError(t, os.RemoveAll("class/cy"))
	}
	fx.requireReports("ann/main.py=2 bo/main.py=2")
}

func TestSourceOutsideTheClassDoesNotMoveItsReports(t *testing.T) {
	fx := newGradebookFixture(t, "class/ann/main.py", "class/bo/main.py", "late.py")
	testutil.RequireNoError(t, errors.Join(fx.gradeWithoutCSV(1, "class"), fx.gradeWithoutCSV(2, "late.py"),
		fx.gradeWithoutCSV(3, "class/bo")))
	fx.requireReports("ann/main.py=1 bo/main.py=3 late.py=2")
}

func TestReportsOfAZipAreReplaced(t *testing.T) {
	runWithAndWithoutReportIndex(t, func(fx *gradebookFixture, removeIndex func()) {
		testutil.WriteFile(fx, "", "all.zip", testutil.BuildZip(fx, testutil.NewZipEntry("cy/main.py", "")))
		testutil.RequireNoError(fx, fx.gradeWithoutCSV(1, "all.zip"))
		removeIndex()
		testutil.RequireNoError(fx, fx.gradeWithoutCSV(4, "all.zip"))
		fx.requireReports("cy/main.py=4")
	})
}

func TestReportsMayMoveWithTheirClass(t *testing.T) {
	fx := newGradebookFixture(t, "class/ann/main.py", "class/bo/main.py", "term/keep")
	testutil.RequireNoError(t, fx.gradeWithoutCSV(1, "class/ann"))
	testutil.RequireNoError(t,
		errors.Join(os.Rename("class", "term/class"), os.Rename("fb", "term/fb"), os.Chdir("term")))
	testutil.RequireNoError(t, fx.gradeWithoutCSV(4, "class/ann"))
	fx.requireReports("ann/main.py=4")
}

func TestStudentsMayBeGradedOneAtATime(t *testing.T) {
	fx := newGradebookFixture(t, "class/ann/main.py", "class/bo/main.py", "class/bo/report.docx")
	testutil.RequireNoError(t, errors.Join(fx.gradeWithoutCSV(1, "class/ann"), fx.gradeWithoutCSV(2, "class/bo")))
	fx.requireReports("ann/main.py=1 bo/main.py=2")
}

func TestClassMayBeRenamedAndItsReportsMoved(t *testing.T) {
	for from, to := range map[string]string{"class": "week1", ".": "term"} {
		t.Run(from, func(t *testing.T) {
			fx := newGradebookFixture(t, "class/ann/a.py", "class/bo/a.py", "class/bo/b.py", "class/bo/c.doc",
				"class/cy/c.doc", "week0/ann/a.py", "week0/bo/a.py", "week0/bo/b.py", "week0/cy/a.py", "term/keep")
			testutil.RequireNoError(t, fx.gradeWithoutCSV(1, "class"))
			class := to
			if from == "class" {
				testutil.RequireNoError(t, os.Rename(from, to))
			} else {
				testutil.RequireNoError(t, errors.Join(os.Rename("fb", "term/fb"), os.Chdir("term")))
				class = "../class"
			}
			testutil.WriteFile(t, class, "cy/late.py", "")
			testutil.RequireNoError(t, fx.gradeWithoutCSV(5, class))
			fx.requireReports("ann/a.py=5 bo/a.py=5 bo/b.py=5 cy/late.py=5")
		})
	}
}

func TestReportsOfAnotherClassStay(t *testing.T) {
	runWithAndWithoutReportIndex(t, func(fx *gradebookFixture, removeIndex func()) {
		testutil.RequireNoError(fx, errors.Join(fx.gradeWithoutCSV(1, "class"), os.RemoveAll("class")))
		removeIndex()
		testutil.WriteFile(fx, "", "other/cy/main.py", "")
		testutil.RequireNoError(fx, fx.gradeWithoutCSV(2, "other"))
		fx.requireReports("ann/main.py=1 bo/main.py=1 cy/main.py=2")
	})
}

func TestSourceHasOneReport(t *testing.T) {
	fx := newGradebookFixture(t, "class/ann/main.py", "class/bo/main.py")
	testutil.RequireNoError(t, errors.Join(fx.gradeWithoutCSV(1, "class/ann/main.py"), fx.gradeWithoutCSV(5, "class")))
	fx.requireReports("ann/main.py=5 bo/main.py=5")
}

func TestEditedReportIsKept(t *testing.T) {
	fx := newGradebookFixture(t, "class/ann/a.py", "class/bo/a.py", "class/cy/a.py", "class/di/r.doc")
	testutil.RequireNoError(t, fx.gradeWithoutCSV(1, "class"))
	testutil.RequireNoError(t,
		errors.Join(fsutil.AppendToFile("fb/ann/a.py.txt", "good"), fsutil.AppendToFile("fb/cy/a.py.txt", "left")))
	testutil.WriteFile(t, "", "fb/di.txt", "rewritten")
	testutil.RequireNoError(t, errors.Join(os.RemoveAll("class/cy"), fx.gradeWithoutCSV(2, "class")))
	fx.requireWarnings(
		`^fb/ann/a.py.txt was edited, so it is kept as fb/ann/a.py.edited.txt\nfb/cy/.*\nfb/di.txt .*$`)

	// The checksums survive a renamed class, and a run that stops after Open.
	testutil.RequireNoError(t,
		errors.Join(fsutil.AppendToFile("fb/ann/a.py.txt", "better"), os.Rename("class", "week1")))
	_, _, err := fx.openWriter("week1")
	testutil.RequireNoError(t, errors.Join(err, fx.gradeWithoutCSV(3, "week1"), fx.gradeWithoutCSV(4, "week1")))
	fx.requireWarnings(`^$`)
	fx.requireReports("ann/a.py.edited-2=2better ann/a.py.edited=1good ann/a.py=4 bo/a.py=4 cy/a.py.edited=1left " +
		"di.edited=rewritten di=-")
}

func TestFileThatIsNoReportIsNotReplaced(t *testing.T) {
	fx := newGradebookFixture(t, "class/ann/a.py", "class/bo/a.py")
	testutil.WriteFile(t, "", "fb/ann/a.py.txt", "mine")
	testutil.RequireMatch(t, fmt.Sprint(fx.gradeWithoutCSV(1, "class")), `refusing to overwrite .*a.py.txt: `)
	fx.requireReports("ann/a.py=mine")
}

// Every path in a zip is assumed to exist, so an edited copy could be mistaken for the report of a deleted source.
func TestEditedCopyOfAZipMembersReportIsKept(t *testing.T) {
	fx := newGradebookFixture(t, "class/a.py")
	testutil.WriteFile(t, "", "class/b.zip", testutil.BuildZip(t, testutil.NewZipEntry("b.py", "")))
	testutil.RequireNoError(t,
		errors.Join(fx.gradeWithoutCSV(1, "class"), fsutil.AppendToFile("fb/b.zip/b.py.txt", "good")))
	testutil.RequireNoError(t,
		errors.Join(fx.gradeWithoutCSV(2, "class"), fsutil.AppendToFile("fb/b.zip/b.py.txt", "better")))
	testutil.RequireNoError(t, errors.Join(fx.gradeWithoutCSV(3, "class"), fx.gradeWithoutCSV(4, "class")))
	fx.requireReports("a.py=4 b.zip/b.py.edited-2=2better b.zip/b.py.edited=1good b.zip/b.py=4")
}

func TestReportWithoutAChecksumIsKeptIfItDiffers(t *testing.T) {
	fx := newGradebookFixture(t, "class/ann/a.py", "class/bo/a.py", "class/cy/a.py", "class/di/a.py", "class/ed/r.doc")
	fx.outputs.ReportsDir = "fb"
	fx.mustGrade(1, "class")
	testutil.RequireNoError(t, errors.Join(os.Remove("fb/"+indexFileName), os.RemoveAll("class/di")))
	testutil.RequireNoError(t,
		errors.Join(fsutil.AppendToFile("fb/ann/a.py.txt", "good"), fsutil.AppendToFile("fb/di/a.py.txt", "left")))
	testutil.WriteFile(t, "", "fb/bo/a.py.txt", "Bo: "+reportPrefix+"1")
	fx.mustGrade(1, "class")
	fx.requireWarnings(
		`m.csv.old\n(fb/(ann|bo|di)/a.py.txt has no recorded checksum .* kept as fb/.*/a.py.edited.txt\n?){3}$`)
	fx.mustGrade(2, "class")
	fx.requireReports("ann/a.py.edited=1good ann/a.py=2 bo/a.py.edited=Bo: " + reportPrefix + "1 bo/a.py=2 cy/a.py=2 " +
		"di/a.py.edited=1left ed=-")
}

func TestSingleCaseRunReplacesNoMultiCaseReport(t *testing.T) {
	runWithAndWithoutReportIndex(t, func(fx *gradebookFixture, removeIndex func()) {
		fx.outputs = OutputPaths{ReportsDir: "fb"}
		writer, entries, err := fx.openWriter("class")
		testutil.RequireNoError(fx, err)
		testutil.RequireNoError(fx,
			writer.WriteReport(entries[0], "The solution printed:\nAccepted: 1 of 1 cases passed\n", 12))
		testutil.RequireNoError(fx, writer.WriteReport(entries[1], "Any text", 1))
		removeIndex()
		testutil.WriteFile(fx, "", "class/cy/main.py", "")
		overFullReport := `would replace fb.ann.main.py.txt, which`
		if !fsutil.Exists("fb/" + indexFileName) { // then it has no checksum, and is kept as an edited one
			overFullReport = `^<nil>$`
		}
		for roots, want := range map[string]string{
			"class": overFullReport, "class/bo": `^<nil>$`, "class/cy": `^<nil>$`,
		} {
			c, err := readClassListing([]string{roots}, fx.outputs.SubmissionExclusions())
			testutil.RequireNoError(fx, err)
			_, err = Open(c, fx.outputs, fx.problemName, true, nil)
			testutil.RequireMatch(fx, fmt.Sprint(err), want)
		}
	})
}
