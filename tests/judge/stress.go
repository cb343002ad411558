package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/diagnosis"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/report"
	"bfsroutes/tests/internal/textutil"
)

// runStressCommand runs the source on random inputs, until one fails. With -save, it writes the failing case.
func (s session) runStressCommand(ctx context.Context) (exitStatus, error) {
	p, err := s.loadProblem(ctx, s.buildSettings)
	if err != nil {
		return 0, err
	}
	if len(s.paths) == 0 {
		return 0, s.newMissingSourceError(p)
	}
	if p.Generate == nil {
		return 0, fmt.Errorf("stress needs -generator for %s, and -reference to check the answers; they are built in "+
			"only for %s, and a bundled problem may set them in its flags.txt",
			p.Name, textutil.JoinWithAnd(catalog.ListPuzzleNames()))
	}
	if p.Solve == nil && s.saveDir != "" {
		return 0, errors.New("-save needs -reference, as a case is saved with its answer")
	}
	g, err := s.newGrader(ctx, p, s.paths)
	if err != nil {
		return 0, err
	}
	printer := report.NewSourceReport(s.screen, p, false)
	r, err := g.Stress(ctx, fsutil.NewFile(s.paths[0]), int(s.inputCount), s.seed, printer)
	if err != nil {
		return 0, err
	}

	status := exitStatusForResult(r)
	if r.FirstFailure != nil {
		printer.PrintCounterexample(r, p)
	}
	if r.FirstFailure != nil && s.saveDir != "" {
		if err := r.FirstFailure.Case.Save(ctx, s.saveDir); err == nil {
			printer.PrintSavedPath(filepath.Join(s.saveDir, r.FirstFailure.Case.Name))
		} else {
			printMessage("not saved: " + err.Error())
			if !errors.Is(err, fsutil.ErrDiffers) {
				status = exitNotJudged
			}
		}
	}
	printer.PrintStressSummary(r, diagnosis.Diagnose(ctx, g, r, s.newDiagnosisOptions(printer)))
	return status, nil
}
