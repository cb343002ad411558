package grade

import (
	"time"

	"bfsroutes/tests/internal/compat"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/toolchain"
)

// NotJudged is shown instead of a verdict for a SourceResult that has an Err.
const NotJudged = "Not judged"

// A SourceResult is the outcome for one source.
type SourceResult struct {
	Source                 string
	Limits                 problem.Limits // those in force
	Verdict                problem.Verdict
	PassedCount, CaseCount int
	SkippedCount           int // cases not run, after timeouts
	DistinctInputCount     int // 0 unless the inputs are random
	IgnoredDifferences     problem.DifferenceSet

	HasDefaultTime, HasDefaultMemory bool // neither the problem nor the user has given that limit
	HasRaisedLimits                  bool // Limits are those of a retry, and not the defaults

	Review compat.Review // for OpenJudge; zero unless it could matter

	Cases     []CaseResult // of every failure and the first passes, with only Case, Verdict and Output
	keptBytes int64

	TotalCPU, MaxCPU time.Duration
	PeakKB           int64

	Program      *toolchain.Program // for the caller to remove; nil if there is none
	FirstFailure *CaseResult        // nil if no case failed
	Err          error              // in a class, the reason for no verdict; then only Source and CaseCount are set
}

// IsRejectedByOpenJudge reports whether the verdict is Compile Error only because OpenJudge would refuse the source.
func (r SourceResult) IsRejectedByOpenJudge() bool {
	return r.Verdict == problem.CompileError && r.Review.Rejections != nil
}

// FirstFailureName returns the name of the first case that failed, or "".
func (r SourceResult) FirstFailureName() string {
	if r.FirstFailure == nil {
		return ""
	}
	return r.FirstFailure.Case.Name
}

func (r *SourceResult) addCase(result *CaseResult) {
	r.storeCaseForDiagnosis(result)
	r.TotalCPU, r.MaxCPU, r.PeakKB = r.TotalCPU+result.CPU, max(r.MaxCPU, result.CPU), max(r.PeakKB, result.PeakKB)
	r.IgnoredDifferences |= result.IgnoredDifferences
	if r.FirstFailure == nil {
		r.Verdict = result.Verdict // which may be problem.Unchecked
	}
	if !result.Verdict.IsFailure() {
		r.PassedCount++
	} else if r.FirstFailure == nil {
		r.FirstFailure = result
	}
}

// storeCaseForDiagnosis appends to r.Cases the part of result that a diagnosis needs. It drops result.Output if too
// much has been kept.
func (r *SourceResult) storeCaseForDiagnosis(result *CaseResult) {
	size := result.Case.AnswerBytes + result.outputBytes
	if r.keptBytes+size > maxKeptBytes {
		result.Output, size = nil, 0
	}
	if len(r.Cases) < maxKeptCount || result.Verdict.IsFailure() {
		kept := CaseResult{Case: result.Case, CheckResult: problem.CheckResult{Verdict: result.Verdict},
			Output: result.Output}
		r.Cases, r.keptBytes = append(r.Cases, kept), r.keptBytes+size
	}
}
