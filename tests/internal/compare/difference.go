package compare

import (
	"bytes"
	"cmp"
	"io"
	"unicode/utf8"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

// offsets holds a byte offset in the answer, and one in the output.
type offsets struct{ want, got int64 }

// pastEOF stands for the offset of a line that a text does not have.
const pastEOF = -1

// findTokenDifference returns the offsets at which wantToken and gotToken, which were just read, differ.
func findTokenDifference(want, got *cursor, wantToken, gotToken []byte) offsets {
	equalCount := commonPrefixLength(wantToken, gotToken)
	for equalCount > 0 && equalCount < len(wantToken) && !utf8.RuneStart(wantToken[equalCount]) {
		equalCount-- // to the start of the character
	}
	at := offsets{want.offset() - int64(len(wantToken)-equalCount), got.offset() - int64(len(gotToken)-equalCount)}
	switch {
	case len(gotToken) == 0 && got.newlineCount < want.newlineCount:
		at.got = pastEOF
	case len(wantToken) == 0 && want.newlineCount < got.newlineCount:
		at.want = pastEOF
	}
	return at
}

func describeDifference(texts problem.Texts, at offsets) (*problem.Difference, error) {
	want, wantErr := findLineAndColumn(texts.Answer, at.want)
	got, gotErr := findLineAndColumn(texts.Output, at.got)
	d := &problem.Difference{Line: got.line, Column: got.column, Expected: want.Snippet, Actual: got.Snippet}
	if at.got == pastEOF {
		d.Line, d.Column = want.line, 1
	}
	return d, cmp.Or(wantErr, gotErr)
}

type position struct {
	line, column int
	problem.Snippet
}

// findLineAndColumn returns the line, the column and the snippet at the offset at in text.
func findLineAndColumn(text fsutil.TextOpener, at int64) (position, error) {
	const before, after = 50, 1000 // how many bytes of the line are kept
	p := position{line: 1, column: 1}
	if at == pastEOF {
		return p, nil
	}
	reader, err := text()
	if err != nil {
		return p, err
	}
	defer reader.Close()
	leadingBytes := min(at, before+utf8.UTFMax-1)
	if _, err := io.CopyN(&p, reader, at-leadingBytes); err != nil {
		return p, err
	}
	surrounding, err := io.ReadAll(io.LimitReader(reader, leadingBytes+after))
	if err != nil || int64(len(surrounding)) < leadingBytes {
		return p, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	p.Write(surrounding[:leadingBytes])
	from := max(bytes.LastIndexByte(surrounding[:leadingBytes], '\n')+1, int(leadingBytes)-before)
	for from > 0 && from < len(surrounding) && surrounding[from-1] != '\n' && !utf8.RuneStart(surrounding[from]) {
		from--
	}
	p.Text = string(bytes.SplitAfterN(surrounding[from:], []byte("\n"), 2)[0])
	p.IsTruncatedAtStart = p.column > 1+utf8.RuneCount(surrounding[from:leadingBytes])
	return p, nil
}

// Write advances the position past text.
func (p *position) Write(text []byte) (int, error) {
	lastLine := text[bytes.LastIndexByte(text, '\n')+1:]
	if len(lastLine) < len(text) {
		p.line += bytes.Count(text, []byte("\n"))
		p.column = 1
	}
	for _, c := range lastLine {
		if utf8.RuneStart(c) {
			p.column++
		}
	}
	return len(text), nil
}
