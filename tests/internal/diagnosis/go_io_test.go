package diagnosis

import (
	"context"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/textutil"
)

// newGoSource returns a Go source whose main has statements, from line 4.
func newGoSource(statements string) string {
	return "package main\nimport (\"bufio\"; \"bytes\"; \"fmt\"; \"os\"; \"strings\")\n" +
		"var _, _, _, _, _ = bufio.ErrTooLong, bytes.Buffer{}, fmt.Sprint, os.Args, strings.Split; func main() {\n" +
		statements + "\n}\n"
}

// newGoEvidence returns the evidence of a Go source with the given failure on input, without running it.
func newGoEvidence(statements, input string, failure grade.CaseResult) evidence {
	failure.Case = problem.NewCase("1", input, "")
	program := newProgram("a.go", newGoSource(statements))
	results := []grade.CaseResult{{CheckResult: problem.CheckResult{Verdict: failure.Verdict}}}
	return collectEvidence(context.Background(), grade.Grader{},
		grade.SourceResult{Program: program, FirstFailure: &failure, Cases: results, HasDefaultTime: true}, Options{})
}

func TestUnflushedWriterRequiresEmptyOutputAndNoFlush(t *testing.T) {
	const writer = "w := bufio.NewWriter(os.Stdout)\n"
	for _, c := range []struct {
		statements, output string
		kind               Kind
	}{
		{writer + "// w.Flush()", "", neverFlushed},
		{writer, "7\n", noKind},
		{writer + "defer w.Flush()", "", noKind},
		{"w := bufio.NewWriter(os.Stderr)", "", noKind},
		{"}\nfunc unused() { helper() }\nfunc helper() {\n" + writer, "", noKind},
	} {
		outcome := testutil.CheckOutput(t, compare.Comparison{}.Check, "", "10\n", c.output)
		e := newGoEvidence(c.statements, "", grade.CaseResult{CheckResult: outcome,
			OutputExcerpt: textutil.NewExcerpt(c.output)})
		checkFindings(t, findUnflushedWriter(e), expectedFinding(c.kind, 4))
	}
}

func TestTruncatedOutputIsRerunUnbuffered(t *testing.T) {
	t.Parallel()
	const writer, prints = "w := bufio.NewWriter(os.Stdout)\n", "for i := 0; i < 3000; i++ { fmt.Fprintln(w, 10) }\n"
	for _, c := range []struct {
		name, statements string
		want             []findingSummary
	}{
		{"no Flush, and a full buffer", writer + prints, expectedFinding(neverFlushed, 4)},
		{"os.Exit", writer + "defer w.Flush()\nif w == nil { os.Exit(0) }\n" + prints + "os.Exit(0)",
			expectedFinding(exitSkipsFlush, 8)},
		{"the writer is not used", writer + "fmt.Println(10 + w.Buffered())", expectedFinding(truncatedOutput, 0)},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			a := judgeCall{problem: newProblem("", strings.Repeat("10\n", 3000)), file: "a.go",
				code: newGoSource(c.statements)}.diagnose(t)
			checkFindings(t, a.Findings, c.want)
		})
	}
}

func TestScannerLimitIsCauseOnlyIfLargerBufferChangesResult(t *testing.T) {
	t.Parallel()
	const scanner, prints = "s := bufio.NewScanner(os.Stdin)\n", "s.Scan(); fmt.Println(len(s.Text()))"
	longLine := strings.Repeat("1 ", 40_000)
	for _, c := range []struct {
		name, statements, input string
		kind                    Kind
	}{
		{"a long line", scanner + prints, longLine, scannerLimit},
		{"a short line", scanner + prints, "1", noKind},
		{"short words", scanner + "s.Split(bufio.ScanWords)\n" + prints, longLine, noKind},
		{"the scanner is never used", "if len(os.Args) > 5 {\n" + scanner + prints + "}\nfmt.Println(7)", longLine,
			noKind},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			a := judgeCall{problem: newProblem(c.input, "80000\n"), file: "a.go",
				code: newGoSource(c.statements)}.diagnose(t)
			checkFindings(t, a.Findings, expectedFinding(c.kind, 4))
		})
	}
}

func TestUnbufferedScanRequiresTimeoutOnLargeInput(t *testing.T) {
	const tle, inLoop = problem.TimeLimitExceeded, "fmt.Scan(&n)\nfor { fmt.Scan(&n) }"
	for _, c := range []struct {
		statements string
		inputBytes int
		verdict    problem.Verdict
		readAll    bool
		want       []findingSummary
	}{
		{inLoop, 100_001, tle, false, expectedFinding(slowScan, 5)},
		{inLoop, 100_001, tle, true, expectedFinding(slowScanAfterFullRead, 5)},
		{`fmt.Fscanf(os.Stdin, "%s", &s)`, 100_001, tle, false, expectedFinding(slowScan, 4)},
		{inLoop, 100_000, tle, false, nil},
		{inLoop, 100_001, problem.WrongAnswer, false, nil},
		{"fmt.Scan(&n)\nin := bufio.NewReader(os.Stdin)\nfor { fmt.Fscan(in, &n) }", 100_001, tle, false, nil},
		{"}\nfunc unused() {\n" + inLoop, 100_001, tle, false, nil},
		{"var fmt reader\nfor { fmt.Scan() }", 100_001, tle, false, nil},
	} {
		failure := grade.CaseResult{CheckResult: problem.CheckResult{Verdict: c.verdict}, ReadAllInput: c.readAll}
		e := newGoEvidence(c.statements, strings.Repeat("1", c.inputBytes), failure)
		checkFindings(t, findUnbufferedScan(e), c.want)
		isCause, hasAdvice := c.want != nil && !c.readAll, noteLimitsMayDifferOnJudge(e, findUnbufferedScan(e)) != nil
		if c.verdict == tle && isCause == hasAdvice {
			t.Errorf("%q: there should be advice on -time only where the cause is not known", c.statements)
		}
	}
}

func TestIdleTimeoutIsNotReportedAsSlowScan(t *testing.T) {
	failure := grade.CaseResult{CheckResult: problem.CheckResult{Verdict: problem.TimeLimitExceeded}}
	failure.IdleTimedOut = true
	checkFindings(t, findUnbufferedScan(newGoEvidence("for { fmt.Scan(&n) }", strings.Repeat("1", 200_000),
		failure)), nil)
}

func TestSlowScanIsFoundInARun(t *testing.T) {
	if testutil.LikeMac {
		t.Skip("Linux's ps counts only whole seconds")
	}
	t.Parallel()
	p := newProblem(strings.Repeat("1 ", 2_000_000), "")
	p.StatedLimits.Time = 50 * time.Millisecond
	code := newGoSource("for n := 0; ; {\nif _, err := fmt.Scan(&n); err != nil { return } }")
	checkFindings(t, judgeCall{problem: p, file: "a.go", code: code}.diagnose(t).Findings, expectedFinding(slowScan, 5))
}
