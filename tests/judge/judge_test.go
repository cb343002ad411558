package main_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/testutil/oracle"
)

func TestJudgeExplainsAMissingLegRule(t *testing.T) {
	t.Parallel()
	source := testutil.WriteFile(t, t.TempDir(), "mine.go", readSolutionWithoutLegRule(t))
	output := runJudge(t, 1, "judge", horse, source)
	testutil.RequireMatch(t, output, `\nFirst failure: .*\nWhat it checks:\n`)
	testutil.RequireMatch(t, output,
		`\nLikely cause:\n    On all \d+ cases, the output is that of a search with no leg rule\. `+
			`A piece next to the horse\n`)

	output = runJudge(t, 1, horse, source, "-case", documentedCase)
	testutil.RequireMatch(t, output, `\nWhat it checks:\n    .*\bleg\b`)
	testutil.RequireMatch(t, output,
		`the jump from \(1,2\) to \(2,4\) is blocked by the piece on \(1,3\)\.\n\nWrong Answer: `+
			`\d+ of \d+ cases passed\n$`)
}

func TestLargeCasesTimeOutSlowSolutions(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	for _, m := range []struct{ name, old, new string }{
		{"scans the maze at each step", "queue = queue[1:]", `queue = queue[1:]
			for y := 0; y < h; y++ { for _, d := range dist[y] { farthest = max(farthest, d) } }`},
		{"marks cells as they leave the queue", "if dist[y][x] < 0 {",
			"if dist[y][x] < 0 || dist[y][x] > dist[p.y][p.x] {"},
	} {
		source := testutil.WriteFile(t, t.TempDir(), "slow.go",
			testutil.ReadFileAndReplaceOnce(t, testutil.SolutionPath("maze.go"), m.old, m.new))
		testutil.RequireMatch(t, runJudge(t, 1, "judge", maze, source),
			`\nlarge-\w+ +(Time|Memory) Limit Exceeded`)
	}
}

func TestStressFindsASmallBoardWithoutTheLegRule(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	source := testutil.WriteFile(t, t.TempDir(), "mine.go", readSolutionWithoutLegRule(t))
	for seed := range 20 {
		saveDir := filepath.Join(t.TempDir(), "new directory")
		output := runJudgeForVerdict(t, wa, "stress", "-seed", fmt.Sprint(seed+1), "-save", saveDir, horse, source)
		testutil.RequireMatch(t, output,
			`(?s)\nInput:\n[^\n]*\n[^\n]*\n    [12]\n.*\nBoard:\n.* S[ \n].*\nExpected output:\n.*\nActual output:\n`)
		if seed == 0 {
			testutil.RequireMatch(t, testutil.CollapseWhitespace(output),
				`Likely cause: .* a search that gets the leg rule wrong, such as one with no leg rule\.`)
		}

		inputs, _ := filepath.Glob(filepath.Join(saveDir, "*.in"))
		if len(inputs) != 1 ||
			testutil.ReadFile(t, strings.TrimSuffix(inputs[0], "in")+"out") != oracle.ComputeAnswer(t,
				testutil.ParseHorse(testutil.ReadFile(t, inputs[0]), 0)) {
			t.Fatalf("got the saved inputs %q, want exactly one, with the oracle's answer", inputs)
		}
		testutil.RequireMatch(t, runJudge(t, 1, "judge", "-cases", saveDir, horse, source),
			`Wrong Answer: 0 of 1 `)
	}
}

func TestSaveKeepsAnEditedFileAndFailsBeforeTheVerdict(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	dir := t.TempDir()
	source := testutil.WriteFile(t, dir, "mine.go", readSolutionWithoutLegRule(t))
	save := func(saveDir string, status int) string {
		return runJudge(t, status, "stress", "-save", saveDir, horse, source)
	}
	const verdict = `\n\nLikely cause:\n(    .*\n)+\nWrong Answer: \d+ of \d+ random inputs passed\n$`
	save(dir, 1)
	testutil.RequireMatch(t, save(dir, 1), `\nSaved as .*`+verdict)

	answers, _ := filepath.Glob(filepath.Join(dir, "*.out"))
	testutil.WriteFile(t, "", answers[0], "by hand\n")
	testutil.RequireMatch(t, save(dir, 1), `not saved: .*\.out differs, and was kept`+verdict)
	if got := testutil.ReadFile(t, answers[0]); got != "by hand\n" {
		t.Errorf("the edited answer is %q, want %q", got, "by hand\n")
	}
	testutil.RequireMatch(t, save(source, 2), `not saved: .*mine\.go.*`+verdict)
}

func TestAnotherShortestRoutePassesUnlessExact(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	source := testutil.WriteFile(t, t.TempDir(), "mine.go",
		testutil.ReadFileAndReplaceOnce(t, testutil.SolutionPath("maze.go"), "{down, right, up,", "{up, right, down,"))
	for _, command := range [][]string{{
		"judge", maze, source}, {"stress", "-n", fmt.Sprint(testutil.ScaleIterations(20)), maze, source},
	} {
		testutil.RequireMatch(t, runJudgeForVerdict(t, ac, command...), `\nForgiven: another shortest route `)
		runJudgeForVerdict(t, wa, append(command, "-exact")...)
	}
	runJudgeForVerdict(t, ac, maze, source, "-case", "many-tied-routes", "-tolerance", "1e-6")
}

// The mutant fails in two ways, so its verdict depends on the order of the cases.
func TestExportedCasesGiveTheStoredVerdicts(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	for name, source := range map[string]string{
		maze: testutil.ReadFileAndReplaceOnce(t, testutil.SolutionPath("maze.go"), "var start, goal",
			"if h > 100 { os.Exit(3) }; w = min(w, 4); var start, goal"),
		horse: readSolutionWithoutLegRule(t),
	} {
		dir, source := filepath.Join(t.TempDir(), "new"), testutil.WriteFile(t, t.TempDir(), "mine.go", source)
		runJudge(t, 0, "export", name, dir)
		for _, c := range testutil.LoadBundledCases(t, name) {
			if testutil.ReadFile(t, filepath.Join(dir, c.Name+".in")) != c.Input ||
				testutil.ReadFile(t, filepath.Join(dir, c.Name+".out")) != c.Answer {
				t.Errorf("the exported files of %s differ from the stored case", c.Name)
			}
		}
		listVerdicts := func(args ...string) string {
			output := requireVerdict(t, testutil.NewJudgeCommand(t, append(args, name, source)...),
				map[string]problem.Verdict{maze: problem.RuntimeError, horse: wa}[name])
			return fmt.Sprint(regexp.MustCompile(`(?m)^\S+  +[A-Z][a-zA-Z ]+|^.* cases passed`).FindAllString(output,
				-1))
		}
		stored, exported := strings.Fields(listVerdicts()), strings.Fields(listVerdicts("-cases", dir))
		if !slices.Equal(stored, exported) {
			t.Errorf("got the verdicts %s on the exported cases, want %s", exported, stored)
		}
	}
}

func TestStressShrinksAMaze(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	source := testutil.WriteFile(t, t.TempDir(), "mine.go",
		testutil.ReadFileAndReplaceOnce(t, testutil.SolutionPath("maze.go"), "{down, right, up,", "{up, right, down,"))
	testutil.RequireMatch(t, runJudgeForVerdict(t, wa, "stress", "-exact", maze, source), `\nInput:\n    [2-4] [2-4]\n`)
}

func TestWrapperScriptWorksFromAnyDirectory(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	testutil.RequireTools(t, "bash")
	script := testutil.ProjectPath("run_tests.sh")
	testutil.ReadFile(t, script) // so that go test tracks it
	dir := t.TempDir()
	testutil.WriteFile(t, dir, "my code/a horse.go", testutil.ReadFile(t, testutil.SolutionPath("horse.go")))
	testutil.WriteFile(t, dir, "my cases/1.in", testutil.HorseInput)
	testutil.WriteFile(t, dir, "my cases/1.out", "15\n")
	for _, c := range []struct {
		args   []string
		status int
		output string
	}{
		{[]string{"-h"}, 0, "^usage: run_tests.sh"},
		{[]string{"judge"}, 2, "^run_tests.sh: judge takes a PROBLEM"},
		{[]string{"judge", horse, "my code/a horse.go"}, 0,
			fmt.Sprintf("\nAccepted: %d of ", len(testutil.LoadBundledCases(t, horse)))},
		{[]string{"judge", "my cases", "my code/a horse.go"}, 1, "\nWrong Answer: 0 of 1 "},
	} {
		cmd := exec.Command("bash", append([]string{script}, c.args...)...)
		cmd.Dir = dir
		testutil.RequireMatch(t, testutil.RunExpectingExitCode(t, cmd, c.status), c.output)
	}
}

// installJudge puts the judge's executable in dir, and returns its path. On Windows it copies, as a hard link to a
// running program cannot be deleted. Elsewhere it links, as executing a new copy may fail with ETXTBSY.
func installJudge(t *testing.T, dir string) string {
	built := testutil.BuildProgram(t, "judge")
	if runtime.GOOS == "windows" {
		return testutil.WriteFile(t, dir, filepath.Base(built), testutil.ReadFile(t, built))
	}
	judge := filepath.Join(dir, filepath.Base(built))
	testutil.RequireNoError(t, errors.Join(os.MkdirAll(dir, 0o777), os.Link(built, judge)))
	return judge
}

// The judge is started by its absolute path, as PowerShell does.
func TestNextCommandUsesRelativePathForJudgeInWorkingDir(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "Zhang San", "计算概论（B）")
	testutil.WriteFile(t, dir, "mine.go", testutil.ReadFile(t, scriptedSolution))
	judge := installJudge(t, dir)
	testutil.WriteFile(t, dir, "1.in", "wrong\n")
	testutil.WriteFile(t, dir, "1.out", "done\n")
	cmd := exec.Command(judge, ".", "mine.go", "-time=1.5s")
	cmd.Dir = dir
	testutil.RequireMatch(t, requireVerdict(t, cmd, wa), `\nTry next:\n +\./judge \. mine.go "-time=1\.5s" -case 1\n`)
}

// go run puts its executable in a temporary directory or, from Go 1.24 on, in GOCACHE.
func TestNextCommandUnderGoRunIsGoRun(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, buildDir := range []string{"go-build123/b001/exe", "cache/ab/" + strings.Repeat("ab", 32) + "-d"} {
		judge := installJudge(t, filepath.Join(dir, buildDir))
		project := t.TempDir()
		for name, text := range map[string]string{"tests/stored.go": "", "a/1.in": "wrong\n", "a/1.out": "done\n"} {
			testutil.WriteFile(t, project, name, text)
		}
		testutil.WriteFile(t, project, "a/mine.go", testutil.ReadFile(t, scriptedSolution))
		for workingDir, want := range map[string]string{".": `\./tests/judge a a/`, "a": `\.\./tests/judge \. \./`} {
			cases, _ := filepath.Rel(workingDir, "a")
			cmd := exec.Command(judge, cases, cases+"/mine.go")
			cmd.Dir = filepath.Join(project, workingDir)
			testutil.RequireMatch(t, requireVerdict(t, cmd, wa), `\nTry next:\n +go run `+want+`mine.go -case 1\n`)
		}
	}
}

func TestNextCommandsRunInShell(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	testutil.RequireTools(t, "sh")
	dir := t.TempDir()
	code := testutil.ReadFileAndReplaceOnce(t, testutil.SolutionPath("horse.go"), "ways := map[point]int{",
		"ways := map[point]uint16{")
	judge := func(name string, flags ...string) string {
		testutil.WriteFile(t, dir, name, code)
		cmd := exec.Command(testutil.BuildProgram(t, "judge"), append([]string{"judge", "07206", name}, flags...)...)
		cmd.Dir = dir
		return requireVerdict(t, cmd, wa)
	}
	commands := regexp.MustCompile(`\nTry next:\n(.* -case count-over-16-bits)\n(.* stress .*)\n.* -suggest\n\n`)
	match := commands.FindStringSubmatch(judge("my (1).go", "-time", "2s"))
	if match == nil {
		t.Fatalf("the report has no match for %#q", commands)
	}
	for command, want := range map[string]string{match[1]: "0 of 1 cases", match[2] + " -n 1": "1 of 1 random"} {
		cmd := exec.Command("sh", "-c", filepath.ToSlash(command))
		cmd.Dir = dir
		output, _ := cmd.CombinedOutput()
		testutil.RequireMatch(t, string(output), `(?s)my \(1\).go, within 2000 ms.*`+want)
	}
	// A shell would expand $b in the first name. With -csv, a run on one case would replace the grade.
	if report := judge("a$b.go") + judge("mine.go", "-csv", "marks.csv"); strings.Contains(report, "Try next") {
		t.Errorf("want no block \"Try next\"; got:\n%s", report)
	}
}
