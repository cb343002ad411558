package diagnosis

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/sliceutil"
)

const noBreakSpace = "\u00a0"

// A normalization undoes one change that an editor or a web page may have made to a case's input or answer.
type normalization struct {
	kind        Kind
	inAnswer    bool
	description string // of that change; for an input, the file name is appended
	advice      string
	normalize   func(text string) string
}

type caseTexts struct{ input, answer string }

func (n normalization) apply(c caseTexts) caseTexts {
	if n.inAnswer {
		return caseTexts{c.input, n.normalize(c.answer)}
	}
	return caseTexts{n.normalize(c.input), c.answer}
}

const (
	handleItAdvice   = "OpenJudge's own data are often like that, so the solution should cope."
	exactOnlyAdvice  = "Only an exact comparison keeps them. Otherwise a solution reads LF."
	spacesAdvice     = "Type plain spaces in that file."
	removeLineAdvice = "If the statement has no such line, remove it from that file."
)

var normalizations = []normalization{
	{failsOnCRLF, false, "the CRLF line ends of", exactOnlyAdvice, strings.NewReplacer("\r\n", "\n").Replace},
	{failsOnNoBreakSpace, false, "a no-break space (U+00A0) in", spacesAdvice, replaceNoBreakSpaces},
	{failsOnFullWidthSpace, false, "a full-width space (U+3000) in", spacesAdvice, replaceFullWidthSpaces},
	{failsOnEmptyFirstLine, false, "the empty first line of", removeLineAdvice, trimLeadingBlankLines},
	{failsOnMissingNewline, false, "the missing final newline of", handleItAdvice, addFinalNewline},
	{noBreakSpaceInAnswer, true, "a no-break space (U+00A0)", spacesAdvice, replaceNoBreakSpaces},
	{emptyLineInAnswer, true, "an empty first line", removeLineAdvice, trimLeadingBlankLines},
}

func replaceNoBreakSpaces(text string) string   { return strings.ReplaceAll(text, noBreakSpace, " ") }
func replaceFullWidthSpaces(text string) string { return strings.ReplaceAll(text, "\u3000", " ") }

var leadingBlankLinesPattern = regexp.MustCompile(`\A[\s\pZ]*\n`)

func trimLeadingBlankLines(text string) string {
	return text[len(leadingBlankLinesPattern.FindString(text)):]
}

func addFinalNewline(text string) string {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

// findCaseWhitespaceIssue reruns the first failing case with normalized texts. If that fixes the failure, it returns a
// finding for each normalization that is required.
func findCaseWhitespaceIssue(e evidence) (findings []Finding) {
	const maxBytes = 16 << 20
	c := e.failure.Case
	input, _ := c.Input.ReadPrefix(maxBytes) // the run has already read both without error
	answer, _ := c.Answer.ReadPrefix(maxBytes)
	original := caseTexts{input, answer}
	needed := sliceutil.Filter(normalizations, func(n normalization) bool { return n.apply(original) != original })
	if needed == nil || max(len(input), len(answer)) == maxBytes {
		return nil
	}
	outcome := e.describeNormalizedRerun(original, needed)
	if outcome == "" {
		return nil
	}
	// Omit each in turn. A solution that passed only by chance needs none, and so gets no finding.
	for i := len(needed) - 1; i >= 0; i-- {
		if others := slices.Concat(needed[:i], needed[i+1:]); e.describeNormalizedRerun(original, others) == outcome {
			needed = others
		}
	}
	for _, n := range needed {
		observation := fmt.Sprintf("It fails on %s %s", n.description, cmp.Or(c.InputFile, "the input"))
		if n.inAnswer {
			observation = fmt.Sprintf("The answer in %s has %s", cmp.Or(c.AnswerFile, "this case"), n.description)
		}
		text := fmt.Sprintf("%s: on a normalized copy, %s. %s", observation, outcome, n.advice)
		findings = append(findings, newSufficientCause(n.kind, text)...)
	}
	return findings
}

// describeNormalizedRerun reruns on texts normalized by steps. It returns a clause on the improvement, or "" if none.
func (e evidence) describeNormalizedRerun(texts caseTexts, steps []normalization) string {
	for _, n := range steps {
		texts = n.apply(texts)
	}
	c := problem.NewCase(e.failure.Case.Name, texts.input, texts.answer) // the same name gives the same seed
	switch result := e.runCase(e.program, e.report.LimitsForTestingFix(), c); {
	case result == nil:
		return ""
	case result.Verdict == problem.Accepted:
		return "this case passes"
	case result.EndedNormally() && !e.failure.EndedNormally():
		return "it ends normally, though its output is still wrong"
	}
	return ""
}

// findNoBreakSpace notes a no-break space in the answer, for an output that is also wrong in another way.
func findNoBreakSpace(e evidence) []Finding {
	answer, output := e.failure.AnswerExcerpt.String(), e.failure.OutputExcerpt.String()
	if !strings.Contains(answer, noBreakSpace) || strings.Contains(output, noBreakSpace) {
		return nil
	}
	return newNote(fmt.Sprintf("The answer in %s has a no-break space (U+00A0), and the output has none.",
		cmp.Or(e.failure.Case.AnswerFile, "this case")))
}
