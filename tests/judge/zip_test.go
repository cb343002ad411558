package main_test

import (
	"archive/zip"
	"context"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"bfsroutes/tests/internal/process"
	"bfsroutes/tests/internal/testutil"
)

// buildZipOfFiles returns the content of a zip of the files in namesAndTexts, as for testutil.WriteFiles.
func buildZipOfFiles(t *testing.T, namesAndTexts ...string) string {
	var entries []testutil.ZipEntry
	for i := 0; i < len(namesAndTexts); i += 2 {
		entries = append(entries, testutil.NewZipEntry(namesAndTexts[i], namesAndTexts[i+1]))
	}
	return testutil.BuildZip(t, entries...)
}

func TestZipOfCasesIsReadLikeDirectory(t *testing.T) {
	t.Parallel()
	path := testutil.WriteFile(t, t.TempDir(), "Tests.ZIP", buildZipOfFiles(t,
		"马/10.in", testutil.HorseInput, "马/10.out", "16\r\n",
		`马\2.in`, testutil.HorseInput, `马\2.out`, "16",
		"../../up.in", testutil.HorseInput, "/up.out", testutil.HorseAnswer, "__MACOSX/马/._2.in", ""))
	for _, args := range [][]string{{path}, {horse, "-cases", path}} {
		output := runJudgeForVerdict(t, ac, append(args, testutil.SolutionPath("horse.go"))...)
		testutil.RequireMatch(t, output, `^[^\n]* kB\nup +Accepted .*\n马/2 +Accepted .*\n马/10 +Accepted .*\n\n`)
	}
}

// C2 ED is 马 in GBK, and the second byte of 95 5C is a backslash.
func TestZipWithNonUTF8NamesIsJudged(t *testing.T) {
	t.Parallel()
	cases := testutil.WriteFile(t, t.TempDir(), "cases.zip", buildZipOfFiles(t,
		"./", "", "./d/", "", "d/", "", "./d/\xc2\xed.in", "", "./d/\xc2\xed.out", "done"))
	class := testutil.WriteFile(t, t.TempDir(), "class.zip", buildZipOfFiles(t,
		"/", "", "2301\xc2\xed/a.go", testutil.ReadFile(t, scriptedSolution),
		"2302\x95\x5c.go", testutil.ReadFile(t, scriptedSolution)))
	output := runJudge(t, 0, cases, class)
	testutil.RequireMatch(t, output,
		`^.*warning: some names in .*cases.zip are not UTF-8.*\n.*warning: some names in .*class.zip `)
	testutil.RequireMatch(t, output,
		`2301%C2%ED.a.go +Accepted +1/1 .*\n.*2302%95%5C.go +Accepted .*\n\n2 of 2 sources accepted\n$`)
}

func TestInvalidZipGivesOneLineError(t *testing.T) {
	t.Parallel()
	input := testutil.NewZipEntry("1.in", "")
	answer := func(h zip.FileHeader) testutil.ZipEntry {
		h.Name = "1.out"
		return testutil.ZipEntry{Header: h, Raw: true}
	}
	link := testutil.NewZipEntry("1.out", "../other.out")
	link.Header.SetMode(fs.ModeSymlink)
	validZip := testutil.BuildZip(t, input, testutil.ZipEntry{Header: zip.FileHeader{Name: "1.out"}, Text: "done\n"})
	for _, c := range []struct{ data, cause string }{
		{validZip[:len(validZip)/2], "is damaged, or is no zip .*; download or pack it again"},
		{strings.Replace(validZip, "done", "gone", 1), "is damaged.*checksum"},
		{testutil.BuildZip(t, input, input, testutil.NewZipEntry("1.out", "")),
			"cannot be listed .*duplicate.*; unpack it"},
		{testutil.BuildZip(t, input, answer(zip.FileHeader{Flags: 1})), "is encrypted; unpack it"},
		{testutil.BuildZip(t, input, answer(zip.FileHeader{Method: 14})), "cannot read; unpack it"},
		{testutil.BuildZip(t, input, link), "1.out is a link"},
		{testutil.BuildZip(t, input, answer(zip.FileHeader{UncompressedSize64: 1<<30 + 1})),
			"1.out is over the limit of 1 GiB"},
		{testutil.BuildZip(t, testutil.NewZipEntry("p/problem.yaml", "type: interactive"), input), "is interactive"},
	} {
		output := runJudge(t, 2, testutil.WriteFile(t, t.TempDir(), "bad.zip", c.data),
			testutil.SolutionPath("horse.go"))
		testutil.RequireMatch(t, output, `^run_tests.sh: .*bad\.zip.*`+c.cause+`.*\n$`)
	}
}

func TestZipWithTooManyEntriesIsRejected(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	t.Parallel()
	entries := make([]testutil.ZipEntry, 100_001)
	for i := range entries {
		entries[i] = testutil.ZipEntry{Header: zip.FileHeader{Name: fmt.Sprint(i)}, Raw: true}
	}
	var stderr strings.Builder
	usage, err := process.Command{
		Args: []string{testutil.BuildProgram(t, "judge"),
			testutil.WriteFile(t, t.TempDir(), "many.zip", testutil.BuildZip(t, entries...)), "mine.go"},
		Stderr: &stderr,
		Limits: process.Limits{CPU: testutil.Timeout, IdleTimeout: testutil.Timeout, MemoryKB: 1 << 20},
	}.Run(context.Background())
	testutil.RequireNoError(t, err)
	testutil.RequireMatch(t, stderr.String(), `many.zip has more than 100000 entries`)
	if usage.Exit.Code != 2 || usage.PeakKB > 64_000 {
		t.Errorf("got %+v, want exit status 2 and at most 64000 kB", usage)
	}
}

func TestFlagsFileIsReadFromZipRootOrItsOnlyDir(t *testing.T) {
	t.Parallel()
	for _, dir := range []string{"", "p/"} {
		cases := buildZipOfFiles(t,
			dir+"1.in", "", dir+"1.out", "done", dir+"flags.txt", "-memory 128m")
		output := runJudgeForVerdict(t, ac, testutil.WriteFile(t, t.TempDir(), "p.zip", cases), scriptedSolution)
		testutil.RequireMatch(t, output, `^[^\n]* and 131072 kB\n`)
	}
}

// As in a Polygon package, the checker has a header in its directory.
func TestCheckerInZipIsUnpackedAndRun(t *testing.T) {
	testutil.RequireTools(t, "gcc")
	t.Parallel()
	archive := testutil.WriteFile(t, t.TempDir(), "p.zip", buildZipOfFiles(t,
		"p/problem.xml", `<problem><assets><checker><source path="files/check.c"/></checker></assets></problem>`,
		"p/tests/01", "", "p/tests/01.a", "different",
		"p/files/first.h", "#include <stdio.h>\n#define FIRST(path) getc(fopen(path, \"r\"))\n",
		"p/files/check.c",
		"#include \"first.h\"\nint main(int n, char **args) { return FIRST(args[2]) != FIRST(args[3]); }\n"))
	runJudgeForVerdict(t, ac, archive, scriptedSolution)
}
