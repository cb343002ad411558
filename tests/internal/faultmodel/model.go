// Package faultmodel models common misreadings of the two problem statements, and finds those that reproduce a
// solution's outputs. Each fault sets an option of a solver, and is one entry in its problem's Model.
package faultmodel

import (
	"fmt"
	"slices"
	"strings"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/sliceutil"
)

// A Fault is one incorrect implementation of a Rule. Two faults of the same Rule are never combined.
type Fault struct {
	Rule        *Rule
	Description string // completes the phrase "a search ..."
	Rare        bool   // tried only alone, or with one other fault
	inject      func(*options)
}

const common, rare = false, true

// A Rule is one requirement of a problem statement.
type Rule struct {
	Name        string
	Explanation string // the correct behaviour, in whole sentences
}

// options configure the solvers, correctly or with faults injected.
type options struct {
	horseOptions
	mazeVariant
}

// A Model holds the known faults of one problem.
type Model struct {
	Faults         []Fault
	outputLabel    string // the report's name for the compared part of an output
	correctOptions options
	newMatcher     func(input, output string) outputMatcher // returns nil if input is invalid
}

// An outputMatcher is bound to one input and output. It reports whether a solver with these options could print it.
type outputMatcher func(*options) bool

// NewModelForProblem returns the Model of p, or nil if p is neither the maze nor the horse.
func NewModelForProblem(p problem.Problem) *Model {
	switch p.Name {
	case catalog.Horse:
		return newHorseModel()
	case catalog.Maze:
		return newMazeModel()
	}
	return nil
}

// injectFaults returns a copy of m.correctOptions with faults injected.
func (m *Model) injectFaults(faults []Fault) *options {
	o := m.correctOptions
	for _, fault := range faults {
		fault.inject(&o)
	}
	return &o
}

// The minimum evidence for each reported fault, because a few outputs may match by chance.
const (
	minOutputsPerFault      = 6
	minWrongOutputsPerFault = 2
)

// A Match is a set of faults that reproduces a solution's outputs.
type Match struct {
	Faults                      []Fault // nil if no set matches
	Ambiguous                   bool    // other faults of the same rules match too
	MatchedCount, ComparedCount int     // numbers of outputs
}

// A faultSearch finds the faults that reproduce both correctOutputs and wrongOutputs.
type faultSearch struct {
	*Model
	correctOutputs, wrongOutputs []outputMatcher
}

// MatchOutputs returns a smallest set of faults that reproduces all of outputs. If there is none, it accepts a set that
// reproduces all correct outputs and 90% of the wrong ones. Otherwise it returns the zero Match.
func (m *Model) MatchOutputs(outputs []problem.Texts) Match {
	s := m.newFaultSearch(outputs)
	minimalSets := s.findMinimalFaultSets(0)
	if maxMismatches := len(s.wrongOutputs) / 10; minimalSets == nil && maxMismatches > 0 {
		minimalSets = s.findMinimalFaultSets(maxMismatches)
	}
	if minimalSets == nil {
		return Match{}
	}
	for _, fault := range slices.Concat(minimalSets...) {
		if !anyFaultViolatesRule(minimalSets[0], fault.Rule) {
			return Match{} // the minimal sets disagree on the violated rule
		}
	}
	comparedCount := len(s.correctOutputs) + len(s.wrongOutputs)
	mismatchCount := s.countMismatches(s.wrongOutputs, minimalSets[0], comparedCount)
	return Match{Faults: minimalSets[0], Ambiguous: len(minimalSets) > 1,
		MatchedCount: comparedCount - mismatchCount, ComparedCount: comparedCount}
}

// MinimizeFaultsForOutput returns a minimal subset of match.Faults that reproduces output on input.
// It returns nil if output is nil or correct, or if match.Faults do not reproduce it.
func (m *Model) MinimizeFaultsForOutput(match Match, input, output fsutil.TextOpener) []Fault {
	wrongOutputs := m.newFaultSearch([]problem.Texts{{Input: input, Output: output}}).wrongOutputs
	if wrongOutputs == nil || m.countMismatches(wrongOutputs, match.Faults, 0) > 0 {
		return nil
	}
	required := match.Faults
	for i := len(required) - 1; i >= 0; i-- {
		remaining := slices.Concat(required[:i], required[i+1:])
		if m.countMismatches(wrongOutputs, remaining, 0) == 0 {
			required = remaining
		}
	}
	return required
}

// newFaultSearch partitions outputs into correct and wrong ones, and skips those that cannot be read.
func (m *Model) newFaultSearch(outputs []problem.Texts) faultSearch {
	const maxBytes = 4 << 20
	s := faultSearch{Model: m}
	for _, texts := range outputs {
		if texts.Output == nil {
			continue
		}
		input, inputErr := texts.Input.ReadPrefix(maxBytes)
		output, outputErr := texts.Output.ReadPrefix(maxBytes)
		switch matches := m.newMatcher(input, output); {
		case matches == nil || inputErr != nil || outputErr != nil:
		case matches(&m.correctOptions):
			s.correctOutputs = append(s.correctOutputs, matches)
		default:
			s.wrongOutputs = append(s.wrongOutputs, matches)
		}
	}
	return s
}

// findMinimalFaultSets returns all smallest sets of faults that explainsOutputs accepts with maxMismatches, or nil.
func (s faultSearch) findMinimalFaultSets(maxMismatches int) [][]Fault {
	comparedCount := len(s.correctOutputs) + len(s.wrongOutputs)
	maxSize := min(4, comparedCount/minOutputsPerFault, len(s.wrongOutputs)/minWrongOutputsPerFault)
	for size := 1; size <= maxSize; size++ {
		includeRare := size <= 2 && maxMismatches == 0
		candidates := sliceutil.Filter(s.Faults, func(f Fault) bool { return includeRare || !f.Rare })
		minimalSets := sliceutil.Filter(listCombinations(candidates, size), func(faults []Fault) bool {
			return s.explainsOutputs(faults, maxMismatches)
		})
		if len(minimalSets) > 0 {
			return minimalSets
		}
	}
	return nil
}

// listCombinations returns each subset of candidates that has size faults, no two of them of the same Rule.
func listCombinations(candidates []Fault, size int) (combinations [][]Fault) {
	if size == 0 {
		return [][]Fault{nil}
	}
	for i, first := range candidates {
		for _, rest := range listCombinations(candidates[i+1:], size-1) {
			if !anyFaultViolatesRule(rest, first.Rule) {
				combinations = append(combinations, append([]Fault{first}, rest...))
			}
		}
	}
	return combinations
}

func anyFaultViolatesRule(faults []Fault, rule *Rule) bool {
	return slices.ContainsFunc(faults, func(f Fault) bool { return f.Rule == rule })
}

// explainsOutputs reports whether faults reproduce all outputs, except at most maxMismatches wrong ones. A mismatch
// implies an unknown fault, which a known one may only resemble. So each of faults must explain at least three times
// as many outputs as mismatch.
func (s faultSearch) explainsOutputs(faults []Fault, maxMismatches int) bool {
	mismatchCount := s.countMismatches(s.wrongOutputs, faults, maxMismatches)
	if mismatchCount > maxMismatches || s.countMismatches(s.correctOutputs, faults, 0) > 0 {
		return false
	}
	for i := range faults {
		remaining := slices.Concat(faults[:i], faults[i+1:])
		explainedCount := s.countMismatches(s.wrongOutputs, remaining, len(s.wrongOutputs)) - mismatchCount
		if explainedCount < max(minWrongOutputsPerFault, 3*mismatchCount) {
			return false
		}
	}
	return true
}

// countMismatches returns how many of outputs are not reproduced by faults. It stops counting at maxMismatches + 1.
func (m *Model) countMismatches(outputs []outputMatcher, faults []Fault, maxMismatches int) (count int) {
	o := m.injectFaults(faults)
	for _, matches := range outputs {
		if count <= maxMismatches && !matches(o) {
			count++
		}
	}
	return count
}

// DescribeMatchedFaults returns the report's text for match on caseCount cases, or "". firstFailureFaults come first.
// Only the stored cases are designed to distinguish faults, so a rare fault, which may match other cases by chance,
// is reported only if areStoredCases.
func (m *Model) DescribeMatchedFaults(match Match, firstFailureFaults []Fault, caseCount int,
	areStoredCases bool) string {
	hasRareFault := slices.ContainsFunc(match.Faults, func(f Fault) bool { return f.Rare })
	if match.Faults == nil || !areStoredCases && hasRareFault {
		return ""
	}
	cases, comparison := fmt.Sprintf("all %d cases", match.ComparedCount), "that"
	if match.MatchedCount < match.ComparedCount {
		cases, comparison = fmt.Sprintf("%d of %d cases", match.MatchedCount, match.ComparedCount), "like that"
	}
	if match.ComparedCount != caseCount {
		cases += " that could be compared"
	}
	intro := fmt.Sprintf("On %s, the %s is %s of a search", cases, m.outputLabel, comparison)
	describeFault := func(prefix string, fault Fault) string {
		description := fault.Description
		if match.Ambiguous || !areStoredCases {
			description = fmt.Sprintf("that gets %s wrong, such as one %s", fault.Rule.Name, fault.Description)
		}
		return fmt.Sprintf("%s %s. %s", prefix, description, fault.Rule.Explanation)
	}
	if len(match.Faults) == 1 {
		return describeFault(intro, match.Faults[0])
	}
	countWord := map[int]string{2: "two", 3: "three", 4: "four"}[len(match.Faults)]
	lines := []string{fmt.Sprintf("%s with %s mistakes.", intro, countWord)}
	for _, fault := range firstFailureFaults {
		lines = append(lines, describeFault("The first failure shows a search", fault))
	}
	for _, fault := range match.Faults {
		if !anyFaultViolatesRule(firstFailureFaults, fault.Rule) {
			lines = append(lines, describeFault("Other cases show a search", fault))
		}
	}
	return strings.Join(lines, "\n")
}
