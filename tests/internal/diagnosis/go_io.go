package diagnosis

import (
	"bufio"
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/toolchain"
)

// parseGoSource returns the source without its unused functions, or nil if it is not Go.
func (e evidence) parseGoSource() *toolchain.GoSource {
	source := toolchain.ParseGo(e.program.Code)
	if source != nil {
		source.RemoveUnusedFunctions()
	}
	return source
}

// findUnflushedWriter finds a bufio.Writer that still holds some of the output when the program ends.
func findUnflushedWriter(e evidence) []Finding {
	if !e.isOutputPrefixOfAnswer() {
		return nil
	}
	source := e.parseGoSource()
	if source == nil {
		return nil
	}
	isForOutput := func(call *ast.CallExpr) bool { return !source.RefersToLibraryName(call.Args[0], "os.Stderr") }
	writers := sliceutil.Filter(source.FindCalls("bufio.NewWriter", "bufio.NewWriterSize"), isForOutput)
	if source.FindSelectors("Flush") != nil && writers != nil {
		return e.findExitBeforeFlush(source)
	}
	for _, call := range truncateCallList(writers) {
		// The solution may print in other ways, and never use this writer.
		unbuffered := fmt.Sprintf("%s(%s, 1)", strings.TrimSuffix(source.NodeToToken(call.Fun).Text, "Size")+"Size",
			source.NodeToToken(call.Args[0]).Text)
		if e.printedNothing() || e.isOutputLongerAfterTokenEdit(source.NodeToToken(call), unbuffered) {
			return e.attachSourceLine(source.Line(call), newSufficientCause(neverFlushed,
				"makes a bufio.Writer, and nothing calls its Flush. So what is in its buffer is never written out. "+
					"Call Flush before main ends, as in defer writer.Flush()."))
		}
	}
	return nil
}

// findExitBeforeFlush finds the os.Exit that the failing run reached. It replaces each call with panic, which runs the
// deferred calls and so prints more.
func (e evidence) findExitBeforeFlush(source *toolchain.GoSource) []Finding {
	for _, exit := range truncateCallList(source.FindCalls("os.Exit")) {
		if e.isOutputLongerAfterTokenEdit(source.NodeToToken(exit.Fun), "panic") {
			return e.attachSourceLine(source.Line(exit), newSufficientCause(exitSkipsFlush,
				"calls os.Exit, which skips the deferred Flush. So what is in the buffer is never written out. "+
					"Call Flush just before os.Exit, or return from main."))
		}
	}
	return nil
}

// truncateCallList returns the first 8 of calls, as testing each costs a build.
func truncateCallList(calls []*ast.CallExpr) []*ast.CallExpr { return calls[:min(len(calls), 8)] }

// isOutputPrefixOfAnswer reports whether the first failure's output is empty, or a prefix of its answer.
func (e evidence) isOutputPrefixOfAnswer() bool {
	d := e.failure.Difference
	isPrefix := d != nil && !strings.HasSuffix(d.Actual.Text, "\n") &&
		strings.HasPrefix(d.Expected.Text, d.Actual.Text)
	return e.printedNothing() || e.failure.Verdict == problem.WrongAnswer && isPrefix
}

// isOutputLongerAfterTokenEdit reports whether the first failing case prints more with replacement in place of old.
func (e evidence) isOutputLongerAfterTokenEdit(old toolchain.Token, replacement string) bool {
	r, original := e.rerunWithReplacement(old, replacement, e.report.Limits), e.failure.OutputExcerpt
	if r == nil || r.Verdict == problem.TimeLimitExceeded && r.OutputExcerpt.LineCount <= original.LineCount {
		return false
	}
	return r.Verdict == problem.Accepted || r.OutputExcerpt != original
}

// findScannerTokenTooLong finds a bufio.Scanner that stops at a long token, and confirms it with a larger buffer.
func findScannerTokenTooLong(e evidence) []Finding {
	source := e.parseGoSource()
	if source == nil || !hasLongLine(e.failure.Case.Input) {
		return nil
	}
	for _, call := range truncateCallList(source.FindCalls("bufio.NewScanner")) {
		original := source.NodeToToken(call)
		enlarged := fmt.Sprintf("func() *%sScanner { s := %s; s.Buffer(nil, 1<<30); return s }()",
			strings.TrimSuffix(source.NodeToToken(call.Fun).Text, "NewScanner"), original.Text)
		if e.rerunChangedResult(e.rerunWithReplacement(original, enlarged, e.report.Limits)) {
			return e.attachSourceLine(source.Line(call), newSufficientCause(scannerLimit,
				"makes a bufio.Scanner, which silently stops at a word or a line of over 64 KiB, and this input "+
					"has one. Give it a larger Buffer before the first Scan, as in scanner.Buffer(nil, 1<<30)."))
		}
	}
	return nil
}

func hasLongLine(text fsutil.TextOpener) bool {
	reader, err := text()
	if err != nil {
		return false
	}
	defer reader.Close()
	scanner := bufio.NewScanner(reader)
	for scanner.Scan() {
	}
	return errors.Is(scanner.Err(), bufio.ErrTooLong)
}

// findUnbufferedScan finds fmt.Scan in a solution that times out on a large input.
func findUnbufferedScan(e evidence) []Finding {
	const largeInputBytes = 100_000
	failure, inputBytes := e.failure, e.failure.Case.InputBytes
	if failure.Verdict != problem.TimeLimitExceeded || failure.IdleTimedOut || inputBytes <= largeInputBytes {
		return nil
	}
	source := e.parseGoSource()
	if source == nil {
		return nil
	}
	scan := findHottestScanCall(source)
	if scan == nil {
		return nil
	}
	text := fmt.Sprintf("reads with %s, which makes a system call for each byte, and this input has %d kB. "+
		"Make in := bufio.NewReader(os.Stdin) once, and read with fmt.Fscan(in, ...).",
		source.NodeToToken(scan.Fun).Text, inputBytes/1000)
	if failure.ReadAllInput {
		return e.attachSourceLine(source.Line(scan), newSymptom(slowScanAfterFullRead,
			text+" It had read the whole input when it was stopped, so that may not be enough."))
	}
	return e.attachSourceLine(source.Line(scan), newSufficientCause(slowScan, text))
}

// findHottestScanCall returns the unbuffered call in source that most likely reads the bulk of the input, or nil.
func findHottestScanCall(source *toolchain.GoSource) *ast.CallExpr {
	scans := source.FindCalls("fmt.Scan", "fmt.Scanf", "fmt.Scanln")
	for _, call := range source.FindCalls("fmt.Fscan", "fmt.Fscanf", "fmt.Fscanln") {
		if source.RefersToLibraryName(call.Args[0], "os.Stdin") {
			scans = append(scans, call)
		}
	}
	if index := slices.IndexFunc(scans, func(call *ast.CallExpr) bool { return isInLoop(source, call) }); index >= 0 {
		return scans[index]
	}
	if scans == nil || source.FindCalls("bufio.NewReader", "bufio.NewReaderSize", "bufio.NewScanner") != nil {
		return nil // only the first numbers are read unbuffered
	}
	return scans[0]
}

func isInLoop(source *toolchain.GoSource, call *ast.CallExpr) bool {
	for node := range ast.Preorder(source.File) {
		switch node.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			if node.Pos() <= call.Pos() && call.End() <= node.End() {
				return true
			}
		}
	}
	return false
}
