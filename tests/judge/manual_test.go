package main_test

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/testutil"
)

var (
	fencedBlockPattern     = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	fileNameCommentPattern = regexp.MustCompile(`^# (\w+\.py):`)
	// variableFigurePattern matches what changes with the machine, or with the number of stored cases.
	variableFigurePattern = regexp.MustCompile(`\d+ (ms|kB)|(\d+ of )?\d+ cases|\d+/\d+|(GCC|clang|Python) [\d.]+`)
)

// documentedCase is the first failure in the manuals' examples.
const documentedCase = "leg-later-on-route"

// writeOverlayHidingPrecedingCases returns a flag for go build that leaves out the cases that run
// before shownCase. One that is added there might otherwise fail in its place.
func writeOverlayHidingPrecedingCases(t *testing.T) string {
	hidden := map[string]string{}
	for _, c := range testutil.LoadBundledCases(t, horse) {
		if c.Name == documentedCase {
			break
		}
		for _, file := range c.Files {
			hidden[file] = ""
		}
		if strings.Count(c.Input, "\n") > 3 { // a board without pieces tests no leg
			hidden[testutil.ProjectPath("tests/testdata", horse, "answers", c.Name+".txtar")] = ""
		}
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{hidden})
	testutil.RequireNoError(t, err)
	return "-overlay=" + testutil.WriteFile(t, t.TempDir(), "overlay.json", string(overlay))
}

// createDirForDocExamples has the files that the manuals take a reader to have.
func createDirForDocExamples(t *testing.T) string {
	dir := t.TempDir()
	noLeg := testutil.ReadFile(t, testutil.ExamplePath(horse, "no_leg_rule.py"))
	correct := testutil.ReadFile(t, testutil.HorseSolutionPath(".cpp"))
	for name, text := range map[string]string{
		"mine.py": noLeg, "mine.cpp": correct, "my-input.txt": testutil.HorseInput,
		"my-problem/1.in": testutil.HorseInput, "my-problem/1.out": testutil.HorseAnswer,
		"check.py":                    extractCheckerFromManual(t),
		"submissions/alice/horse.cpp": correct, "submissions/bob/horse.py": noLeg,
		"submissions/carol/report.docx": "PK",
	} {
		testutil.WriteFile(t, dir, name, text)
	}
	return dir
}

func extractCheckerFromManual(t *testing.T) string {
	return regexp.MustCompile("(?s)(# check.py:.*?)```").FindStringSubmatch(testutil.ReadFile(t, "README.md"))[1]
}

func TestManualsCheckerSurvivesAnyOutput(t *testing.T) {
	testutil.RequireTools(t, "python3")
	t.Parallel()
	dir := t.TempDir()
	checker := testutil.WriteFile(t, dir, "check.py", extractCheckerFromManual(t))
	answer := testutil.WriteFile(t, dir, "answer", "1 2\n")
	for output, status := range map[string]int{"2\r\n1": 0, "": 1, "1 2 3": 1, "1 two": 1, "1 2.0": 1, "\xff\x00": 1} {
		got := testutil.RunProgram(t, nil, findPython(), checker, "input",
			testutil.WriteFile(t, dir, "output", output), answer)
		if got.Status != status || strings.Contains(got.Stderr, "Traceback") {
			t.Errorf("on %q: %v", output, got)
		}
	}
}

// copyProblemDirs returns a directory with the problems of a clone, and the reader's mine.py.
func copyProblemDirs(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{maze, horse} {
		testutil.RequireNoError(t, os.CopyFS(filepath.Join(dir, name), os.DirFS(testutil.ProjectPath(name))))
	}
	testutil.WriteFile(t, dir, "mine.py", testutil.ReadFile(t, testutil.HorseSolutionPath(".py")))
	return dir
}

// Each command of the judge must do its job, and print what its page shows.
func TestManualsCommands(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "python3", "g++", "git")
	t.Parallel()
	for name, page := range map[string]string{
		"project": "../../README.md", "judge": "README.md", "judge in Chinese": "README.zh.md",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runCommandsOfPage(t, page)
		})
	}
}

// runCommandsOfPage runs the commands in the fenced blocks of the Markdown file page, in one directory.
func runCommandsOfPage(t *testing.T, page string) {
	dir, commandCount := createDirForDocExamples(t), 0
	if page == "../../README.md" {
		dir = copyProblemDirs(t)
	}
	for _, block := range fencedBlockPattern.FindAllStringSubmatch(testutil.ReadFile(t, page), -1) {
		language, text := block[1], block[2]
		if name := fileNameCommentPattern.FindStringSubmatch(text); name != nil {
			testutil.WriteFile(t, dir, name[1], text)
			continue
		}
		steps := strings.Split(text, "\n")
		if language == "console" {
			steps = strings.Split("\n"+text, "\n$ ")
		}
		for _, step := range steps {
			command, wantOutput, _ := strings.Cut(step, "\n")
			if runDocumentedCommand(t, dir, command, wantOutput) {
				commandCount++
			}
		}
	}
	if commandCount < 5 {
		t.Errorf("%s has only %d commands", page, commandCount)
	}
}

// runDocumentedCommand reports whether the command is one that it runs.
func runDocumentedCommand(t *testing.T, dir, command, wantOutput string) bool {
	command, _, _ = strings.Cut(command, " #")
	args := strings.Fields(strings.ReplaceAll(command, `"`, ""))
	switch {
	case strings.HasPrefix(command, "go build "): // with -trimpath, the judge uses the cases that it carries
		testutil.RequireNoError(t, testutil.RunGo(testutil.ProjectPath(),
			append([]string{"build", "-trimpath", writeOverlayHidingPrecedingCases(t), "-o", dir}, args[2:]...)...))
		return true
	case strings.HasPrefix(command, "./judge download "):
		args = append(args, "-repository", newCourseRepository(t).URL)
	case !strings.HasPrefix(command, "./judge "):
		return false
	}
	cmd := exec.Command(filepath.Join(dir, "judge"), args[1:]...)
	cmd.Dir = dir
	output, _ := cmd.CombinedOutput()
	if status := cmd.ProcessState.ExitCode(); status != 0 &&
		(status != 1 || !strings.Contains(string(output), "Wrong Answer")) {
		t.Fatalf("%s gave exit status %d:\n%s", command, status, output)
	}
	normalize := func(text string) string {
		return testutil.CollapseWhitespace(variableFigurePattern.ReplaceAllString(strings.ReplaceAll(text, `\`, "/"),
			"N"))
	}
	testutil.RequireMatch(t, normalize(string(output)),
		strings.ReplaceAll(regexp.QuoteMeta(normalize(wantOutput)), `\.\.\.`, `.*`)+"$")
	return true
}

func TestSamplesAndTheirPicturesAreUpToDate(t *testing.T) {
	t.Parallel()
	for _, name := range []string{maze, horse} {
		input, picture := testutil.ProjectPath(name, "sample.txt"), filepath.Join(t.TempDir(), "new.svg")
		sample := slices.IndexFunc(testutil.LoadBundledCases(t, name), func(c testutil.StoredCase) bool {
			return c.Name == catalog.SampleCaseName(name) && c.Input == testutil.ReadFile(t, input)
		})
		if sample < 0 {
			t.Errorf("%s is not the stored sample", input)
		}
		runJudge(t, 0, "explain", "-svg", picture, name, input)
		svg := testutil.ReadFile(t, picture)
		if svg != testutil.ReadFile(t, testutil.ProjectPath(name, "sample.svg")) {
			t.Errorf("out of date; run: ./run_tests.sh explain -svg %s/sample.svg %[1]s %[1]s/sample.txt", name)
		}
		for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
			token, err := decoder.Token()
			if err == io.EOF {
				break
			}
			testutil.RequireNoError(t, err)
			if e, ok := token.(xml.StartElement); ok &&
				!slices.Contains(strings.Fields("svg title rect text circle polyline"), e.Name.Local) {
				t.Errorf("%s has the element %s, which may run or fetch something", name, e.Name.Local)
			}
		}
	}
}
