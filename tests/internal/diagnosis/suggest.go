package diagnosis

import (
	"context"
	"fmt"

	"bfsroutes/tests/internal/repair"
)

// searchForFix looks for one small change with which every case passes.
func searchForFix(e evidence) []Finding {
	if e.options.SuggestTimeout == 0 {
		return nil
	}
	if !repair.HasEnoughCasesToVerifyFix(e.problem) {
		return newNote("-suggest needs three cases or more, as a change may fit fewer by chance.")
	}
	ctx, cancel := context.WithTimeout(e.ctx, e.options.SuggestTimeout)
	defer cancel()
	search := repair.Search{Grader: e.grader, Failed: e.report, Progress: e.options.Progress}
	if search.IsFailureFlaky(ctx) {
		return newNote(
			"-suggest has tried no change, as the unchanged source passes the first failing case on another run.")
	}
	fix, triedCount := search.FindFix(ctx)
	timedOut := ctx.Err() != nil
	switch {
	case fix != nil:
		return e.describeSuggestedFix(*fix)
	case triedCount == 0 && timedOut:
		return newNote("-suggest ran out of time before it could try a change.")
	case triedCount == 0:
		return newNote("-suggest found nothing in the source that it can change.")
	case timedOut:
		return newNote(fmt.Sprintf("-suggest tried %d of its changes before its time ran out, "+
			"and found none that makes all cases pass.", triedCount))
	}
	return newNote(
		fmt.Sprintf("-suggest tried %d of %[1]d small changes, and found none that makes all cases pass.", triedCount))
}

func (e evidence) describeSuggestedFix(c repair.Change) []Finding {
	line := c.Old.Line
	quote := getSourceLine(c.Old.ReplaceInCode(e.program.Code, c.Text), line)
	text := fmt.Sprintf("With %s in place of %s on line %d, all %d cases pass:\n    %s\n"+
		"That shows where to look. It does not prove the solution right.",
		c.Text, c.Old.Text, line, len(e.problem.Cases), quote)
	return []Finding{{Kind: suggestion, Text: text, Line: line, ExplainsFirstFailure: true, confidence: knowsLine}}
}
