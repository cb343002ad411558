package compat

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

func TestMain(m *testing.M) { testutil.RunTestMain(m) }

// buildSource builds code as the file called name, with settings.
func buildSource(t *testing.T, settings toolchain.Settings, name, code string) *toolchain.Program {
	ctx, dir := context.Background(), t.TempDir()
	settings.Env, settings.WorkDir, settings.Limits = os.Environ(), dir, toolchain.CompilerLimits
	source := fsutil.NewFile(testutil.WriteFile(t, dir, name, code))
	p, err := toolchain.NewBuilder(ctx, settings).Build(ctx, source, func(toolchain.LimitAllowance) int64 {
		return 1 << 16
	})
	testutil.RequireNoError(t, err)
	return p
}

func buildForGoRelease(t *testing.T, release, code string) *toolchain.Program {
	p := buildSource(t, toolchain.Settings{GoRelease: release}, "mine.go", code)
	RejectNewerGo(p)
	return p
}

// The releases are those of Go's release notes.
func TestNewerFeaturesAreReportedWithTheirRelease(t *testing.T) {
	t.Parallel()
	p := buildForGoRelease(t, "go1.10", `package main
import ("io"; . "math"; "os"; "slices"; text "strings")
func main() {
	text.Cut("", ""); text.Cut("", "")
	io.ReadAll(os.Stdin)
	for i := range 10 {
		println(max(i, MaxInt), slices.Max[[]int])
	}
	println(1_000)
}`)
	for _, want := range []string{
		"mine.go:2: the package slices needs Go 1.21", "mine.go:4: strings.Cut needs Go 1.18",
		"mine.go:5: io.ReadAll needs Go 1.16", "mine.go:6: range over 10 needs Go 1.22",
		"mine.go:7: the built-in max needs Go 1.21", "mine.go:7: math.MaxInt needs Go 1.17",
		"mine.go:9: underscore in numeric literal needs Go 1.13",
	} {
		if p.Compiled || strings.Count(p.Messages.String(), want) != 1 {
			t.Errorf("want %q exactly once in:\n%s", want, p.Messages)
		}
	}
}

// Go's lists name os.Stat, os.FileMode and ioutil.ReadAll again in later releases.
func TestOldAndUserDefinedNamesAreAccepted(t *testing.T) {
	t.Parallel()
	p := buildForGoRelease(t, "go1.10", `package main
import ("io/ioutil"; "os"; "strings")
type knife struct{ Cut, min int }
func max(a, b int) int { return a } // strings.Cut
func main() {
	os.Stat("strings.Cut")
	ioutil.ReadAll(new(strings.Reader))
	strings, any := knife{min: 1}, os.FileMode(0)
	println(max(strings.Cut, strings.min), any, new(Builder))
}
type Builder strings.Builder`)
	if !p.Compiled {
		t.Error(p.Messages)
	}
}

// Before 1.13, the specification requires a count that is unsigned, or an untyped constant.
func TestSignedConstantShiftCountNeedsGo113(t *testing.T) {
	t.Parallel()
	const code = `package main
import ("fmt"; "math/bits"; "unsafe")
const typed int = 3
const untyped, small = 4, uint8(2)
func main() {
	var array [5]int
	x := 1<<untyped + 1<<small + 1<<uint(typed) + 1<<(untyped+1) + 1<<2.0 + 1>>bits.UintSize + 1<<unsafe.Sizeof(0)
	x <<= 2; x = x>>untyped + x<<'\x01'
	fmt.Println(1 << typed)
	x >>= len(array)
	_ = [2 << (typed - 1)]int{x<<second + x<<later + x<<(1<<uint(typed))}
	fmt.Println(x<<west, x<<sum, x<<x)
}
type way int8
const (east, first way = iota, 1; west, _; sum = 1 + typed; _ = iota; second; later = small)`
	messages := buildForGoRelease(t, "go1.10", code).Messages.String()
	var got []string
	errorPattern := regexp.MustCompile(`:(\d+): signed shift count (.*) needs Go 1.13`)
	for _, m := range errorPattern.FindAllStringSubmatch(messages, -1) {
		got = append(got, m[1]+" "+m[2])
	}
	if strings.Join(got, ", ") != "9 typed, 10 len(array), 11 (typed - 1), 12 x, 12 west, 12 sum" {
		t.Error(messages)
	}
	if p := buildForGoRelease(t, "go1.13", code); !p.Compiled {
		t.Error(p.Messages)
	}
}

func TestThirdPartyImportIsRejectedWithoutGoGetHint(t *testing.T) {
	t.Parallel()
	p := buildForGoRelease(t, "", "package main\nimport _ \"example.com/a/stack\"\nfunc main() {}")
	want := "mine.go:2:8: package example.com/a/stack is not in Go's standard library, and a judge has only that\n"
	if p.Compiled || p.Messages.String() != want {
		t.Error(p.Messages)
	}
}

func TestShiftHasTheTypeOfItsLeftOperand(t *testing.T) {
	shifts := findSignedShifts(toolchain.ParseGo("package main\nvar _ = 1 << (uint(1) << int(2))"))
	if len(shifts) != 1 || shifts[0].name != "signed shift count int(2)" {
		t.Error(shifts)
	}
}
