package toolchain

import (
	"context"
	"os/exec"
	"slices"

	"bfsroutes/tests/internal/fsutil"
)

// IsOpenJudgeVersion reports whether t has the version that OpenJudge uses.
func (t *Toolchain) IsOpenJudgeVersion() bool { return t.Title == t.Language.OpenJudgeTitle }

// FindOpenJudgeCompiler returns the path of a working compiler for l with OpenJudge's version, or "".
func (l *Language) FindOpenJudgeCompiler(ctx context.Context, s Settings) string {
	var probedPaths []string // python and python3 are usually the same file, and a wrapper is slow
	for _, command := range l.openJudgeCommands {
		path, err := exec.LookPath(command[0])
		if err != nil || slices.ContainsFunc(probedPaths, func(p string) bool { return fsutil.IsSameFile(path, p) }) {
			continue
		}
		if len(command) == 1 {
			probedPaths = append(probedPaths, path)
		}
		if t, err := probeCompiler(ctx, l, s, path, command[1:]...); err == nil && t.IsOpenJudgeVersion() {
			if _, err := t.verifyOnce(); err == nil {
				return t.compiler
			}
		}
	}
	return ""
}
