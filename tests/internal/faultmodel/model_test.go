package faultmodel

import (
	"cmp"
	"strings"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

// newFakeModel returns a Model whose inputs list the faults that make the output "wrong".
// The faults A and a violate the same rule. R, S and T are rare.
func newFakeModel() *Model {
	model := &Model{outputLabel: "output"}
	rules := map[string]*Rule{}
	for _, name := range strings.Split("AaBCRST", "") {
		rule := cmp.Or(rules[strings.ToUpper(name)], &Rule{Name: name})
		rules[name] = rule
		model.Faults = append(model.Faults, Fault{rule, name, strings.Contains("RST", name), func(o *options) {
			o.goalToken += name
		}})
	}
	model.newMatcher = func(input, output string) outputMatcher {
		return func(o *options) bool { return strings.ContainsAny(input, o.goalToken) == (output == "wrong") }
	}
	return model
}

// buildFakeOutputs returns correctCount correct outputs, and a wrong one for each field of wrongInputs.
func buildFakeOutputs(correctCount int, wrongInputs string) (outputs []problem.Texts) {
	for range correctCount {
		outputs = append(outputs,
			problem.Texts{Input: fsutil.NewStringOpener(""), Output: fsutil.NewStringOpener("right")})
	}
	for _, input := range strings.Fields(wrongInputs) {
		outputs = append(outputs,
			problem.Texts{Input: fsutil.NewStringOpener(input), Output: fsutil.NewStringOpener("wrong")})
	}
	return outputs
}

func TestMatchOutputsRequiresEnoughEvidence(t *testing.T) {
	manyA := strings.Repeat("A ", 20)
	for _, c := range []struct {
		name              string
		correctCount      int
		wrongInputs, want string
	}{
		{"six outputs, two of them wrong, are enough", 4, "A A", "A"},
		{"five outputs are too few", 3, "A A", ""},
		{"one wrong output is too few", 20, "A", ""},
		{"two faults need twelve outputs", 7, "A A B B", ""},
		{"two faults with twelve outputs", 8, "A A B B", "AB"},
		{"each fault must explain two outputs", 20, "A A A B", ""},
		{"10% may mismatch", 0, manyA + "? ?", "A"},
		{"over 10% may not mismatch", 0, manyA + "? ? ?", ""},
		{"five outputs are too few for two mismatches", 0, manyA + "B B B B B ? ?", ""},
		{"six outputs are enough for two mismatches", 0, manyA + "B B B B B B ? ?", "AB"},
		{"a rare fault combines with one other", 20, "A A R R", "AR"},
		{"a rare fault does not combine with two", 20, "A A B B R R", ""},
		{"a rare fault allows no mismatch", 0, strings.Repeat("R ", 20) + "?", ""},
		{"two faults of one rule match, so the rule is reported", 4, "Aa Aa", "A"},
		{"two rules match, so neither is reported", 4, "AB AB", ""},
	} {
		got := ""
		for _, fault := range newFakeModel().MatchOutputs(buildFakeOutputs(c.correctCount, c.wrongInputs)).Faults {
			got += fault.Description
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRareFaultIsReportedOnlyOnStoredCases(t *testing.T) {
	model := newFakeModel()
	for _, c := range []struct {
		wrongInputs                  string
		areStoredCases, wantReported bool
	}{{"R R", true, true}, {"R R", false, false}, {"A A", false, true}} {
		match := model.MatchOutputs(buildFakeOutputs(4, c.wrongInputs))
		description := model.DescribeMatchedFaults(match, nil, 6, c.areStoredCases)
		if (description != "") != c.wantReported {
			t.Errorf("DescribeMatchedFaults for %+v = %q", c, description)
		}
	}
}

func TestFaultOfFirstFailureIsDescribedFirst(t *testing.T) {
	model := newFakeModel()
	match := model.MatchOutputs(buildFakeOutputs(8, "B B A A"))
	required := model.MinimizeFaultsForOutput(match, fsutil.NewStringOpener("B"), fsutil.NewStringOpener("wrong"))
	const want = "On all 12 cases, the output is that of a search with two mistakes.\n" +
		"The first failure shows a search B. \nOther cases show a search A. "
	if description := model.DescribeMatchedFaults(match, required, 12, true); description != want {
		t.Errorf("DescribeMatchedFaults = %q, want %q", description, want)
	}
	if got := model.MinimizeFaultsForOutput(match, fsutil.NewStringOpener("C"),
		fsutil.NewStringOpener("wrong")); got != nil {
		t.Errorf("MinimizeFaultsForOutput for fault C, which is not in the match, = %v, want nil", got)
	}
}
