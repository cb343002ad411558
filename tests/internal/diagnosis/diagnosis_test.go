package diagnosis

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/parallel"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/repair"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

func TestMain(m *testing.M) { testutil.RunTestMain(m) }

// A nil Program, which no real result has, causes the panic.
func TestPanicIsRecoveredAsNote(t *testing.T) {
	broken := grade.SourceResult{Verdict: problem.CompileError}
	ctx, g := context.Background(), grade.Grader{}
	for _, a := range []Diagnosis{Diagnose(ctx, g, broken, Options{}), DiagnoseForResultsTable(ctx, g, broken)} {
		testutil.RequireMatch(t, strings.Join(a.Notes, "\n"), `^The judge had an internal error .*nil pointer`)
	}
}

// A findingSummary is the part of a finding that a test compares. It omits the text, and so survives a rewording.
type findingSummary struct {
	kind        Kind
	line        int
	isSecondary bool // it does not explain the first failure
}

// expectedFinding returns the summary of one finding that explains the first failure, or nil if kind is noKind.
func expectedFinding(kind Kind, line int) []findingSummary {
	if kind == noKind {
		return nil
	}
	return []findingSummary{{kind: kind, line: line}}
}

func checkFindings(t *testing.T, findings []Finding, want []findingSummary) {
	t.Helper()
	var got []findingSummary
	for _, f := range findings {
		got = append(got, findingSummary{f.Kind, f.Line, !f.ExplainsFirstFailure})
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v; the report says:\n%s", got, want,
			strings.Join(Diagnosis{Findings: findings}.FormatCauses(), "\n"))
	}
}

// newProblem returns a problem whose cases are texts: an input, then an answer, for each.
func newProblem(texts ...string) problem.Problem {
	p := problem.Problem{Name: "custom", Origin: problem.FromDirectory, Check: compare.Comparison{}.Check}
	for i := 0; i < len(texts); i += 2 {
		p.Cases = append(p.Cases, problem.NewCase(fmt.Sprint(1+i/2), texts[i], texts[i+1]))
	}
	return p
}

// newHorseProblem returns the horse problem with the stored cases in names, or with all if names is empty.
func newHorseProblem(t *testing.T, names ...string) problem.Problem {
	p := *testutil.OpenBundle().Lookup(catalog.Horse)
	stored, err := testutil.OpenBundle().ReadScriptCases(p.Name)
	testutil.RequireNoError(t, err)
	p.Cases = sliceutil.Filter(stored, func(c problem.Case) bool {
		return names == nil || slices.Contains(names, c.Name)
	})
	p.Origin = problem.FromBundle
	return p
}

// A judgeCall is the arguments of one invocation of the judge.
type judgeCall struct {
	problem    problem.Problem
	file, code string
	settings   toolchain.Settings
	options    Options
}

type silentObserver struct{}

func (silentObserver) BuildFinished(grade.SourceResult) {}
func (silentObserver) CaseFinished(*grade.CaseResult)   {}
func (silentObserver) ShowProgress(string)              {}

func newBuilder(s toolchain.Settings) *toolchain.Builder {
	s.Env, s.WorkDir, s.Limits = os.Environ(), testutil.PackageTempDir(), toolchain.CompilerLimits
	return toolchain.NewBuilder(context.Background(), s)
}

// getPythonBuilder detects Python only once, and skips its site module for a faster start.
var getPythonBuilder = sync.OnceValue(func() *toolchain.Builder {
	return newBuilder(toolchain.Settings{Flags: []string{"-S"}})
})

// diagnose grades c.code, and returns its diagnosis.
func (c judgeCall) diagnose(t *testing.T) Diagnosis {
	t.Helper()
	testutil.RequireTools(t, cmp.Or(c.settings.Compiler, testutil.DefaultCompilerName(c.file)))
	ctx := context.Background()
	builder := newBuilder(c.settings)
	if c.settings.Compiler == "" && filepath.Ext(c.file) == ".py" {
		builder = getPythonBuilder()
	}
	g := grade.Grader{Problem: c.problem, Builder: builder, Cores: make(parallel.Semaphore, 2)}
	r, err := g.Grade(ctx, fsutil.NewFile(testutil.WriteFile(t, t.TempDir(), c.file, c.code)), silentObserver{})
	testutil.RequireNoError(t, err)
	c.options.Progress = func(string) {}
	return Diagnose(ctx, g, r, c.options)
}

func TestSecondaryFindingsGetHeading(t *testing.T) {
	primary := newFormattingCause(spacing, "Only the spacing.")
	secondary := setExplainsFirstFailure(false, newCause(divisionByZero, "It divides by zero."))
	secondaryOnly := Diagnosis{Findings: secondary}
	both := Diagnosis{Findings: slices.Concat(primary, secondary, secondary)}
	testutil.RequireMatch(t, strings.Join(secondaryOnly.FormatCauses(), "\n"),
		`^The first failure is not explained\..*\nIt divides by zero\.$`)
	testutil.RequireMatch(t, strings.Join(both.FormatCauses(), "\n"),
		`^Only the spacing.*\nThis is wrong too.*\nIt divides.*\nIt divides.*$`)
	afterSymptom := Diagnosis{Findings: slices.Concat(newSymptom(neverPrints, "It prints nothing."), secondary)}
	afterSymptom.Findings[1].Line = 9
	testutil.RequireMatch(t, strings.Join(afterSymptom.FormatCauses(), "\n"),
		`^It prints nothing.*\nThe cause of that is not known`)
	if secondaryOnly.IsExplained() || !both.IsExplained() || afterSymptom.IsExplained() {
		t.Error("only a cause of the first failure settles it")
	}
}

// findLineNumber returns the number of the first line of code that contains text.
func findLineNumber(code, text string) int {
	before, _, _ := strings.Cut(code, text)
	return 1 + strings.Count(before, "\n")
}

func TestRankFindingsDropsRedundantFindings(t *testing.T) {
	e := evidence{program: newProgram("a.c", "1\n2\n3\n")}
	format := e.attachSourceLine(3, newFormattingCause(formatMismatch, ""))
	pointer := e.attachSourceLine(3, newCause(invalidPointer, ""))
	secondary, noOutput := setExplainsFirstFailure(false, newCause(outsideArray, "")), newSymptom(neverPrints, "")
	checkFindings(t, rankFindings(slices.Concat(secondary, format, pointer, noOutput)).Findings,
		[]findingSummary{{kind: formatMismatch, line: 3}, {kind: neverPrints}, {kind: outsideArray, isSecondary: true}})
	fix := e.describeSuggestedFix(repair.Change{Old: toolchain.Token{Line: 3}})
	checkFindings(t, rankFindings(slices.Concat(pointer, noOutput, fix)).Findings,
		[]findingSummary{{kind: suggestion, line: 3}, {kind: invalidPointer, line: 3}})
}

func TestAnalyzerIsSkippedByPreviousFindings(t *testing.T) {
	returning := func(findings []Finding) func(evidence) []Finding {
		return func(evidence) []Finding { return findings }
	}
	analyzers := []analyzer{
		newFailureAnalyzer(returning(setExplainsFirstFailure(false, newSufficientCause(voidMain, ""))),
			isFailureFullyExplained),
		newFailureAnalyzer(returning(newSymptom(neverPrints, "")), hasSymptom),
		newFailureAnalyzer(returning(newCause(overflow, "")), hasSymptom),
		newFailureAnalyzer(returning(newCause(invalidPointer, "")), hasCause),
		newFailureAnalyzer(returning(newCause(invalidBool, "")), hasCause),
		newFailureAnalyzer(returning(newFormattingCause(spacing, "")), isWrongOutputExplained),
		newFailureAnalyzer(returning(newCause(unexpectedWord, "")), isWrongOutputExplained),
		newFailureAnalyzer(returning(newSufficientCause(prompt, "")), isFailureFullyExplained),
		newFailureAnalyzer(returning(newCause(exitStatus, "")), isFailureFullyExplained),
		{find: returning(newCause(missingSibling, ""))},
	}
	checkFindings(t, runAnalyzers(newOutputEvidence(t, "1", "2"), analyzers), []findingSummary{
		{kind: voidMain, isSecondary: true}, {kind: neverPrints}, {kind: invalidPointer}, {kind: spacing},
		{kind: prompt}, {kind: missingSibling},
	})
	checkFindings(t, runAnalyzers(newOutputEvidence(t, "1", "1"), analyzers), expectedFinding(missingSibling, 0))
}

func TestEachFaultKindHasDescription(t *testing.T) {
	e := evidence{program: &toolchain.Program{}}
	for kind := range toolchain.Exception + 1 {
		f := e.convertFaultsToFindings(toolchain.Fault{Kind: kind, Details: []string{"a", "b"}})[0]
		if f.Kind == noKind || strings.Contains(f.Text, "$") {
			t.Errorf("the fault %d gives %+v", kind, f)
		}
	}
}

func TestOutOfBoundsAccessIsCauseOnlyIfItAffectsOutput(t *testing.T) {
	for _, kind := range outOfBoundsKinds {
		for _, c := range []struct {
			name, output, rerun string
			hasModelMatch, want bool
		}{
			{"sanitizers change the output", "200", "7", false, true},
			{"sanitizers change nothing", "200", "200", false, false},
			{"extra output", "3 0", "3 0", false, true},
			{"non-text output", "3\x01", "3\x01", false, true},
			{"the fault model matches the output", "200", "7", true, false},
		} {
			e := newOutputEvidence(t, "3", c.output)
			e.program = &toolchain.Program{}
			modelMatch := setExplainsFirstFailure(c.hasModelMatch, newCause(faultModelMatch, ""))
			rerun := newOutputEvidence(t, "3", c.rerun).report.FirstFailure
			rerun.Stderr.Head = "ERROR: AddressSanitizer: global-buffer-overflow"
			if e.faultExplainsFailure(Finding{Kind: kind}, rerun, true, modelMatch) != c.want {
				t.Errorf("%s: the kind %d should give %t", c.name, kind, c.want)
			}
		}
	}
}
