package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/explain"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/solver"
	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

// runExplainCommand prints the trace of the search on one input to out. With -svg, it also writes a picture.
func runExplainCommand(o *options, out io.Writer) error {
	p := o.request.FindBundledProblem()
	if p == nil || !slices.Contains(catalog.ListPuzzleNames(), p.Name) {
		return fmt.Errorf("no problem %q for explain: it supports only %s",
			o.request.Problem, textutil.JoinWithAnd(catalog.ListPuzzleNames()))
	}
	if o.svgPath != "" {
		if err := fsutil.CheckReplaceable(o.svgPath, explain.SVGPrefix); err != nil {
			return fmt.Errorf("cannot write the picture: %w", err)
		}
	}
	input, err := o.readPuzzleInput()
	if err != nil {
		return err
	} else if len(input) > catalog.MaxPuzzleBytes {
		return explain.ErrTooLarge
	}
	trace, hasTrailingText, err := o.traceBFS(p.Name, input)
	if err != nil {
		return err
	}
	io.WriteString(out, trace.RenderText())
	if hasTrailingText {
		printWarning("the text after the puzzle was not used")
	}
	if o.svgPath == "" {
		return nil
	}
	return fsutil.CreateFile(o.svgPath, fsutil.NewStringOpener(trace.RenderSVG()).CopyTo)
}

// readPuzzleInput returns the input of -case, of the file that is given, or stdin, up to one byte over the limit.
func (o *options) readPuzzleInput() (string, error) {
	input := fsutil.TextOpener(func() (io.ReadCloser, error) { return os.Stdin, nil })
	if len(o.paths) > 0 {
		input = fsutil.NewFileOpener(o.paths[0])
	} else if o.request.CaseName != "" {
		p, err := o.loadProblem(context.Background(), toolchain.Settings{})
		if err != nil {
			return "", err
		}
		input = p.Cases[0].Input
	}
	return input.ReadPrefix(catalog.MaxPuzzleBytes + 1)
}

// traceBFS returns the trace of problemName's search on input, and whether input has text after the puzzle.
func (o *options) traceBFS(problemName, input string) (_ explain.Trace, hasTrailingText bool, err error) {
	switch {
	case problemName == catalog.Horse && o.allowsNegativeCoords:
		return explain.TraceHorse(input, -solver.MaxCoord)
	case problemName == catalog.Horse:
		return explain.TraceHorse(input, 0)
	case o.allowsNegativeCoords:
		return nil, false, fmt.Errorf("-negative applies only to %s; got %s", catalog.Horse, problemName)
	}
	return explain.TraceMaze(input)
}
