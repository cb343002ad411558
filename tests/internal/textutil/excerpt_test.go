package textutil

import "testing"

func TestTruncationAddsAnEllipsis(t *testing.T) {
	for text, want := range map[string][2]string{
		"马\t3":  {"马\t3", `"马\t3"`},
		"马\t34": {"马\t3...", `"马\t3"...`},
	} {
		if got := [2]string{Truncate(text, 3), QuoteTruncated(text, 3)}; got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestQuoteCommandQuotesOrRejectsSpecialCharacters(t *testing.T) {
	for arg, want := range map[string]string{
		"a/1.py": `j a/1.py`, "样例（1）": `j 样例（1）`, "my (1).go": `j "my (1).go"`, "-time=1.5s": `j "-time=1.5s"`,
		"python@3.8": `j "python@3.8"`, "~/a": `j "~/a"`, "a,b": `j "a,b"`,
		"$a": ``, "a;b": ``, "%a%": ``, "a`": ``, "it's": ``, "“a": ``, "a\n": ``, "a!": ``, `"`: ``, "": ``,
	} {
		if got := QuoteCommand("j", arg); got != want {
			t.Errorf("%q gives %q", arg, got)
		}
	}
}
