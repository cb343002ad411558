package diagnosis

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// A warning is one warning of a C or C++ compiler on the user's source.
type warning struct {
	line int
	text string // with ASCII quotes, and its -W flag at the end
	code string // that line of the source
}

func (e evidence) parseWarnings(p *toolchain.Program) (warnings []warning) {
	asciiQuotes := strings.NewReplacer("‘", "'", "’", "'")
	for _, message := range strings.Split(p.Messages.String(), "\n") {
		position, text, _ := strings.Cut(strings.TrimSpace(message), " warning: ")
		if lines := p.ParseSourceLineNumbers(position); lines != nil && text != "" {
			warnings = append(warnings, warning{lines[0], asciiQuotes.Replace(text), getSourceLine(p.Code, lines[0])})
		}
	}
	return warnings
}

// findHarmfulCompilerWarning finds the first warning of a kind that changes results.
func findHarmfulCompilerWarning(e evidence, sanitized sanitizerResult) []Finding {
	for _, w := range sanitized.warnings {
		if runtime.GOOS == "windows" && longFormatPattern.MatchString(w.code) {
			continue // MinGW warns of either %lld or %I64d, and both work
		}
		if findings := e.describeHarmfulWarning(w); findings != nil {
			return e.attachSourceLine(w.line, findings)
		}
	}
	return findI64dFormatMisuse(e)
}

const windowsFormatText = "has %I64 in a format, which only Windows knows. Write %lld."

// describeHarmfulWarning returns the finding for w, a warning of GCC or clang, or nil if it cannot explain the failure.
func (e evidence) describeHarmfulWarning(w warning) []Finding {
	matches := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(w.text) }
	message, _, _ := strings.Cut(w.text, " [-W")
	compilerQuote := " The compiler says: " + textutil.Truncate(message, 200) + "."
	switch {
	case matches(`\[-Wformat`) && strings.Contains(w.code, "%I64"):
		return newFormattingCause(windowsFormat, windowsFormatText)
	case e.isHarmfulTypeMismatch(w),
		matches(`expects a matching|more '%' conversions|unknown conversion|invalid conversion spec`):
		return newFormattingCause(formatMismatch, "has a format that does not fit its value."+compilerQuote)
	case matches(`\[-Wint-conversion|comparison between pointer and integer`) && !strings.Contains(w.code, "NULL"):
		// NULL in place of '\0' is harmless.
		return newCause(pointerIntegerMismatch, "mixes up a pointer and a number."+compilerQuote)
	case matches(`\[-Wempty-body|\[-Wmisleading-indentation`) && e.hasEmptyLoopOrIfBody(w):
		return newCause(emptyBody, "has a ; right after the brackets of a for, a while or an if. So its body is empty.")
	case matches(`statement (with|has) no effect|\[-Wunused-comparison|result unused \[-Wunused-value`) &&
		!bareNamePattern.MatchString(w.code):
		return newCause(noEffect, "has a statement with no effect.")
	case matches(`\[-Wframe-larger-than`) && !e.failure.EndedNormally():
		return newCause(hugeLocalArrays, "is in a function whose arrays are too large for the stack."+compilerQuote)
	}
	return nil
}

var longFormatPattern = regexp.MustCompile(`%[-\d.]*(ll|I64|z)`)

// findI64dFormatMisuse finds %I64d with an int, of which GCC does not warn. Linux parses the 64 as a field width.
func findI64dFormatMisuse(e evidence) []Finding {
	if !strings.Contains(e.failure.OutputExcerpt.Head, strings.Repeat(" ", 40)) || !e.program.CallsCFunction("%I64") {
		return nil
	}
	for _, token := range e.program.Tokens() {
		if strings.Contains(token.Text, "%I64") {
			return e.attachSourceLine(token.Line, newFormattingCause(windowsFormat, windowsFormatText))
		}
	}
	return nil
}

// formatMismatchPattern captures the type that a format expects and the argument's type, with typedefs resolved.
const formatMismatchPattern = `format (?:'.*' expects argument of|specifies) type (?:'[^']*' [({]aka )?'([^']*)'.* ` +
	`has type (?:'[^']*' [({]aka )?'([^']*)'`

var (
	// ignoredTypePartsPattern matches the parts of a type that do not affect a format, as in scanf("%s", &text).
	ignoredTypePartsPattern = regexp.MustCompile(`(un)?signed|const|\bint\b|\[\d*\]|[ ()]`)
	integerTypePattern      = regexp.MustCompile(`^(long|short|char|_?[bB]ool)*$`)
	tenDigitsPattern        = regexp.MustCompile(`\d{10}`)
)

// isHarmfulTypeMismatch reports whether w is about an argument whose type does not match its format. It ignores %d for
// a size_t or a long long, unless the first difference has a number that may overflow an int.
func (e evidence) isHarmfulTypeMismatch(w warning) bool {
	types := regexp.MustCompile(formatMismatchPattern).FindStringSubmatch(w.text)
	if types == nil {
		return false
	}
	simplify := func(name string) string {
		return strings.ReplaceAll(ignoredTypePartsPattern.ReplaceAllString(name, ""), "longlong", "long")
	}
	expected, actual := simplify(types[1]), simplify(types[2])
	if integerTypePattern.MatchString(expected) && integerTypePattern.MatchString(actual) {
		d := e.failure.Difference
		return d != nil && tenDigitsPattern.MatchString(d.Expected.Text+" "+d.Actual.Text)
	}
	return expected != actual
}

// emptyBodyPattern matches a for, while or if header followed by a semicolon. Parentheses may nest three deep.
var emptyBodyPattern = regexp.MustCompile(`\b(for|while|if)\s*\(([^()]|\(([^()]|\([^()]*\))*\))*\)\s*;`)

// hasEmptyLoopOrIfBody reports whether w's line has an empty for, while or if with no else, not just bad indentation.
func (e evidence) hasEmptyLoopOrIfBody(w warning) bool {
	position := emptyBodyPattern.FindStringIndex(w.code)
	if position == nil {
		return false
	}
	next := cmp.Or(strings.TrimSpace(w.code[position[1]:]), getSourceLine(e.program.Code, w.line+1))
	return !strings.HasPrefix(next, "else")
}

// bareNamePattern matches a statement that is only an identifier, as in for (i; i < n; i++). No effect was intended.
var bareNamePattern = regexp.MustCompile(`(^|[(;{])\s*\w+\s*;`)

var uninitializedPattern = regexp.MustCompile(`'([^']+)' (?:may be|is) (?:used )?uninit`)

// describeUndefinedValueWarning returns the finding for w if it warns of an uninitialized variable or a missing return,
// or nil. Such a warning is often harmless, so it is a cause only if the second build has a different result.
func describeUndefinedValueWarning(w warning) []Finding {
	if m := uninitializedPattern.FindStringSubmatch(w.text); m != nil {
		return newCause(uninitializedVariable, "may read "+m[1]+" before it has a value.")
	} else if strings.Contains(w.text, "[-Wreturn-type") {
		return newCause(mayNotReturn, "is in a function that can end without returning its value.")
	}
	return nil
}

// findNondeterminism finds that the result depends on how the source is built.
func findNondeterminism(e evidence, sanitized sanitizerResult) []Finding {
	if !sanitized.isNondeterministic {
		return nil
	}
	return e.explainNondeterminism(sanitized.warnings)
}

// explainNondeterminism returns the finding for two builds whose results differ, with the likely causes among warnings.
func (e evidence) explainNondeterminism(warnings []warning) []Finding {
	const otherResult = "A second build of the same source gives another result. "
	var suspects []string
	line := 0
	for _, w := range warnings {
		findings := describeUndefinedValueWarning(w)
		if findings == nil {
			continue
		}
		if suspect := e.attachSourceLine(w.line, findings)[0].Text; !slices.Contains(suspects, suspect) {
			suspects, line = append(suspects, suspect), w.line
		}
	}
	switch len(suspects) {
	case 0:
		return newSymptom(nondeterministic, otherResult+
			"So it depends on more than the input, such as a variable or an array that is read before it has a value.")
	case 1:
		findings := newCause(nondeterministicOneWarning, otherResult+suspects[0])
		findings[0].Line = line
		return findings
	}
	return newCause(nondeterministicManyWarnings, fmt.Sprintf("%sThe compiler warns of %d things that can do that, "+
		"and which of them it is here is not known.\n%s", otherResult, len(suspects), strings.Join(suspects, "\n")))
}
