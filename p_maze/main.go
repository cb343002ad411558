// Shortest path through a maze, by breadth-first search (BFS).
//
// Input: "H W", then H rows of W cells: '.' open, '#' wall, one 'S', one 'G'.
//
// Output: each cell's distance from S (-1 if it is unreachable), an empty line,
// then the maze with a shortest path from S to G drawn in 'o'.
//
// Method: BFS takes cells from a queue in order of distance, so the first step
// that reaches a cell ends a shortest path to it. The cell stores that step as
// an arrow, and the arrows lead back from G to S. Time and memory: O(H*W).
package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"time"
	"unicode"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "p_maze:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) > 0 {
		return printUsage(args)
	}
	in := &scanner{reader: bufio.NewReaderSize(os.Stdin, 1<<16), line: 1}
	m := readMaze(in)
	if in.err != nil {
		return in.err
	}

	distance, maxDistance := m.findShortestPaths()

	out := bufio.NewWriterSize(os.Stdout, 1<<16)
	m.printDistances(out, distance, maxDistance)
	out.WriteByte('\n')
	m.reconstructPath()
	m.printPath(out)
	err := out.Flush()
	if err == nil && in.hasTrailingText() {
		fmt.Fprintf(os.Stderr, "p_maze: warning: the text after row %d was not used\n", m.height)
	}
	return err
}

// A maze stores its rows end to end in one slice, inside a border of zero bytes
// that stops the search as a wall does. So a position is one index, a step is
// one addition, and no step has to test for the edge of the maze.
type maze struct {
	height, width int
	stride        int    // index offset between rows: width + 1 border cell
	cells         []byte // '#', 'S' or '.'; the goal starts as a '.'
	start, goal   int    // indexes into cells; 0 until they have been read
}

// findShortestPaths runs BFS from m.start, and replaces each '.' that it reaches
// with an arrow: the step from the cell's parent. It returns the distances of
// those cells, indexed like m.cells, and their maximum.
func (m *maze) findShortestPaths() (distance []int32, maxDistance int32) {
	cells, stride := m.cells, m.stride
	distance = make([]int32, len(cells))
	queue := []int{m.start}

	visitCell := func(next int, arrow byte) {
		if cells[next] == '.' { // open, and not yet visited
			cells[next] = arrow
			queue = append(queue, next)
		}
	}
	// Each iteration takes one level, the cells at distance d, from the front of
	// the queue. Their unvisited neighbours, at distance d+1, join at the back.
	for d := int32(0); len(queue) > 0; d++ {
		levelSize := len(queue)
		for _, current := range queue[:levelSize] {
			distance[current] = d
			visitCell(current+stride, 'v') // the order of these four breaks ties
			visitCell(current+1, '>')
			visitCell(current-stride, '^')
			visitCell(current-1, '<')
		}
		queue = append(queue[:0], queue[levelSize:]...) // dequeue the level
		maxDistance = d
	}
	return distance, maxDistance
}

// reconstructPath follows the arrows backwards from m.goal to m.start, and draws
// that path in 'o'. If the goal is unreachable, it only restores the 'G'.
func (m *maze) reconstructPath() {
	if m.cells[m.goal] == '.' {
		m.cells[m.goal] = 'G'
		return
	}
	offset := [256]int{'v': m.stride, '>': 1, '^': -m.stride, '<': -1}
	for current := m.goal; current != m.start; {
		arrow := m.cells[current]
		m.cells[current] = 'o'
		current -= offset[arrow]
	}
	m.cells[m.start] = 'o'
}

// ---- The lesson ends here. The rest is output and input handling. ----

// init disables the garbage collector. There is little garbage, and a collection
// can make Go zero the unused border of a table, which then takes up memory.
func init() {
	debug.SetGCPercent(-1)
}

// printDistances writes the table of distances to out, in columns wide enough
// for maxDistance. Formatting each number would take longer than the search, so
// it overlays precomputed layers: "12000" and "  345" give "12345". A bitwise OR
// does this, because an ASCII digit ORed with a space or a '0' is unchanged.
func (m *maze) printDistances(out *bufio.Writer, distance []int32, maxDistance int32) {
	digitCount := len(fmt.Sprintf("%2d", maxDistance)) // at least 2, at most 8
	packLayer := func(text string) uint64 {
		return binary.LittleEndian.Uint64([]byte(fmt.Sprintf("%*s%8s", digitCount, text, "")))
	}
	// A cell without an arrow has distance 0, so units[0] and thousands[0] are empty.
	symbols := [256]uint64{'#': packLayer("#"), 'S': packLayer("S"), '.': packLayer("-1")}
	var units [1000]uint64
	for i := 1; i < len(units); i++ {
		units[i] = packLayer(strconv.Itoa(i))
	}
	thousands := make([]uint64, maxDistance/1000+1)
	for i := 1; i < len(thousands); i++ {
		thousands[i] = packLayer(strconv.Itoa(i * 1000))
	}

	m.printRows(out, digitCount+1, func(text []byte, from, to int) {
		offset, distance := 1, distance[from:to]
		for i, cell := range m.cells[from:to] {
			d := uint32(distance[i])
			binary.LittleEndian.PutUint64(text[offset:offset+8], symbols[cell]|thousands[d/1000]|units[d%1000])
			offset += digitCount + 1
		}
	})
}

// printPath writes m.cells to out, with each remaining arrow shown as '.'.
func (m *maze) printPath(out *bufio.Writer) {
	symbolOf := [256]byte{
		'#': '#', 'S': 'S', 'G': 'G', 'o': 'o',
		'.': '.', 'v': '.', '>': '.', '^': '.', '<': '.',
	}
	m.printRows(out, 3, func(text []byte, from, to int) {
		for i, cell := range m.cells[from:to] {
			text[3*i+2] = symbolOf[cell]
		}
	})
}

// printRows writes columnWidth bytes per cell to out. formatCells must format
// m.cells[from:to] into text. A long row is written in chunks, to keep text small.
func (m *maze) printRows(out *bufio.Writer, columnWidth int, formatCells func(text []byte, from, to int)) {
	const chunkSize = 4096
	text := bytes.Repeat([]byte{' '}, chunkSize*columnWidth+8) // + 8, as a layer is written whole
	for row := 1; row <= m.height; row++ {
		end := row*m.stride + m.width
		for from := row * m.stride; from < end; from += chunkSize {
			to := minInt(from+chunkSize, end)
			formatCells(text, from, to)
			out.Write(text[:(to-from)*columnWidth]) // Flush reports any error
		}
		out.WriteByte('\n')
	}
}

func minInt(a, b int) int {
	if a < b {
		return a
	}
	return b
}

// printUsage prints the usage if args has only help flags. On any other argument,
// such as a file name, it exits with status 2.
func printUsage(args []string) error {
	const usage = `usage: p_maze < FILE

Input: a line "H W", then H rows of W cells, at most 25000000 cells in all.
  .  open    #  wall    S  start (exactly one)    G  goal (exactly one)
Output: the distance from S to each cell, then a shortest route from S to G.
`
	for _, arg := range args {
		if arg != "-h" && arg != "-help" && arg != "--help" {
			fmt.Fprintf(os.Stderr, "p_maze: unknown argument %q\n%s", arg, usage)
			os.Exit(2)
		}
	}
	_, err := fmt.Print(usage)
	return err
}

// readMaze returns the maze read from in. It leaves the first error in in.err.
func readMaze(in *scanner) *maze {
	height, width := readSize(in)
	m := &maze{height: height, width: width, stride: width + 1}
	m.cells = make([]byte, (height+2)*m.stride)
	for row := 1; row <= height && in.err == nil; row++ {
		if !in.skipSeparators() {
			in.setError(fmt.Sprintf("the input ends after %d of %d rows", row-1, height))
		}
		m.readRow(in, row)
	}
	if in.err == nil && m.start == 0 {
		in.err = errors.New("the maze has no S")
	} else if in.err == nil && m.goal == 0 {
		in.err = errors.New("the maze has no G")
	}
	return m
}

func readSize(in *scanner) (height, width int) {
	const maxCells = 25000000
	header := in.readHeader()
	var h, w int64
	if tokens := strings.Fields(header); len(tokens) == 2 {
		// ParseInt returns 0 for a non-number, and 2^31-1 for a number above that.
		h, _ = strconv.ParseInt(tokens[0], 10, 32)
		w, _ = strconv.ParseInt(tokens[1], 10, 32)
	}
	switch {
	case header == "":
		in.setError(`the input is empty; it must start with the size "H W"`)
	case h < 1 || w < 1:
		in.setError(fmt.Sprintf(`the size must be two positive whole numbers "H W", not %q`, header))
	case h*w > maxCells:
		in.setError(fmt.Sprintf("the size %q is over the limit of %d cells", header, maxCells))
	default:
		return int(h), int(w)
	}
	return 0, 0
}

// readRow reads the rest of the line into m.cells. row counts from 1.
func (m *maze) readRow(in *scanner, row int) {
	index, end := row*m.stride, row*m.stride+m.width
	for ; !in.atLineEnd(); in.readChar() {
		switch c := in.char; {
		case isSeparator(c):
			continue
		case !strings.ContainsRune(".#SGsg", c):
			in.setError(fmt.Sprintf("%q is not a cell; a cell is one of . # S G", c))
		case index == end:
			in.setError(fmt.Sprintf("row %d is longer than the width, %d", row, m.width))
		case c == '.' || c == '#':
			m.cells[index] = byte(c)
			index += in.copyBufferedCells(m.cells[index+1 : end])
		case (c == 'S' || c == 's') && m.start == 0:
			m.cells[index], m.start = 'S', index
		case (c == 'G' || c == 'g') && m.goal == 0:
			m.cells[index], m.goal = '.', index
		default:
			in.setError(fmt.Sprintf("a second %c; the maze must have exactly one", unicode.ToUpper(c)))
		}
		index++
	}
	if index < end {
		in.setError(fmt.Sprintf("row %d ends after %d of %d cells", row, index-row*m.stride, m.width))
	}
}

// A scanner reads one character at a time, and never blocks for more input than
// was requested. It stops at the first error, which it stores in err.
type scanner struct {
	reader          *bufio.Reader
	char            rune // the current character, or eof
	line, bytesRead int  // char's line number, and the bytes consumed so far
	err             error
}

const eof = -1

func (in *scanner) readChar() {
	if in.char == eof {
		return
	}
	c, size, err := in.reader.ReadRune()
	if err == nil && (in.char == '\n' || in.char == '\r' && c != '\n') {
		in.line++
	}
	in.char, in.bytesRead = eof, in.bytesRead+size
	switch {
	case in.bytesRead > 128<<20:
		in.err = errors.New("the input is over the limit of 128 MiB")
	case err == io.EOF:
	case err != nil:
		in.err = err
	case c == unicode.ReplacementChar || c == 0:
		in.setError("this is not UTF-8 text (UTF-16, perhaps); save it as UTF-8")
	default:
		in.char = c
	}
}

// copyBufferedCells is a fast path, many times faster than readChar: if the next
// buffered chunk is all '.' and '#', it is copied to cells. It returns the count.
func (in *scanner) copyBufferedCells(cells []byte) (copied int) {
	const chunkSize = 256
	text, _ := in.reader.Peek(minInt(chunkSize, minInt(len(cells), in.reader.Buffered())))
	if bytes.Count(text, []byte("."))+bytes.Count(text, []byte("#")) == len(text) {
		copied = copy(cells, text)
		in.reader.Discard(copied)
		in.bytesRead += copied
	}
	return copied
}

// readHeader returns the next non-blank line, with one space for each run of
// separators. It truncates a line that is too long to quote in an error.
func (in *scanner) readHeader() (text string) {
	for in.skipSeparators(); !in.atLineEnd(); in.readChar() {
		switch {
		case !isSeparator(in.char) && len(text) >= 32:
			return text + "..."
		case !isSeparator(in.char):
			text += string(in.char)
		case text[len(text)-1] != ' ':
			text += " "
		}
	}
	return strings.TrimSpace(text)
}

// skipSeparators reads up to the next non-separator. It returns false at eof.
func (in *scanner) skipSeparators() bool {
	for in.readChar(); isSeparator(in.char); {
		in.readChar()
	}
	return in.char != eof
}

func (in *scanner) atLineEnd() bool { return in.char == '\n' || in.char == '\r' || in.char == eof }

// hasTrailingText reports whether text follows the maze. On a terminal that read
// would block forever, and Go has no portable read with a timeout. So a goroutine
// reads, and a timer sends false if nothing has arrived within 100 ms.
func (in *scanner) hasTrailingText() bool {
	result := make(chan bool)
	go func() { result <- in.skipSeparators() || in.err != nil }()
	time.AfterFunc(100*time.Millisecond, func() { result <- false })
	return <-result
}

// setError stops the scanner. Unless in.err is already set, it stores message
// there, with the current line number.
func (in *scanner) setError(message string) {
	if in.err == nil {
		in.err = fmt.Errorf("line %d: %s", in.line, message)
	}
	in.char = eof
}

// isSeparator reports whether c is whitespace, a comma or the byte-order mark.
func isSeparator(c rune) bool {
	return unicode.IsSpace(c) || c == ',' || c == '，' || c == '\uFEFF'
}
