package gradebook

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
)

func TestSourceWithAnEscapedPathKeepsItsRowAndReport(t *testing.T) {
	cells := map[string]string{"c/王\u3000五.py": `c/王\u3000五.py`, `c/A\u2001234\B.py`: `c/A\u2001234\B.py`}
	if runtime.GOOS == "linux" {
		cells["c/a\n\xff.py"] = `c/a\n\xff.py`
	}
	for path, cell := range cells {
		fx := newGradebookFixture(t, path, "c/z.py")
		fx.outputs.ReportsDir = "fb"
		testutil.WriteFile(t, "", "m.csv", "note,"+legacyHeader+"x,"+cell+",Accepted,5,5,,0,0\n")
		for range 2 {
			fx.mustGrade(5, "c")
			fx.requireWarnings(`^$`)
		}
		if got := testutil.ReadFile(t, "m.csv"); strings.Count(got, "\n") != 3 ||
			!strings.Contains(got, "\nx,"+cell+",") {
			t.Errorf("got m.csv:\n%s\nwant one row for %s, with its note", got, cell)
		}
		if !fsutil.Exists(fsutil.CanonicalPath(path)) {
			t.Errorf("the canonical path of %q is not on the disk", path)
		}
		index := testutil.ReadFile(t, "fb/"+indexFileName)
		if want := strconv.Quote("../" + cell); runtime.GOOS == "linux" && !strings.Contains(index, want) {
			t.Errorf("got the index:\n%s\nwant the source %s", index, want)
		}
	}
}
