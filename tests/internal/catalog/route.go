package catalog

import (
	"cmp"
	"context"
	"strings"
	"unicode"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/solver"
)

// acceptAnyShortestRoute is the maze's LenientCheck. If the output draws another shortest route, or has no empty line
// before its picture, the answer is rewritten to match. check then applies the default rules to everything else.
func acceptAnyShortestRoute(ctx context.Context, texts problem.Texts,
	check problem.Check) (problem.CheckResult, error) {
	strictResult, err := check(ctx, texts)
	if err != nil || strictResult.Verdict == problem.Accepted {
		return strictResult, err
	}
	input, inputErr := texts.Input.ReadAll()
	maze, _, err := solver.ParseMaze(input)
	if err != nil {
		return strictResult, inputErr // a user's case that is not a maze
	}
	output, outputErr := texts.Output.ReadAll()
	answer, answerErr := texts.Answer.ReadAll()
	outputOffsets, answerOffsets := mazeCellOffsets(output, len(maze.Cells)), mazeCellOffsets(answer, len(maze.Cells))
	err = cmp.Or(outputErr, answerErr)
	if err != nil || min(len(outputOffsets), len(answerOffsets)) < len(maze.Cells) {
		return strictResult, err
	}
	picture, redrawn, steps := make([]byte, len(maze.Cells)), []byte(answer), -1
	for cell, offset := range answerOffsets {
		if answer[offset] == 'o' {
			redrawn[offset], steps = '.', steps+1
		}
		if picture[cell] = output[outputOffsets[cell]]; picture[cell] == 'o' {
			redrawn[offset] = 'o'
		}
	}
	var ignored problem.DifferenceSet
	reason := maze.DiagnoseRoute(picture, steps)
	if reason == "" && string(redrawn) != answer {
		answer, ignored = string(redrawn), problem.OtherRoute
	}
	if strings.Count(output[:outputOffsets[0]], "\n") == maze.Height {
		answer, ignored = strings.Replace(answer, "\n\n", "\n", 1), ignored|problem.NoEmptyLineBeforePicture
	}
	texts.Answer = fsutil.NewStringOpener(answer)
	result, err := check(ctx, texts)
	switch {
	case result.Verdict == problem.Accepted:
		result.IgnoredDifferences |= ignored
	case err == nil && result.Difference.Line > maze.Height: // else the table is wrong, so ignore the route
		result.Reason, result.HasInvalidRoute = reason, reason != ""
	}
	return result, err
}

// mazeCellOffsets returns the byte offset in text of each cell of the picture. The distance table is the first
// cellCount tokens, and the picture is the next cellCount non-space characters.
func mazeCellOffsets(text string, cellCount int) (offsets []int) {
	tokenCount, previous := 0, ' '
	for offset, c := range text {
		if unicode.IsSpace(c) && !unicode.IsSpace(previous) {
			tokenCount++
		} else if !unicode.IsSpace(c) && tokenCount >= cellCount && len(offsets) < cellCount {
			offsets = append(offsets, offset)
		}
		previous = c
	}
	return offsets
}
