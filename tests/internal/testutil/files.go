package testutil

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/fsutil"
)

// projectRoot is the directory of go.mod, an ancestor of the package directory in which a test starts.
var projectRoot = func() string {
	dir, _ := os.Getwd()
	for dir = range fsutil.SelfAndAncestors(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// OpenBundle returns the project's problems, as they are on the disk.
func OpenBundle() catalog.Bundle { return catalog.OpenBundle(projectRoot) }

// ProjectPath joins parts to the absolute path of the project's root.
func ProjectPath(parts ...string) string { return filepath.Join(projectRoot, filepath.Join(parts...)) }

// CopyProject returns a temporary directory with a copy of the project's code, the maze and the horse. It omits all
// other problems.
func CopyProject(t testing.TB) string {
	dir := t.TempDir()
	names := []string{"go.mod", "go.sum", "run_tests.sh"}
	for _, topDir := range []string{"tests", Maze, Horse} {
		paths, err := fsutil.NewDiskDir(projectRoot).ListFiles(topDir)
		RequireNoError(t, err)
		names = append(names, paths...)
	}
	for _, name := range names {
		problem, _, _ := strings.Cut(strings.TrimPrefix(name, "tests/testdata/"), "/")
		if isAdded := strings.HasPrefix(problem, "p_") && problem != Maze && problem != Horse; !isAdded {
			WriteFile(t, dir, name, ReadFile(t, ProjectPath(name)))
		}
	}
	return dir
}

// SolutionPath returns the path of the file name in judge/testdata/solutions.
func SolutionPath(name string) string {
	return ProjectPath("tests", "judge", "testdata", "solutions", name)
}

// ExamplePath returns the path of the file name in the examples directory of problem.
func ExamplePath(problem, name string) string { return ProjectPath(problem, "examples", name) }

// HorseSolutionPath returns the path of a correct solution of the horse that has the file extension extension.
func HorseSolutionPath(extension string) string {
	if extension == ".py" || extension == ".cpp" {
		return ExamplePath(Horse, "horse"+extension)
	}
	return SolutionPath("horse" + extension)
}

// ReadFileAndReplaceOnce returns path's content with old replaced by new. It fails t unless old occurs exactly once.
func ReadFileAndReplaceOnce(t testing.TB, path, old, new string) string {
	t.Helper()
	text := ReadFile(t, path)
	if count := strings.Count(text, old); count != 1 {
		t.Fatalf("%s has %d occurrences of %q, want 1", path, count, old)
	}
	return strings.Replace(text, old, new, 1)
}

// WriteFile writes text to the file name in dir, creates any parent directories, and returns the file's path.
func WriteFile(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	RequireNoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	RequireNoError(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

// WriteFiles calls WriteFile for each pair of a name and a text in namesAndTexts.
func WriteFiles(t testing.TB, dir string, namesAndTexts ...string) {
	t.Helper()
	for i := 0; i < len(namesAndTexts); i += 2 {
		WriteFile(t, dir, namesAndTexts[i], namesAndTexts[i+1])
	}
}

// ReadFile returns the content of path, and fails t on an error.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	RequireNoError(t, err)
	return string(data)
}

// WriteShellScript writes commands to an executable sh script called name in dir, and returns its path.
func WriteShellScript(t testing.TB, dir, name, commands string) string {
	path := WriteFile(t, dir, name, "#!/bin/sh\n"+commands+"\n")
	RequireNoError(t, MakeExecutable(path))
	return path
}

// MakeExecutable makes the file at path, which a test has written, executable. A chmod is not enough: a parallel test
// may have forked while the file was open, and until that child calls exec, Linux fails to run the file with ETXTBSY.
// So the file is replaced by a new one, which is written under syscall.ForkLock.
func MakeExecutable(path string) error {
	if runtime.GOOS == "windows" { // Windows has neither fork nor an executable bit
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := os.Remove(path); err != nil {
		return err
	}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, data, 0o777)
}

// A ZipEntry is an entry for BuildZip. If Raw is set, Header is written unchanged, and Text is not compressed.
type ZipEntry struct {
	Header zip.FileHeader
	Text   string
	Raw    bool
}

// NewZipEntry returns a compressed entry called name that contains text.
func NewZipEntry(name, text string) ZipEntry {
	return ZipEntry{Header: zip.FileHeader{Name: name, Method: zip.Deflate}, Text: text}
}

// BuildZip returns the content of a zip archive of entries.
func BuildZip(t testing.TB, entries ...ZipEntry) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, entry := range entries {
		create := archive.CreateHeader
		if entry.Raw {
			create = archive.CreateRaw
		}
		w, err := create(&entry.Header)
		RequireNoError(t, err)
		io.WriteString(w, entry.Text)
	}
	RequireNoError(t, archive.Close())
	return data.String()
}
