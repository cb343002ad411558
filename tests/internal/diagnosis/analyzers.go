package diagnosis

import (
	"slices"
	"sync"
)

// An analyzer detects one category of finding, from the evidence and the shared results that are bound to it.
type analyzer struct {
	find func(evidence) []Finding

	needsFailure bool                 // it requires a failing case, which a Compile Error lacks
	skipIf       func([]Finding) bool // called with the previous findings; may be nil
	inClassTable bool                 // a class table shows its findings, so it must run nothing
}

// listAnalyzers returns the analyzers for e, in execution order.
func listAnalyzers(e evidence) []analyzer {
	// Each shared result is computed once, on first use.
	scanFindings := sync.OnceValue(func() []Finding { return findUnbufferedScan(e) })
	modelMatch := sync.OnceValue(func() []Finding { return findFaultModelMatch(e) })
	sanitized := sync.OnceValue(func() sanitizerResult { return e.rerunWithSanitizers(modelMatch()) })

	return []analyzer{
		// How the source was judged.
		{find: noteOlderCppStandard, inClassTable: true},
		{find: noteClangStricterThanGCC, inClassTable: true},
		{find: bindLazySecondArgument(scanFindings, noteLimitsMayDifferOnJudge), inClassTable: true},
		{find: noteLimitsWereRaised},
		{find: findSandboxDenial, inClassTable: true},
		{find: findOpenJudgeRejection, inClassTable: true},
		{find: findInputBOM},
		{find: findDuplicateInputs},

		// The source.
		{find: findSourceNotUTF8, inClassTable: true},
		{find: findMissingJavaMain, inClassTable: true},
		{find: findUnsubmittedDependency, inClassTable: true},
		{find: findVoidMain},
		{find: findHugeArrays},
		{find: findInputPromptInOutput},
		newFailureAnalyzer(findFileIO, isFailureFullyExplained),
		newFailureAnalyzer(findUncalledFunction, isFailureFullyExplained),
		newFailureAnalyzer(findScannerTokenTooLong, isFailureFullyExplained),
		newFailureAnalyzer(findUnflushedWriter, isFailureFullyExplained),
		newFailureAnalyzer(adaptFindingsToAnalyzer(scanFindings), isFailureFullyExplained),

		// The case files, and reruns with one change.
		newFailureAnalyzer(findCaseWhitespaceIssue, isFailureFullyExplained),
		newFailureAnalyzer(findNoBreakSpace, isFailureFullyExplained),
		newFailureAnalyzer(findUnsyncedStdioMix, isFailureFullyExplained),
		newFailureAnalyzer(findSystemPause, isFailureFullyExplained),

		// The compiler, the limits and the crash.
		newFailureAnalyzer(bindLazySecondArgument(sanitized, findHarmfulCompilerWarning), isFailureFullyExplained),
		newFailureAnalyzer(bindLazySecondArgument(sanitized, explainFirstCaseOverLimit), hasCause),
		newFailureAnalyzer(explainLaterCaseOverLimit, isFailureFullyExplained),
		newFailureAnalyzer(bindLazySecondArgument(sanitized, findSanitizerFault), isFailureFullyExplained),
		newFailureAnalyzer(findCrash, hasCause),

		// The output.
		newFailureAnalyzer(findUnprintableOutput, isFailureFullyExplained),
		newFailureAnalyzer(findFormattingMistake, isWrongOutputExplained),
		newFailureAnalyzer(findUnexpectedWord, isWrongOutputExplained),
		newFailureAnalyzer(findNonzeroExitStatus, isFailureFullyExplained),
		newFailureAnalyzer(adaptFindingsToAnalyzer(modelMatch), isFailureFullyExplained),
		newFailureAnalyzer(bindLazySecondArgument(sanitized, findNondeterminism), hasCause),
		newFailureAnalyzer(findConstantOutput, hasCause),
		newFailureAnalyzer(findMissedHorseJump, hasSymptom),
		newFailureAnalyzer(findInvalidRoute, isWrongOutputExplained),
		newFailureAnalyzer(findTruncatedOutput, hasSymptom),

		newFailureAnalyzer(searchForFix, isFailureFullyExplained),
	}
}

func newFailureAnalyzer(find func(evidence) []Finding, skipIf func([]Finding) bool) analyzer {
	return analyzer{find: find, needsFailure: true, skipIf: skipIf}
}

// bindLazySecondArgument returns a function that calls find with result() as its second argument.
func bindLazySecondArgument[Result any](result func() Result,
	find func(evidence, Result) []Finding) func(evidence) []Finding {
	return func(e evidence) []Finding { return find(e, result()) }
}

// adaptFindingsToAnalyzer adapts findings, a shared result, to the signature of analyzer.find.
func adaptFindingsToAnalyzer(findings func() []Finding) func(evidence) []Finding {
	return func(evidence) []Finding { return findings() }
}

// runAnalyzers runs each of analyzers that applies to e, in order, and returns their findings.
func runAnalyzers(e evidence, analyzers []analyzer) (findings []Finding) {
	for _, a := range analyzers {
		lacksFailure := a.needsFailure && (e.report.FirstFailure == nil || e.failure.ExceededTotalTime)
		isSkipped := a.skipIf != nil && a.skipIf(findings)
		if !lacksFailure && !isSkipped {
			findings = append(findings, a.find(e)...)
		}
	}
	return findings
}

// maxConfidence returns the highest confidence among the findings that explain the first failure.
func maxConfidence(findings []Finding) (highest confidence) {
	for _, f := range findings {
		if f.ExplainsFirstFailure {
			highest = max(highest, f.confidence)
		}
	}
	return highest
}

func hasSymptom(findings []Finding) bool { return maxConfidence(findings) >= knowsSymptom }

func hasCause(findings []Finding) bool { return maxConfidence(findings) >= knowsCause }

func isFailureFullyExplained(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.ExplainsFirstFailure && f.isComplete })
}

func isWrongOutputExplained(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool {
		return f.ExplainsFirstFailure && (f.isFormatting || f.isComplete)
	})
}
