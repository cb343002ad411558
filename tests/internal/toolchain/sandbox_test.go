package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/process"
)

func TestSecretInALibraryCannotBeRead(t *testing.T) {
	library := fsutil.ResolveSymlinks(t.TempDir())
	header, checker := filepath.Join(library, "testlib.h"), filepath.Join(library, "check.cpp")
	for _, path := range []string{header, checker} {
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PYTHONPATH", library)
	settings := Settings{Env: os.Environ(), Sandboxed: true, Flags: []string{"-I", library},
		DeniedPaths: []string{checker}}
	c := Toolchain{Language: DetectLanguage(".c"), settings: settings, readablePaths: func() []string { return nil }}
	python := Toolchain{Language: DetectLanguage(".py"), settings: settings}
	readableByLanguage := map[string][]string{
		"C": (&Program{Toolchain: &c}).listBuildReadablePaths(), "Python": python.listReadablePaths(),
	}
	for name, readable := range readableByLanguage {
		exposesChecker := slices.ContainsFunc(readable, func(p string) bool { return fsutil.IsWithin(checker, p) })
		if exposesChecker || !slices.Contains(readable, header) {
			t.Errorf("%s may read %q", name, readable)
		}
	}
	if !slices.Contains(python.listReadablePaths(), process.MarkDirListOnly(library)) {
		t.Error("Python cannot list the directory, so it finds no module there")
	}
}
