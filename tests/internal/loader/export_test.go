package loader

import (
	"context"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/toolchain"
)

// BuildChecker builds the checker at path, and returns it as a Check that has not been probed.
func BuildChecker(ctx context.Context, path string, tools toolchain.Settings, limits process.Limits) (problem.Check,
	error) {
	checker, err := buildHelperInSourceDir(ctx, "checker", fsutil.NewFile(path), tools, limits)
	return checker.checkOutput, err
}
