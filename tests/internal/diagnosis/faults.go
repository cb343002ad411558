package diagnosis

import (
	"fmt"
	"strings"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// faultDescriptions maps each kind of fault to its finding. A text starts with a verb, and $1 is Fault.Details[0].
var faultDescriptions = map[toolchain.FaultKind]struct {
	kind Kind
	text string
}{
	toolchain.ArrayIndexOutOfBounds: {indexOutsideArray, "uses the index $1, in an array of $2."},
	toolchain.VariableArrayIndexOutOfBounds: {indexOutsideVariableArray,
		"uses the index $1, which is outside its array."},
	toolchain.ContainerIndexOutOfBounds: {indexOutsideVector,
		"uses an index that is outside its vector, string or other container."},

	toolchain.EmptyContainer:    {emptyContainer, "takes from a queue or a container that is empty."},
	toolchain.RedzoneAccess:     {outsideArray, "reads or writes outside an array."},
	toolchain.OutsideObject:     {outsideArray, "reads or writes outside an array."},
	toolchain.Overflow:          {overflow, "works out $1, which does not fit in the type $2."},
	toolchain.DivisionByZero:    {divisionByZero, "divides by zero."},
	toolchain.InvalidPointer:    {invalidPointer, "uses a null pointer, or an invalid address."},
	toolchain.InfiniteRecursion: {infiniteRecursion, "is in a recursion that has no end, or that goes far too deep."},
	toolchain.MissingReturn:     {missingReturn, "starts a function that ends without returning its value."},
	toolchain.InvalidBool: {invalidBool,
		"reads a bool that is neither true nor false, as in a local array never set."},
	toolchain.OtherFault:   {otherFault, "has a fault: $1."},
	toolchain.FailedAssert: {failedAssert, "has an assert that fails."},
	toolchain.Exception:    {exception, "stops with $1."},
	toolchain.UseAfterFree: {useAfterFree,
		"uses memory that has been freed, as through a reference into a queue or a vector that has changed."},
}

// convertFaultsToFindings returns a finding for each of faults.
func (e evidence) convertFaultsToFindings(faults ...toolchain.Fault) (findings []Finding) {
	for _, f := range faults {
		var details []string
		for i, detail := range f.Details {
			details = append(details, fmt.Sprint("$", i+1), textutil.Truncate(detail, 200))
		}
		text := strings.NewReplacer(details...).Replace(faultDescriptions[f.Kind].text)
		findings = append(findings, e.attachSourceLine(f.Line, newCause(faultDescriptions[f.Kind].kind, text))...)
	}
	return findings
}

// findCrash parses the error that the failing run printed. An error that the solution recovered from is no cause.
func findCrash(e evidence) []Finding {
	if e.failure.Verdict != problem.RuntimeError && !isOutputTruncated(e.failure) {
		return nil
	}
	faults := e.program.ParseCrash(e.messages)
	switch {
	case faults != nil && faults[0].Kind == toolchain.RecursionLimit:
		return e.attachSourceLine(faults[0].Line, e.describeRecursionLimit())
	case faults != nil && faults[0].Kind == toolchain.ReadPastEnd:
		return e.attachSourceLine(faults[0].Line, e.describeReadPastEnd())
	}
	return e.convertFaultsToFindings(faults...)
}

func (e evidence) describeRecursionLimit() []Finding {
	const observation = "is in a recursion that goes deeper than Python allows. Check that it stops."
	switch {
	case !e.program.ContainsToken("setrecursionlimit"):
		return newCause(recursionLimit,
			observation+" If it must go over about 1000 calls, call sys.setrecursionlimit(10**6) first.")
	case e.program.Toolchain.HasFixedRecursionLimit && e.program.ContainsToken("lru_cache", "cache"):
		return newCause(fixedRecursionLimit, observation+" Through lru_cache, Python 3.12 and 3.13 have "+
			"a fixed limit, which setrecursionlimit does not raise. OpenJudge's 3.8 has none.")
	}
	return newCause(raisedRecursionLimit, observation)
}

func (e evidence) describeReadPastEnd() []Finding {
	const observation = "calls input() after the last line of the input."
	if e.failure.PrintedAnswer {
		return newCause(readPastEndAfterAnswer, observation+" By then the output was the whole answer. To stop at the "+
			"end of the input, write the call under try:, and add except EOFError: break to the loop.")
	}
	return newCause(readPastEnd,
		observation+" Read only as many lines as the statement gives. If it gives no number, catch the EOFError.")
}
