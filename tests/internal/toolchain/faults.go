package toolchain

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Fault is a runtime error that was reported by a sanitizer, ubsanHandlers or the language's runtime.
type Fault struct {
	Kind    FaultKind
	Details []string // see the constants of FaultKind
	Line    int      // in the source, of the innermost call; 0 if it is not known
}

// A FaultKind classifies an error, independently of the tool that reported it.
type FaultKind int

// The kinds of fault. A comment lists a kind's Details, or explains the kind.
const (
	ArrayIndexOutOfBounds         FaultKind = iota // the index and the length
	VariableArrayIndexOutOfBounds                  // the index
	ContainerIndexOutOfBounds
	EmptyContainer
	RedzoneAccess // in the sanitizer's padding around an array; there is none between its rows
	OutsideObject
	Overflow // the operation and the type
	DivisionByZero
	InvalidPointer
	InfiniteRecursion
	UseAfterFree
	MissingReturn
	InvalidBool
	OtherFault // the tool's message
	FailedAssert
	Exception      // the runtime's message
	RecursionLimit // Python's
	ReadPastEnd    // by Python's input()
)

// A faultPattern recognizes the message for one kind of fault. The pattern's groups are the Fault.Details.
type faultPattern struct {
	kind    FaultKind
	pattern string // compiled only after a failure, so that a passing run does not pay for it
}

// sanitizerFaultPatterns match the messages of sanitizers. The first match is used.
var sanitizerFaultPatterns = []faultPattern{
	{ArrayIndexOutOfBounds, `error: index (-?\d+) out of bounds for type '[^\[]*\[(\d+)`},
	{VariableArrayIndexOutOfBounds, `error: index (-?\d+) out of bounds`},
	{EmptyContainer, `Assertion '(__builtin_expect\()?!(this->)?empty\(\)|ssertion .* failed: .* (an empty|is empty)`},
	{ContainerIndexOutOfBounds,
		`Assertion '(__builtin_expect\()?__(n|pos) <|ssertion .* failed: .*index out of bounds`},
	// GCC 11 and older print the assertion to stdout, so only the next stack frame identifies it.
	{ContainerIndexOutOfBounds, `__replacement_assert.*\n.*::operator\[\]`},
	{EmptyContainer, `__replacement_assert.*\n.*::(front|back|top|pop)`},
	{RedzoneAccess, `buffer-(over|under)flow`},
	{OutsideObject, `with insufficient space`},
	{Overflow, `integer overflow: (.*) cannot be represented in type '(.*?)'`},
	{DivisionByZero, `runtime error: division by zero`},
	{InvalidPointer, `runtime error: .*null pointer|Sanitizer: SEGV`},
	{InfiniteRecursion, `(?s)stack-overflow.* #\d{3} `},
	{UseAfterFree, `Sanitizer: \w+-use-after-`},
	{MissingReturn, `reached the end of a value-returning`},
	{InvalidBool, `not a valid value for type '_?[bB]ool'`},
	{OtherFault, `runtime error: ([^\r\n]*)`},
}

// crashFaultPatterns match what C, C++, Java and Go print when an error ends a program or a thread.
var crashFaultPatterns = []faultPattern{
	{ContainerIndexOutOfBounds, `(?m)^(?:terminate called|libc\+\+abi: terminating) .*std::out_of_range`},
	{Exception, `(?m)^(?:terminate called|libc\+\+abi: terminating) .*(?:instance of '|of type )([\w:]*\w)`},
	{FailedAssert, "Assertion `.*' failed|Assertion failed"},
	{Exception, `(?m)^Exception in thread ".*?" ([^\r\n]+)`},
	{Exception, `(?m)^((?:panic|fatal error): [^\r\n]+)`},
}

// reportStartPattern matches the first line of each report, except one of an abort, which only adds the stack trace to
// the report of a failed assertion.
var reportStartPattern = regexp.MustCompile(
	`(?m)^.*(runtime error: |ERROR: AddressSanitizer: (SEGV|[a-z])|[Aa]ssertion .*failed)`)

// ParseSanitizerFaults returns the faults in the stderr of a run with sanitizers.
func (p *Program) ParseSanitizerFaults(stderr string) (faults []Fault) {
	const maxFaults = 20
	start, patterns := 0, slices.Concat(sanitizerFaultPatterns, crashFaultPatterns)
	for _, next := range append(reportStartPattern.FindAllStringIndex(stderr, maxFaults), []int{len(stderr)}) {
		if report := stderr[start:next[0]]; report != "" {
			faults = append(faults, p.parseFirstFault(report, patterns)...)
		}
		start = next[0]
	}
	return faults
}

// tracebackPattern matches the last frame of a Python traceback. The group is the exception.
var tracebackPattern = regexp.MustCompile(`(?m)^  File ".*", line \d+.*\n(?:[ \t].*\n)*(\S[^\r\n]*)`)

// ParseCrash returns the fault, if any, in the stderr of a run without sanitizers.
func (p *Program) ParseCrash(stderr string) []Fault {
	tracebacks := tracebackPattern.FindAllStringSubmatchIndex(stderr, -1)
	if tracebacks == nil {
		return p.parseFirstFault(stderr, crashFaultPatterns)
	}
	last := tracebacks[len(tracebacks)-1]
	start, end := last[2], last[3]
	lineNumbers := p.ParseSourceLineNumbers(stderr[:start]) // the innermost call comes last
	if lineNumbers == nil {
		return nil
	}
	switch line, exception := lineNumbers[len(lineNumbers)-1], stderr[start:end]; {
	case strings.HasPrefix(exception, "RecursionError"):
		return []Fault{{Kind: RecursionLimit, Line: line}}
	case strings.HasPrefix(exception, "EOFError: EOF when reading"), exception == "EOFError":
		return []Fault{{Kind: ReadPastEnd, Line: line}}
	case strings.HasPrefix(exception, "IndexError: pop from"):
		return []Fault{{Kind: EmptyContainer, Line: line}}
	default:
		return []Fault{{Exception, []string{exception}, line}}
	}
}

func (p *Program) parseFirstFault(report string, patterns []faultPattern) []Fault {
	for _, candidate := range patterns {
		pattern := regexp.MustCompile(candidate.pattern)
		if position := pattern.FindStringIndex(report); position != nil {
			lineStart := strings.LastIndexByte(report[:position[0]], '\n') + 1
			line := append(p.ParseSourceLineNumbers(report[lineStart:]), 0)[0]
			return []Fault{{candidate.kind, pattern.FindStringSubmatch(report)[1:], line}}
		}
	}
	return nil
}

// lineNumberPattern matches the line number that follows a file name, as in a.c:5 or "a.py", line 5.
var lineNumberPattern = regexp.MustCompile(`^(?::|"?, [lL]ine )(\d+)`)

// ParseSourceLineNumbers returns the source lines that text refers to. It must come from restoreSourceNameInExcerpt.
func (p *Program) ParseSourceLineNumbers(text string) (numbers []int) {
	parts := strings.Split("\n"+text, filepath.Base(p.Source.Name))
	for i, after := range parts[1:] {
		before, _ := utf8.DecodeLastRuneInString(parts[i])
		if m := lineNumberPattern.FindStringSubmatch(after); m != nil && strings.ContainsRune(" \t\n(\"", before) {
			number, _ := strconv.Atoi(m[1])
			numbers = append(numbers, number)
		}
	}
	return numbers
}
