package presubmit

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/diagnosis"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

func TestMain(m *testing.M) { testutil.RunTestMain(m) }

// newTestProject returns a project with one case of p_sum, and the files in namesAndTexts, as for WriteFiles.
func newTestProject(t *testing.T, namesAndTexts ...string) Project {
	root := t.TempDir()
	testutil.WriteFile(t, root, sumDataDir+"/answers/a.txtar", sumScript)
	testutil.WriteFiles(t, root, namesAndTexts...)
	buildSettings := toolchain.Settings{
		Env: os.Environ(), WorkDir: testutil.PackageTempDir(), Limits: toolchain.CompilerLimits,
	}
	return NewProject(context.Background(), catalog.OpenBundle(root), buildSettings, true)
}

// checkLastSolution returns the result of CheckSolution for the last solution of p_sum in project.
func checkLastSolution(t *testing.T, project Project) Result {
	p, err := project.OpenProblem(context.Background(), sumName)
	testutil.RequireNoError(t, err)
	return p.CheckSolution(context.Background(), p.Solutions[len(p.Solutions)-1])
}

// Each solution triggers one check.
func TestCheckSolutionStatusAndMessage(t *testing.T) {
	t.Parallel()
	const redefinition = "def f(): pass\ndef f(): pass\nprint(8)" // every Python runs this, but pylint rejects it
	for _, c := range []struct {
		file, code string
		status     Status
		pattern    string
	}{
		{"main.go", correctSum, Passed, `^Accepted: 1 of 1 cases passed\n$`},
		{"main.go", "// WRONG\n" + formatSumProgram("fmt.Print(a + b)"), Failed,
			`main.go is not accepted(?s:.*)final newline`},
		{"main.go", formatSumProgram("fmt.Println(min(a+b, 9))"), Failed, `min needs Go 1.21`},
		{"main.go", formatSumProgram("panic(a + b)"), Failed, `\[running\]:\n +main.main\(\)\n.*\nInput:`},
		{"sum.py", "print(7)", Failed,
			`(?s)\np_sum/sum.py is not accepted.*First failure: a\n.* p_sum/sum.py -case a\b`},
		{"examples/sum.py", redefinition, Failed, `would fail on OpenJudge:\nLine 2: `},
		{"sum.cpp", "int main() {}", Failed, `^Wrong Answer: 0 of 1 `},
		{"unset.py", "def f(): return absent\nprint(8)", Failed, `would fail on OpenJudge:\nLine 1: .*absent`},
		{"fixed.py", "# first try got WRONG ANSWER, now fixed\nprint(7)", Failed, `^Wrong Answer: 0 of 1 `},
		{"examples/old/sum.py", "# WRONG\nprint(7)", MarkedWrong, `^skipped, as it starts with WRONG\n$`},
	} {
		t.Run(c.file, func(t *testing.T) {
			testutil.RequireTools(t, testutil.DefaultCompilerName(c.file))
			if strings.Contains(c.code, "min(") && testutil.MinGoRelease() != "go1.10" {
				t.Skip("needs GoVersion go1.10")
			}
			t.Parallel()
			result := checkLastSolution(t,
				newTestProject(t, sumName+"/main.go", correctSum, sumName+"/"+c.file, c.code))
			testutil.RequireMatch(t, result.Summary+"\n"+result.Details, c.pattern)
			if result.Status != c.status {
				t.Errorf("got status %d, want %d", result.Status, c.status)
			}
		})
	}
}

func TestMissingCompilerSkipsOnlyBundledExamples(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("GOROOT", "")
	for solution, want := range map[string]Status{
		"p_maze/examples/a.cpp": NoCompiler, "p_t07206/examples/a.py": NoCompiler,
		"p_maze/main.go": Failed, "p_maze/mine.py": Failed, "p_sum/sum.cpp": Failed, "p_sum/examples/a.py": Failed,
	} {
		name, _, _ := strings.Cut(solution, "/")
		data := "tests/testdata/" + name + "/cases/"
		project := newTestProject(t, solution, "", data+"1.in", "", data+"1.out", "")
		p, err := project.OpenProblem(context.Background(), name)
		testutil.RequireNoError(t, err)
		if got := p.CheckSolution(context.Background(), solution); got.Status != want {
			t.Errorf("%s: got %+v, want status %d", solution, got, want)
		} else {
			testutil.RequireMatch(t, got.Details, `cannot find the program (g\+\+|python3|go), `)
		}
	}
}

func TestSolutionFailsIfItsPythonIsBroken(t *testing.T) {
	testutil.RequireTools(t, "python3")
	t.Setenv("PYTHONHOME", t.TempDir())
	if got := checkLastSolution(t, newTestProject(t, sumName+"/sum.py", "print(8)")); got.Status != Failed {
		t.Errorf("got %+v, want status Failed", got)
	}
}

func TestOpenProblemClassifiesFiles(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ names, want string }{
		{"sum.py", `^p_sum/sum.py\n$`},
		{"a.go b.go", `^p_sum/a.go p_sum/b.go\n$`},
		{"a.py main.go second/main.go venv/pyvenv.cfg venv/b.py cmake-build-debug/c.cpp b/CMakeFiles/c.c",
			`^p_sum/main.go p_sum/a.py p_sum/second/main.go\n$`},
		{"main.go more.go", `^p_sum/main.go\nproblem error: p_sum/more.go would not be pasted`},
		{"main.go sum.cpp", `^p_sum/main.go p_sum/sum.cpp\nwarning: Go rejects p_sum/sum.cpp .*p_sum/examples\n$`},
		{"sum.py 1.in 1.out in.txt a.in notes.txt", `^p_sum/sum.py\n$`},
		{"sum.py test/sample-1.in test/sample-1.out test/sample-2.in", `\nerror: .*half a case in .*sample-2.in;`},
		{"sum.py a.txtar", `^p_sum/sum.py\nproblem error: .*a.txtar was not used.*\nerror: no verdict: `},
		{"sum.py ../" + sumDataDir + "/edges/a.txtar",
			`^p_sum/sum.py\nproblem error: .*a.txtar was not .* runs p_sum/main.go`},
		{"notes.txt", `^\nerror: p_sum has no solution`},
		{"WRONG.py", `\nerror: nothing in p_sum was tested`},
	} {
		project := newTestProject(t)
		for _, name := range strings.Fields(c.names) {
			testutil.WriteFile(t, project.Bundle.Root, sumName+"/"+name, "# "+name)
		}
		p, err := project.OpenProblem(context.Background(), sumName)
		got := strings.Join(p.Solutions, " ") + "\n"
		for _, message := range p.Errors {
			got += "problem error: " + message + "\n"
		}
		for _, warning := range p.Warnings {
			got += "warning: " + warning + "\n"
		}
		if err != nil {
			got += "error: " + err.Error()
		}
		testutil.RequireMatch(t, got, c.want)
	}
}

func TestPassedResultHasTotalTimeNotesAndRisks(t *testing.T) {
	p := &Problem{}
	r := grade.SourceResult{
		Verdict: problem.Accepted, PassedCount: 3, CaseCount: 3, TotalCPU: 1825 * time.Millisecond,
		Limits: problem.Limits{Time: time.Second},
	}
	result := p.summarizeResult("a.py", r, diagnosis.Diagnosis{Notes: []string{"A note."}, Risks: []string{"A risk."}})
	testutil.RequireMatch(t, result.Summary, `^Accepted: 3 of 3 cases passed; they took 1825 ms in all, .* 1000 ms$`)
	if result.Status != Passed || !slices.Equal(result.Warnings, []string{"A note.", "A risk."}) {
		t.Errorf("got %+v, want status Passed, with the note and the risk as warnings", result)
	}
}

func TestWrongMarkerMustBeFirstWord(t *testing.T) {
	t.Parallel()
	p := &Problem{project: newTestProject(t)}
	for code, want := range map[string]bool{
		"# WRONG": true, "\uFEFF// WRONG: no leg rule\r\n": true, `"""WRONG, on purpose`: true, "/* WRONG解法": true,
		"# WRONG\nanswer = 1": true, "# fixed the WRONG formula": false, "# 改了 WRONG": false, "#\n# WRONG": false,
		"# WRONG ANSWER at first": false, "# WRONG_ANSWER": false, "# WRONG-answer": false, "# WRONGLY": false,
		"# wrong": false,
	} {
		testutil.WriteFile(t, p.project.Bundle.Root, "a.py", code)
		if p.hasWrongSolutionMarker("a.py") != want {
			t.Errorf("hasWrongSolutionMarker on %q = %t, want %t", code, !want, want)
		}
	}
}
