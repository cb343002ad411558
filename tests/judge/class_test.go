package main_test

import (
	"archive/zip"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/testutil"
)

// A submission is a source in a class, with its expected row on the cases a, b and c.
type submission struct{ name, toolchain, code, row string }

func listSampleSubmissions(t *testing.T) []submission {
	solution := func(extension string) string { return testutil.ReadFile(t, testutil.HorseSolutionPath(extension)) }
	return []submission{
		{"=1+1.py", "python3", solution(".py"), "Accepted,3,3,"},
		{"one/main.go", "go", solution(".go"), "Accepted,3,3,"},
		{"one/张 三.c", "gcc", solution(".c"), "Accepted,3,3,"},
		{"one/李四/horse.java", "javac", solution(".java"), "Accepted,3,3,"},
		{"two/2.c", "gcc", "int main() { oops }", "Compile Error,0,3,"},
		{"two/3.cpp", "g++", "int main() {}", "Wrong Answer,0,3,a"},
		{"two/10.c", "gcc",
			"#include <stdio.h>\nint main(void) { char in[12] = \"\"; fread(in, 1, 9, stdin); if (in[6] == " +
				"'2' && in[4] == '2') for (;;) {} }", "Time Limit Exceeded,0,3,a"},
		{"two/empty.py", "python3", "", "Wrong Answer,0,3,a"},
		{"two/main.go", "go", readSolutionWithoutLegRule(t), "Wrong Answer,2,3,b"},
	}
}

func TestClassRowsMatchSingleSourceRuns(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	dir, cases := t.TempDir(), t.TempDir()
	for name, c := range map[string][2]string{
		"a": {testutil.HorseInput, testutil.HorseAnswer}, "b": {"0 0\n2 4\n1\n1 3\n",
			"5\n"}, "c": {"0 0\n1 2\n0\n", "(0,0)-(1,2)\n"},
	} {
		testutil.WriteFile(t, cases, name+".in", c[0])
		testutil.WriteFile(t, cases, name+".out", c[1])
	}
	class := sliceutil.Filter(listSampleSubmissions(t),
		func(s submission) bool { return *testutil.Require || testutil.DescribeMissingTools(s.toolchain) == "" })
	for _, s := range class {
		testutil.WriteFile(t, dir, s.name, s.code)
	}
	testutil.WriteFile(t, dir, "two/report.docx", "PK")
	testutil.WriteFile(t, dir, "__MACOSX/one/._main.go", "\x00")

	judge := func(source string, status int) (output string, rows [][]string) {
		csvPath := testutil.WriteFile(t, dir, "marks.csv", "")
		cmd := testutil.NewJudgeCommand(t, horse, "-cases", cases, source, "-csv", csvPath, "-time", "2s")
		cmd.Dir = dir
		output = testutil.RunExpectingExitCode(t, cmd, status)
		text, ok := strings.CutPrefix(testutil.ReadFile(t, csvPath),
			"\uFEFFsource,verdict,passed,cases,first_failure,max_ms,max_kb,judge_problem,judge_result\n")
		rows, err := csv.NewReader(strings.NewReader(strings.ReplaceAll(text, `\`, "/"))).ReadAll()
		if !ok || err != nil {
			t.Fatalf("CSV has the expected header: %t, parse error: %v; want true and nil:\n%s", ok, err, text)
		}
		return strings.ReplaceAll(output, `\`, "/"), rows
	}

	table, rows := judge(".", 1)
	testutil.RequireMatch(t, table, fmt.Sprintf(`\n\nNot sources:\n    two/report.docx\n\n\d of %d sources accepted\n$`,
		len(class)))
	for i, s := range class {
		want := strings.Replace(s.name, "=", "'=", 1) + "," + s.row
		if len(rows) != len(class) || strings.Join(rows[i][:5], ",") != want {
			t.Fatalf("want %d rows, and row %d to start with %s; got:\n%q", len(class), i+1, want, rows)
		}
		fields := strings.Split(s.row, ",")
		testutil.RequireMatch(t, table, fmt.Sprintf(`\n%s +%s +%s/%s +%s +\d+ ms +\d+ kB\n`,
			regexp.QuoteMeta(s.name), fields[0], fields[1], fields[2], fields[3]))
		status := 1
		if fields[0] == "Accepted" {
			status = 0
		}
		if _, singleRows := judge(s.name, status); strings.Join(singleRows[0][:5], ",") != want {
			t.Errorf("%s as a single source: got %q, want %s", s.name, singleRows, want)
		}
	}
	judge("one", 0)
}

func TestClassContinuesAfterASourceThatCannotBeJudged(t *testing.T) {
	t.Parallel()
	output := runJudge(t, 1, horse, "absent\x1b[2J.go", testutil.SolutionPath("horse.go"))
	testutil.RequireMatch(t, output,
		`\nabsent\\x1b\[2J.go +Not judged: open absent\\x1b.*\n.*horse.go +Accepted .*\n\n1 of 2 sources accepted\n$`)
}

// buildSampleClass returns the contents of a class by path, with all students in one directory.
func buildSampleClass(t *testing.T) map[string]string {
	return map[string]string{
		"week 1/alice/main.go":        testutil.ReadFile(t, testutil.SolutionPath("horse.go")),
		"week 1/alice/docs/notes.txt": "",
		"week 1/bob/work/report.docx": "PK",
		"week 1/王五/main.go":           readSolutionWithoutLegRule(t),
	}
}

func TestEachStudentGetsAReport(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	dir := t.TempDir()
	for name, text := range buildSampleClass(t) {
		testutil.WriteFile(t, dir, name, text)
	}
	judge := func(status int) string {
		cmd := testutil.NewJudgeCommand(t, horse, "week 1", "-reports", "week 1/back")
		cmd.Dir = dir
		return testutil.RunExpectingExitCode(t, cmd, status)
	}
	judge(1)
	if table := judge(1); strings.Contains(table, "back") { // previous reports are not treated as a student's files
		t.Errorf("want no mention of the reports directory; got:\n%s", table)
	}
	caseCount := len(testutil.LoadBundledCases(t, horse))
	testutil.RequireMatch(t, testutil.ReadFile(t, filepath.Join(dir, "week 1/back/alice/main.go.txt")),
		fmt.Sprintf(`\nAccepted: %d of %[1]d cases passed\n$`, caseCount))
	failureReport := testutil.ReadFile(t, filepath.Join(dir, "week 1/back/王五/main.go.txt"))
	testutil.RequireMatch(t, failureReport,
		fmt.Sprintf(`(?s)\nLikely cause:\n.*no leg rule.*\nWrong Answer: %d of %d cases passed\n$`,
			countCasesPassedWithoutLegRule(t), caseCount))
	testutil.RequireMatch(t, testutil.ReadFile(t, filepath.Join(dir, "week 1/back/bob.txt")),
		`\n\nNot judged: the folder has no source, only report.docx\n$`)
	if strings.Contains(failureReport, "alice") {
		t.Errorf("want no mention of the classmate alice; got:\n%s", failureReport)
	}

	testutil.WriteFile(t, dir, "week 1/back/alice/main.go.txt", "Well done!")
	testutil.RequireMatch(t, judge(1), `warning: .*main.go.txt was edited`)
	if got := testutil.ReadFile(t, filepath.Join(dir, "week 1/back/alice/main.go.edited.txt")); got != "Well done!" {
		t.Errorf("the edited report contains %q, want %q", got, "Well done!")
	}
}

func TestStudentWithoutASourceGetsARow(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var entries []testutil.ZipEntry
	for name, text := range buildSampleClass(t) {
		testutil.WriteFile(t, dir, "class/"+name, text)
		entries = append(entries, testutil.NewZipEntry(name, text))
	}
	testutil.RequireNoError(t, os.Mkdir(filepath.Join(dir, "class/week 1/carol"), 0o777))
	testutil.WriteFile(t, dir, "class.zip",
		testutil.BuildZip(t, append(entries, testutil.NewZipEntry("week 1/carol/", ""))...))
	for _, class := range []string{"class", "class.zip"} {
		cmd := testutil.NewJudgeCommand(t, horse, class, "-case", "sample-one-route", "-csv", "marks.csv")
		cmd.Dir = dir
		testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, cmd, 0),
			`: 2 sources, 1 cases, with Go 1\.\d+\n.*\n.*alice.main.go +Accepted .*\n`+
				`.*bob +Not judged: the folder has no source, only report.docx\n`+
				`.*carol +Not judged: the folder is empty\n`+
				`.*王五.main.go +Accepted .*\n\nNot sources:\n.*notes.txt\n\n2 of 2 sources accepted\n$`)
		testutil.RequireMatch(t, testutil.ReadFile(t, filepath.Join(dir, "marks.csv")),
			`\n`+class+`.week 1.bob,"Not judged: .*report.docx",0,1,,0,0,`)
	}

	// A shell expands class/* to one argument for each student.
	students, _ := filepath.Glob(filepath.Join(dir, "class/week 1/*"))
	output := runJudge(t, 0, append([]string{horse, "-case", "sample-one-route"}, students...)...)
	testutil.RequireMatch(t, output,
		`alice.main.go +Accepted .*\n.*bob +Not judged: .*\n.*carol +Not judged: .*\n.*王五.main.go +Accepted `)
}

// countCasesPassedWithoutLegRule returns the number of stored cases that a solution without the leg rule passes.
func countCasesPassedWithoutLegRule(t *testing.T) (count int) {
	dir := t.TempDir()
	testutil.WriteFile(t, dir, "main.go", readSolutionWithoutLegRule(t))
	testutil.RequireNoError(t, testutil.RunGo(dir, "build", "-o", "legless.exe", "main.go"))
	for _, c := range testutil.LoadBundledCases(t, horse) {
		if testutil.RunProgram(t, strings.NewReader(c.Input), filepath.Join(dir, "legless.exe")).Stdout == c.Answer {
			count++
		}
	}
	return count
}

// judgeClassFiles writes classFiles and one case to dir, runs the judge with args, requires the exit code status, and
// returns the output.
func judgeClassFiles(t *testing.T, dir string, classFiles map[string]string, status int, args ...string) string {
	testutil.WriteFile(t, dir, "cases/1.in", "")
	testutil.WriteFile(t, dir, "cases/1.out", "done")
	for name, text := range classFiles {
		testutil.WriteFile(t, dir, name, text)
	}
	cmd := testutil.NewJudgeCommand(t, append([]string{"cases"}, args...)...)
	cmd.Dir = dir
	return strings.ReplaceAll(testutil.RunExpectingExitCode(t, cmd, status), `\`, "/")
}

func TestEachFileOfAFlatClassGetsARow(t *testing.T) {
	t.Parallel()
	dir, solution := t.TempDir(), testutil.ReadFile(t, scriptedSolution)
	classFiles := map[string]string{
		"class/a.go": solution, "class/b.go.txt": solution, "class/c.ipynb": "{}", "class/.DS_Store": "",
		"class/desktop.ini": "", "class/Thumbs.db": "", "class/~$名单.xlsx": "",
		"class/d.zip": buildZipOfFiles(t, "work/d.go", solution, "work/report.docx", ""),
	}
	const rows = `max.*\nclass/a.go +Accepted .*\nclass/b.go.txt +Not judged: it is not a .go, .* file\n` +
		`class/c.ipynb +Not judged: .*\nclass/d.zip/work/d.go +Accepted .*\n\nNot sources:\n.*report.docx\n\n` +
		`2 of 2 sources accepted\n$`
	table := judgeClassFiles(t, dir, classFiles, 0, "class", "-csv", "class/m.csv", "-reports", "class/back")
	testutil.RequireMatch(t, table, "(?i)"+rows)
	testutil.RequireMatch(t, testutil.ReadFile(t, filepath.Join(dir, "class/m.csv")),
		`^.*\n.*a.go,.*\n.*b.go.txt,.*\n.*c.ipynb,.*\n.*d.go,.*\n$`)
	testutil.RequireMatch(t, testutil.ReadFile(t, filepath.Join(dir, "class/back/c.ipynb.txt")),
		`\nNot judged: it is not a `)

	// The judge's own output gets no row, even in a run that does not name it.
	testutil.RequireMatch(t, judgeClassFiles(t, dir, nil, 0, "class"), "(?i)"+rows)
	paths, _ := filepath.Glob(filepath.Join(dir, "class", "*"))
	testutil.RequireMatch(t, judgeClassFiles(t, dir, nil, 0, paths...),
		strings.ReplaceAll("(?i)"+rows, `\nclass`, `\n.*`))
}

func TestZipOfZipsIsJudged(t *testing.T) {
	t.Parallel()
	solution := testutil.ReadFile(t, scriptedSolution)
	studentZip := buildZipOfFiles(t, "photo.jpg", strings.Repeat("x", 100_000),
		"a.go", solution, "b.go", solution)
	class := testutil.BuildZip(t,
		testutil.NewZipEntry("1.zip", studentZip), testutil.NewZipEntry("2.zip", studentZip[:len(studentZip)/2]),
		testutil.NewZipEntry("3.zip", buildZipOfFiles(t, "deeper.zip", studentZip)),
		testutil.ZipEntry{Header: zip.FileHeader{Name: "4.zip", UncompressedSize64: 1<<30 + 1}, Raw: true})
	testutil.RequireMatch(t, judgeClassFiles(t, t.TempDir(), map[string]string{"class.zip": class}, 0, "class.zip"),
		`\nclass.zip/1.zip/a.go +Accepted .*\n.*b.go +Accepted .*\nclass.zip/2.zip +Not judged: .* is damaged.*\n`+
			`class.zip/3.zip +Not judged: the folder has no source, only deeper.zip\nclass.zip/4.zip +Not judged: `+
			`.* limit of 1 GiB`)
}

func TestBuildDirsAreSkipped(t *testing.T) {
	t.Parallel()
	table := judgeClassFiles(t, t.TempDir(), map[string]string{
		"class/ann/a.go":           testutil.ReadFile(t, scriptedSolution),
		"class/ann/env/pyvenv.cfg": "", "class/ann/env/lib/pip.py": "",
		"class/bob/build/CMakeFiles/probe.c": "", "class/bob/CMakeLists.txt": "",
		"class/eve/pyvenv.cfg": "", "class/eve/e.py": "",
	}, 0, "class")
	testutil.RequireMatch(t, table, `\nclass/ann/a.go +Accepted .*\nclass/bob +Not judged: .* only CMakeLists.txt\n`+
		`class/eve +Not judged: skipped: .*\n`+
		`\nSkipped, .*: class/ann/env, class/bob/build/CMakeFiles, class/eve\n\n1 of 1 sources accepted\n$`)
}

func TestClassNamesASourceThatIsNotUTF8(t *testing.T) {
	t.Parallel()
	table := judgeClassFiles(t, t.TempDir(), map[string]string{"class/a.go": "\xff\xfep\x00a\x00"}, 1, "class")
	testutil.RequireMatch(t, table,
		`(?s)a.go +Compile Error .*\n    class/a.go: The source is not UTF-8 text; save it as UTF-8\.\n`)
}
