package loader_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"bfsroutes/tests/internal/loader"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

// noVerdict stands in place of the cases of a directory that is refused.
const noVerdict = "none"

func TestCasesArePairedOrReportedAsUnpaired(t *testing.T) {
	t.Parallel()
	emptySettings := map[string]string{"problem.yaml": "\n", "problem.xml": "<problem/>"}
	for _, c := range []struct{ files, cases, unused string }{
		{"t10.in t10.out t2.in t2.out t02b.in t02b.out t1.in t1.out",
			"t1=t1.out t2=t2.out t02b=t02b.out t10=t10.out", ""},
		{"A.IN A.OUT b.In b.Ans C.in c.out", "A=A.OUT C=c.out b=b.Ans", ""},
		{"data/secret/1.in data/secret/1.ans data/sample/1.in data/sample/1.ans",
			"data/sample/1=data/sample/1.ans data/secret/1=data/secret/1.ans", ""},
		{"1.in 1.out ._1.in .git/2.in __MACOSX/1.in notes.txt", "1=1.out", ""},
		{"1.in 1.out 1.ans a.out my-input.txt 1.desc 1.png", "1=1.ans", "a.out my-input.txt 1.out"},
		{"1.in 1.out venv/pyvenv.cfg venv/a.in", "1=1.out", ""},

		// Half a case.
		{"1.in 1.out B.IN sub/2.in 3.in.txt", noVerdict, "3.in.txt B.IN sub/2.in"},
		{"t1.in t1.out t2.out", noVerdict, "t2.out"},
		{"in.txt out.txt 2.in.txt 2.out large.ans", noVerdict, "2.in.txt 2.out large.ans"},
		{"in/01.txt out/01.txt in/02.txt", noVerdict, "in/02.txt"},
		{"tests/01 tests/01.a tests/02", noVerdict, "tests/02"},
		{"1.in 1.out 1.in~ 1.out~ #1.in# __pycache__/in.pyc", "1=1.out", ""},
		{"x.in/1.in x.in/1.out", "x.in/1=x.in/1.out", ""},

		// Other judges' layouts.
		{"in/01.txt out/01.txt", "in/01.txt=out/01.txt", ""},
		{"in/small_00.in out/small_00.out", "in/small_00.in=out/small_00.out", ""},
		{"input/input00.txt output/output00.txt", "input/input00.txt=output/output00.txt", ""},
		{"tests/01 tests/01.a tests/notes", "tests/01=tests/01.a", ""},
		{"in1.txt ans1.txt out1.txt", "in1.txt=ans1.txt", "out1.txt"},
		{"1.in.txt 1.out.txt Input.TXT OUTPUT.txt", "1.in.txt=1.out.txt Input.TXT=OUTPUT.txt", ""},
		{"zoom-in/in1 zoom-in/out1 x.in.1a x.out.1a", "x.in.1a=x.out.1a zoom-in/in1=zoom-in/out1", ""},
		{"input.txt output.txt input.tex output.tex in.py out.py main.txt maout.txt", "input.txt=output.txt", ""},
		{"x.in x.out 01 01.a 02 02.a", "01=01.a 02=02.a x=x.out", ""},
		{"inputs/7.txt outputs/7.txt in/7.txt out/7.txt", "in/7.txt=out/7.txt inputs/7.txt=outputs/7.txt", ""},
		{"sample.in sample.out inputs/7.txt outputs/7.txt", "inputs/7.txt=outputs/7.txt sample=sample.out", ""},
		{"sample.in sample.out asked/7.txt told/7.txt 8.dat 8.sol v2.txt", "sample=sample.out",
			"8.dat 8.sol asked/7.txt told/7.txt"},

		// Whole packages, of Kattis and of Polygon.
		{"problem.yaml data/sample/1.in data/sample/1.ans data/invalid_output/1.in " +
			"data/invalid_output/1.ans data/invalid_input/2.in",
			"data/sample/1=data/sample/1.ans", ""},
		{"p/problem.yaml p/data/secret/a/1.in p/data/secret/a/1.ans p/attachments/1.in p/attachments/1.ans",
			"p/data/secret/a/1=p/data/secret/a/1.ans", ""},
		{"problem.yaml testdata/1.in testdata/1.out", "testdata/1=testdata/1.out", ""},
		{"problem.xml tests/01 tests/01.a files/tests/checker-tests/01 files/tests/checker-tests/01.a",
			"tests/01=tests/01.a", ""},

		// What stress has saved in a package runs too.
		{"problem.yaml data/sample/1.in data/sample/1.ans stress-0a.in stress-0a.out",
			"data/sample/1=data/sample/1.ans stress-0a=stress-0a.out", ""},
		{"problem.xml tests/01 tests/01.a found/stress-0a.in.txt found/stress-0a.out.txt",
			"found/stress-0a.in.txt=found/stress-0a.out.txt tests/01=tests/01.a", ""},
	} {
		dir := t.TempDir()
		for _, name := range strings.Fields(c.files) {
			testutil.WriteFile(t, dir, name, cmp.Or(emptySettings[filepath.Base(name)], name))
		}
		if got, unused := describeLoadedCases(t, dir); got != c.cases || unused != c.unused {
			t.Errorf("%s: got the cases %q, and warnings of %q", c.files, got, unused)
		}
	}
}

func TestAnswerMayHaveAnyLineEnds(t *testing.T) {
	t.Parallel()
	for _, end := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
		dir := t.TempDir()
		testutil.WriteFile(t, dir, "1.in", "")
		testutil.WriteFile(t, dir, "1.out", "a"+end+end+"b"+end)
		cases, _, err := loadCases(dir)
		testutil.RequireNoError(t, err)
		var answer strings.Builder
		testutil.RequireNoError(t, cases[0].Answer.CopyTo(&answer))
		if answer.String() != "a\n\nb\n" {
			t.Errorf("with %q, the answer reads %q", end, &answer)
		}
	}
}

// An answer is read 64 KiB at a time.
func TestAnswerIsTheSameAcrossBuffers(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testutil.WriteFile(t, dir, "1.in", "")
	for size := 64<<10 - 20; size < 64<<10; size++ {
		start := strings.Repeat("x", size)
		testutil.WriteFile(t, dir, "1.out", "\uFEFF"+start+"马\r\r\n\uFEFF\r\r🐎")
		cases, _, err := loadCases(dir)
		testutil.RequireNoError(t, err)
		if got := testutil.MustReadText(t, cases[0].Answer); got != start+"马\n\uFEFF\n\n🐎" {
			t.Errorf("after %d bytes, the answer reads %q", size, strings.TrimLeft(got, "x"))
		}
	}
}

func TestPairsThatDifferOnlyInLetterCaseOrAreBehindSymlinks(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("needs links, and names that tell letter case")
	}
	dir, elsewhere := t.TempDir(), t.TempDir()
	for _, name := range strings.Fields("a.in a.out a.IN a.OUT A.in A.out") {
		testutil.WriteFile(t, dir, name, name)
	}
	testutil.WriteFile(t, elsewhere, "1.in", "")
	testutil.WriteFile(t, elsewhere, "1.out", "far")
	testutil.RequireNoError(t, os.Symlink(elsewhere, filepath.Join(dir, "link")))
	testutil.RequireNoError(t, os.Symlink(dir, filepath.Join(elsewhere, "loop")))
	if got, unused := describeLoadedCases(t, dir); got != "A=A.out a=a.OUT a=a.out link/1=far" || unused != "" {
		t.Errorf("got the cases %q, and warnings of %q", got, unused)
	}
}

func loadCases(dir string) (cases []problem.Case, warnings []string, err error) {
	warn := func(text string) { warnings = append(warnings, text) }
	p, err := loader.LoadProblem(context.Background(), loader.Request{Problem: dir, Warn: warn}, toolchain.Settings{})
	return p.Cases, warnings, err
}

// describeLoadedCases lists the cases in dir as NAME=ANSWER, and the files warned of.
func describeLoadedCases(t *testing.T, dir string) (cases, unused string) {
	found, warnings, err := loadCases(dir)
	var text strings.Builder
	if unpaired, isHalf := strings.CutPrefix(fmt.Sprint(err), "no verdict: half a case in "); isHalf {
		text.WriteString(noVerdict)
		warnings, err = []string{unpaired}, nil
	}
	testutil.RequireNoError(t, err)
	for _, c := range found {
		text.WriteString(c.Name + "=")
		testutil.RequireNoError(t, c.Answer.CopyTo(&text))
		text.WriteString(" ")
	}
	for i, warning := range warnings {
		names := regexp.MustCompile(` w(as|ere) not |; `).Split(warning, 2)[0]
		warnings[i] = filepath.ToSlash(strings.NewReplacer(dir+string(filepath.Separator), "", ",", "").Replace(names))
	}
	return strings.Join(strings.Fields(text.String()), " "), strings.Join(warnings, " ")
}

func TestInputLosesOnlyItsByteOrderMarkAndItsCRsUnlessExact(t *testing.T) {
	t.Parallel()
	const text = "1\u00a0 \r\n\uFEFF2\r\xc2\xed" // the end is in GBK
	dir := t.TempDir()
	input := testutil.WriteFile(t, dir, "in.txt", "\uFEFF"+text)
	testutil.WriteFile(t, dir, "out.txt", "")
	for exact, want := range map[bool]string{false: "1\u00a0 \n\uFEFF2\n\xc2\xed", true: "\uFEFF" + text} {
		for _, inputPath := range []string{"", input} {
			r := loader.Request{Problem: dir, InputPath: inputPath}
			r.Overrides.Comparison.Exact = exact
			p, err := loader.LoadProblem(context.Background(), r, toolchain.Settings{})
			testutil.RequireNoError(t, err)
			if got := testutil.MustReadText(t, p.Cases[0].Input); got != want {
				t.Errorf("%+v gives the input %q", r, got)
			}
		}
	}
}
