// OpenJudge 07206, 我是最快的马: http://cs101.openjudge.cn/pctbook/T07206/
// The shortest path of a Chinese-chess horse among other pieces.
//
// Input: the start "x y", the target "x y", M, then M other pieces "x y".
// Coordinates run from 0 to 10, or from -10 with the flag -negative.
//
// Output: the shortest path if there is just one, as in (0,0)-(1,2)-(2,4);
// how many there are if there are several; 无解 if there is none.
//
// Method: breadth-first search (BFS) takes squares from a queue in order of
// distance. Every shortest path to a square ends with a jump from a square one
// move nearer, so its count is the sum of theirs. Time and memory: O(squares).
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "p_t07206:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	minCoord, showHelp := parseArgs(args)
	if showHelp {
		_, err := fmt.Print(usage)
		return err
	}
	in := &scanner{reader: bufio.NewReader(os.Stdin), line: 1}
	b, warning := readBoard(in, minCoord)
	if in.err != nil {
		return in.err
	}

	if _, err := fmt.Println(b.formatAnswer(b.countShortestPaths())); err != nil {
		return err
	}
	if warning != "" {
		fmt.Fprintln(os.Stderr, "p_t07206: warning:", warning)
	}
	if in.hasTrailingText() {
		fmt.Fprintln(os.Stderr, "p_t07206: warning: the text after the M pieces was not used")
	}
	return nil
}

const maxCoord = 10

type square struct{ x, y int }

func (s square) add(offset square) square { return square{s.x + offset.x, s.y + offset.y} }
func (s square) String() string           { return fmt.Sprintf("(%d,%d)", s.x, s.y) }

type board struct {
	minCoord      int // 0, or -maxCoord with -negative
	start, target square
	occupied      map[square]bool
}

func (b *board) contains(s square) bool {
	return b.minCoord <= s.x && s.x <= maxCoord && b.minCoord <= s.y && s.y <= maxCoord
}

// A horse jumps two squares along one axis and one along the other. Its leg is
// the first of those two squares, and a piece there blocks the jump.
var moves = [8]struct{ jump, leg square }{
	{square{+2, +1}, square{+1, 0}}, {square{+2, -1}, square{+1, 0}},
	{square{-2, +1}, square{-1, 0}}, {square{-2, -1}, square{-1, 0}},
	{square{+1, +2}, square{0, +1}}, {square{-1, +2}, square{0, +1}},
	{square{+1, -2}, square{0, -1}}, {square{-1, -2}, square{0, -1}},
}

// A pathInfo describes the shortest paths from the start to one square.
type pathInfo struct {
	distance  int
	pathCount *big.Int // with -negative, 64 bits are not enough
	parent    square   // the square from which this one was first reached
}

// countShortestPaths runs BFS from b.start, and returns a pathInfo for every
// reachable square. A square's pathCount is final when it leaves the queue,
// because all nearer squares have left before it.
func (b *board) countShortestPaths() map[square]*pathInfo {
	visited := make(map[square]*pathInfo, (maxCoord+1)*(maxCoord+1)) // faster than growing it
	visited[b.start] = &pathInfo{pathCount: big.NewInt(1)}
	for queue := []square{b.start}; len(queue) > 0; queue = queue[1:] {
		current := queue[0]
		distance, pathCount := visited[current].distance+1, visited[current].pathCount
		for _, move := range moves {
			next := current.add(move.jump)
			if !b.contains(next) || b.occupied[next] || b.occupied[current.add(move.leg)] {
				continue
			}
			if visited[next] == nil {
				visited[next] = &pathInfo{distance: distance, pathCount: new(big.Int), parent: current}
				queue = append(queue, next)
			}
			if info := visited[next]; info.distance == distance {
				info.pathCount.Add(info.pathCount, pathCount)
			}
		}
	}
	return visited
}

// formatAnswer returns the number of shortest paths to b.target. If there is just
// one, it returns that path, reconstructed from the parents in visited.
func (b *board) formatAnswer(visited map[square]*pathInfo) string {
	targetInfo := visited[b.target]
	if targetInfo == nil {
		return "无解"
	}
	if count := targetInfo.pathCount.String(); count != "1" {
		return count
	}
	path := b.target.String()
	for current := b.target; current != b.start; {
		current = visited[current].parent
		path = current.String() + "-" + path
	}
	return path
}

// ---- The lesson ends here. The rest is input handling. ----

const usage = `usage: p_t07206 [-negative] < FILE

Input: the start "x y", the target "x y", M, then M other pieces "x y".
Coordinates run from 0 to 10, or from -10 to 10 with -negative.
Output: the shortest route, or how many there are, or 无解 if there is none.
`

func parseArgs(args []string) (minCoord int, showHelp bool) {
	for _, arg := range args {
		switch arg {
		case "-negative", "--negative":
			minCoord = -maxCoord
		case "-h", "-help", "--help":
			showHelp = true
		default:
			fmt.Fprintf(os.Stderr, "p_t07206: unknown argument %q\n%s", arg, usage)
			os.Exit(2)
		}
	}
	return minCoord, showHelp
}

// readBoard returns the board read from in, and a warning about the first piece
// that is off the board, or "". It leaves the first error in in.err.
func readBoard(in *scanner, minCoord int) (b *board, warning string) {
	b = &board{minCoord: minCoord, occupied: map[square]bool{}}
	if b.start = in.readSquare("the start"); !b.contains(b.start) {
		in.setError(b.describeOffBoard("the start", b.start))
	}
	if b.target = in.readSquare("the target"); !b.contains(b.target) {
		in.setError(b.describeOffBoard("the target", b.target))
	}
	pieceCount := in.readInt("M, the number of pieces")
	if pieceCount < 0 {
		in.setError("M, the number of pieces, is negative")
	}
	for i := 0; i < pieceCount && in.err == nil; i++ {
		name := "piece " + strconv.Itoa(i+1)
		if piece := in.readSquare(name); b.contains(piece) {
			b.occupied[piece] = true
		} else if warning == "" {
			warning = fmt.Sprintf("line %d: %s; such pieces block nothing", in.line, b.describeOffBoard(name, piece))
		}
	}
	return b, warning
}

func (b *board) describeOffBoard(name string, s square) string {
	text := fmt.Sprintf("%s is off the board: coordinates run from %d to %d", name, b.minCoord, maxCoord)
	if negativeBoard := (board{minCoord: -maxCoord}); negativeBoard.contains(s) {
		text += " (from -10 with -negative)"
	}
	return text
}

// A scanner reads one number at a time, and never blocks for more input than was
// requested. It stops at the first error, which it stores in err.
type scanner struct {
	reader          *bufio.Reader
	char            rune // the current character, or eof
	line, bytesRead int  // char's line number, and the bytes consumed so far
	err             error
}

const eof = -1

func (in *scanner) readSquare(name string) square {
	return square{in.readInt("the x of " + name), in.readInt("the y of " + name)}
}

// readInt returns the next integer. name describes it in error messages.
func (in *scanner) readInt(name string) int {
	if !in.skipSeparators() {
		in.setError("the input ends before " + name)
		return 0
	}
	var token strings.Builder
	for ; in.char != eof && !isSeparator(in.char); in.readChar() {
		token.WriteRune(in.char)
	}
	if !isInteger(token.String()) {
		in.setError(fmt.Sprintf("%.20q is not a whole number; expected %s", token.String(), name))
	}
	// ParseInt clamps a number to the 32-bit range. The result is still off the
	// board, and still more pieces than an input can hold.
	n, _ := strconv.ParseInt(token.String(), 10, 32)
	return int(n)
}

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
	case in.bytesRead > 1<<20:
		in.err = errors.New("the input is over the limit of 1 MiB")
	case err == io.EOF:
	case err != nil:
		in.err = err
	case c == unicode.ReplacementChar || c == 0:
		in.setError("this is not UTF-8 text (UTF-16, perhaps); save it as UTF-8")
	default:
		in.char = c
	}
}

// skipSeparators reads up to the start of the next token. It returns false at eof.
func (in *scanner) skipSeparators() bool {
	for in.readChar(); isSeparator(in.char); {
		in.readChar()
	}
	return in.char != eof
}

// hasTrailingText reports whether text follows the pieces. On a terminal that read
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

func isInteger(token string) bool {
	if token[0] == '-' || token[0] == '+' {
		token = token[1:]
	}
	return token != "" && strings.Trim(token, "0123456789") == ""
}

// isSeparator reports whether c is whitespace, a comma, a parenthesis or the
// byte-order mark.
func isSeparator(c rune) bool {
	return unicode.IsSpace(c) || strings.ContainsRune(",()，（）\uFEFF", c)
}
