package diagnosis

import (
	"fmt"
	"slices"
	"strings"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/toolchain"
)

// streamFunctions lists cin and cout, each followed by the C functions that use the same stream.
var streamFunctions = [][]string{
	{"cin", "scanf", "getchar", "gets", "fgets"},
	{"cout", "printf", "puts", "putchar"},
}

// findUnsyncedStdioMix finds a source that uses one stream through both iostream and stdio. It confirms that with
// sync_with_stdio(true), as a contestant's template has many names that are never used.
func findUnsyncedStdioMix(e evidence) []Finding {
	if !e.program.ContainsToken("sync_with_stdio") {
		return nil
	}
	tokens := e.program.Tokens()
	call := slices.IndexFunc(tokens, func(t toolchain.Token) bool { return t.Text == "sync_with_stdio" })
	stream, function := findIostreamAndStdioUse(e.program)
	if stream == "" || call+2 >= len(tokens) {
		return nil
	}
	argument := tokens[call+2]
	if !slices.Contains([]string{"false", "0", "NULL"}, argument.Text) {
		return nil
	}
	outcome := e.describeReplacementEffect(argument, "true")
	if outcome == "" {
		return nil
	}
	return e.attachSourceLine(argument.Line, newSufficientCause(mixedStreams, fmt.Sprintf(
		"calls sync_with_stdio(false), and the solution uses both %s and %s. Then each has a buffer of its own, "+
			"and the text gets lost or out of order. Without that call, %s. Remove it, or use only one of the two.",
		stream, function, outcome)))
}

// findSystemPause finds a system("pause") that changes the output. It prints a line only on Windows.
func findSystemPause(e evidence) []Finding {
	if !e.program.Toolchain.TargetsWindows {
		return nil
	}
	tokens := e.program.Tokens()
	for i, token := range tokens {
		if i < 2 || tokens[i-2].Text != "system" || !strings.EqualFold(token.Text, `"pause"`) {
			continue
		}
		if outcome := e.describeReplacementEffect(token, `""`); outcome != "" {
			return e.attachSourceLine(token.Line,
				newSufficientCause(systemPause, `calls system("pause"), which prints a line `+
					"on Windows. Without it, "+outcome+". The call is harmless on Linux, but here you must remove it."))
		}
	}
	return nil
}

// describeReplacementEffect returns a clause on how the first failure changes with replacement in place of old, or "".
func (e evidence) describeReplacementEffect(old toolchain.Token, replacement string) string {
	switch r := e.rerunWithReplacement(old, replacement, e.report.LimitsForTestingFix()); {
	case !e.rerunChangedResult(r):
		return ""
	case r.Verdict == problem.Accepted:
		return "this case passes"
	}
	return "the output changes"
}

// findIostreamAndStdioUse returns a stream and one of its C functions that are both in p, or two empty strings.
func findIostreamAndStdioUse(p *toolchain.Program) (stream, function string) {
	for _, names := range streamFunctions {
		for _, function := range names[1:] {
			if p.ContainsToken(function) && p.ContainsToken(names[0]) {
				return names[0], function
			}
		}
	}
	return "", ""
}
