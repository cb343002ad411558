package toolchain_test

import (
	"path/filepath"
	"testing"

	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

const legacyCSource = `#include <stdio.h>
typedef int bool;
twice(n) { return 2 * n; }
main() { char line[9]; bool done = gets(line); int *p = line; return later(); }
int later() { return; }
`

func TestLegacyCBuildsWithNewCompilers(t *testing.T) {
	t.Parallel()
	for flagName, compiler := range map[string]string{"old-gcc": "gcc", "new-gcc": "gcc", "new-clang": "clang"} {
		t.Run(flagName, func(t *testing.T) {
			s := toolchain.Settings{Compiler: filepath.Join(testutil.GetFlagOrSkip(t, flagName), compiler)}
			source := testutil.WriteFile(t, t.TempDir(), "a.c", legacyCSource)
			if p := buildWithSettings(t, s, source); !p.Compiled {
				t.Error(p.Messages)
			}
			if s.Flags = []string{"-Werror"}; buildWithSettings(t, s, source).Compiled {
				t.Error("-Werror has no effect")
			}
		})
	}
}

const gnuExtensionsSource = `#include <bits/stdc++.h>
using namespace std;
const int N = 1000;
int st[__lg(N) + 1];
struct P { int x, y; };
struct Less : binary_function<int, int, bool> {};
int main() {
    vector<int> v(3);
    for (register int i = 0; i < 3; i++) v[i] = i;
    P p{0, v.size()};
    random_shuffle(v.begin(), v.end());
    return count_if(v.begin(), v.end(), bind2nd(less<int>(), p.y));
}
`

func TestClangWithLibcxxAcceptsGNUExtensions(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	mustBuild := func(t *testing.T, s toolchain.Settings) {
		testutil.RequireTools(t, s.Compiler)
		if p := buildWithSettings(t, s, testutil.WriteFile(t, t.TempDir(), "a.cpp", gnuExtensionsSource)); !p.Compiled {
			t.Error(p.Messages)
		}
	}
	libcxx := []string{"-stdlib=libc++"}
	t.Run("g++", func(t *testing.T) { mustBuild(t, toolchain.Settings{Compiler: "g++"}) })
	t.Run("clang++", func(t *testing.T) { mustBuild(t, toolchain.Settings{Compiler: "clang++", Flags: libcxx}) })
	t.Run("new-clang", func(t *testing.T) {
		compiler := filepath.Join(testutil.GetFlagOrSkip(t, "new-clang"), "clang++")
		mustBuild(t, toolchain.Settings{Compiler: compiler, Flags: libcxx})
	})
}

// LANGUAGE overrides the other variables that select the language for messages.
func TestCompilerLanguageIsSetToEnglish(t *testing.T) {
	testutil.RequireTools(t, "gcc")
	t.Setenv("LANGUAGE", "de")
	dir := t.TempDir()
	s := toolchain.Settings{Compiler: testutil.WriteShellScript(t, dir, "cc", `echo "in $LANGUAGE"; exec gcc "$@"`)}
	p := buildWithSettings(t, s, testutil.WriteFile(t, dir, "a.c", "int main(void) {}"))
	testutil.RequireMatch(t, p.Messages.String(), `^in en\n`)
}
