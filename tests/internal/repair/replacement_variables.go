package repair

import (
	"slices"

	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/toolchain"
)

// A likelihood is how likely it is that a variable was intended in place of another.
type likelihood int

const (
	likely   likelihood = iota // it is assigned nearby, and never read
	possible                   // it is used nearby
	unlikely
)

// listReplacementVariables returns the variables with the likelihood level that could replace s.tokens[i].
func (s *source) listReplacementVariables(i int, level likelihood) []string {
	name := s.tokens[i].Text
	if !s.isVariable[name] || !s.mayBeVariable(i) || s.isVariableDeclaredAt(i) || s.parts[i] == inTarget ||
		s.isParameter(i) {
		return nil
	}
	isCandidate := func(other string) bool { return other != name && s.rateReplacementVariable(other, i) == level }
	return sliceutil.Filter(s.listCompatibleVariables(i), isCandidate)
}

func (s *source) rateReplacementVariable(name string, i int) likelihood {
	const maxDistance = 60 // tokens, which is a few lines
	nearby := s.tokens[max(0, i-maxDistance):min(len(s.tokens), i+maxDistance)]
	isNear := slices.ContainsFunc(nearby, func(t toolchain.Token) bool { return t.Text == name })
	switch {
	case !isNear || s.getTokenOnLine(i, 1) == "=":
		return unlikely
	case s.isRead[name]:
		return possible
	}
	return likely
}

// listCompatibleVariables returns the variables that may compile in place of s.tokens[i].
func (s *source) listCompatibleVariables(i int) []string {
	if s.isScript { // a script has no types, and a function may use a variable that is assigned later
		hasIndex := s.getTokenOnLine(i, 1) == "["
		return sliceutil.Filter(s.variables, func(name string) bool { return s.isIndexed[name] || !hasIndex })
	}
	inScope, isIndexed := s.collectNamesInScope(i), s.isIndexed[s.tokens[i].Text]
	return sliceutil.Filter(s.variables, func(v string) bool { return inScope[v] && s.isIndexed[v] == isIndexed })
}

// collectNamesInScope returns the set of tokens before s.tokens[i], except those in a closed block or in the
// parentheses of its header.
func (s *source) collectNamesInScope(i int) map[string]bool {
	inScope, depth := map[string]bool{}, 0
	for j := i - 1; j >= 0; j-- {
		text := s.tokens[j].Text
		endsHeader := text == ")" && s.tokens[j+1].Text == "{"
		followsHeader := text == "{" && j > 0 && s.tokens[j-1].Text == ")"
		switch {
		case text == "}" || text == ")" && depth > 0 && !endsHeader:
			depth++
		case depth == 0:
			inScope[text] = true
		case text == "(" || text == "{" && !followsHeader:
			depth--
		}
	}
	return inScope
}
