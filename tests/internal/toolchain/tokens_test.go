package toolchain_test

import (
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/toolchain"
)

func TestScanTokensInEachLanguage(t *testing.T) {
	for _, c := range []struct{ file, code, want string }{
		{"a.c", "#include <a.h>\nif (a<=b) // c < d\n  x/*<\n*/-=1e-6;", "if ( a <= b ) x -= 1e-6 ;"},
		{"a.c", `puts("a \" // b"), '"' < '\x27';`, `puts ( "a \" // b" ) , '"' < '\x27' ;`},
		{"a.cpp", `map<int, vector<int>> m; cout<<1'000<<R"(")"; p->x--;`,
			`map m ; cout << 1'000 << R"(")" ; p -> x -- ;`},
		{"a.cpp", "i<n&&j>0", "i < n && j > 0"},
		{"a.cpp", "i<n and n>0", "i < n and n > 0"},
		{"a.cpp", "vector<int> v; i<v.size() or j>0", "vector v ; i < v . size ( ) or j > 0"},
		{"a.c", "f(a<b, c>d) /* never closed", "f ( a < b , c > d )"},
		{"a.py", "a // 2 # b's\n'''c's\n#''' or 马1", "a / / 2 '''c's\n#''' or 马1"},
		{"a.py", "x<a or y>b", "x < a or y > b"},
		{"a.go", "s := `a\n\"` + x", "s := `a\n\"` + x"},
		{"a.java", "List<int[]> a; b >>>= 1", "List a ; b >>>= 1"},
	} {
		var got []string
		for _, token := range tokenize(c.file, c.code) {
			got = append(got, token.Text)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q gives %q", c.code, got)
		}
	}
}

func TestTokensHaveOffsetAndLine(t *testing.T) {
	want := []toolchain.Token{{Text: "a", Offset: 0, Line: 1}, {Text: "b", Offset: 8, Line: 3}}
	if got := tokenize("a.c", "a\n/*\n*/ b"); !slices.Equal(got, want) {
		t.Error(got)
	}
}

// If the rest of the line were rescanned for each fragment, the test would take minutes.
func TestUnclosedDelimitersAreScannedInLinearTime(t *testing.T) {
	const count = 20_000
	for fragment, want := range map[string]int{"a<b,": 4 * count, "/* ": 0, `R"(`: 1} {
		if got := len(tokenize("a.cpp", strings.Repeat(fragment, count))); got != want {
			t.Errorf("%q gives %d tokens", fragment, got)
		}
	}
}

func tokenize(file, code string) []toolchain.Token {
	p := toolchain.Program{Code: code, Toolchain: &toolchain.Toolchain{Language: toolchain.DetectLanguage(file)}}
	return p.Tokens()
}
