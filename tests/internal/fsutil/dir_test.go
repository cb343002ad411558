package fsutil

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestOSMetadataFilesAreNotListed(t *testing.T) {
	dir := Dir{FS: fstest.MapFS{
		"in.txt": {}, "in.txt:Zone.Identifier": {}, "Icon": {}, "Icon\r": {}, "._in.txt": {}, "__MACOSX/a": {},
		"Thumbs.db": {}, "Desktop.ini": {}, "~$名单.xlsx": {},
	}}
	if got, err := dir.ListFiles("."); err != nil || !slices.Equal(got, []string{"Icon", "in.txt"}) {
		t.Errorf("got %q, %v", got, err)
	}
}
