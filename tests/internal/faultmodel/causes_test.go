package faultmodel_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/faultmodel"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

// faultByMutant maps a mutant's name to a substring of its fault's Description, if the model has that fault.
var faultByMutant = map[string]string{
	"no leg rule":                        "with no leg rule",
	"leg beside the landing square":      "beside the landing square",
	"leg two squares ahead":              "two squares ahead",
	"leg on the short side":              "on the short side",
	"leg by a shift, which rounds down":  "rounds down",
	"diagonal blocks too":                "on the diagonal",
	"leg rule on the first move only":    "on the first move only",
	"leg rule after the first move only": "no leg on the first move",
	"no leg rule on the last move":       "no leg on the last move",
	"lands on pieces":                    "land on a piece",
	"board from -10":                     "goes below 0",
	"counts predecessors":                "adds 1",
	"count starts again at 1":            "count at 1",
	"count replaced":                     "only one route",
	"prints 1 for a single route":        "prints 1",
	"route backwards":                    "the route backwards",
	"searches backwards":                 "from the target to the start",
	"pieces read as y x":                 "as y x",
	"last piece lost":                    "loses the last piece",

	"diagonal steps":          "diagonally",
	"never up":                "never steps up",
	"never left":              "never steps left",
	"through walls":           "through walls",
	"stops at G":              "stops when it reaches G",
	"does not pass through G": "never steps on from G",
	"columns never widen":     "always 3 wide",
	"G in the table":          "G in the table",
	"0 for S":                 "0 for S",
	"0 where unreachable":     "0 for a cell that cannot be reached",
}

// faultByAxisMutant is faultByMutant for mutants that change one axis, keyed by the name without its x or y.
var faultByAxisMutant = map[string]string{" from 1": "starts at 1", " from -1": "goes below 0",
	" to 9": "ends at 9", " to 11": "on to 11"}

// faultsByMutantPair maps a pair of mutants to the faults that they are equivalent to in combination.
var faultsByMutantPair = map[[2]string][]string{
	{"lands on pieces", "no leg rule"}:                                        {"have no effect"},
	{"diagonal blocks too", "no leg rule"}:                                    {"beside the landing square"},
	{"leg rule after the first move only", "leg rule on the first move only"}: {"with no leg rule"},
	// Equivalent except on the first move of a route of several moves.
	{"no leg rule on the last move", "leg rule on the first move only"}: {"with no leg rule"},
	{"count starts again at 1", "counts predecessors"}:                  {"counts the squares"},

	// A search from the target is one with the leg at the other end, printed backwards.
	{"searches backwards", "leg beside the landing square"}: {"the route backwards"},
	{"route backwards", "leg beside the landing square"}:    {"from the target to the start"},
	{"route backwards", "searches backwards"}:               {"beside the landing square"},
}

func (m mutant) expectedFault() string {
	var x, y int
	if _, err := fmt.Sscanf(m.name, "without {%d, %d", &x, &y); err == nil {
		return fmt.Sprintf("without the jump (%+d,%+d)", x, y)
	}
	if _, err := fmt.Sscanf(m.name, "no leg in {%d, %d", &x, &y); err == nil {
		return fmt.Sprintf("no leg for the jump (%+d,%+d)", x, y)
	}
	return faultByMutant[m.name]
}

func matchesFault(substring string, fault faultmodel.Fault) bool {
	return substring != "" && strings.Contains(fault.Description, substring)
}

// violatedRule returns the name of the rule of task that m violates, or "" if the model does not have it.
func (m mutant) violatedRule(task problem.Problem) string {
	switch {
	case strings.Contains(m.name, "leg"):
		return "the leg rule"
	case strings.HasPrefix(m.name, "columns") && m.name != "columns wrap":
		return "the columns"
	}
	for _, fault := range faultmodel.NewModelForProblem(task).Faults {
		if matchesFault(m.expectedFault(), fault) ||
			matchesFault(faultByAxisMutant[strings.TrimLeft(m.name, "xy")], fault) {
			return fault.Rule.Name
		}
	}
	return ""
}

// requireOnlyInjectedFaults returns the faults that MatchOutputs finds in results; edits must inject each of them.
func requireOnlyInjectedFaults(t *testing.T, task problem.Problem, results []caseResult,
	edits ...mutant) (cause string) {
	t.Helper()
	var outputs []problem.Texts
	for _, r := range results {
		if r.completed {
			outputs = append(outputs,
				problem.Texts{Input: fsutil.NewStringOpener(r.Input), Output: fsutil.NewStringOpener(r.output)})
		}
	}
	var names, expectedFaults []string
	for _, m := range edits {
		names = append(names, m.name)
		expectedFaults = append(expectedFaults, m.expectedFault(), faultByAxisMutant[strings.TrimLeft(m.name, "xy")])
	}
	if len(names) == 2 {
		expectedFaults = append(expectedFaults, faultsByMutantPair[[2]string(names)]...)
	}
	match := faultmodel.NewModelForProblem(task).MatchOutputs(outputs)
	for _, fault := range match.Faults {
		cause += fault.Description + "; "
		isExpected := slices.ContainsFunc(expectedFaults, func(s string) bool { return matchesFault(s, fault) })
		if match.Ambiguous { // then only the rule is claimed
			isExpected = isExpected || slices.ContainsFunc(edits, func(m mutant) bool {
				return m.violatedRule(task) == fault.Rule.Name
			})
		}
		if !isExpected {
			t.Errorf("mutants %q: got fault %q, want one of %q (%d of %d outputs match, ambiguous: %t)",
				names, fault.Description, expectedFaults, match.MatchedCount, match.ComparedCount, match.Ambiguous)
		}
	}
	return cause
}

// pairSamplingInterval selects one pair of mutants in this many. Each mutant is still in several pairs.
const pairSamplingInterval = 5

func TestMutantPairsGetATrueCauseOrNone(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	for _, suite := range listMutantSuites() {
		t.Run(suite.problem, func(t *testing.T) {
			t.Parallel()
			var pairs [][]mutant
			var sources []string
			for i, first := range suite.mutants {
				source := first.applyEdit(t, suite.file)
				for j, second := range suite.mutants[:i] {
					isSampled := (i+j)%pairSamplingInterval == 0 ||
						faultsByMutantPair[[2]string{first.name, second.name}] != nil
					if isSampled && strings.Count(source, second.old) == 1 { // otherwise the two edits overlap
						pairs = append(pairs, []mutant{first, second})
						source := strings.Replace(source, second.old, second.new, 1)
						// Two edits may leave farthest unused, which is a compile error.
						sources = append(sources,
							strings.Replace(source, "farthest := 0", "farthest := 0; _ = farthest", 1))
					}
				}
			}
			binary, task := buildMutantBinary(t, sources), *testutil.OpenBundle().Lookup(suite.problem)
			cases, diagnosedCount := writeCaseFiles(t, testutil.LoadBundledCases(t, suite.problem)), 0
			for i, pair := range pairs {
				if requireOnlyInjectedFaults(t, task, binary.runMutant(t, i, cases), pair...) != "" {
					diagnosedCount++
				}
			}
			t.Logf("%d of %d pairs get a cause", diagnosedCount, len(pairs))
			if diagnosedCount < len(pairs)/4 {
				t.Errorf("%d pairs got a cause, want at least %d", diagnosedCount, len(pairs)/4)
			}
		})
	}
}

// Both checks use one source, so that each mutant is compiled once.
func TestCommandsReportNoFalseCauseForMutants(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	diagnosedCount := 0
	for _, suite := range listMutantSuites() {
		task := *testutil.OpenBundle().Lookup(suite.problem)
		for _, m := range suite.mutants {
			source := testutil.WriteFile(t, t.TempDir(), "mine.go", m.applyEdit(t, suite.file))
			checkHeuristicCause(t, suite.problem, m, source)
			if checkRuleReportedByStress(t, task, m, source) {
				diagnosedCount++
			}
		}
	}
	if diagnosedCount < 10 {
		t.Errorf("stress found a cause for %d mutants, want at least 10", diagnosedCount)
	}
}

var violatedRulePattern = regexp.MustCompile(`a search that gets (.*?) wrong`)

// checkRuleReportedByStress reports whether stress names a rule for source. If so, it must be the one that m violates.
func checkRuleReportedByStress(t *testing.T, task problem.Problem, m mutant, source string) bool {
	// A larger -n finds no more causes: it only prolongs the mutants that pass all small inputs.
	output, _ := testutil.NewJudgeCommand(t, "stress", "-n", "100", "-seed", "1", task.Name, source).Output()
	match := violatedRulePattern.FindStringSubmatch(testutil.CollapseWhitespace(string(output)))
	if match != nil && match[1] != m.violatedRule(task) {
		t.Errorf("mutant %q: got rule %q, want %q:\n%s", m.name, match[1], m.violatedRule(task), output)
	}
	return match != nil
}

// heuristicPattern matches the causes that the judge only infers, and that are not faults of the model.
var heuristicPattern = regexp.MustCompile(`seems (not to use the start|to follow)|takes or counts|a loop that|` +
	`[Cc]heck |not the same|Only the r|are right|is there`)

// checkHeuristicCause judges source, which has the mutant m, and allows a heuristic cause only where it is true.
func checkHeuristicCause(t *testing.T, problemName string, m mutant, source string) {
	want := map[string]string{
		"start fixed at (0,0)": "seems not to use the start", "counts longer routes": "takes or counts",
	}[m.name]
	output, _ := testutil.NewJudgeCommand(t, problemName, source).Output()
	if cause := testutil.ExtractLikelyCause(string(output)); heuristicPattern.FindString(cause) != want {
		t.Errorf("mutant %q: got cause %q, want the heuristic %q", m.name, cause, want)
	}
}

// The solution has no leg rule, and a second fault that affects exactly one case.
func TestCauseCountsMatchingCases(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	const condition = "if m == 0 && start.x+start.y == 0 && target.x+target.y == 20 "
	caseCount := len(testutil.LoadBundledCases(t, horse))
	for fault, want := range map[string]string{
		"{ fmt.Println(77); return }": fmt.Sprintf(`On %d of %d cases, `+
			`the output is like that of a search with no leg rule\.`, caseCount-1, caseCount),
		"{ panic(m) }": fmt.Sprintf(`On all %d cases that could be compared, the output is that of a search `+
			`with no leg rule\.`, caseCount-1),
	} {
		source := strings.Replace(noLegRule.applyEdit(t, "horse.go"),
			"piece := map", condition+fault+"; piece := map", 1)
		testutil.RequireMatch(t,
			testutil.CollapseWhitespace(testutil.RunExpectingExitCode(t,
				testutil.NewJudgeCommand(t, horse, testutil.WriteFile(t, t.TempDir(), "mine.go", source)), 1)), want)
	}
}

// BenchmarkFindMistakes measures the worst case, in which no fault matches and every combination is tried.
func BenchmarkFindMistakes(b *testing.B) {
	for _, name := range []string{horse, maze} {
		var outputs []problem.Texts
		for _, c := range testutil.LoadBundledCases(b, name) {
			outputs = append(outputs,
				problem.Texts{Input: fsutil.NewStringOpener(c.Input),
					Output: fsutil.NewStringOpener("77777" + c.Answer)})
		}
		b.Run(name, func(b *testing.B) {
			for range b.N {
				faultmodel.NewModelForProblem(*testutil.OpenBundle().Lookup(name)).MatchOutputs(outputs)
			}
		})
	}
}
