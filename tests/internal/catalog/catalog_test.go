package catalog

import (
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"bfsroutes/tests/internal/fsutil"
)

func TestAliasesAreUniqueShortNames(t *testing.T) {
	for name, want := range map[string][]string{
		"p_t02754": {"02754", "t02754"}, "p_M1234": {"1234", "m1234"}, "p_abc007c": {"abc007c"},
	} {
		if got := deriveAliases(name); !slices.Equal(got, want) {
			t.Errorf("%s gives %q", name, got)
		}
	}
	if got := EmbeddedBundle().Aliases(Maze); !slices.Equal(got, []string{"maze"}) {
		t.Errorf("the maze has the aliases %q", got)
	}
	if got := EmbeddedBundle().Aliases("p_m07206"); !slices.Equal(got, []string{"m07206"}) {
		t.Errorf("a problem with the horse's number would have the aliases %q", got)
	}
}

// A test binary is outside any project, so the result is the project that it was built from.
func TestFindExecutableProjectFallsBackToSourceDir(t *testing.T) {
	_, source, _, _ := runtime.Caller(0)
	if filepath.IsAbs(source) && !fsutil.IsSameFile(FindProjectOfExecutable(), "../../..") {
		t.Errorf("the project is %q", FindProjectOfExecutable())
	}
	if got := findProjectRoot("bfsroutes/tests/stored.go"); got != "" {
		t.Errorf("a path under -trimpath leads to the current directory's project, %s", got)
	}
}

func TestOnlyPuzzleScriptsAreEmbedded(t *testing.T) {
	var onDisk []string
	for _, name := range ListPuzzleNames() {
		scripts, _ := ListTestScripts(OpenBundle("../../..").TestdataDir(name, "answers"))
		for _, script := range scripts {
			onDisk = append(onDisk, path.Join(name, "answers", script.Path))
		}
	}
	embedded, _ := EmbeddedBundle().TestdataDir().ListFiles(".")
	for _, file := range slices.Concat(onDisk, embedded) {
		if !slices.Contains(embedded, file) {
			t.Errorf("a built judge would lack %s: start and end its name with a letter or a digit", file)
		} else if !slices.Contains(onDisk, file) {
			t.Errorf("a built judge would expose %s", file)
		}
	}
}
