package diagnosis

import (
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/toolchain"
)

// runCase returns the result of program on c, or nil if it could not be run.
func (e evidence) runCase(program *toolchain.Program, limits problem.Limits, c problem.Case) *grade.CaseResult {
	if results := e.grader.CollectCaseResults(e.ctx, program, limits, c); results != nil {
		return results[0]
	}
	return nil
}

// rerunChangedResult reports whether r, a rerun or nil, ended normally with another verdict or output than e.failure.
func (e evidence) rerunChangedResult(r *grade.CaseResult) bool {
	return r != nil && r.EndedNormally() &&
		(r.Verdict != e.failure.Verdict || r.OutputExcerpt != e.failure.OutputExcerpt)
}

// rerunWithReplacement returns the first failing case's result with replacement in place of old, or nil on an error.
func (e evidence) rerunWithReplacement(old toolchain.Token, replacement string,
	limits problem.Limits) *grade.CaseResult {
	variant := e.grader.BuildWithTokenReplaced(e.ctx, e.program, old, replacement)
	if variant == nil {
		return nil
	}
	defer variant.Remove()
	return e.runCase(variant, limits, e.failure.Case)
}
