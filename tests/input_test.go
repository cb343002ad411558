package tests_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

var samples = []struct{ program, input, answer string }{
	{maze, mazeInput, mazeAnswer},
	{horse, testutil.HorseInput, testutil.HorseAnswer},
}

func TestAnswerComesBeforeTheEndOfInput(t *testing.T) {
	t.Parallel()
	for _, s := range samples {
		// The last input ends with an incomplete UTF-8 sequence.
		for _, input := range []string{
			s.input, s.input + "\n \n", strings.ReplaceAll(s.input, "\n", "\r\n"), s.input + "\xe3",
		} {
			t.Run(s.program, func(t *testing.T) {
				t.Parallel() // each run waits 100 ms for trailing text
				got := testutil.RunProgram(t, testutil.OpenEndlessStdin(t, input), buildAcceptedProgram(t, s.program))
				if got != (testutil.RunOutput{Stdout: s.answer}) {
					t.Errorf("input %q: got %v\nwant only stdout %q", input, got, s.answer)
				}
			})
		}
	}
}

func TestErrorComesBeforeTheEndOfInput(t *testing.T) {
	t.Parallel()
	for name, input := range map[string]string{maze: "5001 5000\n", horse: "11 0\n"} {
		got := testutil.RunProgram(t, testutil.OpenEndlessStdin(t, input), buildAcceptedProgram(t, name))
		if got.Status != 1 || !strings.HasPrefix(got.Stderr, name+": line 1: ") {
			t.Errorf("%s on %q: got %v\nwant exit status 1 and an error for line 1", name, input, got)
		}
	}
}

func TestArgumentsNeverWaitForInput(t *testing.T) {
	t.Parallel()
	for _, s := range samples {
		for arg, status := range map[string]int{"-h": 0, "input.txt": 2} {
			got := testutil.RunProgram(t, testutil.OpenEndlessStdin(t, ""), buildAcceptedProgram(t, s.program), arg)
			if got.Status != status {
				t.Errorf("%s %s: got %v\nwant exit status %d", s.program, arg, got, status)
			}
		}
	}
}

func TestTrailingTextIsReported(t *testing.T) {
	t.Parallel()
	for _, s := range samples {
		requireWarning := func(scenario string, stdin *os.File) {
			got := testutil.RunProgram(t, stdin, buildAcceptedProgram(t, s.program))
			if got.Status != 0 || got.Stdout != s.answer || !strings.HasSuffix(got.Stderr, " was not used\n") {
				t.Errorf("%s with trailing text %s: got %v\nwant exit status 0, stdout %q and a warning",
					s.program, scenario, got, s.answer)
			}
		}
		requireWarning("on an open stdin", testutil.OpenEndlessStdin(t, s.input+"more\n"))

		// The padded input fills p_maze's 64 KiB read buffer exactly.
		file, err := os.Open(testutil.WriteFile(t, t.TempDir(), "input",
			strings.Repeat("\n", 1<<16-len(s.input))+s.input+"more\n"))
		testutil.RequireNoError(t, err)
		requireWarning("that has not been buffered", file)
		file.Close()
	}
}

const (
	mazeInput  = "1 2\nSG\n"
	mazeAnswer = "  S  1\n\n  o  o\n"
)

// A repeatingReader repeats text, and never returns io.EOF.
type repeatingReader struct {
	text   string
	offset int
}

func (r *repeatingReader) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = r.text[r.offset]
		r.offset++
		if r.offset == len(r.text) {
			r.offset = 0
		}
	}
	return len(p), nil
}

func TestEndlessInputIsRejected(t *testing.T) {
	t.Parallel()
	const mazeLimitMessage = "the input is over the limit of 128 MiB"
	const horseLimitMessage = "the input is over the limit of 1 MiB"
	for _, c := range []struct{ program, prefix, repeated, message string }{
		{maze, "", "\n", mazeLimitMessage},
		{maze, "", "1",
			`line 1: the size must be two positive whole numbers "H W", not "11111111111111111111111111111111..."`},
		{maze, "2 2\n", ".", "line 2: row 1 is longer than the width, 2"},
		{maze, "", "\x00", "line 1: this is not UTF-8 text (UTF-16, perhaps); save it as UTF-8"},
		{horse, "", " ", horseLimitMessage},
		{horse, "", "1", horseLimitMessage},
		{horse, "0 0\n2 2\n999999999999\n", "5 5\n", horseLimitMessage},
		{horse, "", "y\n", `line 1: "y" is not a whole number; expected the x of the start`},
	} {
		if c.message == mazeLimitMessage && !*testutil.Full {
			continue // reading 128 MiB is slow
		}
		got := testutil.RunProgram(t, io.MultiReader(strings.NewReader(c.prefix), &repeatingReader{text: c.repeated}),
			buildAcceptedProgram(t, c.program))
		if want := (testutil.RunOutput{Stderr: c.program + ": " + c.message + "\n", Status: 1}); got != want {
			t.Errorf("%s on %q, then %q repeated: got %v\nwant %v", c.program, c.prefix, c.repeated, got, want)
		}
	}
}

func TestInputLimitIsExact(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		program, input, answer string
		maxBytes               int
	}{
		{horse, testutil.HorseInput, testutil.HorseAnswer, 1 << 20},
		{maze, mazeInput, mazeAnswer, 128 << 20},
	} {
		t.Run(c.program, func(t *testing.T) {
			if c.program == maze {
				testutil.SkipUnlessFullSuite(t)
			}
			input := strings.Repeat(" ", c.maxBytes-len(c.input)) + c.input
			requireProgramPrints(t, input, c.answer, c.program)
			got := testutil.RunProgram(t, strings.NewReader(" "+input), buildAcceptedProgram(t, c.program))
			if got.Status != 1 || got.Stdout != "" {
				t.Errorf("input of %d bytes: got %v\nwant exit status 1 and no stdout", c.maxBytes+1, got)
			}
		})
	}
}

// Memory use depends on the number of cells or pieces, and not on the number of separators.
func TestSeparatorsUseNoMemory(t *testing.T) {
	t.Parallel()
	for _, s := range samples {
		paddingBytes := map[string]int{maze: 4 << 20, horse: 250_000}[s.program] // at each of four positions
		separators := []string{" ,\t\u3000"}
		if *testutil.Full {
			separators = []string{" ", ",", "\t\u3000"}
		}
		for _, separator := range separators {
			padding := strings.Repeat(separator, paddingBytes/len(separator))
			input := padding + strings.Replace(strings.Replace(s.input, " ", padding, 1), "\n", padding+"\n", 2)
			var output strings.Builder
			usage := measureUsage(t, testutil.WriteFile(t, t.TempDir(), "input", input), &output,
				buildAcceptedProgram(t, s.program))
			if output.String() != s.answer || usage.PeakKB > 16_000 { // the peak includes the parent process's
				t.Errorf("%s padded with %q: got %d kB and output %q, want at most 16000 kB and %q",
					s.program, separator, usage.PeakKB, &output, s.answer)
			}
		}
	}
}
