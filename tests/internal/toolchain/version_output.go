package toolchain

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var goReleasePattern = regexp.MustCompile(`go1\.\d+`)

// parseGoVersionOutput accepts any output, because a failed build gives a more detailed error.
func parseGoVersionOutput(t *Toolchain, output string) bool {
	t.version, t.goRelease = output, goReleasePattern.FindString(output)
	t.Title = strings.TrimSpace(FormatGoRelease(t.goRelease))
	return true
}

var installPrefixPattern = regexp.MustCompile(
	`(?m)^(?:COLLECT_LTO_WRAPPER=(.*)/lib(?:exec)?/gcc/|InstalledDir: (.*)/bin)`)

var majorVersionPattern = regexp.MustCompile(`(?:gcc|clang) version (\d+)`)

var windowsTargetPattern = regexp.MustCompile(`(?m)^Target: .*(mingw|windows)`)

func parseCVersionOutput(t *Toolchain, output string) bool {
	t.version, t.isClang = output, strings.Contains(output, "clang version")
	t.TargetsWindows = windowsTargetPattern.MatchString(output)
	if m := majorVersionPattern.FindStringSubmatch(output); m != nil {
		t.majorVersion, _ = strconv.Atoi(m[1])
	}
	switch {
	case t.majorVersion == 0:
		t.Title = "an unknown compiler"
	case t.isClang:
		t.Title = fmt.Sprint("clang ", t.majorVersion)
	case t.TargetsWindows:
		t.Title = fmt.Sprint("MinGW ", t.majorVersion)
	default:
		t.Title = fmt.Sprint("GCC ", t.majorVersion)
	}
	if m := installPrefixPattern.FindStringSubmatch(output); m != nil {
		t.installPrefixes = []string{m[1] + m[2]}
	}
	return output != ""
}

// pythonVersionScript prints the real interpreter's path, as python3 may be a slow wrapper. It fails on Python 2, and
// on the Windows Store's stub.
const pythonVersionScript = "import sys, site; print('python=' + sys.executable, sys.implementation.name, " +
	"sys.prefix, sys.base_prefix, getattr(site, 'USER_BASE', None) or sys.prefix, sys.version, sep='|')"

var pythonVersionPattern = regexp.MustCompile(`(?m)^python=(.+?)\|(.*?)\|(.*?)\|(.*?)\|(.*?)\|(\d+\.\d+).*`)

func parsePythonVersionOutput(t *Toolchain, output string) bool {
	m := pythonVersionPattern.FindStringSubmatch(output)
	if m == nil {
		return false
	}
	t.version, t.compiler, t.runtime, t.installPrefixes = m[0], m[1], m[1], m[3:6]
	t.HasFixedRecursionLimit = m[2] == "cpython" && (m[6] == "3.12" || m[6] == "3.13")
	t.Title = "Python " + m[6]
	if m[2] == "pypy" {
		t.Title, t.Allowance = "PyPy "+m[6], pypyAllowance
	}
	return true
}

var javaVersionPattern = regexp.MustCompile(`(?s)java\.home = ([^\r\n]+).*java\.runtime\.version = ((?:1\.)?(\d+)\S*)`)

// parseJavaVersionOutput also selects the java of the compiler's JDK, as another may be older.
func parseJavaVersionOutput(t *Toolchain, output string) bool {
	m := javaVersionPattern.FindStringSubmatch(output)
	if m == nil {
		return false
	}
	t.version, t.installPrefixes, t.Title = m[1]+m[2], m[1:2], "Java "+m[3]
	t.runtime, _ = exec.LookPath(filepath.Join(m[1], "bin", "java"))
	return t.runtime != ""
}
