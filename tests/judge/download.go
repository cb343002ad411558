package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"bfsroutes/tests/internal/download"
	"bfsroutes/tests/internal/report"
	"bfsroutes/tests/internal/textutil"
)

// runDownloadCommand writes the cases and settings of a problem of the course into a directory.
func (s session) runDownloadCommand(ctx context.Context) (exitStatus, error) {
	request := download.Request{
		Number: download.ParseNumber(s.request.Problem), Dir: s.request.Problem, Repository: s.repositoryURL,
		CacheDir: s.buildSettings.Cache.RepositoriesDir(), WorkDir: s.buildSettings.WorkDir,
	}
	switch {
	case request.Number == "":
		return 0, fmt.Errorf("expected a problem's number, such as 04115, or its URL on cs101.openjudge.cn; got %q",
			s.request.Problem)
	case len(s.paths) > 0:
		request.Dir = filepath.Clean(s.paths[0])
	case strings.Contains(request.Dir, "/"): // a URL
		request.Dir = request.Number
	}
	if request.CacheDir == "" {
		request.CacheDir = request.WorkDir
	}
	if report.IsTerminal(os.Stderr) {
		request.Progress = os.Stderr
	}
	result, err := download.DownloadProblem(ctx, request)
	if err != nil {
		return 0, fmt.Errorf("not downloaded: %w", err)
	}

	origin := "They were made for the course, and may be weaker or harder than OpenJudge's own."
	if result.HasOfficialCases {
		origin = "They are OpenJudge's own."
	}
	fmt.Fprintf(s.screen, "%s: %d cases are in %s, from the course's %s.\n%s\n", request.Number, result.CaseCount,
		textutil.EscapeNonPrintable(request.Dir), textutil.EscapeNonPrintable(result.SourceName), origin)
	if bundled := s.request.Bundle.Lookup(request.Dir); bundled != nil && bundled.Name != request.Dir {
		fmt.Fprintf(s.screen, "To judge on them, write ./%s, as %[1]s also names %s.\n", request.Dir, bundled.Name)
	}
	return exitAccepted, nil
}
