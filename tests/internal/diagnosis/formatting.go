package diagnosis

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

// relaxedComparisons each ignore one type of difference, and return its finding, or nil if the texts still differ.
var relaxedComparisons = []func(textPair) []Finding{
	newTokenComparison(letterCaseMismatch, strings.EqualFold, "Upper-case and lower-case letters are not the same."),
	newTokenComparison(fullWidthMismatch, differsInFullWidthForm,
		"The full-width punctuation that a Chinese keyboard types is not the same as the ASCII character."),
	newTokenComparison(signOfZero, differsInSignOfZero, "Only the sign of a zero differs."),
	newTokenComparison(leadingZeros, differsInLeadingZeros, "Only the zeros in front of a number differ."),
	newTokenComparison(integerAsFloat, isIntegerAsFloat,
		"That is a whole number printed as a float. Keep it in a type for whole numbers."),
	newTokenComparison(rounding, differsInRounding, roundingAdvice),
	findMissingSpaces, findPunctuationMismatch, findExtraLines, findExtraWords, findLineOrderMismatch,
}

// newTokenComparison returns a comparison that finds kind if isEquivalent is true of every pair of tokens that differ.
func newTokenComparison(kind Kind, isEquivalent func(want, got string) bool, text string) func(textPair) []Finding {
	return func(p textPair) []Finding {
		for tokens := range p.listDifferences(byToken) {
			if tokens.want == "" || tokens.got == "" || !isEquivalent(tokens.want, tokens.got) {
				return nil
			}
		}
		return p.describeFirstDifference(kind, text)
	}
}

// findFormattingMistake finds the first relaxed comparison that passes the first failure and most other failures.
func findFormattingMistake(e evidence) []Finding {
	texts, ok := e.getAnswerAndOutputIfText()
	if !ok {
		return nil
	}
	if e.failure.Verdict == problem.PresentationError {
		return texts.describeSpacing()
	}
	for _, compareRelaxed := range relaxedComparisons {
		if findings := compareRelaxed(texts); findings != nil && e.explainsMajorityOfFailures(compareRelaxed) {
			return texts.addToleranceAdvice(findings, e.problem.ExactScripts && e.failure.Case.IsScript)
		}
	}
	return nil
}

// describeSpacing explains a Presentation Error. It names the difference if only an exact comparison rejects it.
func (p textPair) describeSpacing() []Finding {
	if result := p.compareWith(compare.Comparison{}); result.Verdict == problem.Accepted {
		return newFormattingCause(exactOnlyDifference, "The only difference is: "+result.IgnoredDifferences.String()+
			". This case is compared byte for byte, so that counts.")
	}
	return newFormattingCause(spacing,
		"Only the spacing is wrong. Compare the spaces and the line ends at the first difference.")
}

func (p textPair) compareWith(c compare.Comparison) problem.CheckResult {
	texts := problem.Texts{Answer: fsutil.NewStringOpener(p.want), Output: fsutil.NewStringOpener(p.got)}
	result, _ := c.Check(context.Background(), texts)
	return result
}

// explainsMajorityOfFailures reports whether compareRelaxed passes most of the outputs with the first failure's
// verdict.
func (e evidence) explainsMajorityOfFailures(compareRelaxed func(textPair) []Finding) bool {
	var passed, failed int
	for _, r := range e.report.Cases {
		switch {
		case r.Output == nil || r.Verdict != e.failure.Verdict:
		case compareRelaxed(readTextPair(r)) != nil:
			passed++
		default:
			failed++
		}
	}
	return passed > failed
}

// describeFirstDifference returns a finding that quotes the first differing tokens before explanation, or nil.
func (p textPair) describeFirstDifference(kind Kind, explanation string) []Finding {
	want, got := scanner{text: p.want}, scanner{text: p.got}
	for {
		wantEnds, gotEnds := want.atLineEnd(), got.atLineEnd()
		tokens := textPair{want.nextToken(), got.nextToken()}
		switch {
		case tokens == textPair{}:
			return nil
		case tokens.want != tokens.got:
			return newFormattingCause(kind, fmt.Sprintf("It prints %s where the answer has %s. %s",
				quoteTokenOrNothing(tokens.got, gotEnds && !wantEnds),
				quoteTokenOrNothing(tokens.want, wantEnds && !gotEnds), explanation))
		}
	}
}

// quoteTokenOrNothing returns token quoted, or "nothing" if it is empty or endsAlone: only its text is at a line end.
func quoteTokenOrNothing(token string, endsAlone bool) string {
	if token == "" || endsAlone {
		return "nothing"
	}
	return quoteExcerpt(token)
}

func differsInFullWidthForm(want, got string) bool {
	toFullWidth := func(token string) string { return string([]rune(token)[0] + '！' - '!') }
	return want == toFullWidth(got) || got == toFullWidth(want)
}

func differsInSignOfZero(want, got string) bool {
	return isNumber(want) && strings.Trim(want, "-0.") == "" && (got == "-"+want || want == "-"+got)
}

func differsInLeadingZeros(want, got string) bool {
	return isNumber(want) && isNumber(got) && strings.TrimLeft(want, "0") == strings.TrimLeft(got, "0")
}

func findMissingSpaces(p textPair) []Finding {
	tokens := p.findFirstDifference(byToken)
	if len(tokens.got) <= len(tokens.want) || !p.areEqual(byCharacter) {
		return nil
	}
	return p.describeFirstDifference(missingSpaces,
		"The characters are right, but spaces or line breaks are missing between them.")
}

// isIntegerAsFloat reports whether got is the integer want printed as 2.0, or as 1e+06 with six or all of its digits.
func isIntegerAsFloat(want, got string) bool {
	if !isNumber(want) || strings.ContainsAny(want, ".eE") || !isNumber(got) || !strings.ContainsAny(got, ".eE") {
		return false
	}
	x, _ := strconv.ParseFloat(want, 64)
	y, _ := strconv.ParseFloat(got, 64)
	return x == y || got == strconv.FormatFloat(x, 'g', 6, 64)
}

const roundingAdvice = "Only the rounding differs, so print as many decimals as the answer has."

func differsInRounding(want, got string) bool { return roundsTo(want, got) || roundsTo(got, want) }

// roundsTo reports whether long, which has more decimals, rounds to short. A tie may go either way. If short is an
// integer it must be equal, as 2 for 2.4 more likely comes from an integer division.
func roundsTo(long, short string) bool {
	const maxDigits = 15 // the precision of a float64
	integerPart, longDecimals, _ := strings.Cut(long, ".")
	_, decimals, _ := strings.Cut(short, ".")
	areDecimal := isNumber(long) && isNumber(short) && !strings.ContainsAny(long+short, "eE")
	if !areDecimal || len(longDecimals) <= len(decimals) || len(integerPart+decimals) > maxDigits {
		return false
	}
	x, _ := strconv.ParseFloat(long, 64)
	y, _ := strconv.ParseFloat(short, 64)
	if decimals == "" {
		return x == y
	}
	return math.Abs(x-y) < 0.5001*math.Pow10(-len(decimals))
}

// addToleranceAdvice adds to a rounding finding the smallest common -tolerance that accepts the output, if any does.
// isExactScript means that the case is a script that is compared exactly, regardless of flags.txt.
func (p textPair) addToleranceAdvice(findings []Finding, isExactScript bool) []Finding {
	if findings[0].Kind != rounding {
		return findings
	}
	if isExactScript {
		return p.describeFirstDifference(rounding, roundingAdvice+" A .txtar is compared exactly. "+
			"A case in cases/ is not: the -tolerance in flags.txt applies to it.")
	}
	for _, tolerance := range []float64{1e-6, 1e-5, 1e-4, 1e-3, 1e-2} {
		if p.compareWith(compare.Comparison{Tolerance: compare.NewTolerance(tolerance)}).Verdict == problem.Accepted {
			return p.describeFirstDifference(withinTolerance, fmt.Sprintf(
				"%s If the problem allows an error, -tolerance %v accepts this case.", roundingAdvice, tolerance))
		}
	}
	return findings
}

func findPunctuationMismatch(p textPair) []Finding {
	if !p.areEqual(byWordOrNumber) {
		return nil
	}
	if byToken.countTokens(p.want) >= 4*byWordOrNumber.countTokens(p.want) {
		return nil // it is a picture, so the punctuation is the answer
	}
	return p.describeFirstDifference(punctuationMismatch,
		"The numbers and words are right, and only the punctuation between them is wrong.")
}

func findExtraLines(p textPair) []Finding {
	answer := scanner{text: p.want}
	missing, extra := answer.nextLine(), ""
	if missing == "" {
		return nil
	}
	for line := range byLine.split(p.got) {
		if line == missing {
			missing = answer.nextLine()
		} else if extra == "" {
			extra = line
		}
	}
	if missing != "" || extra == "" {
		return nil
	}
	return newFormattingCause(extraLines, "The answer is there, but so is the line "+quoteExcerpt(extra)+".")
}

func findExtraWords(p textPair) []Finding {
	if !p.areEqual(byNumber) {
		return nil
	}
	count := byNumber.countTokens(p.want)
	if count == 0 || byWordOrNumber.countTokens(p.want) > count || byWordOrNumber.countTokens(p.got) == count {
		return nil
	}
	return p.describeFirstDifference(extraWords,
		"The numbers are right, but the output has words too, and the answer has none.")
}

func findLineOrderMismatch(p textPair) []Finding {
	if p.areEqual(byLine) || !slices.Equal(slices.Sorted(byLine.split(p.want)), slices.Sorted(byLine.split(p.got))) {
		return nil
	}
	return newFormattingCause(lineOrderMismatch, "The lines are right, but in another order.")
}
