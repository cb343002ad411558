package main_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/testutil"
)

func TestScripts(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata")
}

func TestSlowScripts(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	runScripts(t, "testdata/slow")
}

// runScripts runs the testscript files in dir. $SOLUTIONS is testdata/solutions, and $EXAMPLES is the directory of the
// horse's examples. The scripts have one more command, runnable. They pass -confine=$HAS_SANDBOX in each invocation
// that the judge would reject on a system without a sandbox.
func runScripts(t *testing.T, dir string) {
	scripts, err := catalog.ListTestScripts(fsutil.NewDiskDir(dir))
	testutil.RequireNoError(t, err)
	testutil.CheckScriptConventions(t, fsutil.NewDiskDir(dir))
	binDir := installJudgeWithoutAddedProblems(t)
	env := []string{"BIN=" + binDir, "BFS_ROOT=" + testutil.ProjectPath(), "SOLUTIONS=" + testutil.SolutionPath(""),
		"EXAMPLES=" + testutil.ExamplePath(horse, ""), fmt.Sprint("HAS_SANDBOX=", process.HasSandbox())}
	inheritedEnvPattern := regexp.MustCompile(`(?i)^(HOME=|XDG_CACHE_HOME=|LOCALAPPDATA=|GO|JAVA_)`)
	for _, variable := range os.Environ() {
		if inheritedEnvPattern.MatchString(variable) {
			env = append(env, variable)
		}
	}
	params := testutil.ScriptParams()
	params.Cmds["runnable"] = runMakeExecutableCommand
	for _, script := range scripts {
		params.Files = append(params.Files, script.Name)
	}
	params.Setup = func(script *testscript.Env) error {
		script.Vars = append(script.Vars, env...)
		return testutil.SetUpScript(script, binDir)
	}
	testscript.Run(t, params)
}

// installJudgeWithoutAddedProblems returns a directory with a judge whose project has only the maze and the horse. An
// added problem, such as p_sum, could otherwise conflict with a script's directory, such as sum.
func installJudgeWithoutAddedProblems(t *testing.T) string {
	binDir := filepath.Join(testutil.CopyProject(t), "bin")
	installJudge(t, binDir)
	return binDir
}

// runMakeExecutableCommand implements "runnable FILE", which makes FILE executable.
func runMakeExecutableCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: runnable FILE")
	}
	ts.Check(testutil.MakeExecutable(ts.MkAbs(args[0])))
}
