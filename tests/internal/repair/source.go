package repair

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"bfsroutes/tests/internal/toolchain"
)

// A source is a language-independent approximation of a program's values and variables. It avoids changes that cannot
// compile. A wrong guess costs only one build, or one change that is not tried.
type source struct {
	tokens   []toolchain.Token
	isScript bool
	parts    []statementPart // of each token

	variables  []string // in order of first assignment or declaration
	isVariable map[string]bool
	isRead     map[string]bool
	isIndexed  map[string]bool // or declared as a pointer
}

// A statementPart is the part of its statement that a token is in.
type statementPart uint8

const (
	atStart  statementPart = iota
	inTarget               // of an assignment, or among the names of a declaration
	inValue
	inImport
)

func newStringSet(list string) map[string]bool {
	set := map[string]bool{}
	for _, item := range strings.Fields(list) {
		set[item] = true
	}
	return set
}

var (
	// Any other word before an identifier is treated as its type.
	keywords = newStringSet(`and or not in is if elif else while for do case return range new
		True False None true false null NULL nil break continue pass void cin cout endl`)
	builtinTypeWords       = newStringSet(`int long short char float double bool unsigned signed const auto struct`)
	valueStartTokens       = newStringSet(`= := += -= *= /= %= &= |= ^= < <= > >= == != << return in`)
	scriptValueStartTokens = newStringSet(`if elif while`)
	importStartTokens      = newStringSet(`import from package using typedef class struct global nonlocal`)
	valueSuffixTokens      = newStringSet(`( [ . -> :: = := += -= *= /= %= &= |= ^= ++ --`)
	lvaluePrefixTokens     = newStringSet(`for & ++ -- lambda`)
)

func newSource(tokens []toolchain.Token, isScript bool) *source {
	s := &source{tokens: tokens, isScript: isScript}
	s.isVariable, s.isRead, s.isIndexed = map[string]bool{}, map[string]bool{}, map[string]bool{}
	s.labelTokensByStatementPart()
	for i, token := range tokens {
		if !isIdentifier(token.Text) {
			continue
		}
		if !s.isVariable[token.Text] && s.isVariableBoundAt(i) {
			s.variables, s.isVariable[token.Text] = append(s.variables, token.Text), true
		}
		if s.isVariableReadAt(i) {
			s.isRead[token.Text] = true
		}
		if s.getTokenOnLine(i, 1) == "[" || s.isVariableDeclaredAt(i) && s.getTokenOnLine(i, -1) == "*" {
			s.isIndexed[token.Text] = true
		}
	}
	return s
}

func (s *source) labelTokensByStatementPart() {
	s.parts = make([]statementPart, len(s.tokens))
	current, depth := atStart, 0
	for i, token := range s.tokens {
		if token.Text == ")" || token.Text == "]" {
			depth = max(0, depth-1)
		}
		previous := s.getTokenOnLine(i, -1)
		if depth == 0 && (previous == "" || previous == ";" || previous == "{" && !s.isScript) {
			current = atStart
		}
		s.parts[i] = current
		if depth > 0 && current != inImport {
			s.parts[i] = inValue
		}
		switch {
		case token.Text == "(" || token.Text == "[":
			depth++
		case depth > 0 || current == inImport:
			continue
		case valueStartTokens[token.Text] || s.isScript && scriptValueStartTokens[token.Text]:
			current = inValue
		case current == atStart && importStartTokens[token.Text]:
			current = inImport
		case current == atStart:
			current = inTarget
		}
	}
}

// getTokenOnLine returns the text of s.tokens[i+offset], or "" if that is not on the line of s.tokens[i].
func (s *source) getTokenOnLine(i, offset int) string {
	if i+offset < 0 || i+offset >= len(s.tokens) || s.tokens[i+offset].Line != s.tokens[i].Line {
		return ""
	}
	return s.tokens[i+offset].Text
}

func isIdentifier(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return (unicode.IsLetter(first) || first == '_') && !keywords[token] && !strings.HasSuffix(token, `"`)
}

// mayBeVariable reports whether s.tokens[i] is an identifier other than a function, a type, a module or a field.
func (s *source) mayBeVariable(i int) bool {
	previous, next := s.getTokenOnLine(i, -1), s.getTokenOnLine(i, 1)
	isField := previous == "." || previous == "->" || previous == "::"
	isType := builtinTypeWords[s.tokens[i].Text] || isIdentifier(next) || next == "::"
	return isIdentifier(s.tokens[i].Text) && s.parts[i] != inImport && !isField && !isType && next != "("
}

// isVariableDeclaredAt reports whether s.tokens[i] follows a type or a for.
func (s *source) isVariableDeclaredAt(i int) bool {
	previous := s.getTokenOnLine(i, -1)
	isPointer := (previous == "*" || previous == "&") && builtinTypeWords[s.getTokenOnLine(i, -2)]
	return isIdentifier(previous) || previous == "for" || isPointer
}

func (s *source) isVariableBoundAt(i int) bool {
	if !s.mayBeVariable(i) || s.getTokenOnLine(i, 1) == "." {
		return false
	}
	next := s.getTokenOnLine(i, 1)
	return s.parts[i] != inValue || s.isVariableDeclaredAt(i) || next == "=" || next == "in" || s.isParameter(i)
}

func (s *source) isVariableReadAt(i int) bool {
	return s.parts[i] == inValue && !s.isVariableDeclaredAt(i) && s.getTokenOnLine(i, 1) != "="
}

// isParameter reports whether s.tokens[i] follows a def on its line.
func (s *source) isParameter(i int) bool {
	const maxDistance = 40
	for distance := 1; distance < maxDistance && s.getTokenOnLine(i, -distance) != ""; distance++ {
		if s.getTokenOnLine(i, -distance) == "def" {
			return true
		}
	}
	return false
}

// canAddConstantAfter reports whether a number could be added after s.tokens[i].
func (s *source) canAddConstantAfter(i int) bool {
	text, next := s.tokens[i].Text, s.getTokenOnLine(i, 1)
	if s.parts[i] != inValue || valueSuffixTokens[next] || isIdentifier(next) || s.isParameter(i) {
		return false
	}
	isRead := s.isVariable[text] && s.isVariableReadAt(i) && !lvaluePrefixTokens[s.getTokenOnLine(i, -1)]
	isField := isIdentifier(text) && (s.getTokenOnLine(i, -1) == "." || s.getTokenOnLine(i, -1) == "->")
	return text == ")" || text == "]" || isRead || isField
}
