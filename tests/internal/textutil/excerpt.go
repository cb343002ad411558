// Package textutil prepares a user's text for display: it takes excerpts, truncates, quotes and escapes.
package textutil

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// DefaultExcerptBytes is the default number of bytes that an excerpt keeps of each end.
const DefaultExcerptBytes = 16 << 10

// Excerpt returns the excerpt of what has been written so far.
type Excerpt struct {
	Head      string
	Tail      string // empty if Head is the whole text
	LineCount int    // in the whole text
}

// NewExcerpt returns an excerpt that holds all of text.
func NewExcerpt(text string) Excerpt {
	w := ExcerptWriter{BytesPerEnd: len(text)}
	io.WriteString(&w, text)
	return w.Excerpt()
}

// CaptureExcerpt returns an excerpt of the output of write, with up to bytesPerEnd bytes of each end.
func CaptureExcerpt(write func(io.Writer) error, bytesPerEnd int) (Excerpt, error) {
	w := ExcerptWriter{BytesPerEnd: bytesPerEnd}
	err := write(&w)
	return w.Excerpt(), err
}

// String returns the head and the tail, with an ellipsis for any omitted text.
func (e Excerpt) String() string {
	if e.Tail == "" {
		return e.Head
	}
	return e.Head + "...\n" + e.Tail
}

// An ExcerptWriter makes an excerpt of what is written to it.
type ExcerptWriter struct {
	BytesPerEnd int

	head, tail   []byte
	totalBytes   int64
	newlineCount int
}

func (w *ExcerptWriter) Write(data []byte) (int, error) {
	w.totalBytes += int64(len(data))
	w.newlineCount += bytes.Count(data, []byte("\n"))
	headBytes := min(len(data), w.BytesPerEnd-len(w.head))
	w.head = append(w.head, data[:headBytes]...)
	w.tail = append(w.tail, data[headBytes:]...)
	w.tail = w.tail[max(0, len(w.tail)-w.BytesPerEnd):]
	return len(data), nil
}

// Excerpt returns what has been written so far.
func (w *ExcerptWriter) Excerpt() Excerpt {
	e := Excerpt{Head: string(w.head), Tail: string(w.tail), LineCount: w.newlineCount}
	if w.totalBytes == int64(len(w.head)+len(w.tail)) {
		e.Head, e.Tail = e.Head+e.Tail, ""
	}
	if w.totalBytes > 0 && !strings.HasSuffix(e.String(), "\n") {
		e.LineCount++
	}
	return e
}

// EscapeNonPrintable returns line with Go escapes for invalid UTF-8 and for non-printable characters other than tab.
func EscapeNonPrintable(line string) string {
	var text strings.Builder
	for line != "" {
		c, size := utf8.DecodeRuneInString(line)
		if c == '\t' || unicode.IsPrint(c) && (c != utf8.RuneError || size > 1) {
			text.WriteRune(c)
		} else {
			text.WriteString(strings.Trim(strconv.Quote(line[:size]), `"`))
		}
		line = line[size:]
	}
	return text.String()
}

// Truncate returns text, or its first maxRunes runes and "..." if it is longer.
func Truncate(text string, maxRunes int) string {
	if utf8.RuneCountInString(text) <= maxRunes {
		return text
	}
	return fmt.Sprintf("%.*s...", maxRunes, text)
}

// QuoteTruncated is like Truncate, but returns a Go string literal. The "..." is outside the quotes.
func QuoteTruncated(text string, maxRunes int) string {
	if utf8.RuneCountInString(text) <= maxRunes {
		return strconv.Quote(text)
	}
	return fmt.Sprintf("%.*q...", maxRunes, text)
}

// JoinTruncated joins the first 10 of names with commas, and adds the count of the rest.
func JoinTruncated(names []string) string {
	const maxNames = 10
	if len(names) > maxNames {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNames], ", "), len(names)-maxNames)
	}
	return strings.Join(names, ", ")
}

// JoinWithAnd joins names as in "a, b and c". It returns "none" if names is empty.
func JoinWithAnd(names []string) string {
	last := len(names) - 1
	if last <= 0 {
		return cmp.Or(strings.Join(names, ""), "none")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
