package toolchain

import (
	"reflect"
	"regexp"
	"slices"
	"testing"

	"bfsroutes/tests/internal/fsutil"
)

func TestEachSanitizerReportIsOneFault(t *testing.T) {
	p := Program{Source: fsutil.NewFile("dir/a.c")}
	got := p.ParseSanitizerFaults("debug a.c:1\na.c:4:9: runtime error: index 7 out of bounds for type 'int [5]'\n" +
		"data.c:2: runtime error: signed integer overflow: 2 * 3 cannot be represented in type 'int'\n")
	want := []Fault{{ArrayIndexOutOfBounds, []string{"7", "5"}, 4}, {Overflow, []string{"2 * 3", "int"}, 0}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Otherwise a rare message would cause a panic or a missing value, and only for the program that triggers it.
func TestFaultPatternsCaptureAllDetails(t *testing.T) {
	detailCounts := map[FaultKind]int{
		ArrayIndexOutOfBounds: 2, VariableArrayIndexOutOfBounds: 1, Overflow: 2, OtherFault: 1, Exception: 1,
	}
	for _, m := range slices.Concat(sanitizerFaultPatterns, crashFaultPatterns) {
		if regexp.MustCompile(m.pattern).NumSubexp() < detailCounts[m.kind] {
			t.Errorf("%#q has too few groups", m.pattern)
		}
	}
}
