package compare

import (
	"io"
	"unicode"
	"unicode/utf8"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

// A cursor moves through a text of any length, and holds only a window of it.
// The text is a sequence of tokens, each preceded by optional whitespace.
type cursor struct {
	reader     io.Reader
	window     []byte
	unread     []byte // the part of the window that has not been consumed
	readOffset int64  // the offset of the window's end
	isAtEOF    bool   // reader has ended or failed
	lastByte   byte   // the last byte of the window
	err        error

	whitespaceStart int64 // the offset of the latest run of whitespace
	newlineCount    int   // the newlines consumed in that run
}

func newCursor(r io.Reader) *cursor   { return &cursor{reader: r, window: fsutil.GetBuffer()} }
func (c *cursor) returnWindowToPool() { fsutil.PutBuffer(c.window) }

// peek returns unread text: more than maxTokenBytes, or all that is left.
func (c *cursor) peek() []byte {
	if len(c.unread) < 2*maxTokenBytes && !c.isAtEOF {
		c.refillWindow()
	}
	return c.unread
}

func (c *cursor) refillWindow() {
	size := copy(c.window, c.unread)
	for size < len(c.window) && !c.isAtEOF {
		n, err := c.reader.Read(c.window[size:])
		size += n
		c.readOffset += int64(n)
		c.isAtEOF = err != nil
		if err != io.EOF {
			c.err = err
		}
	}
	c.unread = c.window[:size]
	if size > 0 {
		c.lastByte = c.window[size-1]
	}
}

func (c *cursor) skip(n int)    { c.unread = c.unread[n:] }
func (c *cursor) offset() int64 { return c.readOffset - int64(len(c.unread)) }

// hasNextByte reports whether the next byte is b.
func (c *cursor) hasNextByte(b byte) bool {
	unread := c.peek()
	return len(unread) > 0 && unread[0] == b
}

// readToken consumes a token whose length measure returns. The result is valid until the cursor moves again.
func (c *cursor) readToken(measure func(text []byte) int) []byte {
	token := c.peek()
	token = token[:measure(token)]
	c.skip(len(token))
	return token
}

// peekSpace returns the next character if it is whitespace, and else 0.
func (c *cursor) peekSpace() rune {
	unread := c.peek()
	if len(unread) == 0 || ' ' < unread[0] && unread[0] < utf8.RuneSelf {
		return 0
	}
	if next, _ := utf8.DecodeRune(unread); unicode.IsSpace(next) {
		return next
	}
	return 0
}

func (c *cursor) skipSpace(space rune) {
	c.skip(utf8.RuneLen(space))
	if space == '\n' {
		c.newlineCount++
	}
}

func (c *cursor) skipWhitespace() {
	for space := c.peekSpace(); space != 0; space = c.peekSpace() {
		c.skipSpace(space)
	}
}

// skipTrailingSpaces consumes spaces, tabs and CRs, and returns the differences that they are at a line end.
func (c *cursor) skipTrailingSpaces() (s problem.DifferenceSet) {
	for c.hasNextByte(' ') || c.hasNextByte('\t') || c.hasNextByte('\r') {
		wasCR := c.hasNextByte('\r')
		c.skip(1)
		if wasCR && c.hasNextByte('\n') {
			return s | problem.CRLF
		}
		s = problem.TrailingSpaces
	}
	return s
}

// skipEmptyLines consumes blank lines, and returns the differences in them as skipTrailingSpaces does.
func (c *cursor) skipEmptyLines() (s problem.DifferenceSet) {
	for c.hasNextByte('\n') {
		c.skipSpace('\n')
		s |= c.skipTrailingSpaces()
	}
	return s
}

// maxTokenBytes bounds the memory: a longer token is compared in pieces.
const maxTokenBytes = 4096

func isASCIISpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// countBytesBeforeSpace returns the number of bytes in text before its first ASCII whitespace, at most longestWord.
func countBytesBeforeSpace(text []byte) (n int) {
	for n < min(len(text), maxTokenBytes) && !isASCIISpace(text[n]) {
		n++
	}
	return n
}

// firstTokenLength returns the length of the first token of text. A token is a number, a run of letters and digits, or
// any other single character. A number includes its sign, point and exponent, as a space there would change it.
func firstTokenLength(text []byte) (n int) {
	at := func(i int) byte {
		if i < 0 || i >= len(text) {
			return 0
		}
		return text[i]
	}
	digit := func(i int) bool { return '0' <= at(i) && at(i) <= '9' }
	exponent := func(i int) bool { // e5, E+5 or e-5 starts there
		signed := at(i+1) == '-' || at(i+1) == '+'
		return (at(i) == 'e' || at(i) == 'E') && (digit(i+1) || signed && digit(i+2))
	}
	for n < len(text) && n < maxTokenBytes {
		if digit(n) {
			n++
			continue
		}
		c, size := utf8.DecodeRune(text[n:])
		point, sign := c == '.', c == '-' || c == '+'
		switch {
		case unicode.IsLetter(c) || unicode.IsDigit(c):
		case point && digit(n+1) && !unicode.IsLetter(rune(at(n-1))): // the . of 1.5 and of .5, but not of No.5
		case point && digit(n-1) && exponent(n+1): // the . of 1.e5
		case sign && n == 0 && (digit(1) || at(1) == '.' && digit(2)): // the - of -5 and of -.5
		case sign && exponent(n-1) && (digit(n-2) || at(n-2) == '.'): // the - of 1e-5 and of 1.e-5
		case n == 0:
			return size // any other character is a token by itself
		default:
			return n
		}
		n += size
	}
	return n
}
