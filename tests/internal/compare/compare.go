// Package compare checks an output against an answer, and finds their first difference.
package compare

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"bfsroutes/tests/internal/problem"
)

// A Comparison compares an output with its answer, token by token. A different token is a Wrong Answer.
// Different whitespace is a Presentation Error, unless it is at the end of a line or of the text.
type Comparison struct {
	Exact     bool // only a final newline that the answer lacks is ignored
	AddsCR    bool // the system writes LF as CRLF, so that is no difference even if Exact
	Tolerance Tolerance

	// ByTokens selects the rules of Kattis's default validator: only whitespace separates tokens, its amount matters
	// only if Exact is set, and there is no Presentation Error.
	ByTokens   bool
	IgnoreCase bool
}

// A Tolerance is the error allowed in a number, which must be within either bound.
type Tolerance struct{ Absolute, Relative float64 }

// NewTolerance returns the Tolerance that has maxError as both bounds.
func NewTolerance(maxError float64) Tolerance { return Tolerance{maxError, maxError} }

// IsZero reports whether numbers are compared as text.
func (t Tolerance) IsZero() bool { return t == Tolerance{} }

func (t Tolerance) allows(want, got float64) bool {
	const roundingMargin = 1 + 1e-9 // so that an error equal to the bound is within it
	return math.Abs(got-want) <= roundingMargin*max(t.Absolute, t.Relative*math.Abs(want))
}

// A comparer is one comparison in progress.
type comparer struct {
	rules        Comparison
	want, got    *cursor
	result       problem.CheckResult
	differenceAt offsets
	lineShiftAt  *offsets // where the texts' line numbers first diverge; nil if they never do
	equalUntil   int64    // skipEqual has already scanned the answer up to this offset
}

// NewCheckForProblem returns c as the Check of p, which also accepts the outputs that p.LenientCheck accepts.
func (c Comparison) NewCheckForProblem(p problem.Problem) problem.Check {
	if p.LenientCheck == nil || c.Exact {
		return c.Check
	}
	return func(ctx context.Context, texts problem.Texts) (problem.CheckResult, error) {
		return p.LenientCheck(ctx, texts, c.Check)
	}
}

// Check is the comparison as a problem.Check.
func (c Comparison) Check(_ context.Context, texts problem.Texts) (problem.CheckResult, error) {
	answer, err := texts.Answer()
	if err != nil {
		return problem.CheckResult{}, err
	}
	defer answer.Close()
	output, err := texts.Output()
	if err != nil {
		return problem.CheckResult{}, err
	}
	defer output.Close()

	p := comparer{rules: c, want: newCursor(answer), got: newCursor(output)}
	defer p.want.returnWindowToPool()
	defer p.got.returnWindowToPool()
	p.result.Verdict = problem.Accepted
	for more := true; more; {
		p.compareWhitespace()
		more = p.skipEqual() || p.compareTokens()
	}
	if err := cmp.Or(p.want.err, p.got.err); err != nil {
		return problem.CheckResult{}, err
	}
	if p.result.Verdict == problem.PresentationError && c.ByTokens {
		if !c.Exact {
			return problem.CheckResult{Verdict: problem.Accepted}, nil
		}
		p.result.Verdict = problem.WrongAnswer
	}
	if p.result.Verdict == problem.Accepted {
		return p.result, nil
	}
	difference, err := describeDifference(texts, p.differenceAt)
	return problem.CheckResult{Verdict: p.result.Verdict, Difference: difference}, err
}

// skipEqual skips the common prefix of both texts, up to its last token boundary. It reports whether it moved.
func (p *comparer) skipEqual() bool {
	if p.want.offset() < p.equalUntil {
		return false
	}
	want, got := p.want.peek(), p.got.peek()
	equal := commonPrefixLength(want, got)
	p.equalUntil = p.want.offset() + int64(equal)

	end := min(equal, len(want)-1, len(got)-1)
	for ; end > 0 && !isTokenEnd(want, got, end); end-- {
		farFromDifference := end <= equal-maxTokenBytes/2
		if farFromDifference && utf8.RuneStart(want[end]) {
			break // the token is overlong, so any rune boundary will do
		}
	}
	if end <= 0 {
		return false
	}
	p.want.skip(end)
	p.got.skip(end)
	return true
}

// commonPrefixLength returns the number of bytes with which both a and b start.
func commonPrefixLength(a, b []byte) (n int) {
	if size := min(len(a), len(b)); bytes.Equal(a[:size], b[:size]) {
		return size
	}
	for a[n] == b[n] {
		n++
	}
	return n
}

// isTokenEnd reports whether whitespace starts at index at of both a and b, which are equal before it.
func isTokenEnd(a, b []byte, at int) bool {
	if !isASCIISpace(a[at]) || !isASCIISpace(b[at]) {
		return false
	}
	last, _ := utf8.DecodeLastRune(a[:at])
	return !unicode.IsSpace(last)
}

// compareWhitespace consumes the next whitespace of both texts, a line at a time.
func (p *comparer) compareWhitespace() {
	want, got := p.want, p.got
	want.whitespaceStart, want.newlineCount = want.offset(), 0
	got.whitespaceStart, got.newlineCount = got.offset(), 0
	for {
		wantSpace, gotSpace := want.peekSpace(), got.peekSpace()
		if wantSpace == 0 && gotSpace == 0 {
			return
		}
		if wantSpace == gotSpace {
			want.skipSpace(wantSpace)
			got.skipSpace(gotSpace)
			continue
		}
		start := offsets{want.offset(), got.offset()}
		differences, isIgnorable := p.skipWhitespaceDifference()
		if p.rules.AddsCR {
			differences &^= problem.CRLF
		}
		p.result.IgnoredDifferences |= differences
		if isIgnorable && (!p.rules.Exact || differences == 0) {
			continue
		}
		if p.result.Verdict == problem.Accepted {
			p.result.Verdict = problem.PresentationError
			p.differenceAt = start
		}
		want.skipWhitespace()
		got.skipWhitespace()
		if p.lineShiftAt == nil && (isMissingNewline(want, got) || isMissingNewline(got, want)) {
			kept := start // the address of start itself would cost an allocation for every difference
			p.lineShiftAt = &kept
		}
	}
}

// isMissingNewline reports whether current has more text, after whitespace with fewer newlines than that of other.
func isMissingNewline(current, other *cursor) bool {
	return current.newlineCount < other.newlineCount && len(current.peek()) > 0
}

// skipWhitespaceDifference consumes whitespace that differs, and returns the kinds of difference.
// It is ignorable if it ends the line in both texts, or ends both texts.
func (p *comparer) skipWhitespaceDifference() (s problem.DifferenceSet, isIgnorable bool) {
	want, got := p.want, p.got
	s = want.skipTrailingSpaces() | got.skipTrailingSpaces()
	if want.hasNextByte('\n') && got.hasNextByte('\n') {
		return s, true
	}
	s |= want.skipEmptyLines() | got.skipEmptyLines()
	// An editor may have dropped the answer's final newline.
	lacksFinalNewline := want.readOffset > 0 && want.lastByte != '\n'
	switch {
	case got.newlineCount == want.newlineCount, got.newlineCount == want.newlineCount+1 && lacksFinalNewline:
	case got.newlineCount == 0:
		s |= problem.NoFinalNewline
	default:
		s |= problem.EmptyLastLines
	}
	return s, len(want.peek()) == 0 && len(got.peek()) == 0
}

// compareTokens consumes a token of both texts, and reports whether to continue.
func (p *comparer) compareTokens() (more bool) {
	measure, tolerance := firstTokenLength, p.rules.Tolerance
	if p.rules.ByTokens {
		measure = countBytesBeforeSpace
	}
	want, got := p.want.readToken(measure), p.got.readToken(measure)
	if !tolerance.IsZero() {
		want, got = appendTrailingDecimalPoint(want, p.want, p.got), appendTrailingDecimalPoint(got, p.got, p.want)
	}
	if bytes.Equal(want, got) || p.rules.IgnoreCase && slices.EqualFunc(want, got, equalIgnoringASCIICase) {
		return len(want) > 0
	}
	if !tolerance.IsZero() && tolerance.allows(parseDecimal(want), parseDecimal(got)) {
		return true
	}
	p.result.Verdict = problem.WrongAnswer
	p.differenceAt = findTokenDifference(p.want, p.got, want, got)
	if p.lineShiftAt != nil { // the two tokens may be on unrelated lines
		p.differenceAt = *p.lineShiftAt
	}
	return false
}

// appendTrailingDecimalPoint extends token, which current has just read, with the point of a number such as "5.".
// A point that is also next in other is left, as it may end a sentence.
func appendTrailingDecimalPoint(token []byte, current, other *cursor) []byte {
	point := []byte(".")
	if !bytes.HasPrefix(current.unread, point) || bytes.HasPrefix(other.unread, point) ||
		firstTokenLength(current.unread) > 1 {
		return token
	}
	current.skip(1)
	return token[:len(token)+1] // the window has not moved since token was read
}

func equalIgnoringASCIICase(a, b byte) bool {
	const lowerCaseBit = 'a' - 'A'
	lower := a | lowerCaseBit
	return a == b || 'a' <= lower && lower <= 'z' && lower == b|lowerCaseBit
}

// parseDecimal returns the value of token, or NaN, which is within no tolerance, if it is not a decimal number.
func parseDecimal(token []byte) float64 {
	n, err := strconv.ParseFloat(string(token), 64)
	if err != nil || len(bytes.Trim(token, "0123456789+-.eE")) > 0 {
		return math.NaN()
	}
	return n
}
