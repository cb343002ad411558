package loader

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/catalog"
)

// The rule has two sides, and this one table holds both. Each row's files are added to a valid problem.
// Those that start with ! must be named, and no other. D is the problem's data, and C is its directory of cases.
var addedFiles = []string{
	// Cases under names that no layout has.
	"!C/test2.txt !C/answer2.txt", "!C/输入2.txt !C/输出2.txt", "!C/data/2.txt !C/expected/2.txt",
	"!C/1.b.dat !C/1.b.res",
	"!C/edge.txt !C/edge.expected", "!C/2 !C/2.out",
	"!C/2.in", "!C/files/1.in", "!C/1.in.2", "!C/1.zip !C/a.tar.gz",

	// Cases of other layouts are read. The loader refuses a misnamed flags.txt, and a second one.
	"C/1.input C/1.output", "C/1.in·(1) C/1.out·(1)", "C/1.in.txt C/1.out.txt", "C/in.txt C/out.txt",
	"C/in.json C/out.json", "D/flags.txt.txt", "C/flags.txt",

	// Scripts, limits, cases and notes under the wrong name or in the wrong place.
	"!D/answers/big.txt", "!D/answers/big.txar", "!D/answers/big", "!D/answers/old/a.txtar", "!D/a.txtar !C/a.txtar",
	"!D/flag.txt", "!D/limits.txt", "!D/answers/flags.txt", "!D/answers/1.in !D/answers/1.out",
	"!D/notes.txt", "!tests/testdata/x/1.in !tests/testdata/TODO",

	// Files that are ignored among the data.
	"C/1.in~ C/1.in.bak C/1.out.bak C/1.in.orig C/1.out.orig C/1.in:Zone.Identifier C/1.desc C/1.hint",
	"C/1.in.statement C/1.ans.statement C/1.ans.download", "C/SOURCE.json C/samplecode.py C/producecase.py",
	"C/Thumbs.db C/desktop.ini D/answers/.b D/README.md D/board.svg D/answers/a.txtar.orig",
	"D/check.cpp D/testlib.h D/check.exe D/a.out D/__pycache__/a.pyc",
	"tests/testdata/fuzz/FuzzMaze/58a tests/testdata/fuzz/FuzzMaze/58b",

	// Packages.
	kattis + "C/k/data/secret/1.desc C/k/data/invalid_input/1.in C/k/attachments/a.txt C/k/LICENSE C/k/stress-1.in " +
		"C/k/stress-1.out",
	"C/sample/1.in C/sample/1.ans C/sample/1.interaction C/secret/testdata.yaml C/secret/1.png",
	kattis + "!C/k/more/1.in !C/k/more/1.out",
	"C/p/problem.xml C/p/files/1.in C/p/doall.bat C/p/tags !C/files/1.in",

	// The directory of solutions.
	"!p_x/new.py.txt", "!p_x/a.txtar", "p_x/flags.txt", "p_x/1.in p_x/1.out",
	"p_x/notes.txt p_x/笔记.txt p_x/in.txt p_x/TODO p_x/a.ipynb p_x/g.dev p_x/g.layout p_x/sum.py.bak p_x/a.zip",
	"p_x/a.in p_x/a.out p_x/Makefile p_x/CMakeLists.txt p_x/.idea/flags.txt p_x/cmake-build-debug/flags.txt",
	"p_x/venv/pyvenv.cfg p_x/venv/1.in p_x/venv/1.out",
}

const kattis = "C/k/problem.yaml C/k/data/secret/1.in C/k/data/secret/1.ans "

func TestUnreadFilesAreReported(t *testing.T) {
	const valid = "p_x/sum.py C/1.in C/1.out D/answers/a.txtar D/edges/a.txtar D/flags.txt "
	expander := strings.NewReplacer("!", "", "·", " ", "D/", "tests/testdata/p_x/", "C/", "tests/testdata/p_x/cases/")
	for _, added := range addedFiles {
		root := t.TempDir()
		var want, got []string
		for _, name := range strings.Fields(valid + added) {
			file := filepath.Join(root, expander.Replace(name))
			text := map[string]string{"a.out": "\x7fELF"}[filepath.Base(name)]
			err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666))
			if err != nil {
				t.Fatal(err)
			}
			if name[0] == '!' {
				want = append(want, file)
			}
		}
		for _, sentence := range []string{DescribeUnreadFiles(catalog.OpenBundle(root), "p_x"),
			DescribeOrphanData(catalog.OpenBundle(root))} {
			names, _, _ := strings.Cut(strings.Replace(sentence, " were not used", " was not used", 1), " was not used")
			got = append(got,
				strings.FieldsFunc(strings.ReplaceAll(names, ", ", ","), func(c rune) bool { return c == ',' })...)
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("of %q, these are named: %q", added, got)
		}
	}
}
