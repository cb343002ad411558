package main

import (
	"context"
	"fmt"

	"bfsroutes/tests/internal/textutil"
)

// runExportCommand writes a bundled problem's cases as .in and .out files, into a directory or a zip.
func (s session) runExportCommand(ctx context.Context) (exitStatus, error) {
	if r := s.request; r.FindBundledProblem() == nil {
		return 0, fmt.Errorf("no problem %q for export: the bundled problems are %s",
			r.Problem, textutil.JoinWithAnd(r.Bundle.Names))
	}
	p, err := s.loadProblem(ctx, s.buildSettings)
	if err != nil {
		return 0, err
	}
	target := s.paths[0]
	if err := p.Export(ctx, target); err != nil {
		return 0, fmt.Errorf("not exported: %w", err)
	}
	fmt.Fprintf(s.screen, "%s: %d cases are in %s\n", p.Name, len(p.Cases), textutil.EscapeNonPrintable(target))
	return exitAccepted, nil
}
