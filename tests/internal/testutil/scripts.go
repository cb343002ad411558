package testutil

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil/oracle"
)

// SetUpScript prepends programDir to the PATH of env, and creates an empty file called "nothing".
func SetUpScript(env *testscript.Env, programDir string) error {
	env.Setenv("PATH", programDir+string(os.PathListSeparator)+env.Getenv("PATH"))
	return os.WriteFile(filepath.Join(env.WorkDir, "nothing"), nil, 0o666)
}

// ScriptParams returns the conditions and the commands that every script may use.
func ScriptParams() testscript.Params {
	return testscript.Params{
		Condition: func(condition string) (bool, error) {
			if name, ok := strings.CutPrefix(condition, "has:"); ok {
				return *Require || DescribeMissingTools(name) == "", nil
			}
			conditions := map[string]bool{"full": *Full, "wine": UnderWine, "sandbox": UsesSandbox()}
			if isTrue, ok := conditions[condition]; ok {
				return isTrue, nil
			}
			return false, fmt.Errorf("unknown condition %q: expected full, wine, sandbox or has:PROGRAM", condition)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":    runExitStatusCommand,
			"write":    runWriteCommand,
			"generate": runGenerateMazeCommand,
		},
	}
}

// runExitStatusCommand implements "exits STATUS PROGRAM [ARG...]", which is exec with an exact exit status.
func runExitStatusCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM [ARG...]")
	}
	status := 0
	var exitErr *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exitErr) {
		status = exitErr.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// runWriteCommand implements "write FILE 'TEXT'". TEXT has Go's escapes, for content that txtar or an editor would
// change: CRLF, trailing spaces, no final newline.
func runWriteCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: write FILE 'TEXT'")
	}
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

// runGenerateMazeCommand implements "generate SHAPE HEIGHT WIDTH", which writes the files "input" and "answer" for a
// maze that is too large to store.
func runGenerateMazeCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated {
		ts.Fatalf("usage: generate SHAPE HEIGHT WIDTH")
	}
	input, answer, err := oracle.GenerateCase(strings.Join(args, " "))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs("input"), []byte(input), 0o666))
	ts.Check(os.WriteFile(ts.MkAbs("answer"), []byte(answer), 0o666))
}

// CheckScriptConventions checks that each script in dir starts with a comment, and asserts on stdout. A script without
// such an assertion would pass on any output.
func CheckScriptConventions(t testing.TB, dir fsutil.Dir) {
	stdoutAssertion := regexp.MustCompile(`^(cmp stdout|stdout) `)
	scripts, err := catalog.ListTestScripts(dir)
	RequireNoError(t, err)
	for _, script := range scripts {
		parsed, err := catalog.ReadScript(script)
		RequireNoError(t, err)
		if !strings.HasPrefix(parsed.Text, "# ") || !slices.ContainsFunc(parsed.Commands, stdoutAssertion.MatchString) {
			t.Errorf("%s must start with a comment, and check stdout", script.Name)
		}
	}
}
