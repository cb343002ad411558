package gradebook

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

const fullHeader = "source,verdict,passed,cases,first_failure,max_ms,max_kb,judge_problem,judge_result\n"

// requireExactCSV requires m.csv to be want, with all its columns.
func (fx *gradebookFixture) requireExactCSV(want string) {
	fx.Helper()
	if got := filepath.ToSlash(testutil.ReadFile(fx, "m.csv")); got != fsutil.BOM+want {
		fx.Errorf("got m.csv:\n%s\nwant:\n%s", got, want)
	}
}

// editCSV replaces every oldText in m.csv with newText.
func (fx *gradebookFixture) editCSV(oldText, newText string) {
	testutil.WriteFile(fx, "", "m.csv", strings.ReplaceAll(testutil.ReadFile(fx, "m.csv"), oldText, newText))
}

func TestOverrideStaysUntilItsVerdictIsEmptied(t *testing.T) {
	const suffix = ",,0,0,p,Accepted (5 of 5)\n"
	for _, override := range []string{
		"Wrong Answer,0,5", "Wrong Answer,2,5", "Accepted,1.5,5", "Accepted,4,4", "Accepted,5,6", "Accepted,,5",
		"Compile Error,0,5", "Not judged: ill,0,5", "accepted,5,5",
	} {
		fx := newGradebookFixture(t, "a.py")
		fx.mustGrade(5, "a.py")
		fx.editCSV("Accepted,5,5", override)
		for _, passed := range []int{5, 2, notJudged, 5} { // a run that agrees with the override does not end it
			fx.mustGrade(passed, "a.py")
			fx.requireWarnings(`^a.py: keeping your override [^\n]*$`)
			fx.requireExactCSV(fullHeader + "a.py," + override + suffix)
		}
		verdict, _, _ := strings.Cut(override, ",")
		fx.editCSV("a.py,"+verdict, "a.py,")
		fx.mustGrade(1, "a.py")
		fx.requireExactCSV(fullHeader + "a.py,Wrong Answer,1,5,,0,0,p,Wrong Answer (1 of 5)\n")
	}
}

func TestEditedReasonIsAnOverride(t *testing.T) {
	fx := newGradebookFixture(t, "a.py")
	fx.mustGrade(notJudged, "a.py")
	fx.editCSV("a.py,Not judged: no compiler", "a.py,Not judged: ill")
	fx.mustGrade(5, "a.py")
	fx.requireExactCSV(fullHeader + "a.py,Not judged: ill,0,5,,0,0,p,Not judged: no compiler (0 of 5)\n")
}

func TestReformattedResultIsNoOverride(t *testing.T) {
	fx := newGradebookFixture(t, "a.py")
	fx.mustGrade(5, "a.py")
	fx.editCSV("Accepted,5,5", "Accepted ,5.00, 05")
	fx.editCSV("Accepted (5 of 5)", " Accepted\u00a0(5 of 5) ")
	fx.mustGrade(1, "a.py")
	fx.requireCSV("m.csv", legacyHeader+"a.py,Wrong Answer,1,5,,0,0\n")
}

func TestManuallyAddedRowIsAnOverride(t *testing.T) {
	fx := newGradebookFixture(t, "a.py", "b.py", "c.py")
	const generated = "a.py,Accepted,5,5,,0,0,p,Accepted (5 of 5)\n"
	testutil.WriteFile(t, "", "m.csv", fullHeader+generated+"b.py,Accepted,5,5\nc.py,Accepted,5,5,,7,9,,\n")
	fx.mustGrade(1, "b.py", "c.py")
	fx.requireExactCSV(fullHeader + generated + "b.py,Accepted,5,5,,,,p,(not recorded)\n" +
		"c.py,Wrong Answer,1,5,,0,0,p,Wrong Answer (1 of 5)\n")
}

func TestEveryStoredRowGetsTheNewColumnsAfterAllOthers(t *testing.T) {
	fx := newGradebookFixture(t, "a.py", "b.py", "c.py", "d.py")
	const headers = "source,verdict,passed,cases,first_failure,max_ms,max_kb,note"
	testutil.WriteFile(t, "", "m.csv",
		headers+"\na.py,Accepted,5,5,,7,9,x\nb.py,Accepted,2,5,,7,9,y\nc.py,,5,5,,7,9,\n")
	fx.mustGrade(5, "d.py")
	fx.requireWarnings(`^$`)
	fx.requireExactCSV(headers + ",judge_problem,judge_result\na.py,Accepted,5,5,,7,9,x,p,Accepted (5 of 5)\n" +
		"b.py,Accepted,2,5,,7,9,y,p,(not recorded)\nc.py,,5,5,,7,9,,p,(not recorded)\n" +
		"d.py,Accepted,5,5,,0,0,,p,Accepted (5 of 5)\n")

	// The rule for stored rows applies once: these edits are consistent, and still overrides.
	fx.editCSV("a.py,Accepted,5", "a.py,Wrong Answer,0")
	fx.editCSV("b.py,Accepted,2", "b.py,Accepted,5")
	fx.mustGrade(1, "a.py", "b.py", "c.py")
	fx.requireWarnings(
		`^c.py: no verdict, now Wrong Answer 1/5\n.*\na.py: keeping your override .*\nb.py: keeping your override .*$`)
}

func TestCustomColumnNamedLikeTheResultColumnStays(t *testing.T) {
	fx := newGradebookFixture(t, "a.py", "b.py")
	const headers = "source,verdict,passed,cases,first_failure,max_ms,max_kb,judge_result"
	testutil.WriteFile(t, "", "m.csv", headers+"\na.py,Accepted,5,5,,7,9,Accepted 5/5\nb.py,Accepted,5,5,,7,9,\n")
	for passed := range 2 {
		fx.mustGrade(passed, "a.py", "b.py")
		fx.requireExactCSV(headers + ",judge_problem,judge_result\n" + fmt.Sprintf(
			"a.py,Wrong Answer,%d,5,,0,0,Accepted 5/5,p,Wrong Answer (%[1]d of 5)\n"+
				"b.py,Wrong Answer,%[1]d,5,,0,0,,p,Wrong Answer (%[1]d of 5)\n", passed))
	}
}

func TestHeaderWithoutRowsServesAnyProblem(t *testing.T) {
	fx := newGradebookFixture(t, "a.py")
	testutil.WriteFile(t, "", "m.csv", fullHeader+",,,,,,,,\n")
	fx.mustGrade(5, "a.py")
	fx.requireExactCSV(fullHeader + "a.py,Accepted,5,5,,0,0,p,Accepted (5 of 5)\n")
}

func TestOtherProblemIsRejectedBeforeAnyWork(t *testing.T) {
	for _, saved := range []string{
		fullHeader + "a.py,Accepted,5,5,,0,0,p,Accepted (5 of 5)\nb.py,Accepted,5,5,,0,0,q,Accepted (5 of 5)\n",
		"judge_problem," + legacyHeader + "q,a.py,Accepted,5,5,,0,0\n", // a custom column, or judge_result was deleted
	} {
		fx := newGradebookFixture(t, "a.py")
		fx.outputs.ReportsDir = "fb"
		testutil.WriteFile(t, "", "m.csv", saved)
		_, _, err := fx.openWriter("a.py")
		testutil.RequireMatch(t, fmt.Sprint(err),
			`"q", but this run is for "p"; use another file, or correct .* rename it`)
		if entries, _ := os.ReadDir("."); len(entries) != 2 || testutil.ReadFile(t, "m.csv") != saved {
			t.Errorf("m.csv was changed, or a file was added: %v", entries)
		}
	}
}

func TestOtherProblemSavedDuringTheRunIsNotReplaced(t *testing.T) {
	fx := newGradebookFixture(t, "a.py")
	writer, _, err := fx.openWriter("a.py")
	testutil.RequireNoError(t,
		errors.Join(err, writer.AddResult(grade.SourceResult{Source: "a.py", Verdict: problem.CompileError})))
	const saved = fullHeader + "a.py,Accepted,5,5,,0,0,q,Accepted (5 of 5)\n"
	testutil.WriteFile(t, "", "m.csv", fsutil.BOM+saved)
	testutil.RequireMatch(t, fmt.Sprint(writer.Finish(nil)), `the problem "q"`)
	fx.requireExactCSV(saved)
}

func TestInterruptedRunOfAnotherProblemAddsNoRow(t *testing.T) {
	fx := newGradebookFixture(t, "a.py", "b.py")
	fx.problemName = "q"
	fx.runGrading(1, errors.New("interrupted"), "a.py")
	fx.problemName = "p"
	fx.mustGrade(5, "b.py")
	fx.requireExactCSV(fullHeader + "b.py,Accepted,5,5,,0,0,p,Accepted (5 of 5)\n")
	testutil.RequireMatch(t, testutil.ReadFile(t, "m.csv.old"), `\na.py,Wrong Answer,1,5,,0,0,q,`)
}

func TestProblemCellIsTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"p_t07206": "p_t07206", "week 1": "week 1", "马": "马", "maze": "maze", "a\x1b": `a\x1b`,
		"07206": "'07206", "1e3": "'1e3", "2-2": "'2-2", "March 3": "'March 3", "sept2": "'sept2", ".5": "'.5",
		"=1+1": "'=1+1", "@a": "'@a", " a ": "' a ", "'a": "''a",
	} {
		if got := formatProblemCell(name); got != want || !isSameProblem(got, name) {
			t.Errorf("formatProblem(%q) = %q, want %q, and that it denotes the same problem", name, got, want)
		}
	}
}

func TestIsSameProblem(t *testing.T) {
	for _, c := range []struct {
		cell, name string
		want       bool
	}{
		{"02754", "02754", true}, {"2754", "02754", true}, {"TRUE", "true", true},
		{"sum.zip", "sum", true}, {"sum", "sum.ZIP", true},
		{"'3.10", "3.1", false}, {"'2754", "02754", false}, {"week1", "week2", false}, {"a.1", "a.2", false},
	} {
		if got := isSameProblem(c.cell, c.name); got != c.want {
			t.Errorf("isSameProblem(%q, %q) = %t, want %t", c.cell, c.name, got, c.want)
		}
	}
}
