// Package compat finds what OpenJudge, or an old release of Go, would reject in a source that compiles locally.
package compat

import (
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bfsroutes/tests/internal/textutil"
	"bfsroutes/tests/internal/toolchain"
)

//go:embed openjudge.py
var openJudgeScript string

//go:embed run_pylint.py
var pylintScript string

// A Review is the result of checking a source for compatibility with OpenJudge. Each entry is a sentence or two.
type Review struct {
	Rejections     []string // what would fail on OpenJudge
	Warnings       []string
	ImitatesPylint bool  // the source is Python, and OpenJudge's version of pylint has not checked it
	Err            error // the check failed, so Rejections may be incomplete
}

// reviewers maps a Language.Name to its review function. Java has none.
var reviewers = map[string]func(context.Context, *toolchain.Program) Review{
	"Go": checkGoCompatibility, "Python": checkPythonCompatibility, "C": checkCCompatibility,
	"C++": checkCCompatibility,
}

// CheckForOpenJudge checks the source of p for what would fail on OpenJudge.
func CheckForOpenJudge(ctx context.Context, p *toolchain.Program) Review {
	if review := reviewers[p.Toolchain.Language.Name]; review != nil {
		return review(ctx, p)
	}
	return Review{}
}

func checkPythonCompatibility(ctx context.Context, p *toolchain.Program) (r Review) {
	if r.ImitatesPylint = true; p.Toolchain.IsOpenJudgeVersion() {
		r = runPylint(ctx, p)
	}
	pylintRejects := r.Rejections != nil
	lines, err := p.RunLintScript(ctx, openJudgeScript)
	if err != nil {
		r.Err = fmt.Errorf("the OpenJudge compatibility check %w", err)
	}
	for _, line := range lines {
		if pylintRejects { // then the imitation only adds its hint
			r.Rejections = append(r.Rejections, strings.Replace(line, pylintErrorPrefix, "", 1))
		} else if r.ImitatesPylint || !strings.Contains(line, pylintErrorPrefix) {
			r.Rejections = append(r.Rejections, line)
		}
	}
	if pylintRejects {
		r.Rejections = append(r.Rejections, `To turn pylint off, make "# pylint: skip-file" the first line.`)
	}
	return r
}

// pylintErrorPrefix precedes each pylint error, here and in openjudge.py.
const pylintErrorPrefix = "pylint makes this a Compile Error: "

var pylintMessagePattern = regexp.MustCompile(`^(\d+) ([EF]\d+) (.*)`)

// runPylint returns pylint's errors for p. Without OpenJudge's version of pylint, it sets only ImitatesPylint.
func runPylint(ctx context.Context, p *toolchain.Program) (r Review) {
	lines, err := p.RunLintScript(ctx, pylintScript)
	for _, line := range lines {
		if m := pylintMessagePattern.FindStringSubmatch(line); m != nil && m[2][0] == 'F' {
			err = fmt.Errorf("crashed on it (%s)", m[2])
		} else if m != nil {
			r.Rejections = append(r.Rejections,
				"Line "+m[1]+": "+pylintErrorPrefix+textutil.Truncate(m[3], 200)+" ("+m[2]+").")
		}
	}
	if err != nil {
		warning := fmt.Sprintf("The source was not checked by pylint, which %v.", err)
		return Review{Warnings: []string{warning}, ImitatesPylint: true}
	}
	r.ImitatesPylint = !slices.Contains(lines, "pylint")
	return r
}
