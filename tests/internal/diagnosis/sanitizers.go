package diagnosis

import (
	"fmt"
	"slices"
	"strings"

	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/toolchain"
)

// A sanitizerResult is the result of rerunning the first failure in a build with sanitizers and warnings.
type sanitizerResult struct {
	warnings           []warning
	fault              []Finding // at most one
	isNondeterministic bool      // the failing case ended normally with a different result, and no passing case did
}

func (e evidence) buildWithSanitizers() *toolchain.Program {
	release := e.grader.Cores.Acquire()
	defer release()
	return e.program.BuildWithSanitizers(e.ctx)
}

// rerunWithSanitizers runs the first failing case with sanitizers. modelMatch is the result of findFaultModelMatch.
func (e evidence) rerunWithSanitizers(modelMatch []Finding) (r sanitizerResult) {
	sanitized := e.buildWithSanitizers()
	if sanitized == nil {
		return sanitizerResult{warnings: e.parseWarnings(e.program)}
	}
	defer sanitized.Remove()
	r.warnings = e.parseWarnings(sanitized)
	switch {
	case !sanitized.Compiled:
	case e.failure.Verdict.IsOverLimit(): // continuing after a fault would only exceed the limit again
		r.fault, _ = e.findFaultAbsentFromPassingCases(sanitized, modelMatch)
	default:
		r.fault, r.isNondeterministic = e.findFaultAbsentFromPassingCases(sanitized.WithNonFatalSanitizers(),
			modelMatch)
		if r.fault != nil && r.fault[0].Line == 0 {
			r.fault[0] = e.findFaultSourceLine(sanitized, r.fault[0])
		}
	}
	return r
}

// findFaultSourceLine returns fault, which is inside a header, with its source line if possible. It runs sanitized,
// which stops at the first fault and prints a stack trace.
func (e evidence) findFaultSourceLine(sanitized *toolchain.Program, fault Finding) Finding {
	located := e.parseSanitizerFaults(e.runCase(sanitized, e.report.Limits, e.failure.Case))
	if located == nil || located[0].Kind != fault.Kind {
		return fault
	}
	return setExplainsFirstFailure(fault.ExplainsFirstFailure, located)[0]
}

// A sanitizedRun is a result with sanitizers, and the faults that they reported.
type sanitizedRun struct {
	*grade.CaseResult
	faults []Finding
}

// findFaultAbsentFromPassingCases runs sanitized on the first failing case and a few passing ones, whose faults are
// normally not the cause. It returns at most one fault, or else whether only the failing case's result changed.
func (e evidence) findFaultAbsentFromPassingCases(sanitized *toolchain.Program, modelMatch []Finding) ([]Finding,
	bool) {
	var runs []sanitizedRun // the failing case's comes first
	cases := append([]problem.Case{e.failure.Case}, e.listPassingCases()...)
	e.grader.RunCases(e.ctx, sanitized, e.report.Limits, cases, func(r *grade.CaseResult) bool {
		runs = append(runs, sanitizedRun{r, e.parseSanitizerFaults(r)})
		return findFaultsOnlyInFailingRun(runs) != nil || e.didOnlyFailingCaseChange(runs) // else the result is final
	})
	if runs == nil {
		return nil, false
	}
	rerun, unique := runs[0], findFaultsOnlyInFailingRun(runs)
	if rerun.faults == nil {
		return nil, e.didOnlyFailingCaseChange(runs)
	}
	fault := slices.Concat(unique, rerun.faults)[0]
	fault.ExplainsFirstFailure = e.faultExplainsFailure(fault, rerun.CaseResult, unique != nil, modelMatch)
	return []Finding{fault}, false
}

// findFaultsOnlyInFailingRun returns the faults of runs[0] on the lines where no other run has a fault.
func findFaultsOnlyInFailingRun(runs []sanitizedRun) []Finding {
	isShared := map[int]bool{}
	for _, pass := range runs[1:] {
		for _, fault := range pass.faults {
			isShared[fault.Line] = true
		}
	}
	return sliceutil.Filter(runs[0].faults, func(f Finding) bool { return !isShared[f.Line] })
}

// didOnlyFailingCaseChange reports whether runs[0] has no fault and a different result, while the other runs pass.
func (e evidence) didOnlyFailingCaseChange(runs []sanitizedRun) bool {
	nowFails := func(r sanitizedRun) bool { return r.EndedNormally() && r.Verdict != problem.Accepted }
	return runs[0].faults == nil && e.rerunChangedResult(runs[0].CaseResult) && !slices.ContainsFunc(runs[1:], nowFails)
}

// outOfBoundsKinds are the faults that often leave the output unchanged.
var outOfBoundsKinds = []Kind{indexOutsideArray, indexOutsideVariableArray, outsideArray, indexOutsideVector}

// faultExplainsFailure reports whether fault, which the sanitizers reported in rerun, explains the first failure.
// isUnique means that no passing case has it.
func (e evidence) faultExplainsFailure(fault Finding, rerun *grade.CaseResult, isUnique bool,
	modelMatch []Finding) bool {
	output, answer := e.failure.OutputExcerpt.String(), e.failure.AnswerExcerpt.String()
	wasStopped := !e.failure.EndedNormally() && e.failure.Verdict != problem.RuntimeError
	isRedzoneAccess := func(f toolchain.Fault) bool { return f.Kind == toolchain.RedzoneAccess }
	switch {
	case fault.Kind == overflow && wasStopped: // any sum overflows in an infinite loop
		return false
	case !slices.Contains(outOfBoundsKinds, fault.Kind):
		return isUnique
	case strings.ContainsFunc(output, isUnprintable): // such bytes usually come from an out-of-bounds read
		return true
	case !isUnique || hasCause(modelMatch): // the fault model already explains the exact output
		return false
	case rerun.EndedNormally() && !e.rerunChangedResult(rerun) &&
		slices.ContainsFunc(e.program.ParseSanitizerFaults(rerun.Stderr.String()), isRedzoneAccess):
		// The output is the same with a redzone around the array. But extra output may come from a loop that overruns.
		return byToken.countTokens(output) > byToken.countTokens(answer)
	}
	return true
}

func (e evidence) listPassingCases() (cases []problem.Case) {
	const maxCount = 4
	for _, r := range e.report.Cases {
		if r.Verdict == problem.Accepted && r.Case.Input != nil && len(cases) < maxCount {
			cases = append(cases, r.Case)
		}
	}
	return cases
}

// parseSanitizerFaults returns a finding for each fault that the sanitizers reported in r, which may be nil.
func (e evidence) parseSanitizerFaults(r *grade.CaseResult) []Finding {
	if r == nil {
		return nil
	}
	stackSufficed := e.report.FirstFailure == nil || e.failure.EndedNormally() // sanitizers use more stack
	mayBlameStack := !stackSufficed && process.MaxStackKB() >= e.report.Limits.MemoryKB
	isRelevant := func(f toolchain.Fault) bool { return mayBlameStack || f.Kind != toolchain.InfiniteRecursion }
	return e.convertFaultsToFindings(sliceutil.Filter(e.program.ParseSanitizerFaults(r.Stderr.String()), isRelevant)...)
}

// findSanitizerFault returns the fault that the sanitizers reported.
func findSanitizerFault(_ evidence, sanitized sanitizerResult) []Finding { return sanitized.fault }

// addSanitizerFindings runs an accepted solution with sanitizers, and adds the first latent fault to d.Risks. If the
// check is incomplete, it adds a note.
func (d *Diagnosis) addSanitizerFindings(e evidence) {
	var fault []Finding
	var overLimit *grade.CaseResult
	anyRan := false
	sanitized := e.buildWithSanitizers()
	defer sanitized.Remove()
	if sanitized != nil && sanitized.Compiled {
		e.grader.RunCases(e.ctx, sanitized, e.report.Limits, e.problem.Cases, func(r *grade.CaseResult) bool {
			fault, anyRan = e.parseSanitizerFaults(r), anyRan || r.EndedNormally()
			if r.EndedNormally() && r.Verdict != problem.Accepted {
				fault = e.explainNondeterminism(e.parseWarnings(sanitized))
			}
			if r.Verdict.IsOverLimit() { // on some Macs the sanitizers hang before main, so every case would time out
				overLimit = r
			}
			return fault == nil && overLimit == nil
		})
	}
	switch {
	case fault != nil:
		d.Risks = append(d.Risks, "It passes here by luck, and may fail there. "+fault[0].Text)
	case overLimit != nil:
		d.Notes = append(d.Notes, fmt.Sprintf("-sanitize stopped at the case %s, on which the build with sanitizers "+
			"exceeded a limit. That case and the later ones were not checked.", overLimit.Case.Name))
	case !anyRan && e.ctx.Err() == nil:
		d.Notes = append(d.Notes,
			"-sanitize checked nothing: it needs C or C++, and a compiler whose sanitizers work on this computer.")
	}
}
