package repair

import (
	"context"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"unicode"

	"bfsroutes/tests/internal/toolchain"
)

// A Change replaces one token of a source.
type Change struct {
	Old  toolchain.Token
	Text string
}

// A mutator returns the replacements to try for s.tokens[i].
type mutator func(s *source, i int) []string

// mutators are in the order in which they are tried. An off-by-one comparison is the most common fault, and a source
// has far fewer operators than numbers, and fewer numbers than pairs of variables.
var mutators = []mutator{
	newSwapMutator("<", "<=", ">", ">="),
	newSwapMutator("&&", "||", "and", "or", "break", "continue", "==", "!="),
	newSwapMutator("<", ">", "<=", ">="),
	newSwapMutator("+", "-", "+=", "-="),
	newIntegerMutator(func(n int64) int64 { return n + 1 }),
	newIntegerMutator(func(n int64) int64 { return n - 1 }),
	newSwapMutator("<", ">=", ">", "<="),
	newSwapMutator("==", ">="),
	newSwapMutator("==", "<="),
	newIntegerMutator(func(n int64) int64 { return -n }),
	mutateOffByOne,
	newVariableMutator(likely),
	newVariableMutator(possible),
	newVariableMutator(unlikely),
}

// newSwapMutator returns a mutator that swaps pairs[0] with pairs[1], pairs[2] with pairs[3], and so on.
func newSwapMutator(pairs ...string) mutator {
	return func(s *source, i int) []string {
		if index := slices.Index(pairs, s.tokens[i].Text); index >= 0 {
			return []string{pairs[index^1]}
		}
		return nil
	}
}

// newIntegerMutator returns a mutator that applies transform to a decimal integer literal.
func newIntegerMutator(transform func(int64) int64) mutator {
	return func(s *source, i int) []string {
		token := s.tokens[i].Text
		n, err := strconv.ParseInt(token, 10, 64)
		previous := s.getTokenOnLine(i, -1)
		repeatsSwap := (previous == "+" || previous == "-") && transform(n) < 0 // swapping that sign is equivalent
		if err != nil || token != fmt.Sprint(n) || transform(n) == n || repeatsSwap {
			return nil
		}
		return []string{fmt.Sprint(transform(n))}
	}
}

// arithmeticOperators are the tokens before which mutateOffByOne adds nothing. There the 1 would be multiplied, or
// would duplicate the change to the last term of a sum.
var arithmeticOperators = newStringSet("+ - * / %")

// mutateOffByOne appends + 1 or - 1 to the value that ends at s.tokens[i].
func mutateOffByOne(s *source, i int) []string {
	if !s.canAddConstantAfter(i) || arithmeticOperators[s.getTokenOnLine(i, 1)] {
		return nil
	}
	return []string{s.tokens[i].Text + " + 1", s.tokens[i].Text + " - 1"}
}

func newVariableMutator(level likelihood) mutator {
	return func(s *source, i int) []string { return s.listReplacementVariables(i, level) }
}

// generateCandidateFixes lazily yields the changes to try in p, the likeliest first, until ctx is done.
func generateCandidateFixes(ctx context.Context, p *toolchain.Program) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		s := newSource(scanTokens(ctx, p), p.Toolchain.Language.IsScript())
		for _, mutate := range mutators {
			for i := 0; i < len(s.tokens) && ctx.Err() == nil; i++ {
				for _, text := range mutate(s, i) {
					if !yield(Change{s.tokens[i], text}) {
						return
					}
				}
			}
		}
	}
}

// scanTokens returns the tokens of p, or nil if ctx is done. -1 is one token, so that it becomes 0 and not -0.
func scanTokens(ctx context.Context, p *toolchain.Program) (tokens []toolchain.Token) {
	for token := range p.ScanTokens() {
		switch last := len(tokens) - 1; {
		case ctx.Err() != nil:
			return nil
		case last > 0 && isNegativeSign(token, tokens[last], tokens[last-1].Text):
			tokens[last].Text += token.Text
		default:
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// operandEndPattern matches a token after which a minus is a subtraction.
var operandEndPattern = regexp.MustCompile(`[\pL\w)\]"']$|\+\+|--`)

func isNegativeSign(number, sign toolchain.Token, previous string) bool {
	isMinusThenDigit := sign.Text == "-" && sign.Offset+1 == number.Offset && unicode.IsDigit(rune(number.Text[0]))
	return isMinusThenDigit && (previous == "return" || !operandEndPattern.MatchString(previous))
}
