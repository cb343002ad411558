package diagnosis

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"bfsroutes/tests/internal/grade"
)

// A scanner reads an answer or an output token by token, so that a long text needs no extra memory. Each next method
// returns "" at the end of text.
type scanner struct {
	text   string
	offset int
}

// skipWhile advances past the characters for which matches is true, and reports whether there were any.
func (s *scanner) skipWhile(matches func(rune) bool) bool {
	start := s.offset
	s.offset = len(s.text) - len(strings.TrimLeftFunc(s.text[start:], matches))
	return s.offset > start
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// startsWithByteThenDigit reports whether the remaining text starts with character and then a digit.
func (s *scanner) startsWithByteThenDigit(character byte) bool {
	return s.offset+1 < len(s.text) && s.text[s.offset] == character && isDigit(rune(s.text[s.offset+1]))
}

// atLineEnd skips spaces, and reports whether the line has no more tokens.
func (s *scanner) atLineEnd() bool {
	s.skipWhile(func(c rune) bool { return c != '\n' && unicode.IsSpace(c) })
	return s.offset == len(s.text) || s.text[s.offset] == '\n'
}

// nextToken returns the next number, run of letters or other single character.
func (s *scanner) nextToken() string {
	s.skipWhile(unicode.IsSpace)
	start := s.offset
	last, _ := utf8.DecodeLastRuneInString(s.text[:start])
	if s.startsWithByteThenDigit('-') && !isWordOrNumber(string(last)) {
		s.offset++ // the minus of -2, but not of 1-2
	}
	switch {
	case s.skipWhile(isDigit):
		if s.startsWithByteThenDigit('.') {
			s.offset++
			s.skipWhile(isDigit)
		}
		s.skipExponent()
	case s.skipWhile(unicode.IsLetter):
	default:
		_, size := utf8.DecodeRuneInString(s.text[start:])
		s.offset += size
	}
	return s.text[start:s.offset]
}

// skipExponent advances past the exponent of 1e+06, or of Java's 1.0E7.
func (s *scanner) skipExponent() {
	for _, prefix := range []string{"e+", "e-", "E"} {
		if rest, ok := strings.CutPrefix(s.text[s.offset:], prefix); ok && rest != "" && isDigit(rune(rest[0])) {
			s.offset += len(prefix)
			s.skipWhile(isDigit)
			return
		}
	}
}

func isNumber(token string) bool { return token != "" && isDigit(rune(token[len(token)-1])) }

func isWordOrNumber(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return isNumber(token) || unicode.IsLetter(first)
}

// nextMatchingToken returns the next token for which matches is true.
func (s *scanner) nextMatchingToken(matches func(string) bool) string {
	for {
		if token := s.nextToken(); token == "" || matches(token) {
			return token
		}
	}
}

// nextWordOrNumber returns the next token that is not punctuation.
func (s *scanner) nextWordOrNumber() string { return s.nextMatchingToken(isWordOrNumber) }

func (s *scanner) nextNumber() string { return s.nextMatchingToken(isNumber) }

// nextCharacter returns the next character that is not whitespace.
func (s *scanner) nextCharacter() string {
	s.skipWhile(unicode.IsSpace)
	_, size := utf8.DecodeRuneInString(s.text[s.offset:])
	s.offset += size
	return s.text[s.offset-size : s.offset]
}

// nextLine returns the next line that is not blank, with one space between its words.
func (s *scanner) nextLine() string {
	s.skipWhile(unicode.IsSpace)
	start := s.offset
	s.skipWhile(func(c rune) bool { return c != '\n' })
	return strings.Join(strings.Fields(s.text[start:s.offset]), " ")
}

// A tokenizer is one of the next methods of scanner.
type tokenizer func(*scanner) string

var (
	byCharacter    tokenizer = (*scanner).nextCharacter
	byToken        tokenizer = (*scanner).nextToken
	byWordOrNumber tokenizer = (*scanner).nextWordOrNumber
	byNumber       tokenizer = (*scanner).nextNumber
	byLine         tokenizer = (*scanner).nextLine
)

// split yields the tokens of text.
func (next tokenizer) split(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		s := scanner{text: text}
		for token := next(&s); token != "" && yield(token); {
			token = next(&s)
		}
	}
}

func (next tokenizer) countTokens(text string) (count int) {
	for range next.split(text) {
		count++
	}
	return count
}

// A textPair is an answer and an output, or a token of each.
type textPair struct{ want, got string }

func readTextPair(r grade.CaseResult) textPair {
	want, _ := r.Case.Answer.ReadAll() // an unreadable text matches nothing
	got, _ := r.Output.ReadAll()
	return textPair{want, got}
}

// listDifferences yields the pairs of tokens, as split by next, that differ. A text that has ended gives "".
func (p textPair) listDifferences(next tokenizer) iter.Seq[textPair] {
	return func(yield func(textPair) bool) {
		want, got := scanner{text: p.want}, scanner{text: p.got}
		for {
			tokens := textPair{next(&want), next(&got)}
			if tokens == (textPair{}) || tokens.want != tokens.got && !yield(tokens) {
				return
			}
		}
	}
}

// findFirstDifference returns the first pair of tokens that differ, or the zero textPair.
func (p textPair) findFirstDifference(next tokenizer) textPair {
	for tokens := range p.listDifferences(next) {
		return tokens
	}
	return textPair{}
}

func (p textPair) areEqual(next tokenizer) bool { return p.findFirstDifference(next) == textPair{} }
