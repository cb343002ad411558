package main_test

import (
	"fmt"
	"math/rand"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/testutil"
)

// BenchmarkJudge times the judge against the manual equivalent: g++ -O2, and then the program on each stored case of
// the horse in sequence, with no limits and no comparison.
func BenchmarkJudge(b *testing.B) {
	testutil.RequireTools(b, "g++", "python3")
	dir, editCount := b.TempDir(), 0
	var inputs []string
	for _, c := range testutil.LoadBundledCases(b, horse) {
		inputs = append(inputs, testutil.WriteFile(b, dir, c.Name, c.Input))
	}
	// As most contestants start.
	cpp := "#include <bits/stdc++.h>\n" + testutil.ReadFile(b, testutil.HorseSolutionPath(".cpp"))
	unchanged := testutil.WriteFile(b, dir, "unchanged.cpp", cpp)
	writeEditedSources := func(count int) (sources []string) {
		for i := range count {
			editCount++
			sources = append(sources, testutil.WriteFile(b, dir, fmt.Sprint(i, ".cpp"),
				fmt.Sprint(cpp, "int edit", editCount, ";\n")))
		}
		return sources
	}
	runManually := func(b *testing.B, source string) {
		command := []string{"python3", source}
		if filepath.Ext(source) == ".cpp" {
			command = []string{testutil.ExecutablePath("by-hand")}
			testutil.RunExpectingExitCode(b, exec.Command("g++", "-O2", "-o", command[0], source), 0)
		}
		for _, input := range inputs {
			testutil.TimeProcess(b, input, command...)
		}
	}

	for _, c := range []struct {
		name    string
		sources func() []string
	}{
		{"cpp-edited", func() []string { return writeEditedSources(1) }},
		{"cpp-unchanged", func() []string { return []string{unchanged} }},
		{"python", func() []string { return []string{testutil.HorseSolutionPath(".py")} }},
		{"class-of-six", func() []string { return writeEditedSources(6) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var sources []string
			compareDurations(b, func() {
				sources = c.sources()
				runJudge(b, 0, append([]string{horse}, sources...)...)
			}, func() {
				for _, source := range sources {
					runManually(b, source)
				}
			})
		})
	}
}

// BenchmarkLargeCases times the judge on eight answers of 10 MB, against running the built program and then diff -Z.
// The program prints its input.
func BenchmarkLargeCases(b *testing.B) {
	testutil.RequireTools(b, "gcc", "diff")
	dir, rng := b.TempDir(), rand.New(rand.NewSource(1))
	var text strings.Builder
	for range 1_000_000 {
		fmt.Fprintln(&text, rng.Intn(1e9))
	}
	var answers []string
	for n := range 8 {
		testutil.WriteFile(b, dir, fmt.Sprint(n, ".in"), text.String())
		answers = append(answers, testutil.WriteFile(b, dir, fmt.Sprint(n, ".out"), text.String()))
	}
	echo, output := testutil.SolutionPath("echo.c"), "output.txt"
	for _, c := range []struct{ name, flag string }{{"equal", "-DSPACES=0"}, {"trailing-spaces", "-DSPACES=1"}} {
		testutil.RunExpectingExitCode(b,
			exec.Command("gcc", "-O2", c.flag, "-o", testutil.ExecutablePath("echo"), echo), 0)
		b.Run(c.name, func(b *testing.B) {
			compareDurations(b, func() { runJudge(b, 0, "-flags", c.flag, dir, echo) }, func() {
				for _, answer := range answers {
					manualRun := exec.Command("sh", "-c", `"$0" <"${1%out}in" >"$2" && diff -qZ "$2" "$1"`,
						testutil.ExecutablePath("echo"), answer, filepath.Join(dir, output))
					testutil.RunExpectingExitCode(b, manualRun, 0)
				}
			})
		})
	}
}

// BenchmarkManyCases times the judge on 1,000 one-line cases, against a shell loop that pipes the built program into
// cmp. The program prints its input.
func BenchmarkManyCases(b *testing.B) {
	testutil.RequireTools(b, "gcc", "cmp")
	dir := b.TempDir()
	for n := range 1000 {
		testutil.WriteFiles(b, dir, fmt.Sprint(n, ".in"), fmt.Sprintln(n), fmt.Sprint(n, ".out"), fmt.Sprintln(n))
	}
	source, executable := testutil.SolutionPath("echo.c"), testutil.ExecutablePath("echo")
	testutil.RunExpectingExitCode(b, exec.Command("gcc", "-O2", "-o", executable, source), 0)
	const loop = `for input in "$1"/*.in; do "$0" <"$input" | cmp -s - "${input%in}out" || exit 1; done`
	compareDurations(b,
		func() { runJudge(b, 0, dir, source) },
		func() { testutil.RunExpectingExitCode(b, exec.Command("sh", "-c", loop, executable, dir), 0) })
}

// compareDurations calls judge and manual alternately, b.N times, and reports their median durations and the ratio.
// go test first runs one untimed iteration, which fills the cache.
func compareDurations(b *testing.B, judge, manual func()) {
	var judgeTimes, manualTimes []time.Duration
	for range b.N {
		start := time.Now()
		judge()
		judgeTimes, start = append(judgeTimes, time.Since(start)), time.Now()
		manual()
		manualTimes = append(manualTimes, time.Since(start))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(testutil.MedianSeconds(judgeTimes), "judge-s")
	b.ReportMetric(testutil.MedianSeconds(manualTimes), "hand-s")
	b.ReportMetric(testutil.MedianSeconds(judgeTimes)/testutil.MedianSeconds(manualTimes), "judge/hand")
}
