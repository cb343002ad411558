package diagnosis

import (
	"slices"

	"bfsroutes/tests/internal/sliceutil"
)

// rankFindings returns findings as a Diagnosis, in display order and without the redundant ones.
func rankFindings(findings []Finding) (d Diagnosis) {
	suggestions := sliceutil.Filter(findings, func(f Finding) bool { return f.Kind == suggestion })
	var primary, secondary []Finding
	for _, f := range findings {
		isOnSameLine := func(other Finding) bool { return f.Line > 0 && other.Line == f.Line }
		switch {
		case f.Kind == note:
			d.Notes = append(d.Notes, f.Text)
		case f.Kind == suggestion, f.confidence == knowsSymptom && suggestions != nil:
			continue // a suggestion comes first, and makes a symptom redundant
		case slices.ContainsFunc(primary, isOnSameLine):
			continue // two findings on one line are most often one fault
		case f.ExplainsFirstFailure:
			primary = append(primary, f)
		default:
			secondary = append(secondary, f)
		}
	}
	d.Findings = slices.Concat(suggestions, primary, secondary)
	return d
}

// FormatCauses returns the findings as paragraphs.
func (d Diagnosis) FormatCauses() (paragraphs []string) {
	firstSecondary := slices.IndexFunc(d.Findings, func(f Finding) bool { return !f.ExplainsFirstFailure })
	for i, f := range d.Findings {
		if i == firstSecondary {
			paragraphs = append(paragraphs, d.chooseOtherFindingsHeading(f))
		}
		paragraphs = append(paragraphs, f.Text)
	}
	return paragraphs
}

// chooseOtherFindingsHeading returns the heading above f, the first finding that does not explain the first failure.
func (d Diagnosis) chooseOtherFindingsHeading(f Finding) string {
	switch {
	case !d.Findings[0].ExplainsFirstFailure:
		return "The first failure is not explained. But this is wrong too:"
	case !d.IsExplained() && f.Line > 0:
		return "The cause of that is not known. But this is wrong too, and may bear on it:"
	}
	return "This is wrong too, but does not seem to explain the first failure:"
}
