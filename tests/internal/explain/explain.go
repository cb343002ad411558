// Package explain renders a BFS step by step, as text or as SVG. It visits cells
// in the same order as the two programs, so that they need no tracing code.
package explain

import (
	"errors"
	"fmt"
)

const maxMazeSide = 40 // in cells

// ErrTooLarge is the error for an input of more than catalog.MaxPuzzleBytes bytes.
var ErrTooLarge = errors.New("the input is over explain's limit of 1 MiB")

// A Trace is the record of a completed BFS.
type Trace interface {
	RenderText() string
	RenderSVG() string
}

func formatCount(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
