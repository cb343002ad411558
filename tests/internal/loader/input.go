package loader

import (
	"context"
	"fmt"
	"io"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

// loadCaseFromInputFlag returns the case for the file at InputPath, with the answer of p's solver if p has one.
func (l *loader) loadCaseFromInputFlag(ctx context.Context, p problem.Problem) (c problem.Case, err error) {
	input, err := readUntilCancelled(ctx, l.InputPath)
	if err != nil {
		return c, err
	}
	if len(input) > maxTextBytes {
		return c, fmt.Errorf("%s is over the limit of %d MiB for -input", l.InputPath, maxTextBytes>>20)
	}
	if input, err = l.normalizeInputString(l.InputPath, input); err != nil {
		return c, err
	}
	answer, err := p.ComputeAnswer(ctx, input)
	if err != nil {
		return c, fmt.Errorf("%s: %w", l.InputPath, err)
	}
	c = problem.NewCase(l.InputPath, input, answer)
	c.InputFile = l.InputPath
	return c, nil
}

// readUntilCancelled reads the file at path. It returns when ctx is cancelled, even if path is a terminal or a pipe.
func readUntilCancelled(ctx context.Context, path string) (string, error) {
	reader, _ := fsutil.NewPipeOpener(fsutil.NewFileOpener(path).CopyTo)() // an io.Pipe, which Close interrupts
	defer reader.Close()
	context.AfterFunc(ctx, func() { reader.Close() })
	text, err := io.ReadAll(io.LimitReader(reader, maxTextBytes+1))
	return string(text), err
}
