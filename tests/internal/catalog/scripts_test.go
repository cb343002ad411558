package catalog

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

const (
	caseCommands = "# Why.\nstdin input\nexec p_x\ncmp stdout answer\ncmp stderr nothing\n"
	caseFiles    = "-- input --\n4\n-- answer --\n8\n"
)

func parseCase(text string) (problem.Case, error) {
	script, err := parseScript(text)
	if err != nil {
		return problem.Case{}, err
	}
	return convertScriptToCase(script, "p_x")
}

func TestScriptIgnoresBOMAndLineEndings(t *testing.T) {
	const clean = caseCommands + caseFiles
	withCRLF := strings.ReplaceAll(clean, "\n", "\r\n")
	for _, text := range []string{clean, "\uFEFF" + clean, withCRLF, clean[:len(clean)-1]} {
		c, err := parseCase(text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		input, _ := c.Input.ReadAll()
		answer, _ := c.Answer.ReadAll()
		if input != "4\n" || answer != "8\n" || c.Comment != "Why.\n" {
			t.Errorf("%q gives %q, %q and %q", text, input, answer, c.Comment)
		}
	}
}

func TestCaseWithUnexpectedFilesIsRejected(t *testing.T) {
	for _, files := range []string{
		caseFiles + "-- .- --\n", caseFiles + caseFiles, caseFiles + "-- --\n",
		caseFiles + "-- --\r\n", caseFiles + "-- --", "-- input --\n-- input --\n", "",
	} {
		text := caseCommands + files
		if _, err := parseCase(text); !errors.Is(err, errUnexpectedFiles) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestListScriptsIgnoresHiddenFiles(t *testing.T) {
	dir := fsutil.Dir{FS: fstest.MapFS{"._a.txtar": {}, ".#a.txtar": {}, "a.txtar": {}, "b.txt": {}}}
	scripts, err := ListTestScripts(dir)
	if err != nil || len(scripts) != 1 || scripts[0].Path != "a.txtar" {
		t.Errorf("got %v, %v", scripts, err)
	}
}
