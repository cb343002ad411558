package diagnosis

import (
	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/faultmodel"
	"bfsroutes/tests/internal/problem"
)

// findFaultModelMatch finds the known misreadings of the statement that reproduce the solution's outputs.
func findFaultModelMatch(e evidence) []Finding {
	model := faultmodel.NewModelForProblem(e.problem)
	if model == nil {
		return nil
	}
	var outputs []problem.Texts
	for _, r := range e.report.Cases {
		outputs = append(outputs, problem.Texts{Input: r.Case.Input, Output: r.Output})
	}
	match := model.MatchOutputs(outputs)
	requiredFaults := model.MinimizeFaultsForOutput(match, e.failure.Case.Input, e.failure.Output)
	text := model.DescribeMatchedFaults(match, requiredFaults, e.report.CaseCount,
		e.problem.Origin == problem.FromBundle)
	if text == "" {
		return nil
	}
	return setExplainsFirstFailure(requiredFaults != nil, newCause(faultModelMatch, text))
}

// findInvalidRoute validates each move of the printed route.
func findInvalidRoute(e evidence) []Finding {
	failure := e.failure
	isUntruncated := failure.InputExcerpt.Tail == "" && failure.OutputExcerpt.Tail == ""
	if failure.Verdict != problem.WrongAnswer || !isUntruncated {
		return nil
	}
	instance, err := catalog.ParsePuzzle(e.problem.Name, failure.InputExcerpt.Head)
	if err != nil {
		return nil
	}
	if reason := instance.DiagnoseOutput(failure.OutputExcerpt.Head); reason != "" {
		return newSymptom(invalidRoute, reason)
	}
	return nil
}
