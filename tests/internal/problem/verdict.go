package problem

import (
	"context"
	"strings"

	"bfsroutes/tests/internal/fsutil"
)

// A Verdict is the result of judging a solution.
type Verdict string

// The verdicts.
const (
	Accepted            Verdict = "Accepted"
	WrongAnswer         Verdict = "Wrong Answer"
	PresentationError   Verdict = "Presentation Error"
	TimeLimitExceeded   Verdict = "Time Limit Exceeded"
	MemoryLimitExceeded Verdict = "Memory Limit Exceeded"
	OutputLimitExceeded Verdict = "Output Limit Exceeded"
	RuntimeError        Verdict = "Runtime Error"
	CompileError        Verdict = "Compile Error"
)

// Unchecked replaces the verdict of a run that exited normally on an input whose answer is unknown.
const Unchecked Verdict = "No verdict"

// IsFailure reports whether v rejects the solution.
func (v Verdict) IsFailure() bool { return v != Accepted && v != Unchecked }

// IsOverLimit reports whether the verdict is for exceeding the limit on time or on memory.
func (v Verdict) IsOverLimit() bool { return v == TimeLimitExceeded || v == MemoryLimitExceeded }

// Verdicts lists all verdicts except Unchecked.
var Verdicts = []Verdict{Accepted, WrongAnswer, PresentationError, TimeLimitExceeded, MemoryLimitExceeded,
	OutputLimitExceeded, RuntimeError, CompileError}

// A Check judges an output. It returns an error if it cannot reach a verdict.
type Check func(context.Context, Texts) (CheckResult, error)

// Texts are the input, the output and the answer of one run.
type Texts struct{ Input, Output, Answer fsutil.TextOpener }

// A CheckResult is the result of a Check.
type CheckResult struct {
	Verdict            Verdict
	Reason             string      // shown to the user; may be empty
	Difference         *Difference // may be nil
	IgnoredDifferences DifferenceSet

	ByChecker       bool // the verdict comes from a user's checker
	HasInvalidRoute bool // the output's route is invalid, regardless of the answer's route
}

// A DifferenceSet is a set of ignored differences between an output and its answer. Most are in whitespace.
type DifferenceSet int

// The ignored differences, in the order of their names in String.
const (
	CRLF DifferenceSet = 1 << iota
	TrailingSpaces
	EmptyLastLines
	NoFinalNewline
	OtherRoute
	NoEmptyLineBeforePicture
)

func (s DifferenceSet) String() string {
	var names []string
	for i, name := range []string{"CRLF", "spaces at line ends", "empty lines at the end", "no final newline",
		"another shortest route", "no empty line before the picture"} {
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// A Difference is the first significant mismatch between an output and its answer. It shows the same line of both.
type Difference struct {
	Line, Column     int // in the output, if that has the line
	Expected, Actual Snippet
}

// A Snippet is the part of a line around a Difference.
type Snippet struct {
	Text               string // with its line end, if that is near; empty if the text has ended
	IsTruncatedAtStart bool
}
