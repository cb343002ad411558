// Package solver parses, generates and solves inputs of the maze and the horse. It has the judge's only BFS for each.
package solver

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bfsroutes/tests/internal/textutil"
)

// An Instance is one input of one of the two problems.
type Instance interface {
	// Input returns the text that a solution reads.
	Input() string
	// Solve returns the text that a correct solution prints.
	Solve() string
	// Shrink returns slightly simpler instances, which satisfy the problem's constraints if this one does.
	Shrink() []Instance
	// DrawDiagram returns a text diagram of the instance, or "" if the input already is one.
	DrawDiagram() string
	// DiagnoseOutput returns a sentence on what is wrong with output, or "" if it finds nothing.
	DiagnoseOutput(output string) string
}

var errNotUTF8 = errors.New("this is not UTF-8 text (UTF-16, perhaps); save it as UTF-8")

// newParseError returns errNotUTF8 if text contains U+FFFD or NUL, and otherwise an error with message.
func newParseError(text, message string) error {
	if strings.ContainsAny(text, "\uFFFD\x00") {
		return errNotUTF8
	}
	return errors.New(message)
}

func isSeparator(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == '，' || c == '\uFEFF' }

// ParseMaze parses text as p_maze does. hasTrailingText reports whether text continues after the last row.
func ParseMaze(text string) (m Maze, hasTrailingText bool, err error) {
	lines := strings.FieldsFunc(text, func(c rune) bool { return c == '\n' || c == '\r' })
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.TrimFunc(line, isSeparator) == "" })
	if len(lines) == 0 {
		return m, false, errors.New(`the input is empty; it must start with the size "H W"`)
	}
	header := strings.Join(strings.FieldsFunc(lines[0], isSeparator), " ")
	if size := strings.Fields(header); len(size) == 2 && len(header) <= 32 {
		m.Height, _ = strconv.Atoi(size[0])
		m.Width, _ = strconv.Atoi(size[1])
	}
	if m.Height < 1 || m.Width < 1 {
		return m, false, newParseError(header,
			`the size must be two positive whole numbers "H W", not `+textutil.QuoteTruncated(header, 32))
	}
	for n := 1; n <= m.Height; n++ {
		if n == len(lines) {
			return m, false, fmt.Errorf("the input ends after %d of %d rows", n-1, m.Height)
		}
		row := strings.Join(strings.FieldsFunc(lines[n], isSeparator), "")
		if invalid := strings.TrimLeft(row, ".#SGsg"); invalid != "" {
			return m, false, newParseError(row,
				fmt.Sprintf("row %d: %.1q is not a cell; a cell is one of . # S G", n, invalid))
		} else if len(row) != m.Width {
			return m, false, fmt.Errorf("row %d has %d cells; expected the width, %d", n, len(row), m.Width)
		}
		m.Cells = append(m.Cells, strings.ToUpper(row)...)
	}
	for _, symbol := range []string{"S", "G"} {
		if count := bytes.Count(m.Cells, []byte(symbol)); count != 1 {
			return m, false, fmt.Errorf("the maze must have exactly one %s, not %d", symbol, count)
		}
	}
	return m, len(lines) > 1+m.Height, nil
}

var integerPattern = regexp.MustCompile(`^[-+]?[0-9]+$`)

// ParseHorse parses text as p_t07206 does, for coordinates from minCoord to MaxCoord.
// hasTrailingText reports whether text continues after the last piece.
func ParseHorse(text string, minCoord int) (h Horse, hasTrailingText bool, err error) {
	tokens := strings.FieldsFunc(text, func(c rune) bool { return isSeparator(c) || strings.ContainsRune("()（）", c) })
	readInt := func(name string) (n int) {
		switch {
		case err != nil:
		case len(tokens) == 0:
			err = errors.New("the input ends before " + name)
		case !integerPattern.MatchString(tokens[0]):
			err = newParseError(tokens[0],
				textutil.QuoteTruncated(tokens[0], 20)+" is not a whole number; expected "+name)
		default:
			n, _ = strconv.Atoi(tokens[0]) // clamped to the range of int
			tokens = tokens[1:]
		}
		return n
	}
	readSquare := func(name string) Square { return Square{readInt("the x of " + name), readInt("the y of " + name)} }

	h = Horse{MinCoord: minCoord, Start: readSquare("the start"), Target: readSquare("the target")}
	if err == nil && !(h.Contains(h.Start) && h.Contains(h.Target)) {
		err = fmt.Errorf("the start %v or the target %v is off the board: "+
			"coordinates run from 0 to %d (from -%[3]d with explain -negative)", h.Start, h.Target, MaxCoord)
	}
	pieceCount := readInt("M, the number of pieces")
	if pieceCount < 0 {
		err = fmt.Errorf("the number of pieces, M, must be at least 0; got %d", pieceCount)
	}
	for i := 0; i < pieceCount && err == nil; i++ {
		h.Pieces = append(h.Pieces, readSquare(fmt.Sprint("piece ", i+1)))
	}
	return h, len(tokens) > 0, err
}

// FormatGrid returns labels in columnCount right-aligned columns, with rows and columns numbered from firstIndex.
func FormatGrid(labels []string, columnCount, firstIndex int) string {
	width := len(fmt.Sprint(-columnCount))
	for _, label := range labels {
		width = max(width, len(label))
	}
	var text strings.Builder
	text.WriteString("     ")
	for column := range columnCount {
		fmt.Fprintf(&text, " %*d", width, firstIndex+column)
	}
	for i, label := range labels {
		if i%columnCount == 0 {
			fmt.Fprintf(&text, "\n%3d |", firstIndex+i/columnCount)
		}
		fmt.Fprintf(&text, " %*s", width, label)
	}
	return text.String() + "\n"
}
