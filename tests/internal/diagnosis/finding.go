package diagnosis

import (
	"fmt"
	"strings"

	"bfsroutes/tests/internal/textutil"
)

// A Finding is one observation about a solution.
type Finding struct {
	Kind                 Kind
	Text                 string // for display only; never parsed
	Line                 int    // in the source; 0 if it has none
	ExplainsFirstFailure bool   // otherwise it is shown as a secondary finding

	confidence   confidence
	isFormatting bool // values are printed or read in the wrong format, so the output needs no more analysis
	isComplete   bool // it fully explains the failure
}

// A confidence is how much of a failure a finding explains. The constants are in increasing order.
type confidence int

const (
	knowsNothing confidence = iota
	knowsSymptom            // what goes wrong, but not why
	knowsLine               // where to look
	knowsCause              // why it fails
)

// Each constructor returns one finding. text states what was observed, and gives advice only if evidence supports it.

func newNote(text string) []Finding {
	return []Finding{{Kind: note, Text: text}}
}

func newSymptom(kind Kind, text string) []Finding {
	return []Finding{{Kind: kind, Text: text, ExplainsFirstFailure: true, confidence: knowsSymptom}}
}

func newCause(kind Kind, text string) []Finding {
	return []Finding{{Kind: kind, Text: text, ExplainsFirstFailure: true, confidence: knowsCause}}
}

func newFormattingCause(kind Kind, text string) []Finding {
	return []Finding{{Kind: kind, Text: text, ExplainsFirstFailure: true, confidence: knowsCause, isFormatting: true}}
}

func newSufficientCause(kind Kind, text string) []Finding {
	return []Finding{{Kind: kind, Text: text, ExplainsFirstFailure: true, confidence: knowsCause, isComplete: true}}
}

// attachSourceLine returns findings[0], whose text starts with a verb, with the subject "Line N" and a quotation of
// line. The subject is "It" if the source has no such line.
func (e evidence) attachSourceLine(line int, findings []Finding) []Finding {
	f := findings[0]
	if quote := getSourceLine(e.program.Code, line); quote == "" {
		f.Text = "It " + f.Text
	} else {
		f.Line, f.Text = line, fmt.Sprintf("Line %d %s\n    %s", line, f.Text, quote)
	}
	return []Finding{f}
}

// getSourceLine returns the given line of code, counted from 1, trimmed and truncated. It returns "" if there is none.
func getSourceLine(code string, line int) string {
	codeLines := strings.Split(code, "\n")
	if line < 1 || line > len(codeLines) {
		return ""
	}
	return textutil.Truncate(strings.TrimSpace(codeLines[line-1]), 200)
}

// setExplainsFirstFailure sets ExplainsFirstFailure to explains in each of findings, and returns findings.
func setExplainsFirstFailure(explains bool, findings []Finding) []Finding {
	for i := range findings {
		findings[i].ExplainsFirstFailure = explains
	}
	return findings
}

// quoteExcerpt returns text quoted, escaped and truncated for use in a sentence.
func quoteExcerpt(text string) string { return textutil.QuoteTruncated(text, 60) }
