package toolchain

import "testing"

func TestJavaMainClassIsThePublicOneOrHasMain(t *testing.T) {
	const main = " { public static void main(String[] a) {} }\n"
	java := &Toolchain{Language: DetectLanguage(".java")}
	for code, want := range map[string]string{
		"public class sum_da" + main:                                      "sum_da",
		"import java.util.*;\nclass A {}\npublic final class B" + main:    "B",
		"class A { public class Node {} }\nclass B" + main:                "B",
		"// public class A\nclass B { char c = '}'; } class Main" + main:  "Main",
		"class A { static class Test" + main + "}\nclass Solution" + main: "Solution",
		`public class "../x"` + main:                                      "Main",
		"":                                                                "Main",
	} {
		if got := java.withMainClassOf(code).Language.javaMainClass(); got != want {
			t.Errorf("%q: got the class %q, want %q", code, got, want)
		}
	}
}
