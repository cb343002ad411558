package fsutil_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"slices"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
)

// openZip returns the zip in file, and the paths of its files.
func openZip(t *testing.T, file fsutil.File) (fsutil.Dir, []string) {
	zips := &fsutil.ZipSet{}
	t.Cleanup(zips.Close)
	dir, err := zips.OpenZip(file)
	testutil.RequireNoError(t, err)
	paths, err := dir.ListFiles(".")
	testutil.RequireNoError(t, err)
	return dir, paths
}

func TestUnicodePathIsTakenUnlessOutOfDate(t *testing.T) {
	const inGBK, inUTF8 = "2301\xd5\xc5\xc8\xfd.py", "2301张三.py"
	for checksummedName, want := range map[string]string{inGBK: inUTF8, "renamed since": "2301%D5%C5%C8%FD.py"} {
		entry := testutil.NewZipEntry(inGBK, "")
		entry.Header.Extra = []byte{0xff, 0xff, 1, 0, 9, 0x75, 0x70, byte(5 + len(inUTF8)), 0, 1} // after another field
		entry.Header.Extra = binary.LittleEndian.AppendUint32(entry.Header.Extra,
			crc32.ChecksumIEEE([]byte(checksummedName)))
		entry.Header.Extra = append(entry.Header.Extra, inUTF8...)
		dir, paths := openZip(t,
			fsutil.NewFile(testutil.WriteFile(t, t.TempDir(), "a.zip", testutil.BuildZip(t, entry))))
		if !slices.Equal(paths, []string{want}) || (dir.Warning == "") != (want == inUTF8) {
			t.Errorf("got %q, with the warning %q", paths, dir.Warning)
		}
	}
}

// A countingFS counts the files that are opened.
type countingFS struct {
	fs.FS
	opened *int
}

func (c countingFS) Open(name string) (fs.File, error) {
	*c.opened++
	return c.FS.Open(name)
}

func TestInnerZipIsUnpackedOnce(t *testing.T) {
	var students []testutil.ZipEntry
	for i := range 50 {
		students = append(students, testutil.NewZipEntry(fmt.Sprint(99-i), fmt.Sprint(99-i))) // so each read goes back
	}
	path := testutil.WriteFile(t, t.TempDir(), "a.zip",
		testutil.BuildZip(t, testutil.NewZipEntry("inner.zip", testutil.BuildZip(t, students...))))
	outer, _ := openZip(t, fsutil.NewFile(path))
	opened := 0
	outer.FS = countingFS{outer.FS, &opened}
	inner, paths := openZip(t, outer.File("inner.zip"))
	for _, path := range paths {
		if got := testutil.MustReadText(t, inner.File(path).Opener()); got != path {
			t.Errorf("%s holds %q", path, got)
		}
	}
	if len(paths) != 50 || opened > 2 { // once for its size
		t.Errorf("it was opened %d times for %d files", opened, len(paths))
	}
}
