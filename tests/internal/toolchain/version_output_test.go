package toolchain

import "testing"

func TestOnlyTwoPythonsHaveAFixedRecursionLimit(t *testing.T) {
	for output, want := range map[string]bool{
		"cpython|a|b|c|3.12.1 (main)": true, "cpython|a|b|c|3.13.0": true,
		"cpython|a|b|c|3.11.9": false, "cpython|a|b|c|3.14.0": false, "pypy|a|b|c|3.12.1": false,
	} {
		var python Toolchain
		if !parsePythonVersionOutput(&python, "python=p|"+output) || python.HasFixedRecursionLimit != want {
			t.Errorf("%s should give %t", output, want)
		}
	}
}

func TestCCompilerTitleIsParsedFromVersionOutput(t *testing.T) {
	for output, want := range map[string]string{
		"Target: x86_64-linux-gnu\ngcc version 9.3.0 (Ubuntu)":    "GCC 9",
		"Target: x86_64-w64-mingw32\ngcc version 9.2.0 (tdm64-1)": "MinGW 9",
		"Apple clang version 15.0.0":                              "clang 15",
		"tcc version 0.9":                                         "an unknown compiler",
	} {
		var c Toolchain
		if parseCVersionOutput(&c, output); c.Title != want {
			t.Errorf("%q gives %q", output, c.Title)
		}
	}
}
