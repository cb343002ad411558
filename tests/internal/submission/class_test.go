package submission

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
)

// expandTimestamp replaces each @ in a path with the suffix that Blackboard adds.
var expandTimestamp = strings.NewReplacer("@", "_attempt_2026-10-02-09-30-00").Replace

func TestReadClassListsEachStudent(t *testing.T) {
	for _, c := range []struct{ name, files, roots, want string }{
		{"one source at the top", "c/a.py c/r.doc c/docs/s.doc", "c", "c/a.py"},
		{"no source", "c/r.doc c/docs/s.doc", "c", "c"},
		{"two sources", "c/a.py c/b.py c/r.doc", "c", "c/a.py c/b.py c/r.doc"},
		{"one source below the top", "c/ann/a.py c/bo/r.doc", "c", "c/ann/a.py c/bo"},
		{"a folder around the class", "c/w/ann/a.py c/w/bo/r.doc c/x.pdf", "c", "c/w/ann/a.py c/w/bo"},
		{"names that begin alike", "c/ann.txt c/ann_a.py c/cy.py", "c", "c/ann.txt c/ann_a.py c/cy.py"},
		{"Blackboard", "c@/a@.txt c@/a@_a.py c@/a@_r.doc c@/ab@.txt c@/b@_a.py c@/r.doc", "c@",
			"c@/a@_a.py c@/ab@.txt c@/b@_a.py c@/r.doc"},
		{"Blackboard, from a shell", "a@.txt a@_a.py d/a@.txt", "a@.txt a@_a.py d/a@.txt", "a@_a.py d/a@.txt"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			for _, name := range strings.Fields(expandTimestamp(c.files)) {
				testutil.WriteFile(t, dir, name, "")
			}
			exclusions := Exclusions{IsGeneratedFile: func(fsutil.File) bool { return false }, AllowsNoSources: true}
			class,
				err := ReadClass(fsutil.NewDiskDir(dir).FullPaths(strings.Fields(expandTimestamp(c.roots))), exclusions,
				newZipSet(t))
			testutil.RequireNoError(t, err)
			var got []string
			for _, entry := range class.Entries {
				got = append(got, filepath.ToSlash(entry.File.Name[len(dir)+1:]))
			}
			if strings.Join(got, " ") != expandTimestamp(c.want) {
				t.Errorf("got the entries %s, want %s", got, c.want)
			}
		})
	}
}

// A student's symlink could point to a classmate's source, or to a directory or a zip of them.
func TestSymlinkIsNeverASource(t *testing.T) {
	if testutil.UnderWine {
		t.Skip("under Wine, os.Symlink succeeds but creates nothing")
	}
	dir := t.TempDir()
	source := testutil.WriteFile(t, dir, "class/ann/a.py", "")
	archive := testutil.WriteFile(t, dir, "other.zip", testutil.BuildZip(t, testutil.NewZipEntry("a.py", "")))
	for name, target := range map[string]string{
		"bo/a.py": source, "cy/ann": filepath.Dir(source), "di/a.zip": archive, "ed.py": source,
	} {
		link := filepath.Join(dir, "class", name)
		testutil.RequireNoError(t, os.MkdirAll(filepath.Dir(link), 0o777))
		if err := os.Symlink(target, link); err != nil {
			t.Skipf("needs symlinks: %v", err)
		}
	}
	exclusions := Exclusions{IsGeneratedFile: func(fsutil.File) bool { return false }}
	students, err := ReadClass([]string{filepath.Join(dir, "class")}, exclusions, newZipSet(t))
	testutil.RequireNoError(t, err)
	if got := students.SourcePaths(); !slices.Equal(got, []string{source}) || len(students.Entries) != 5 {
		t.Errorf("got the sources %q among %d entries, want only %s among 5", got, len(students.Entries), source)
	}
}

// newZipSet returns a ZipSet that is closed when t ends.
func newZipSet(t *testing.T) *fsutil.ZipSet {
	zips := &fsutil.ZipSet{}
	t.Cleanup(zips.Close)
	return zips
}
