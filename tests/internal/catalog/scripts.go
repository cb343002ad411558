package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/textutil"
)

// ScriptExtension is the extension of a testscript file.
const ScriptExtension = ".txtar"

// ListTestScripts returns the testscript files directly in dir, which need not exist. It ignores hidden files.
func ListTestScripts(dir fsutil.Dir) (scripts []fsutil.File, err error) {
	entries, err := dir.ListEntries(".")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ScriptExtension) {
			scripts = append(scripts, dir.File(entry.Name()))
		}
	}
	return scripts, err
}

// ReadScriptCases returns the cases in the answers directory of problemName, sorted by problem.CompareByInputSize.
func (b Bundle) ReadScriptCases(problemName string) (cases []problem.Case, err error) {
	scripts, err := ListTestScripts(b.TestdataDir(problemName, "answers"))
	for _, script := range scripts {
		parsed, err := ReadScript(script)
		if err != nil {
			return nil, err
		}
		c, err := convertScriptToCase(parsed, problemName)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", script.Name, err)
		}
		c.Name, c.IsScript = strings.TrimSuffix(script.Path, ScriptExtension), true
		cases = append(cases, c)
	}
	slices.SortFunc(cases, problem.CompareByInputSize)
	return cases, err
}

// convertScriptToCase returns the case that script defines for program. It accepts only one list of commands, so that a
// case means the same to the judge, which does not run them, as to testscript.
func convertScriptToCase(script Script, program string) (c problem.Case, err error) {
	commands := script.Commands
	if len(commands) > 0 && strings.HasPrefix(commands[0], "generate ") && script.Files == nil {
		c, err = generateMazeCase(commands[0])
		commands = commands[1:]
	} else {
		c, err = makeCaseFromFiles(script.Files)
	}
	want := []string{"stdin input", "exec " + program, "cmp stdout answer", "cmp stderr nothing"}
	if !slices.Equal(commands, want) {
		return c, fmt.Errorf("a case must have exactly the commands %q, but this one has %s",
			want, textutil.Truncate(fmt.Sprintf("%q", commands), 200))
	}
	c.Comment = script.Comment
	return c, err
}

func makeCaseFromFiles(files []ScriptFile) (problem.Case, error) {
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	input, answer := slices.Index(names, "input"), slices.Index(names, "answer")
	if len(files) != 2 || input < 0 || answer < 0 {
		return problem.Case{}, fmt.Errorf("found the files %s, but %w",
			textutil.Truncate(fmt.Sprintf("%q", names), 200), errUnexpectedFiles)
	}
	return problem.NewCase("", files[input].Text, files[answer].Text), nil
}

func generateMazeCase(command string) (problem.Case, error) {
	var shape string
	var height, width int
	fmt.Sscanf(command, "generate %s %d %d", &shape, &height, &width) // BuildMaze rejects unset values
	maze, err := solver.BuildMaze(shape, height, width)
	if err != nil {
		return problem.Case{}, err
	}
	return problem.NewCase("", maze.Input(), maze.Solve()), nil
}
