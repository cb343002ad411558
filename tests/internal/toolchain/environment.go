package toolchain

import (
	"regexp"
	"slices"

	"bfsroutes/tests/internal/sliceutil"
)

var (
	// languageVariablePattern matches the variables of Python, PyPy, Java and Go, which may change a build or a run.
	languageVariablePattern = regexp.MustCompile(`(?i)^(PYTHON|PYPY|PYLAUNCHER_|_?JAVA_|JDK_|GO[A-Z0-9]+=)`)
	// locationVariablePattern matches the subset that locates a toolchain and its modules,
	// and GOARCH, so that a 32-bit build can be tested.
	locationVariablePattern = regexp.MustCompile(`(?i)^(JAVA_HOME|GO(ROOT|PATH|CACHE|MODCACHE|ARCH)|` +
		`PYTHON(HOME|PATH|USERBASE|NOUSERSITE|PLATLIBDIR|EXECUTABLE|_MANAGER_\w+))=`)
)

// filterEnv returns the variables of env that a build or a run inherits, outside the sandbox and inside it.
// Neither list has the user's settings for a language, as OpenJudge has none of them.
func filterEnv(env []string) (defaultEnv, sandboxEnv []string) {
	defaultEnv = sliceutil.Filter(env, func(variable string) bool {
		return !languageVariablePattern.MatchString(variable) || locationVariablePattern.MatchString(variable)
	})
	return defaultEnv, sliceutil.Filter(defaultEnv, envAllowlist.MatchString)
}

// makeEnv returns inherited, plus the language's variables and those that make dir the temporary directory.
func (t *Toolchain) makeEnv(inherited []string, dir string) []string {
	return slices.Concat(inherited, t.Language.env,
		[]string{"TMPDIR=" + dir, "TEMP=" + dir, "TMP=" + dir, "GOTMPDIR=" + dir})
}
