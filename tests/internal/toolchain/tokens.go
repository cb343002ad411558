package toolchain

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// A Token is an identifier, a keyword, a number, a string, an operator or punctuation in a source.
type Token struct {
	Text   string
	Offset int // in bytes
	Line   int
}

// IsString reports whether t is a string or character literal.
func (t Token) IsString() bool { return strings.ContainsAny(t.Text[len(t.Text)-1:], "\"'`") }

// ReplaceInCode returns code with replacement in place of t.
func (t Token) ReplaceInCode(code, replacement string) string {
	return code[:t.Offset] + replacement + code[t.Offset+len(t.Text):]
}

// These patterns match the text that the scanner skips. Here and in tokenPatterns, an unclosed construct extends to the
// end. Otherwise the rest of the source would be rescanned for each opening delimiter.
const (
	pythonCommentPattern     = `#.*`
	cCommentPattern          = `//.*|/\*(?s:.*?)(?:\*/|\z)`
	cCommentOrIncludePattern = cCommentPattern + `|#[ \t]*include.*`
)

// tokenPatterns are tried in order, for all languages.
var tokenPatterns = []string{
	`"""(?s:\\.|.)*?(?:"""|\z)|'''(?s:\\.|.)*?(?:'''|\z)`, // Python's and Java's long strings
	"`[^`]*`" + `|R"\((?s:.*?)(?:\)"|\z)`,                 // raw strings
	`"(?:\\(?s:.)|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`,      // other strings
	`\.?\d(?:[eE][+-]|'\w|[\w.])*`,                        // numbers, such as 1e-6 and 1'000
	`[\pL_][\pL\w]*`,                                      // names
	`<<=?|>>>?=?|->|\+\+|--|&&|\|\||::|[-+*/%&|^<>=!:]=`,  // operators of several characters
	`(?s:.)`,
}

// ScanTokens yields the source's tokens, without comments. It only approximates each language's lexical rules.
func (p *Program) ScanTokens() iter.Seq[Token] {
	return p.scanTokensSkippingPattern(p.Toolchain.Language.ignoredPattern)
}

// ScanWithIncludes is like ScanTokens for C or C++, but also yields the tokens of each #include.
func (p *Program) ScanWithIncludes() iter.Seq[Token] {
	return p.scanTokensSkippingPattern(cCommentPattern)
}

func (p *Program) scanTokensSkippingPattern(ignoredPattern string) iter.Seq[Token] {
	language := p.Toolchain.Language
	scanner := regexp.MustCompile(`\A(?:(\s+|` + ignoredPattern + ")|" + strings.Join(tokenPatterns, "|") + ")")
	return func(yield func(Token) bool) {
		for offset, line := 0, 1; offset < len(p.Code); {
			m := scanner.FindStringSubmatchIndex(p.Code[offset:])
			size, isIgnored := m[1], m[2] >= 0
			if n := typeArgumentsLength(p.Code[offset:]); size == 1 && n > 0 && language.hasTypeArguments {
				size, isIgnored = n, true
			}
			text := p.Code[offset : offset+size]
			if !isIgnored && !yield(Token{text, offset, line}) {
				return
			}
			offset, line = offset+size, line+strings.Count(text, "\n")
		}
	}
}

// Tokens returns all the tokens that ScanTokens yields.
func (p *Program) Tokens() []Token { return slices.Collect(p.ScanTokens()) }

var (
	typeArgumentsPattern   = regexp.MustCompile(`\A<[A-Za-z][\w ,:*<>\[\]]*\z`)
	logicalOperatorPattern = regexp.MustCompile(`\b(and|or)\b`)
)

// typeArgumentsLength returns the length of the type arguments that text starts with, such as the <int> of
// vector<int>, or 0. Their < and > are not comparisons.
func typeArgumentsLength(text string) (size int) {
	const maxSize = 200
	if text[0] != '<' {
		return 0
	}
	depth := 0
	for offset, c := range text[:min(len(text), maxSize)] {
		if c == '<' {
			depth++
		} else if c == '>' {
			depth--
		}
		if depth == 0 {
			size = offset + 1
			break
		}
	}
	if !typeArgumentsPattern.MatchString(text[:size]) || logicalOperatorPattern.MatchString(text[:size]) {
		return 0
	}
	return size
}

// ContainsToken reports whether the source has a token that is one of texts. Comments and strings do not count.
func (p *Program) ContainsToken(texts ...string) bool {
	if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(p.Code, text) }) {
		return false // without the cost of scanning
	}
	for token := range p.ScanTokens() {
		if slices.Contains(texts, token.Text) {
			return true
		}
	}
	return false
}
