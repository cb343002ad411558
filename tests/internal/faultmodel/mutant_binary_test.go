package faultmodel_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

// A mutantBinary links many solutions into one executable, which is much faster to build than one for each.
type mutantBinary struct{ path string }

// mutantBinaryMain runs the mutant whose index is os.Args[1] on each FILE of os.Args[2:].
// It writes FILE.out, and prints FILE to stderr if the mutant returns without a panic.
const mutantBinaryMain = `
func main() {
	for _, path := range os.Args[2:] {
		hung := time.AfterFunc(10*time.Second, func() { os.Exit(0) })
		os.Stdin, _ = os.Open(path)
		os.Stdout, _ = os.Create(path + ".out")
		func() {
			defer func() {
				os.Stdin.Close()
				os.Stdout.Close()
				if recover() == nil {
					println(path)
				}
			}()
			mains[os.Args[1]]()
		}()
		hung.Stop()
	}
}
`

func buildMutantBinary(t *testing.T, sources []string) mutantBinary {
	dir := t.TempDir()
	var imports, mains string
	for i, source := range sources {
		name := fmt.Sprint("m", i)
		testutil.WriteFile(t, dir, name+"/mutant.go",
			strings.NewReplacer("package main", "package "+name, "func main", "func Main").Replace(source))
		imports += fmt.Sprintf("import %q\n", "mutants/"+name)
		mains += fmt.Sprintf(`"%d": %s.Main, `, i, name)
	}
	testutil.WriteFile(t, dir, "go.mod", "module mutants\ngo 1.23\n")
	testutil.WriteFile(t, dir, "main.go",
		"package main\nimport (\"os\"; \"time\")\n"+imports+"var mains = map[string]func(){"+mains+"}\n"+
			mutantBinaryMain)
	// With -trimpath, the next run hits Go's build cache although dir differs.
	testutil.RequireNoError(t, testutil.RunGo(dir, "build", "-trimpath", "-ldflags=-w", "-o", "mutants.exe"))
	return mutantBinary{filepath.Join(dir, "mutants.exe")}
}

// caseFiles holds stored cases, and the paths of the files that contain their inputs.
type caseFiles struct {
	cases []testutil.StoredCase
	paths []string
}

func writeCaseFiles(t *testing.T, cases []testutil.StoredCase) caseFiles {
	c, dir := caseFiles{cases: cases}, t.TempDir()
	for i, stored := range cases {
		c.paths = append(c.paths, testutil.WriteFile(t, dir, strconv.Itoa(i), stored.Input))
	}
	return c
}

// A caseResult is the result of one mutant on one case.
type caseResult struct {
	testutil.StoredCase
	output    string
	completed bool // without a panic or a timeout
}

func (b mutantBinary) runMutant(t *testing.T, mutantIndex int, c caseFiles) (results []caseResult) {
	completedPaths := testutil.RunProgram(t, nil, b.path,
		append([]string{strconv.Itoa(mutantIndex)}, c.paths...)...).Stderr
	for i, path := range c.paths {
		output, _ := os.ReadFile(path + ".out")
		os.Remove(path + ".out") // for the next mutant, creating a file is faster than overwriting one
		results = append(results, caseResult{c.cases[i], string(output), strings.Contains(completedPaths, path+"\n")})
	}
	return results
}
