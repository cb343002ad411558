// Package report prints graded results: one source as text, or a class as a table.
package report

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"unicode"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/textutil"
)

// A Screen is the writer that a report is printed to.
type Screen struct {
	out                  io.Writer
	isTerminal, useColor bool
	showsProgress        bool // a progress line is currently visible
	err                  error
}

// NewScreen returns a screen, with colour and progress if out is a terminal.
func NewScreen(out io.Writer) *Screen {
	s := &Screen{out: out}
	if file, ok := out.(*os.File); ok && IsTerminal(file) {
		s.isTerminal, s.useColor = true, os.Getenv("NO_COLOR") == "" && enableColor(file)
	}
	return s
}

// Write clears the progress line, then writes data. It never fails, so that judging continues; see Err.
func (s *Screen) Write(data []byte) (int, error) {
	s.ShowProgress("")
	if _, err := s.out.Write(data); err != nil {
		s.err = err
	}
	return len(data), nil
}

// Err returns the last write error. It returns nil for a pipe or a socket, whose reader may exit early, as head does.
func (s *Screen) Err() error {
	if file, ok := s.out.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0 {
			return nil
		}
	}
	return s.err
}

// ShowProgress replaces the progress line of a terminal with text; "" clears it.
func (s *Screen) ShowProgress(text string) {
	if s.isTerminal && (text != "" || s.showsProgress) {
		fmt.Fprintf(s.out, "\r%-40s\r", text)
		s.showsProgress = text != ""
	}
}

func (s *Screen) colorVerdict(v problem.Verdict) string {
	const green, red, reset = "\x1b[32m", "\x1b[31m", "\x1b[0m"
	switch {
	case !s.useColor:
		return string(v)
	case v == problem.Accepted:
		return green + string(v) + reset
	}
	return red + string(v) + reset
}

// formatVerdictColumn returns v, coloured and padded to the width of the longest verdict.
func (s *Screen) formatVerdictColumn(v problem.Verdict) string {
	return s.colorVerdict(v) + strings.Repeat(" ", len(problem.MemoryLimitExceeded)-len(v))
}

// displayWidth returns the terminal columns that name takes once it is escaped. A CJK character takes two, which
// text/tabwriter does not support.
func displayWidth(name string) (columns int) {
	for _, c := range textutil.EscapeNonPrintable(name) {
		columns++
		if unicode.In(c, unicode.Han, unicode.Hangul) || 0x3000 <= c && c <= 0x30FF || 0xFF01 <= c && c <= 0xFF60 {
			columns++
		}
	}
	return columns
}

func escapeAndPad(name string, columns int) string {
	return textutil.EscapeNonPrintable(name) + strings.Repeat(" ", max(0, columns-displayWidth(name)))
}

func maxNameWidth(cases []problem.Case) (columns int) {
	for _, c := range cases {
		columns = max(columns, displayWidth(c.Name))
	}
	return columns
}

// A viewport limits the lines and columns of a text that are printed.
type viewport struct{ headLines, tailLines, columns int }

// A layout has the viewport for each type of text.
type layout struct{ data, compiler, stderr viewport }

var (
	unlimitedViewport = viewport{math.MaxInt, math.MaxInt, math.MaxInt}

	// The end of stderr matters most, as a traceback comes last.
	defaultLayout = layout{data: viewport{40, 0, 100}, compiler: viewport{30, 10, 200}, stderr: viewport{10, 30, 200}}
	shortLayout   = layout{data: viewport{10, 0, 100}, compiler: viewport{20, 5, 200}, stderr: viewport{6, 8, 200}}
	fullLayout    = layout{data: unlimitedViewport, compiler: defaultLayout.compiler, stderr: unlimitedViewport}
)

// printExcerpt prints title, then the part of e that fits in view. It prints nothing if e is empty.
func (s *Screen) printExcerpt(title string, e textutil.Excerpt, view viewport) {
	if e.LineCount == 0 {
		return
	}
	split := func(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }
	head := split(e.Head)
	tail := head
	if e.Tail != "" {
		head, tail = split(e.Head+"..."), split("..."+e.Tail)
	}
	head = head[:min(len(head), view.headLines, e.LineCount)]
	tail = tail[len(tail)-min(len(tail), view.tailLines, e.LineCount-len(head)):]

	var text strings.Builder
	writeLines := func(lines []string) {
		for _, line := range lines {
			line = textutil.Truncate(strings.TrimSuffix(line, "\r"), view.columns)
			fmt.Fprintf(&text, "    %s\n", textutil.EscapeNonPrintable(line))
		}
	}
	writeLines(head)
	if len(head)+len(tail) < e.LineCount {
		fmt.Fprintf(&text, "    ... %d lines in all\n", e.LineCount)
	}
	writeLines(tail)
	fmt.Fprintf(s, "%s:\n%s", title, &text)
}

// printParagraphs prints an empty line, title and the wrapped paragraphs. It prints nothing if there are none.
func (s *Screen) printParagraphs(title string, paragraphs []string) {
	const columns = 96
	if len(paragraphs) > 0 {
		fmt.Fprintf(s, "\n%s:\n", title)
	}
	for _, paragraph := range paragraphs {
		for _, line := range strings.Split(paragraph, "\n") {
			fmt.Fprintf(s, "    %s\n", strings.Join(wrapLine(textutil.EscapeNonPrintable(line), columns), "\n    "))
		}
	}
}

// wrapLine splits line at spaces into lines of at most columns bytes. An indented line, a quotation, stays whole.
func wrapLine(line string, columns int) (lines []string) {
	for len(line) > columns && line[0] != ' ' {
		space := strings.LastIndexByte(line[:columns+1], ' ')
		if space < 0 {
			break
		}
		lines, line = append(lines, line[:space]), line[space+1:]
	}
	return append(lines, line)
}

func (s *Screen) printDifference(d *problem.Difference) {
	if d != nil {
		fmt.Fprintf(s, "First difference, on line %d at column %d:\n    expected  %s\n    actual    %s\n",
			d.Line, d.Column, quoteSnippet("answer", d.Expected), quoteSnippet("output", d.Actual))
	}
}

// quoteSnippet returns s quoted, with its line end and invisible characters escaped. textName is "answer" or "output".
func quoteSnippet(textName string, s problem.Snippet) string {
	if s.Text == "" {
		return "(the " + textName + " has ended)"
	}
	quoted := textutil.QuoteTruncated(s.Text, defaultLayout.data.columns)
	if s.IsTruncatedAtStart {
		return "..." + quoted
	}
	return quoted
}
