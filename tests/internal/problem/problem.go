// Package problem defines what a solution is judged on: limits, cases, and a way to compare an output with an answer.
package problem

import (
	"cmp"
	"context"
	"hash/crc32"
	"path"
	"slices"
	"strings"
	"time"

	"bfsroutes/tests/internal/fsutil"
)

// A Problem holds the cases, limits and functions that a solution is judged with.
type Problem struct {
	Name   string
	Cases  []Case
	Origin Origin
	Check  Check

	IsBundled    bool // it has a directory in tests/testdata, wherever its cases come from
	ExactScripts bool // the output for a script must be its answer byte for byte, whatever Check is

	Helpers []string // the sources of the checker, the generator and the reference that have been built

	// StatedLimits are the limits that the problem specifies. Each is 0 where the default applies.
	StatedLimits           Limits
	SameTimeInAllLanguages bool // no language gets an allowance on StatedLimits.Time
	Target                 Target

	FlagsFile   string                 // the path of its flags.txt, which need not exist
	FormatFlags func() (string, error) // returns the flags.txt for its exported cases, which may be empty

	// ExtraOutputBytes is how much an output may have beyond twice its answer's size; 0 for 1 MiB.
	ExtraOutputBytes int64

	// The remaining fields may be nil.
	Solve        func(ctx context.Context, input string) (answer string, err error)
	Generate     Generator
	LenientCheck LenientCheck
	Shrink       func(input string) []string // slightly simpler variants of a failing random input
	DrawInput    func(input string) string   // a drawing of input, or ""
}

// A LenientCheck is a Check that also accepts correct outputs other than the answer. It delegates the rest to compare.
type LenientCheck func(ctx context.Context, texts Texts, compare Check) (CheckResult, error)

// ComputeAnswer returns the answer for input, or "" if p has no solver.
func (p Problem) ComputeAnswer(ctx context.Context, input string) (string, error) {
	if p.Solve == nil {
		return "", nil
	}
	return p.Solve(ctx, input)
}

// An Origin is where a problem's cases came from.
type Origin int

// The origins.
const (
	FromInput  Origin = iota // random cases, or the user's input
	FromBundle               // the bundle's stored cases
	FromDirectory
)

// A Target is the online judge that a problem's solutions are meant for. The zero Target is unstated.
type Target int

// The targets.
const (
	OpenJudge  Target = iota + 1 // a source that it would reject is a Compile Error
	AnyJudge                     // such a rejection is only a warning, as for an unstated target
	OtherJudge                   // the source is not checked for OpenJudge
)

// Limits are the resource limits of a solution.
type Limits struct {
	Time      time.Duration // CPU time, on each case
	MemoryKB  int64         // resident
	TotalTime time.Duration // CPU time, on all cases together
}

// DefaultLimits apply where neither the problem nor the user specifies a limit.
var DefaultLimits = Limits{Time: time.Second, MemoryKB: 65535}

// WithDefaults returns l, with the limit from fallback in place of each that is 0.
func (l Limits) WithDefaults(fallback Limits) Limits {
	return Limits{
		Time:      cmp.Or(l.Time, fallback.Time),
		MemoryKB:  cmp.Or(l.MemoryKB, fallback.MemoryKB),
		TotalTime: cmp.Or(l.TotalTime, fallback.TotalTime),
	}
}

// Limits returns the problem's limits, before any language's allowance.
func (p Problem) Limits() Limits { return p.StatedLimits.WithDefaults(DefaultLimits) }

// A Case is an input and a correct output for it.
type Case struct {
	Name          string
	Comment       string // what it checks; only a stored case has one
	Input, Answer fsutil.TextOpener
	InputBytes    int64
	AnswerBytes   int64
	InputFile     string // the path to display; empty unless the input is a user's file
	AnswerFile    string // the same; empty unless the case is from a directory
	IsScript      bool   // it is a testscript file

	IgnoredAnswerFiles []string // other answer files, which differ from AnswerFile
}

// NewCase returns a case whose input and answer are in memory.
func NewCase(name, input, answer string) Case {
	return Case{
		Name: name, Input: fsutil.NewStringOpener(input), Answer: fsutil.NewStringOpener(answer),
		InputBytes: int64(len(input)), AnswerBytes: int64(len(answer)),
	}
}

// PythonHashSeed returns a checksum of the case's base name and its input. It omits a final .txt, whitespace and
// non-ASCII bytes, so it stays the same however the case is saved, exported, downloaded or normalized.
func (c Case) PythonHashSeed() uint32 {
	checksum := printableChecksum(crc32.ChecksumIEEE([]byte(strings.TrimSuffix(path.Base(c.Name), ".txt") + "/")))
	c.Input.CopyTo(&checksum) // the run reports an input that cannot be read
	return uint32(checksum)
}

// A printableChecksum is the CRC-32 of the printable ASCII characters that are written to it, other than spaces.
type printableChecksum uint32

func (c *printableChecksum) Write(text []byte) (int, error) {
	printable := slices.DeleteFunc(slices.Clone(text), func(b byte) bool { return b <= ' ' || b > '~' })
	*c = printableChecksum(crc32.Update(uint32(*c), crc32.IEEETable, printable))
	return len(text), nil
}

// CompareByInputSize orders cases by input size, then by name, so that the first to fail is the easiest to follow.
func CompareByInputSize(a, b Case) int {
	return cmp.Or(cmp.Compare(a.InputBytes, b.InputBytes), cmp.Compare(a.Name, b.Name))
}
