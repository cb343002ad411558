package presubmit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"bfsroutes/tests"
	"bfsroutes/tests/internal/testutil"
)

// The added problem is the manual's p_sum: print the sum of two integers.
const (
	sumName    = "p_sum"
	sumDataDir = "tests/testdata/" + sumName
	sumScript  = "stdin input\nexec p_sum\ncmp stdout answer\ncmp stderr nothing\n-- input --\n3 5\n-- answer --\n8\n"
)

// formatSumProgram returns a Go program that imports fmt and imports, reads a and b, and executes statements.
func formatSumProgram(statements string, imports ...string) string {
	text := "package main\n\n"
	for _, name := range append(imports, "fmt") {
		text += fmt.Sprintf("import %q\n", name)
	}
	return text + "\nfunc main() {\n\tvar a, b int\n\tfmt.Scan(&a, &b)\n\t" + statements + "\n}\n"
}

var correctSum = formatSumProgram("fmt.Println(a + b)")

// A projectFixture is a temporary project that has the problem p_sum.
type projectFixture struct {
	*testing.T
	root        string
	testCommand []string // the command that tests p_sum
}

const sumTestsPattern = "TestAllTxtarFilesAreRun|TestCases/p_(sum|lone)"

// newMinimalProjectFixture returns a project that has only p_sum. It uses the prebuilt test binary, which saves a build
// on each run.
func newMinimalProjectFixture(t *testing.T) projectFixture {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	f := projectFixture{t, t.TempDir(), []string{buildTestBinary(t), "-test.run", sumTestsPattern}}
	f.writeFile("go.mod", "")
	f.writeFile(sumName+"/main.go", correctSum)
	return f
}

// newFullProjectFixture returns a copy of this project, with p_sum added.
func newFullProjectFixture(t *testing.T) projectFixture {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "bash", "python3", "cp", "mkdir")
	t.Parallel()
	f := projectFixture{t, testutil.CopyProject(t), []string{"go", "test", "./tests", "-run", sumTestsPattern}}
	f.writeFile(sumName+"/main.go", correctSum)
	return f
}

func (f projectFixture) writeFile(name, text string) string {
	return testutil.WriteFile(f, f.root, name, text)
}

// requireStatusAndOutput runs command in f.root, requires the exit code status and output that matches pattern, and
// returns the output.
func (f projectFixture) requireStatusAndOutput(status int, pattern string, command ...string) string {
	f.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = f.root
	output := testutil.RunExpectingExitCode(f, cmd, status)
	testutil.RequireMatch(f, output, pattern)
	return output
}

// runWithFiles writes the files in namesAndTexts, as WriteFiles does, calls run, and restores the previous files.
func (f projectFixture) runWithFiles(run func(), namesAndTexts ...string) {
	for i := 0; i < len(namesAndTexts); i += 2 {
		name := namesAndTexts[i]
		if old, err := os.ReadFile(filepath.Join(f.root, name)); err == nil {
			defer f.writeFile(name, string(old))
		} else {
			defer os.Remove(filepath.Dir(filepath.Join(f.root, name))) // fails unless the directory is empty
			defer os.Remove(filepath.Join(f.root, name))
		}
		f.writeFile(name, namesAndTexts[i+1])
	}
	run()
}

func (f projectFixture) requirePassWithFiles(namesAndTexts ...string) {
	f.Helper()
	f.runWithFiles(func() { f.requireStatusAndOutput(0, `(?m)^(ok|PASS)`, f.testCommand...) }, namesAndTexts...)
}

// requireFailureWithFiles requires f.testCommand to fail with the files in namesAndTexts, with output that matches
// pattern and fits on a screen.
func (f projectFixture) requireFailureWithFiles(pattern string, namesAndTexts ...string) {
	f.Helper()
	f.runWithFiles(func() {
		output := f.requireStatusAndOutput(1, pattern, f.testCommand...)
		if strings.Count(output, "\n") >= 60 || len(output) > 12<<10 {
			f.Errorf("want under 60 lines and at most 12 KiB of output; got:\n%.12000s", output)
		}
	}, namesAndTexts...)
}

var (
	addProblemSectionPattern = regexp.MustCompile(`(?s)\n## Add a problem\n.*?\n##`)
	fencedBlockPattern       = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	fileNameCommentPattern   = regexp.MustCompile(`^# ((?:tests|p_sum)/\S+)\n`)
)

// The problem has no main.go. Only the generator produces negative numbers, on which the reference deliberately differs
// from the solution.
func TestDocumentedStepsAddAProblem(t *testing.T) {
	f := newFullProjectFixture(t)
	testutil.RequireNoError(t, os.Remove(filepath.Join(f.root, sumName, "main.go")))
	f.writeFile("download/1.in", "20 22")
	f.writeFile("download/1.out", "42\r\n")
	f.writeFile("download/SOURCE.json", "{}")
	steps := []struct {
		status  int
		pattern string
	}{
		{0, `^$`}, {0, `\np_sum/sum.py: Accepted: 1 of 1 .*\n(?s:.*)\nok`}, {1, `\nSaved as `},
		{1, `First failure: cases/stress-\w+\n +Input:\n +-1 1\n`},
	}
	section := addProblemSectionPattern.FindString(testutil.ReadFile(t, testutil.ProjectPath("tests/README.md")))
	for _, block := range fencedBlockPattern.FindAllStringSubmatch(section, -1) {
		if name := fileNameCommentPattern.FindStringSubmatch(block[2]); name != nil {
			f.writeFile(name[1], block[2])
			if strings.Contains(block[2], "-generator") {
				f.writeFile(sumDataDir+"/gen.py", "import sys\nprint(3 - int(sys.argv[1]), 1)\n")
				f.writeFile(sumDataDir+"/slow.py", "print(sum(abs(int(word)) for word in input().split()))\n")
			}
			continue
		}
		if block[1] != "sh" {
			continue
		}
		for _, line := range strings.Split(strings.TrimSpace(block[2]), "\n") {
			command, _, _ := strings.Cut(line, "#")
			f.requireStatusAndOutput(steps[0].status, steps[0].pattern, strings.Fields(command)...)
			steps = steps[1:]
		}
	}
	if len(steps) > 0 {
		t.Fatalf("tests/README.md lacks %d of the expected commands under \"Add a problem\"", len(steps))
	}
	f.writeFile(sumName+"/main.go", formatSumProgram("if a < 0 { a = -a }; fmt.Println(a + b)"))
	testutil.RequireNoError(t, os.Remove(filepath.Join(f.root, sumName, "sum.py")))
	f.writeFile(sumName+"/examples/right.py", testutil.ReadFile(t, filepath.Join(f.root, sumDataDir, "slow.py")))
	f.writeFile(sumName+"/examples/wrong.py", "# WRONG\nprint(7)\n")
	f.requireStatusAndOutput(0,
		`^(p_.*\n)*p_sum/main.go: Accepted: 3 of 3 .*\n.*right.py: Accepted: 3 of 3 .*\n.*wrong.py: skipped`,
		"bash", "run_tests.sh")
	f.requireFailureWithFiles(`(?s)broken.py is not accepted.*Compile Error`, sumName+"/examples/broken.py", "broken (")
}

func TestBuiltJudgeReadsANewProblemFromTheDisk(t *testing.T) {
	f := newFullProjectFixture(t)
	f.writeFile(sumDataDir+"/answers/sample.txtar", sumScript)
	f.writeFile(sumDataDir+"/.env", "a hidden word")
	f.writeFile(sumDataDir+"/flags.txt", "-time 2s -checker check.py -generator gen.py -reference slow.go")
	f.writeFile(sumDataDir+"/check.py",
		"import sys, read\nsys.exit(read.word(sys.argv[2]) != read.word(sys.argv[3]))\n")
	f.writeFile(sumDataDir+"/read.py", "def word(path):\n    return open(path).read().strip().lstrip('+')\n")
	f.writeFile(sumDataDir+"/gen.py", "import sys\nprint(sys.argv[1], 1)\n")
	f.writeFile(sumDataDir+"/slow.go", correctSum+"// a hidden word\n")
	f.writeFile(sumDataDir+"/cases/样例（1）.in", "1 1")
	outside := projectFixture{T: t, root: t.TempDir()}
	judge := filepath.Join(outside.root, "judge.exe")
	f.requireStatusAndOutput(0, `^$`, "go", "build", "-o", judge, "./tests/judge")
	if strings.Contains(testutil.ReadFile(t, judge), "a hidden word") {
		t.Error("the judge's executable embeds a file of p_sum, want none")
	}
	f.writeFile(sumDataDir+"/cases/样例（1）.out", "2")

	project := f.root
	f = outside
	correct := f.writeFile("right.py", "print('+%d' % sum(map(int, input().split())))\n")
	wrong := f.writeFile("wrong.py", "print(7)\n")
	f.requireStatusAndOutput(0, `p_sum \(or sum\), `, judge, "-h")
	f.requireStatusAndOutput(0, `^p_sum: right.py, within 20000 ms (?s:.*)\nAccepted: 2 of 2 `, judge, "sum", correct)
	f.requireStatusAndOutput(1, `\nFirst failure: 样例（1）\n(?s:.*)\nWrong Answer: 0 of 2 `, judge, "sum", wrong)
	unbounded := f.writeFile("big.py", "a = []\nwhile True: a.append(bytes([1]) * 10**7)")
	f.requireStatusAndOutput(1, `memory limit is only the judge's default`, judge, "sum", unbounded)
	f.requireStatusAndOutput(0, `2 cases are in out`, judge, "export", "sum", "out")
	f.requireStatusAndOutput(0, `\nAccepted: 2 of 2 `, judge, "sum", correct, "-cases", "out")
	f.requireStatusAndOutput(2, `^judge: .* it supports only p_maze and p_t07206\n$`, judge, "explain", "sum")
	f.requireStatusAndOutput(1, `\nWrong Answer: 0 of 1 random`, judge, "stress", "sum", wrong)
	f.requireStatusAndOutput(0, `\nAccepted: 1 of 1 `, judge, "sum", correct, "-input", "out/sample.in")

	testutil.RequireNoError(t, os.RemoveAll(project))
	f.requireStatusAndOutput(2, `there are p_maze and p_t07206;`, judge, "sum", correct)
	f.requireStatusAndOutput(0, `\nAccepted: `, judge, "07206", testutil.HorseSolutionPath(".py"))
}

func TestFailureMessagesDescribeFaultyProgram(t *testing.T) {
	f := newMinimalProjectFixture(t)
	const program = sumName + "/main.go"
	for n := range 12 {
		f.writeFile(fmt.Sprint(sumDataDir, "/cases/", n, ".in"),
			fmt.Sprint(1000-100*n, " 10", strings.Repeat("\n#", 500)))
		f.writeFile(fmt.Sprint(sumDataDir, "/cases/", n, ".out"), fmt.Sprint(1010-100*n, "\r\n"))
	}
	f.requirePassWithFiles(program, formatSumProgram("fmt.Print(a + b)"))
	f.requireFailureWithFiles(`(?s)First failure: 10\n +Input:\n +0 10\n.*actual +"-10\\n".* -case 10\n`,
		program, formatSumProgram("fmt.Println(a - b)"))
	f.requireFailureWithFiles(`(?s)First failure: 10\n.*Time Limit Exceeded`, program, formatSumProgram("for {}"))
	f.requireFailureWithFiles(`Output Limit Exceeded`, program,
		formatSumProgram("for { fmt.Printf(\"%9999d\\n\", a) }"))
	large := formatSumProgram("fmt.Println(a + b + len(bytes.Repeat([]byte{1}, 1e8)) - 1e8)", "bytes")
	f.requireFailureWithFiles(`has no verdict: .* over the default of 65535 kB.*p_sum/flags.txt`, program, large)
	f.requireFailureWithFiles(`Memory Limit Exceeded`, program, large, sumDataDir+"/flags.txt", "-memory 64m")
	f.requirePassWithFiles(program, large, sumDataDir+"/flags.txt", "-memory 1g -time 3s")
	f.requireFailureWithFiles(
		`(?s)p_lone/main.go.*strings.Cut needs Go 1.18.*p_sum/main.go.*math.MaxInt needs Go 1.17|`+
			`p_sum/main.go.*math.MaxInt needs Go 1.17.*p_lone/main.go.*strings.Cut needs Go 1.18`,
		program, formatSumProgram("fmt.Println(math.MaxInt)", "math"),
		"p_lone/main.go", formatSumProgram(`strings.Cut("", "")`, "strings"), "tests/testdata/p_lone/flags.txt", "",
		"tests/testdata/p_lone/cases/1.in", "", "tests/testdata/p_lone/cases/1.out", "")

	f.writeFile(sumDataDir+"/answers/sample.txtar", "\uFEFF"+strings.ReplaceAll(sumScript, "\n", "\r\n"))
	f.requirePassWithFiles(sumDataDir+"/answers/._sample.txtar", "\x00", sumDataDir+"/answers/.#it's.txtar", "")
	f.requireFailureWithFiles(`only difference is: no final newline`, program, formatSumProgram("fmt.Print(a + b)"))
	f.requireFailureWithFiles(
		`(?s)answers/sample.txtar fails.*sample.txtar:4: stderr and nothing differ.* -case sample`,
		program, formatSumProgram("fmt.Println(a + b); for a < 9999 { a++; println(a) }"))
	f.requireFailureWithFiles(`(?s)edges/empty.txtar fails.*p_sum was stopped: it ran for more than 1000 ms`,
		program, formatSumProgram("if b == 0 { for {} }; fmt.Println(a + b)"),
		sumDataDir+"/edges/empty.txtar", "# No input.\n! exec p_sum\ncmp stdout nothing\n")
}

func TestUnusedOrInvalidFilesFailTheTests(t *testing.T) {
	f := newMinimalProjectFixture(t)
	testutil.RequireNoError(t, os.MkdirAll(filepath.Join(f.root, sumDataDir, "cases"), 0o777))
	f.requireFailureWithFiles(`p_sum has no case: `)
	f.writeFile(sumDataDir+"/answers/sample.txtar", sumScript)
	f.requireFailureWithFiles(`First failure: wrong`, sumDataDir+"/answers/wrong.txtar",
		strings.Replace(sumScript, "8", "9", 1))
	f.requireFailureWithFiles(`loose.txtar: .* exactly the commands`,
		sumDataDir+"/answers/loose.txtar", strings.Replace(sumScript, "cmp stdout answer\n", "", 1))
	f.requireFailureWithFiles(`morse.txtar: .* in cases/`, sumDataDir+"/answers/morse.txtar", sumScript+"-- --\n")
	f.requireFailureWithFiles(`more.go would not be pasted`, sumName+"/more.go", "package main\n")
	f.requireFailureWithFiles(`p_sum/a.txtar was not used: .* a script is answers/`, sumName+"/a.txtar", sumScript)
	f.requireFailureWithFiles(`no test runs tests/a.txtar`, "tests/a.txtar", sumScript)
	f.requireFailureWithFiles(`cases/tests.zip was not used: .* unpacked`, sumDataDir+"/cases/tests.zip", "")
	f.requireFailureWithFiles(`tests/testdata/sum/1.in was not used`, "tests/testdata/sum/1.in", "")
	f.requireFailureWithFiles(`p_lone has no solution`, "tests/testdata/p_lone/1.in", "")
	f.requirePassWithFiles(sumDataDir+"/cases/1.in~", "", sumDataDir+"/__pycache__/a.pyc", "")
	f.requireFailureWithFiles(`flags.txt: flag provided but not defined: -exact`, sumDataDir+"/flags.txt", "-exact")
	testutil.RequireNoError(t, os.Remove(filepath.Join(f.root, sumName, "main.go")))
	f.requireFailureWithFiles(`p_sum has no solution: add `)
}

func TestOwnerMayRaiseGoVersion(t *testing.T) {
	f := newFullProjectFixture(t)
	f.writeFile(sumDataDir+"/answers/sample.txtar", sumScript)
	f.writeFile(sumName+"/main.go", formatSumProgram(`strings.Cut("", ""); fmt.Println(a + b)`, "strings"))
	const settingsPath = "tests/stored.go"
	setVersion := func(version string) string {
		return testutil.ReadFileAndReplaceOnce(t, filepath.Join(f.root, settingsPath), strconv.Quote(tests.GoVersion),
			strconv.Quote(version))
	}
	f.requirePassWithFiles(settingsPath, setVersion("go1.20.14"))
	f.requirePassWithFiles(settingsPath, setVersion("go1.99"))
	f.requireFailureWithFiles(`strings.Cut needs Go 1.18\n.* must work with Go 1.17:`, settingsPath, setVersion("1.17"))
	f.requireFailureWithFiles(`GoVersion in tests/stored.go is "new", but must have the form "go1.20"`, settingsPath,
		setVersion("new"))
}
