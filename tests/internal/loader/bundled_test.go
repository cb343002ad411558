package loader_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/loader"
	"bfsroutes/tests/internal/problemformat"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

// newBundledRequest returns the request for a problem p_x. It takes a name and a text for each of its data files.
func newBundledRequest(t *testing.T, namesAndTexts ...string) loader.Request {
	root := t.TempDir()
	testutil.WriteFiles(t, filepath.Join(root, "tests/testdata/p_x"), namesAndTexts...)
	return loader.Request{Bundle: catalog.OpenBundle(root), Problem: "p_x"}
}

// On Windows and macOS, export would write both cases to one file.
func TestCaseFileIsRenamedIfScriptHasItsNameInAnyLetterCase(t *testing.T) {
	t.Parallel()
	const script = "stdin input\nexec p_x\ncmp stdout answer\ncmp stderr nothing\n-- input --\n-- answer --\n"
	request := newBundledRequest(t, "answers/sample.txtar", script,
		"cases/Sample.in", "", "cases/Sample.out", "", "cases/1.in", "", "cases/1.out", "")
	p, err := loader.LoadProblem(context.Background(), request, toolchain.Settings{})
	testutil.RequireNoError(t, err)
	var names []string
	for _, c := range p.Cases {
		names = append(names, c.Name)
	}
	testutil.RequireMatch(t, strings.Join(names, " "), `^1 cases/Sample sample$`)
}

func TestCommandBuildsOnlyHelpersThatItRuns(t *testing.T) {
	t.Parallel()
	// as a checker, it rejects
	const program = "package main\nimport \"os\"\nfunc main() { os.Exit(len(os.Args) / 4) }\n"
	base := newBundledRequest(t, "flags.txt", "-checker check.go -generator gen.go -reference slow.go",
		"check.go", program, "gen.go", program, "slow.go", program, "mine.go", program,
		"cases/1.in", "", "cases/1.out", "")
	dataDir := base.Bundle.TestdataDir("p_x")
	mine := fsutil.NewFile(dataDir.FullPath("mine.go"))
	for want, request := range map[string]loader.Request{
		"":                        {Purpose: loader.ForReading},
		"check.go":                {},
		"slow.go check.go":        {InputPath: dataDir.FullPath("cases/1.in")},
		"slow.go gen.go check.go": {Purpose: loader.ForStress},
		"mine.go mine.go mine.go": {
			Purpose:   loader.ForStress,
			Overrides: problemformat.Settings{Checker: mine, Generator: mine, Reference: mine},
		},
	} {
		request.Bundle, request.Problem = base.Bundle, base.Problem
		tools := toolchain.Settings{Env: os.Environ(), WorkDir: t.TempDir(), Limits: toolchain.CompilerLimits}
		p, err := loader.LoadProblem(context.Background(), request, tools)
		testutil.RequireNoError(t, err)
		var got []string
		for _, helper := range p.Helpers {
			got = append(got, filepath.Base(helper))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got the helpers %q, want %s", got, want)
		}
	}
}

func TestBundledProblemIsRefusedIfHelperOrCaseCannotBeUsed(t *testing.T) {
	t.Parallel()
	for pattern, namesAndTexts := range map[string][]string{
		`checker absent.go, which is not in`:  {"flags.txt", "-checker absent.go"},
		`helper ../a.py, which is not in`:     {"flags.txt", "-reference ../a.py", "../a.py", ""},
		`both .*flags.txt and .*flags.txt`:    {"flags.txt", "", "cases/flags.txt", ""},
		`half a case in .*2.in;`:              {"cases/2.in", ""},
		`no verdict: .*2.out were not used: `: {"answers/2.in", "", "answers/2.out", ""},
	} {
		request := newBundledRequest(t, append(namesAndTexts, "cases/1.in", "", "cases/1.out", "")...)
		_, err := loader.LoadProblem(context.Background(), request, toolchain.Settings{})
		testutil.RequireErrorMatch(t, err, pattern)
	}
}
