package compat

import (
	"context"
	"fmt"

	"bfsroutes/tests/internal/toolchain"
)

// openJudgeGoRelease is the release in those OpenJudge groups that offer Go.
const openJudgeGoRelease = "go1.14"

// checkGoCompatibility recompiles p for openJudgeGoRelease, and reports the features that this release lacks.
func checkGoCompatibility(ctx context.Context, p *toolchain.Program) (r Review) {
	t := p.Toolchain
	if t.GoRelease() != "" || !t.IsGoNewerThan(openJudgeGoRelease) { // a problem's main.go has GoVersion instead
		return Review{}
	}
	messages, err := p.CompileForGoRelease(ctx, openJudgeGoRelease)
	if err != nil {
		return Review{Err: fmt.Errorf("the OpenJudge compatibility check failed: %w", err)}
	}
	for _, f := range listGoFeaturesAfter(p, openJudgeGoRelease, messages) {
		r.Rejections = append(r.Rejections,
			fmt.Sprintf("Line %d: %s needs %s.", f.line, f.name, toolchain.FormatGoRelease(f.release)))
	}
	if r.Rejections != nil {
		r.Rejections = append(r.Rejections,
			"Only some of OpenJudge's groups list Go, and they have "+toolchain.FormatGoRelease(openJudgeGoRelease)+".")
	}
	return r
}
