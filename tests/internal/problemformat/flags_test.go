package problemformat_test

import (
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
)

func TestFlagsMeanTheSameHoweverTheyWereSaved(t *testing.T) {
	for _, text := range []string{
		`-time 3s -total-time 9s -memory 1g -openjudge -checker "my check.go" -generator a#b.py`,
		"\uFEFF# The limits.\r\n-time=3000\t-memory\u00a01024m # as stated\r\n\r\n-openjudge=true -total-time 9000" +
			"  -checker \"my check.go\"\r\n--generator\r\n./a#b.py\r\n",
	} {
		s, err := readSettings(t, ".", "flags.txt", text)
		want := problem.Limits{Time: 3 * time.Second, MemoryKB: 1 << 20, TotalTime: 9 * time.Second}
		if err != nil || s.Limits != want || s.Target != problem.OpenJudge ||
			s.Checker.Path != "my check.go" || s.Generator.Path != "a#b.py" {
			t.Errorf("%q gives %+v, %v", text, s, err)
		}
	}
}

func TestInvalidFlagsFileIsNamedInError(t *testing.T) {
	for text, pattern := range map[string]string{
		"-exact":                        "not defined: -exact",
		"-h":                            "may have -time",
		"-time 3s s":                    `"s" is not a flag`,
		"-memory":                       "needs an argument",
		"-time soon":                    "expected a time",
		"-time 2":                       "write 2s or 2ms",
		"-memory 256":                   "write 256m or 256k",
		"-tolerance 1e-6 -checker a.py": "give one",
		"\xff\xfe-\x00":                 "not UTF-8",
		strings.Repeat("#", 1<<16+1):    "limit of 64 KiB",
	} {
		_, err := readSettings(t, ".", "flags.txt", text)
		testutil.RequireErrorMatch(t, err, `flags.txt.*`+pattern)
	}
}

func TestFlagsFileCountsOnlyAboveAllCases(t *testing.T) {
	for names, errPattern := range map[string]string{
		"FLAGS.TXT": "",
		"p/flags.txt p/1.in p/1.out stress-1.in stress-1.out": "",
		"flags.txt.txt":                         "misnamed",
		"p/flags.txt p/1.in p/1.out 2.in 2.out": "not in a directory that holds all the cases",
		"flags.txt p/flags.txt p/1.in p/1.out":  "both",
	} {
		var namesAndTexts []string
		for _, name := range strings.Fields(names) {
			namesAndTexts = append(namesAndTexts, name, "-time 7s")
		}
		s, err := readSettings(t, ".", namesAndTexts...)
		if errPattern != "" {
			testutil.RequireErrorMatch(t, err, errPattern)
		} else if err != nil || s.Limits.Time != 7*time.Second {
			t.Errorf("%s gives %+v, %v", names, s, err)
		}
	}
}
