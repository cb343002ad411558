package diagnosis

import (
	"testing"

	"bfsroutes/tests/internal/toolchain"
)

func TestFindMissingJavaMain(t *testing.T) {
	const main = "{ public static void main(String[] a) {} }"
	for _, c := range []struct {
		code            string
		hasCompileError bool // else it compiles, and leaves no class Main
		want            Kind
	}{
		{"public class Acc { int sum; } // main is in Main.java", true, noMain},
		{"class Acc {}", false, noMain},
		{"public class Solution " + main, true, mainMisplaced},
		{"package week1;\npublic class Main " + main, false, mainMisplaced},
		{"public class Acc {}\nclass Main " + main, true, extraPublicClass},
	} {
		e := evidence{program: newProgram("a.java", c.code)}
		if e.program.LacksEntryPoint = !c.hasCompileError; c.hasCompileError {
			e.messages = "a.java:1: error: class Acc is public, should be declared in a file named Acc.java"
		}
		checkFindings(t, findMissingJavaMain(e), expectedFinding(c.want, 0))
	}
}

// newProgram returns an unbuilt program with code, in the language of file.
func newProgram(file, code string) *toolchain.Program {
	return &toolchain.Program{Code: code, Toolchain: &toolchain.Toolchain{Language: toolchain.DetectLanguage(file)}}
}
