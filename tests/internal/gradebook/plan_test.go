package gradebook

import (
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

// expandTimestamp replaces each @ in a path with the suffix that Blackboard adds.
var expandTimestamp = strings.NewReplacer("@", "_attempt_2026-10-02-09-30-00").Replace

// buildCSV returns a CSV for rows, a list of NOTE:PATH. A source is Accepted, and any other path is Not judged.
func buildCSV(rows string) string {
	text := "Note," + legacyHeader
	for _, spec := range strings.Fields(expandTimestamp(rows)) {
		note, path, _ := strings.Cut(spec, ":")
		result := "Not judged: no source,0"
		if strings.HasSuffix(path, ".py") || strings.HasSuffix(path, ".c") {
			result = "Accepted,5"
		} else if strings.HasSuffix(path, "/") {
			path, result = strings.TrimSuffix(path, "/"), "Not judged: the folder is empty,0"
		}
		text += note + "," + path + "," + result + ",5,,0,0\n"
	}
	return text
}

func TestCustomCellsStayWithTheirSource(t *testing.T) {
	for _, c := range []struct{ name, files, roots, source, added string }{
		{"a classmate replaces the source", "c/late/carol.py", "c/late", "c/late/bob.py", ":c/late/carol.py"},
		{"a source arrives in a directory", "c/a/1.py c/a/2.py", "c", "c/a/", ":c/a/1.py :c/a/2.py"},
		{"that source is given alone", "c/a/a.py", "c/a/a.py", "c/a/", ":c/a/a.py"},
		{"another extension", "c/a/a.py c/z/z.py", "c", "c/a/a.c", ":c/a/a.py :c/z/z.py"},
		{"a subdirectory", "c/a/src/a.py c/z/z.py", "c", "c/a/a.py", ":c/a/src/a.py :c/z/z.py"},
		{"the parent directory", "c/a/a.py c/z/z.py", "c", "c/a/src/a.py", ":c/a/a.py :c/z/z.py"},
		{"a flat class", "c/a.py c/b.py", "c", "c/b.doc", ":c/a.py :c/b.py"},
		{"only a file is given", "c/a/b.py", "c/a/b.py", "c/a/a.py", ":c/a/b.py"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fx := requireRowsAfterGrading(t, c.files, c.roots, "x:"+c.source, "x:"+c.source+" "+c.added)
			fx.requireWarnings(`^[^\n]* ` + strings.TrimSuffix(c.source, "/") + `[ ;][^\n]*$`)
		})
	}
}

func TestRowIsRemovedOnlyIfDeletedOrSuperseded(t *testing.T) {
	const class = "c/a/1.py c/a/2.py c/a/r.doc c/carol.pdf c/z/z.py"
	for _, c := range []struct{ name, files, before, after string }{
		{"needless", class, ":c/a/r.doc", ""},
		{"needless, with a note", class, "x:c/a/r.doc", "x:c/a/r.doc"},
		{"given by name once", class, ":c/carol.pdf", ":c/carol.pdf"},
		{"gone", class, ":c/gone.py :c/gone/", ""},
		{"gone, with a note", class, "x:c/gone.py x:c/gone/", "x:c/gone.py x:c/gone/"},
		{"outside", class, ":d/gone.py :cc/gone.py", ":d/gone.py :cc/gone.py"},
		{"hidden", class + " c/.old/a.py", ":c/.old/a.py", ":c/.old/a.py"},
	} {
		t.Run(c.name, func(t *testing.T) {
			requireRowsAfterGrading(t, c.files, "c", c.before, c.after+" :c/a/1.py :c/a/2.py :c/z/z.py")
		})
	}
	requireRowsAfterGrading(t, "c/a@.txt c/a@_r.doc c/a@_1.py c/z.py", "c", ":c/a@.txt x:c/a@_r.doc",
		"x:c/a@_r.doc :c/a@_1.py :c/z.py")
}

func TestZipMemberExistsIfTheZipListsIt(t *testing.T) {
	fx := newGradebookFixture(t)
	testutil.WriteFile(t, "", "c.zip",
		testutil.BuildZip(t, testutil.NewZipEntry("a/1.py", ""), testutil.NewZipEntry("list.doc", "")))
	testutil.WriteFile(t, "", "m.csv", buildCSV(":c.zip/list.doc :c.zip/old.doc x:c.zip/noted.doc"))
	fx.mustGrade(5, "c.zip")
	fx.requireCSV("m.csv", buildCSV(":c.zip/list.doc x:c.zip/noted.doc :c.zip/a/1.py"))
	fx.requireWarnings(`keeps the rows of c.zip/noted.doc for`)
}

func requireRowsAfterGrading(t *testing.T, files, roots, before, after string) *gradebookFixture {
	t.Helper()
	fx := newGradebookFixture(t, strings.Fields(expandTimestamp(files))...)
	testutil.WriteFile(t, "", "m.csv", buildCSV(before))
	fx.mustGrade(5, strings.Fields(roots)...)
	fx.requireCSV("m.csv", buildCSV(after))
	return fx
}

func TestWarningListsEveryRetainedRow(t *testing.T) {
	var rows string
	for _, name := range strings.Split("abcdefghijkl", "") {
		rows += " x:c/" + name + ".py"
	}
	fx := requireRowsAfterGrading(t, "c/z.py", "c", rows, rows+" :c/z.py")
	fx.requireWarnings(`^m.csv keeps the rows of (c/..py, ){10}c/k.py and c/l.py `)
}

func TestEmptiedVerdictOfAnObsoleteRowMovesNoCell(t *testing.T) {
	for _, source := range []string{"c/a", "c/a/old.py"} {
		for note, remaining := range map[string]string{"x": "x," + source + ",,0,5,,0,0\n", "": ""} {
			fx := newGradebookFixture(t, "c/a/a.py", "c/z/z.py")
			testutil.WriteFile(t, "", "m.csv", buildCSV(":c/z/z.py")+note+","+source+",Extension,0,5,,0,0\n")
			fx.mustGrade(5, "c")
			fx.requireWarnings(`^m.csv keeps the rows of ` + source + ` for`)
			testutil.WriteFile(t, "", "m.csv", strings.Replace(testutil.ReadFile(t, "m.csv"), "Extension", "", 1))
			fx.mustGrade(5, "c")
			fx.requireCSV("m.csv", buildCSV(":c/z/z.py")+remaining+",c/a/a.py,Accepted,5,5,,0,0\n")
		}
	}
}

func TestRowsOfOneSourceAreMergedUnlessTheirCellsConflict(t *testing.T) {
	for before, after := range map[string]string{
		"x:a.py :a.py": "x:a.py", ":a.py x:a.py": "x:a.py", "x:a.py x:a.py": "x:a.py",
		"x:a.py y:a.py": "x:a.py y:a.py", "x:a.py y:a.py y:a.py": "x:a.py y:a.py",
	} {
		requireRowsAfterGrading(t, "a.py", "a.py", before, after).requireWarnings(`^$`)
	}
	fx := newGradebookFixture(t, "a.py")
	testutil.WriteFile(t, "", "m.csv", buildCSV("x:a.py")+",a.py,Copied,0,5,,0,0\n")
	fx.mustGrade(5, "a.py")
	fx.requireCSV("m.csv", buildCSV("")+"x,a.py,Copied,0,5,,0,0\n")
}
