package diagnosis

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
)

// getAnswerAndOutput returns the first failure's answer and output. ok is false if the output was not kept, or if a
// checker or the route validation rejected it.
func (e evidence) getAnswerAndOutput() (p textPair, ok bool) {
	if e.failure.Output == nil || e.failure.ByChecker || e.failure.HasInvalidRoute {
		return textPair{}, false
	}
	return e.failedTexts(), true
}

// getAnswerAndOutputIfText is getAnswerAndOutput, but ok is also false if the output has non-text bytes, which would be
// parsed as words and punctuation.
func (e evidence) getAnswerAndOutputIfText() (p textPair, ok bool) {
	p, ok = e.getAnswerAndOutput()
	return p, ok && p.indexOfUnprintable() < 0
}

// findUnprintableOutput finds a control character, or bytes that are not UTF-8, in the output.
func findUnprintableOutput(e evidence) []Finding {
	p, ok := e.getAnswerAndOutput()
	if !ok {
		return nil
	}
	offset := p.indexOfUnprintable()
	if offset < 0 {
		return nil
	}
	c, size := utf8.DecodeRuneInString(p.got[offset:])
	character := fmt.Sprintf("the character %U", c)
	switch {
	case c == 0:
		character = "a NUL byte"
	case c == utf8.RuneError && size == 1:
		character = fmt.Sprintf("a byte that is not UTF-8 (%#x)", p.got[offset])
	case c != utf8.RuneError:
		character = fmt.Sprintf("a control character (%U)", c)
	}
	before := p.got[:offset]
	line := 1 + strings.Count(before, "\n")
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	text := fmt.Sprintf("The output has %s on line %d at column %d, and the answer has none.", character, line, column)
	if rest := (textPair{p.want, strings.Join(strings.FieldsFunc(p.got, isUnprintable), "")}); !rest.areEqual(byToken) {
		return newSymptom(nonTextInWrongOutput, text+" Without such characters, the output would still be wrong.")
	}
	return newFormattingCause(nonText, text)
}

// indexOfUnprintable returns the offset of p.got's first non-text character, or -1 if it has none or p.want has one.
func (p textPair) indexOfUnprintable() int {
	offset := strings.IndexFunc(p.got, isUnprintable)
	if offset < 0 || strings.ContainsFunc(p.want, isUnprintable) {
		return -1
	}
	return offset
}

func isUnprintable(c rune) bool {
	return c == utf8.RuneError || unicode.IsControl(c) && !strings.ContainsRune("\t\r\n", c)
}

// findUnexpectedWord finds a printed word that is in a string literal of the source, and in no answer.
func findUnexpectedWord(e evidence) []Finding {
	p, ok := e.getAnswerAndOutputIfText()
	if !ok {
		return nil
	}
	tokens := p.findFirstDifference(byToken)
	want, got := tokens.want, tokens.got
	if !isWord(want) || !isWord(got) || !strings.Contains(e.program.Code, got) || e.isInAnyAnswer(got) {
		return nil
	}
	const minAnswerCount = 5
	line := 0
	for _, token := range e.program.Tokens() {
		switch text := escapeOrVerbPattern.ReplaceAllString(token.Text, " "); {
		case !token.IsString():
		case containsWord(text, got):
			line = cmp.Or(line, token.Line)
		case containsWord(text, want) && len(e.report.Cases) < minAnswerCount:
			return nil // it can print the expected word, and another case may need the actual one
		}
	}
	if line == 0 {
		return nil
	}
	return e.attachSourceLine(line, newCause(unexpectedWord, "has the word "+quoteExcerpt(got)+
		", which is in no answer. It is printed where the answer has "+quoteExcerpt(want)+"."))
}

// escapeOrVerbPattern matches the escapes and format verbs in a string literal, whose letters are not part of a word.
var escapeOrVerbPattern = regexp.MustCompile(`\\[a-z]|%[-\d.]*l*[a-z]`)

func isWord(token string) bool { return isWordOrNumber(token) && !isNumber(token) }

func containsWord(text, word string) bool {
	if !strings.Contains(text, word) {
		return false // much faster than tokenizing
	}
	for token := range byToken.split(text) {
		if token == word {
			return true
		}
	}
	return false
}

func (e evidence) isInAnyAnswer(word string) bool {
	return slices.ContainsFunc(e.report.Cases, func(r grade.CaseResult) bool {
		if r.Output == nil { // the answer may be too long, or not kept
			return false
		}
		answer, _ := r.Case.Answer.ReadAll()
		return containsWord(answer, word)
	})
}

// findNonzeroExitStatus finds a correct output with an exit status other than 0.
func findNonzeroExitStatus(e evidence) []Finding {
	const minCrashCode = 0xC0000000 // an NTSTATUS error, on Windows
	failure := e.failure
	isSilentExit := failure.Verdict == problem.RuntimeError && failure.Exit.Signal == 0 && failure.Stderr.LineCount == 0
	isCrash := failure.Exit.Code&0xF0000000 == minCrashCode
	if !isSilentExit || isCrash || failure.ProcessesExceeded || !failure.PrintedAnswer {
		return nil
	}
	return newCause(exitStatus, fmt.Sprintf("The output is right, but the exit status is %d. "+
		"A judge takes any but 0 for a crash, so main should return 0.", int32(failure.Exit.Code)))
}

// findConstantOutput finds a solution whose output does not depend on the input.
func findConstantOutput(e evidence) []Finding {
	if e.failure.Verdict != problem.WrongAnswer {
		return nil
	}
	var outputs []string
	for _, r := range e.report.Cases {
		if r.Output != nil {
			output, _ := r.Output.ReadAll()
			outputs = append(outputs, strings.TrimSpace(output))
		} else if r.Verdict == problem.Accepted || r.Verdict == problem.WrongAnswer {
			return nil // the output of this case was not kept
		}
	}
	count := len(outputs)
	switch distinct := slices.Compact(outputs); {
	case len(distinct) != 1:
		return nil
	case distinct[0] == "":
		return newSymptom(neverPrints, "It prints nothing on any case that it finishes.")
	case count > 3:
		return newSymptom(constantOutput, fmt.Sprintf(
			"It prints %s on all %d cases that it finishes, whatever the input.", quoteExcerpt(distinct[0]), count))
	}
	return nil
}

// findTruncatedOutput finds a solution that stops too early, such as after the first data set of an input.
func findTruncatedOutput(e evidence) []Finding {
	failsOtherwise := func(r grade.CaseResult) bool { return r.Verdict != problem.Accepted && !isOutputTruncated(r) }
	if e.printedNothing() || slices.ContainsFunc(e.report.Cases, failsOtherwise) {
		return nil
	}
	return newSymptom(truncatedOutput, "In each failing case, the output is the start of the answer, and then it ends.")
}

// isOutputTruncated reports whether r ended normally with only a prefix of its answer, possibly empty.
func isOutputTruncated(r grade.CaseResult) bool {
	if r.Verdict != problem.WrongAnswer || r.Output == nil {
		return false
	}
	tokens := readTextPair(r).findFirstDifference(byToken)
	return tokens.got == "" && tokens.want != ""
}
