package toolchain

import (
	"context"
	"fmt"
	"go/version"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/textutil"
)

// lastGoWithoutModules is the last release that supports its whole language outside a module, and that might download a
// source's imports inside one.
const lastGoWithoutModules = "go1.15"

// generateGoModText returns the go.mod for a build, or "" if it needs none.
func (t *Toolchain) generateGoModText() string {
	if !t.IsGoNewerThan(lastGoWithoutModules) {
		return ""
	}
	text := "module solution\n\ngo " + strings.TrimPrefix(t.goRelease, "go") + "\n"
	// The go line also sets the library's behaviour: from 1.24 on, rand.Seed would do nothing.
	// Online judges have an older Go, and 1.20 is the oldest that godebug can select.
	if lastWithoutGodebug := "go1.22"; t.IsGoNewerThan(lastWithoutGodebug) {
		text += "\ngodebug default=go1.20\n"
	}
	return text
}

// locateGo returns the go command in GOROOT, or else "go". They differ once go run has switched toolchains.
func locateGo(s Settings) string {
	if path, err := exec.LookPath(filepath.Join(s.getenv("GOROOT"), "bin", "go")); err == nil && filepath.IsAbs(path) {
		return path
	}
	return "go"
}

// listGoEnv returns the variables that the go command needs in addition to Language.env.
func listGoEnv(t *Toolchain) []string {
	// Go would ignore a go.mod in the temporary directory itself.
	env := []string{"TMPDIR=" + t.settings.WorkDir, "TMP=" + t.settings.WorkDir, "GO111MODULE=off"}
	if t.IsGoNewerThan(lastGoWithoutModules) {
		env = append(env, "GO111MODULE=on")
	}
	// GOROOT is meant for the default Go, which may not find its root without it.
	if defaultGo, _ := exec.LookPath(locateGo(t.settings)); !fsutil.IsSameFile(t.compiler, defaultGo) {
		env = append(env, "GOROOT=")
	}
	return env
}

// goGetHintPattern matches Go's hint for a package outside the standard library. The group is the package.
var goGetHintPattern = regexp.MustCompile(`no required module provides package ([^\s;]+); to add it:\s+go get \S+`)

// replaceGoGetHint returns messages with an explanation in place of that hint, as go get cannot help.
func replaceGoGetHint(messages textutil.Excerpt) textutil.Excerpt {
	if !goGetHintPattern.MatchString(messages.Head) {
		return messages
	}
	return textutil.NewExcerpt(goGetHintPattern.ReplaceAllString(messages.String(),
		"package $1 is not in Go's standard library, and a judge has only that"))
}

// FormatGoRelease returns "Go 1.18" for the release "go1.18".
func FormatGoRelease(release string) string { return "Go " + strings.TrimPrefix(release, "go") }

// IsGoNewerThan reports whether t is a Go toolchain that is newer than release. It is false if release is "".
func (t *Toolchain) IsGoNewerThan(release string) bool {
	return release != "" && version.Compare(t.goRelease, release) > 0
}

// listGoLanguageFlags returns the flags that select the language of release, including its loop variable scope.
func (t *Toolchain) listGoLanguageFlags(release string) []string {
	const lastWithoutLangFlag = "go1.11"
	if !t.IsGoNewerThan(release) || !t.IsGoNewerThan(lastWithoutLangFlag) {
		return nil
	}
	return []string{"-gcflags=-e -lang=" + release}
}

// GoRelease returns Settings.GoRelease.
func (t *Toolchain) GoRelease() string { return t.settings.GoRelease }

// CompileForGoRelease recompiles the source with the language of release, and returns the compiler's errors, or "".
// A success is cached, as a build is.
func (p *Program) CompileForGoRelease(ctx context.Context, release string) (string, error) {
	t, sourceName := p.Toolchain, p.Toolchain.Language.sourceName
	args := slices.Concat([]string{"list", "-export"}, t.listGoLanguageFlags(release), []string{sourceName})
	key := t.makeCacheKey(p.Code, args)
	if _, ok := t.getCacheIfUsable().Find(key); ok {
		return "", nil
	}
	clone, err := t.newProgram(fsutil.NewFile(sourceName), p.Code, p.memoryKB)
	defer clone.Remove()
	if err == nil {
		err = clone.compileSource(ctx, args)
	}
	if err != nil || !clone.LacksEntryPoint { // go list -export does not link, so a success has no executable
		return clone.Messages.String(), err
	}
	provenance := t.collectBuildInputs(clone.dir, sourceName, ".")
	t.getCacheIfUsable().Store(key, globInDir(clone.dir, messagesFileName), provenance) // an entry needs a file
	return "", nil
}

var goVersionPattern = regexp.MustCompile(`^(?i:go)? ?(1\.[1-9]\d*)(\.\d+)?$`)

// ParseGoRelease returns the release that setting, a value of GoVersion, names, such as "go1.20" for "1.20.14".
func ParseGoRelease(setting string) (string, error) {
	m := goVersionPattern.FindStringSubmatch(setting)
	if m == nil {
		return "", fmt.Errorf(`GoVersion in tests/stored.go is %q, but must have the form "go1.20"`, setting)
	}
	return "go" + m[1], nil
}
