package compat

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bfsroutes/tests/internal/toolchain"
)

// windowsOnlyRules match names that only Windows has. Each pattern is matched against tokens that are each followed by
// a space, and its group is the name.
var windowsOnlyRules = []struct{ pattern, hint string }{
	{`^"(?:[^%"\\]|\\.|%[^"\\])*?%[-+ #\d.*]*(I64)`, "Write %lld in place of %I64d."},
	{`^(__int64) `, "Write long long."},
	{`^# include [<"] ?((?i:conio|windows) ?\. ?[hH])\b`, "Remove it, and the calls that need it."},
	{`^(itoa|strrev|strlwr|strupr) \( `, "Write the function yourself."},
}

// definitionFormat, given a name, is a pattern for its definition as a macro, a variable or a function.
const definitionFormat = `# define %[1]s | %[1]s (= |\( [^;{}()]*\) (const |noexcept |-> [^;{]*)*\{ )`

// checkCCompatibility reports what a compiler for Windows accepted in p, but OpenJudge's would reject or interpret
// differently. It skips all code under an #if, and does not imitate GCC any further.
func checkCCompatibility(_ context.Context, p *toolchain.Program) (r Review) {
	if !p.Toolchain.TargetsWindows {
		return r
	}
	var code strings.Builder
	var candidates []toolchain.Token // each Offset is into code
	ifDepth, previous := 0, ""
	for token := range p.ScanWithIncludes() {
		switch {
		case previous == "#" && strings.HasPrefix(token.Text, "if"):
			ifDepth++
		case previous == "#" && token.Text == "endif":
			ifDepth--
		case ifDepth == 0 && !(previous == "<<" && token.IsString()): // a string sent to cout is not a format
			candidates = append(candidates, toolchain.Token{Text: token.Text, Offset: code.Len(), Line: token.Line})
		}
		previous = token.Text
		code.WriteString(token.Text + " ")
	}
	var seen []string
	for _, rule := range windowsOnlyRules {
		pattern := regexp.MustCompile(rule.pattern)
		for _, token := range candidates {
			m := pattern.FindStringSubmatch(code.String()[token.Offset:])
			if m == nil || slices.Contains(seen, m[1]) {
				continue
			}
			seen = append(seen, m[1])
			if !regexp.MustCompile(fmt.Sprintf(definitionFormat, m[1])).MatchString(code.String()) {
				name := strings.ReplaceAll(m[1], " ", "")
				r.Rejections = append(r.Rejections,
					fmt.Sprintf("Line %d: only Windows has %s. %s", token.Line, name, rule.hint))
			}
		}
	}
	return r
}
