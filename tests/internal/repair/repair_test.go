package repair

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/parallel"
	_ "bfsroutes/tests/internal/testutil" // for the flags that go test ./... gives every package
	"bfsroutes/tests/internal/toolchain"
)

// newProgram returns an unbuilt program with code, in the language of file.
func newProgram(file, code string) *toolchain.Program {
	return &toolchain.Program{Code: code, Toolchain: &toolchain.Toolchain{Language: toolchain.DetectLanguage(file)}}
}

func TestOperatorAndIntegerChanges(t *testing.T) {
	for code, want := range map[string]string{
		"a < b":                       "a <= b; a > b; a >= b",
		"a == b":                      "a != b; a >= b; a <= b",
		"x = -1":                      "x = 0; x = -2; x = 1",
		"x[i]-1":                      "x[i]+1; x[i]-2; x[i]-0",
		"return -1":                   "return 0; return -2; return 1",
		"f(0)":                        "f(1); f(-1)",
		"a && b; break":               "a || b; break; a && b; continue",
		`vector<int> v; "a<1" // 1<2`: "",
		"x = 1.5 * 007 * 1e-6, i++":   "",
	} {
		var got []string
		for c := range generateCandidateFixes(context.Background(), newProgram("a.cpp", code)) {
			if !isVariableOrOffByOneChange(c) {
				got = append(got, c.Old.ReplaceInCode(code, c.Text))
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s gives %q", code, got)
		}
	}
}

func isVariableOrOffByOneChange(c Change) bool {
	return isIdentifier(c.Text) || strings.HasSuffix(c.Text, " 1")
}

// want lists each changed line, without the - 1 variants.
func TestOffByOneAndVariableChanges(t *testing.T) {
	for _, c := range []struct{ file, code, want string }{
		{"a.py", "import math\nn = f()\nprint(n)", "n = f() + 1; print(n + 1)"},
		{"a.py", "def f(a, b):\n  return a", "return a + 1; return b"},
		{"a.py", "for i in s:\n  k = v.x", "k = v.x + 1; i = v.x"},
		{"a.py", "a = b = []\nif a[0]: pass", "a = b = [] + 1; if a[0] + 1: pass; b = b = []; a = a = []"},
		{"a.c", "int f(char *s, int n) {\nint a[9], k;\nscanf(\"\", &k);\nif (n) a[k]++;\n}",
			`if (n + 1) a[k]++;; if (n) a[k + 1]++;; scanf("", &n);; if (k) a[k]++;; if (n) a[n]++;`},
		{"a.c", "int g;\nvoid f(int a) { int b; }\nvoid h(int c) {\nreturn c;\n}", "return c + 1;; return g;"},
		{"a.cpp", "vector<int> v, w;\ncout << v.size() << endl;",
			"cout << v.size() + 1 << endl;; cout << w.size() << endl;"},
	} {
		var got []string
		for change := range generateCandidateFixes(context.Background(), newProgram(c.file, c.code)) {
			if isVariableOrOffByOneChange(change) && !strings.HasSuffix(change.Text, "- 1") {
				lines := strings.Split(change.Old.ReplaceInCode(c.code, change.Text), "\n")
				got = append(got, strings.TrimSpace(lines[change.Old.Line-1]))
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%q gives %q", c.code, got)
		}
	}
}

func TestChangesAreGeneratedLazily(t *testing.T) {
	p := newProgram("a.py", "a < b\n"+strings.Repeat("12,", 2000))
	ctx, cancel := context.WithCancel(context.Background())
	for c := range generateCandidateFixes(ctx, p) {
		if c.Text != "<=" {
			t.Errorf("the first change is %v", c)
		}
		break
	}
	cancel()
	if changes := slices.Collect(generateCandidateFixes(ctx, p)); changes != nil {
		t.Errorf("%d changes are made after Ctrl-C", len(changes))
	}
}

// A token past the end of the source, which no real program has, causes the panic.
func TestPanicInTryChangeIsReturnedAsError(t *testing.T) {
	failed := grade.SourceResult{Program: &toolchain.Program{}}
	search := Search{Failed: failed, Grader: grade.Grader{Cores: make(parallel.Semaphore, 1)}}
	_, err := search.tryChange(context.Background(), Change{toolchain.Token{Offset: 9}, "<"})
	if !errors.Is(err, errPanic) {
		t.Error(err)
	}
}
