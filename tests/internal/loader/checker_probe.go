package loader

import (
	"context"
	"regexp"
	"slices"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

// selectCaseToTestChecker returns a case of p for verifyRejectsWrongOutput, if possible one whose answer is not blank.
// If p has no cases, it takes one of the first random ones.
func selectCaseToTestChecker(ctx context.Context, p problem.Problem) (c problem.Case, ok bool) {
	if len(p.Cases) > 0 {
		index := slices.IndexFunc(p.Cases, func(c problem.Case) bool { return !isBlank(c.Answer) })
		return p.Cases[max(index, 0)], true
	}
	if p.Generate == nil {
		return c, false
	}
	var err error
	for random := range p.RandomInputs(1, 10) {
		if c, err = p.MakeRandomCase(ctx, random); err != nil || !isBlank(c.Answer) {
			break
		}
	}
	return c, err == nil // stress reports a failure if it meets one
}

var numberPattern = regexp.MustCompile(`\d+`)

// verifyRejectsWrongOutput gives the checker wrong outputs for c, and returns an error if it does not reject them.
func (h helperProgram) verifyRejectsWrongOutput(ctx context.Context, c problem.Case) error {
	getVerdict := func(output, answer fsutil.TextOpener) problem.Verdict {
		result, _, _ := h.runChecker(ctx, problem.Texts{Input: c.Input, Output: output, Answer: answer})
		return result.Verdict // empty after a crash
	}
	empty := fsutil.NewStringOpener("")
	wrongOutputs := []fsutil.TextOpener{empty, fsutil.NewStringOpener("nonsense\n")}
	// The third is for a checker that crashes on the first two.
	if answer, _ := c.Answer.ReadPrefix(1 << 20); numberPattern.MatchString(answer) {
		wrongOutputs = append(wrongOutputs, fsutil.NewStringOpener(numberPattern.ReplaceAllString(answer, "98765")))
	}
	var verdicts []problem.Verdict
	rejectsAny := slices.ContainsFunc(wrongOutputs, func(output fsutil.TextOpener) bool {
		verdict := getVerdict(output, c.Answer)
		verdicts = append(verdicts, verdict)
		return verdict != "" && verdict != problem.Accepted
	})
	acceptsEmpty := verdicts[0] == problem.Accepted && !isBlank(c.Answer)
	switch {
	case acceptsEmpty && getVerdict(c.Answer, empty) != problem.Accepted:
		return newCheckerError("it accepts an empty output, and seems to read its files as INPUT ANSWER OUTPUT")
	case slices.Contains(verdicts, problem.Accepted) && !rejectsAny:
		return newCheckerError("it rejects neither an empty output nor nonsense for the case " + c.Name)
	case acceptsEmpty:
		return newCheckerError("it accepts an empty output for the case " + c.Name + ", whose answer is not empty")
	}
	return nil
}
