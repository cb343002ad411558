package tests_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/loader"
	"bfsroutes/tests/internal/presubmit"
	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/testutil/oracle"
	"bfsroutes/tests/internal/textutil"
)

// TestCases runs all the checks that a solution must pass before it is submitted. It ends by printing a summary line
// for each solution, and the warnings.
func TestCases(t *testing.T) {
	t.Parallel()
	if message := loader.DescribeOrphanData(testutil.OpenBundle()); message != "" { // they may belong to any problem
		reportErrors(t, []string{message})
	}
	names := loadProject().Bundle.Names
	summaries := make([]string, len(names))
	t.Cleanup(func() { fmt.Print(strings.Join(summaries, "")) }) // t.Log would be hidden without -v
	for i, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkSolutionsAndScripts(t, name, func(subject, message string) {
				summaries[i] += textutil.EscapeNonPrintable(loadProject().RelativizePaths(subject+": "+message)) + "\n"
			})
		})
	}
}

// checkSolutionsAndScripts judges each solution of the problem name, and then runs its scripts. It calls addSummary for
// each result and warning.
func checkSolutionsAndScripts(t *testing.T, name string, addSummary func(subject, message string)) {
	p, err := openProblemOnce(name)
	reportErrors(t, p.Errors)
	for _, warning := range p.Warnings {
		addSummary(name, "warning: "+warning)
	}
	if err != nil {
		t.Fatal(loadProject().RelativizePaths(err.Error()))
	}
	for _, solution := range p.Solutions {
		t.Run(path.Base(solution), func(t *testing.T) {
			result := p.CheckSolution(context.Background(), solution)
			addSummary(solution, result.Summary)
			for _, warning := range result.Warnings {
				addSummary(solution, "warning: "+warning)
			}
			requirePassed(t, result)
		})
	}
	for _, dir := range []string{"answers", "edges"} {
		scripts, err := catalog.ListTestScripts(testutil.OpenBundle().TestdataDir(name, dir))
		testutil.RequireNoError(t, err)
		if scripts != nil && p.MainGo != "" {
			hasShownFailure := t.Failed()
			if !t.Run(dir, func(t *testing.T) { runScriptsUntilFailure(t, p, scripts, hasShownFailure) }) {
				return
			}
		}
	}
}

func reportErrors(t testing.TB, messages []string) {
	for _, message := range messages {
		t.Error(textutil.EscapeNonPrintable(loadProject().RelativizePaths(message)))
	}
}

func requirePassed(t *testing.T, result presubmit.Result) {
	switch result.Status {
	case presubmit.Failed:
		t.Fatal(result.Details)
	case presubmit.NoCompiler:
		testutil.SkipOrFailWithReason(t, result.Details)
	case presubmit.MarkedWrong:
		t.SkipNow()
	}
}

// coveredScriptPattern matches the paths of the scripts that a test runs, or that TestCases reports as misplaced.
var coveredScriptPattern = regexp.MustCompile(`^tests/testdata/|^p_[^/]+/|^tests/judge/testdata(/slow)?/[^/]+\.txtar$`)

func TestAllTxtarFilesAreRun(t *testing.T) {
	t.Parallel()
	projectFS := os.DirFS(testutil.ProjectPath())
	testutil.RequireNoError(t, fs.WalkDir(projectFS, ".", func(file string, entry fs.DirEntry, err error) error {
		isHidden := file != "." && strings.HasPrefix(path.Base(file), ".")
		if err != nil || isHidden && entry.IsDir() {
			return fs.SkipDir
		}
		if strings.EqualFold(path.Ext(file), ".txtar") && !isHidden && !coveredScriptPattern.MatchString(file) {
			t.Errorf("no test runs %s: move it to tests/testdata/p_NAME/answers/CASE.txtar, or remove it", file)
		}
		return nil
	}))
}

func TestStoredCasesMeetConstraintsAndMatchOracle(t *testing.T) {
	t.Parallel()
	for _, name := range catalog.ListPuzzleNames() {
		for _, c := range testutil.LoadBundledCases(t, name) {
			p, err := catalog.ParsePuzzle(name, c.Input)
			h, isHorse := p.(solver.Horse)
			switch {
			case c.Files != nil: // a downloaded or saved case need not be in canonical form
			case c.Comment == "":
				t.Errorf("%s must start with a comment", c.Name)
			case err != nil || p.Input() != c.Input || isHorse && !h.SatisfiesConstraints():
				t.Errorf("%s is not a canonical input within the statement's constraints; move it to edges", c.Name)
			case oracle.ComputeAnswer(t, p) != c.Answer:
				t.Errorf("%s: got the answer\n%.4000s\nwant\n%.4000s", c.Name, c.Answer, oracle.ComputeAnswer(t, p))
			}
		}
	}
}
