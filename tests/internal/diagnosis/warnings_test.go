package diagnosis

import (
	"fmt"
	"testing"

	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

// The texts are GCC's and clang's. TestOnlyRelevantFaultsAreCauses uses a real compiler.
func TestWarningIsACauseOnlyIfItChangesResults(t *testing.T) {
	format := func(needed, given string) string {
		return fmt.Sprintf("format '%%x' expects argument of type %s, but argument 2 has type %s [-Wformat=]",
			needed, given)
	}
	const empty = "suggest braces around empty body in an 'if' statement [-Wempty-body]"
	for _, c := range []struct {
		text, code, answer string
		kind               Kind
	}{
		{format("'int *'", "'int'"), "", "1", formatMismatch},
		{format("'float *'", "'double *'"), "", "1", formatMismatch},
		{format("'char *'", "'char (*)[51]'"), "", "1", noKind},
		{format("'long int *'", "'ll *' {aka 'long long int *'}"), "", "1", noKind},
		{format("'int'", "'long long int'"), "", "1", noKind},
		{format("'int'", "'long long int'"), "", "3000000000", formatMismatch},
		{"format specifies type 'int' but the argument has type 'size_t' (aka 'unsigned long') [-Wformat]",
			"", "1", noKind},
		{"format specifies type 'int' but the argument has type 'double' [-Wformat]", "", "1", formatMismatch},
		{"too many arguments for format [-Wformat-extra-args]", "", "1", noKind},
		{empty, "if (f(a[g(1)]));", "1", emptyBody},
		{empty, "if (a); else b();", "1", noKind},
		{"this 'if' clause does not guard... [-Wmisleading-indentation]", "if (a) b(); c();", "1", noKind},
		{"statement with no effect [-Wunused-value]", "a == 1;", "1", noEffect},
		{"statement with no effect [-Wunused-value]", "for (i; i < n; i++)", "1", noKind},
		{"comparison between pointer and integer", `if (s[i] == "a")`, "1", pointerIntegerMismatch},
		{"comparison between pointer and integer", "if (s[i] == NULL)", "1", noKind},
		{"implicit declaration of function 'sqrt' [-Wimplicit-function-declaration]", "", "1", noKind},
	} {
		e := newOutputEvidence(t, c.answer, "2")
		e.program = &toolchain.Program{Code: c.code + " // a line"}
		sanitized := sanitizerResult{warnings: []warning{{1, c.text, c.code}}}
		t.Run(c.text, func(t *testing.T) {
			checkFindings(t, findHarmfulCompilerWarning(e, sanitized), expectedFinding(c.kind, 1))
		})
	}
}

// The failing input may read either of them.
func TestEveryUninitializedVariableIsReported(t *testing.T) {
	e := evidence{program: newProgram("a.c", "use(a);\nuse(b);")}
	a := warning{line: 1, text: "'a' may be used uninitialized [-Wmaybe-uninitialized]"}
	b := warning{line: 2, text: "variable 'b' is uninitialized when used here [-Wuninitialized]"}
	checkFindings(t, e.explainNondeterminism([]warning{a, a}), expectedFinding(nondeterministicOneWarning, 1))
	both := e.explainNondeterminism([]warning{a, b})
	checkFindings(t, both, expectedFinding(nondeterministicManyWarnings, 0))
	testutil.RequireMatch(t, both[0].Text, `not known\.\nLine 1 may read a .*\n    use\(a\);\nLine 2 may read b `)
}
