package toolchain

import "testing"

// Go 1.12 introduced -lang, and no release accepts a later release as its value.
func TestLangFlagNeedsANewerGoThatSupportsIt(t *testing.T) {
	for _, c := range []struct {
		installed, target string
		wantFlag          bool
	}{{"go1.11", "go1.10", false}, {"go1.12", "go1.10", true}, {"go1.14", "go1.21", false}, {"", "go1.10", false}} {
		if flags := (&Toolchain{goRelease: c.installed}).listGoLanguageFlags(c.target); (flags != nil) != c.wantFlag {
			t.Errorf("Go %q with the target %s: got the flags %q, want a flag: %t",
				c.installed, c.target, flags, c.wantFlag)
		}
	}
}

func TestOnlyUnreachableFunctionsAreRemoved(t *testing.T) {
	source := ParseGo(`package main
import "os"
func main() { used() }
func init() { os.Exit(1) }
func used() { os.Exit(2) }
func (t T) String() string { os.Exit(3) }
func (t T) unused() { os.Exit(4) }
func Unused() { os.Exit(5) }`)
	source.RemoveUnusedFunctions()
	if calls := source.FindCalls("os.Exit"); len(calls) != 3 || source.Line(calls[2]) != 6 {
		t.Errorf("got %d calls, want those on lines 4 to 6", len(calls))
	}
}

func TestParseGoReleaseAcceptsCommonFormats(t *testing.T) {
	for setting, want := range map[string]string{
		"go1.10": "go1.10", "go1.20.14": "go1.20", "1.17": "go1.17", "Go 1.9": "go1.9", "": "", "20": "", "go1.2x": "",
	} {
		if got, err := ParseGoRelease(setting); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, and the error %v", setting, got, err)
		}
	}
}
