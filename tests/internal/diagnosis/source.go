package diagnosis

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"unicode/utf8"

	"bfsroutes/tests/internal/problem"
)

// encodingErrorPattern matches compiler errors on a source that is not UTF-8. C accepts any encoding in a comment.
var encodingErrorPattern = regexp.MustCompile(`(?i)utf-?(8|16)|encoding|stray|\bnull?\b`)

func findSourceNotUTF8(e evidence) []Finding {
	if e.program.Compiled || utf8.ValidString(e.program.Code) || !encodingErrorPattern.MatchString(e.messages) {
		return nil
	}
	return newSufficientCause(sourceNotUTF8, "The source is not UTF-8 text; save it as UTF-8.")
}

var classMainPattern = regexp.MustCompile(`(?m)^[\w \t]*\bclass\s+Main\b`)

// findMissingJavaMain finds the reason that a Java source produces no runnable class Main.
func findMissingJavaMain(e evidence) []Finding {
	wrongNameMessage := e.language().WrongClassNameMessage
	switch {
	case wrongNameMessage == "" || !e.program.LacksEntryPoint && !strings.Contains(e.messages, wrongNameMessage):
		return nil
	case !e.program.ContainsToken("main"):
		return newSufficientCause(noMain,
			"The source has no method main. A judge takes one file, with all its classes in it.")
	case !e.program.LacksEntryPoint && classMainPattern.MatchString(e.program.Code):
		return newSufficientCause(extraPublicClass,
			"Only the class Main may be public, as a judge calls the file Main.java.")
	}
	return newSufficientCause(mainMisplaced,
		"The class with the method main must be called Main, and be in no package.")
}

func findUnsubmittedDependency(e evidence) []Finding {
	file := e.program.FindUnsubmittedDependency(e.messages)
	if file == "" {
		return nil
	}
	return newSufficientCause(missingSibling, fmt.Sprintf("A judge takes one file: %s lies beside %s, "+
		"but is not sent with it. Paste in what you need.", file, filepath.Base(e.report.Source)))
}

func findVoidMain(e evidence) []Finding {
	isRejected := !e.program.Compiled && strings.Contains(e.messages, "must return")
	hasNonzeroStatus := e.failure.Verdict == problem.RuntimeError && e.failure.Exit.Signal == 0 &&
		!e.failure.ProcessesExceeded
	if e.findRegexpInSource(e.language().VoidMainPattern) == nil || !isRejected && !hasNonzeroStatus {
		return nil
	}
	return newSufficientCause(voidMain,
		"Write int main, not void main, and end it with return 0. A judge takes any other exit status for a crash.")
}

// findHugeArrays finds global arrays that exceed a limit. Their size alone is not enough evidence, as the untouched
// part of an array takes no memory.
func findHugeArrays(e evidence) []Finding {
	const mayFailToLoadKB = 2 << 20
	if strings.Contains(e.messages, "relocation truncated to fit") {
		return newSufficientCause(hugeArrays, "The global arrays are too large to link: over 2 GB. Make them smaller.")
	}
	failure := e.failure
	neverStarted := failure.Exit.Signal == syscall.SIGSEGV && failure.ReadNoInput && e.report.PassedCount == 0
	filledMemory := failure.Verdict == problem.MemoryLimitExceeded &&
		(failure.ReadNoInput || e.program.CallsCFunction("memset"))
	if !neverStarted && !filledMemory {
		return nil
	}
	kB, limit := e.program.StaticDataKB(), e.report.Limits.MemoryKB
	if kB <= limit || !filledMemory && kB <= mayFailToLoadKB {
		return nil
	}
	toMB := func(kB int64) int64 { return (kB + 512) >> 10 }
	return newSufficientCause(hugeArrays,
		fmt.Sprintf("The global arrays take %d MB of memory, and the limit is %d MB.", toMB(kB), toMB(limit)))
}

func findFileIO(e evidence) []Finding {
	const useStreams = "A judge gives the input on stdin, and takes the answer from stdout."
	passesByStreams := e.report.PassedCount > 0
	switch {
	case (e.printedNothing() || e.failure.ReadNoInput) && !passesByStreams && e.program.CallsCFunction("freopen"):
		return newSufficientCause(freopen, "The solution calls freopen, so it uses files. "+useStreams+
			" Remove freopen, or put it between #ifndef ONLINE_JUDGE and #endif.")
	case e.printedNothing() && e.failure.CreatedFile != "":
		return newSufficientCause(wroteFile, fmt.Sprintf("The solution printed nothing, but wrote the file %s. %s",
			quoteExcerpt(e.failure.CreatedFile), useStreams))
	}
	return nil
}

func findInputPromptInOutput(e evidence) []Finding {
	for _, m := range e.findRegexpInSource(e.language().PromptPattern) {
		text, output, answer := m[1], e.failure.OutputExcerpt.Head, e.failure.AnswerExcerpt.Head
		if e.failure.EndedNormally() && strings.HasPrefix(output, text) && !strings.HasPrefix(answer, text) {
			return newSufficientCause(prompt, fmt.Sprintf("input(%s) prints its prompt, and a judge takes the prompt "+
				"as part of the output. Write input() with nothing inside.", quoteExcerpt(text)))
		}
	}
	return nil
}

// findUncalledFunction finds a Python function that is never called, in a solution that neither read nor printed.
func findUncalledFunction(e evidence) []Finding {
	if !e.printedNothing() || !e.failure.ReadNoInput || e.failure.Stderr.LineCount > 0 || e.report.PassedCount > 0 {
		return nil
	}
	tokens := e.program.Tokens()
	useCounts := map[string]int{} // including the definition
	for i, name := range tokens {
		isOnlyNamed := i+1 == len(tokens) || tokens[i+1].Line > name.Line // as in a line that is just "main"
		if !isOnlyNamed {
			useCounts[name.Text]++
		}
	}
	for i := len(tokens) - 1; i > 0; i-- { // the last function is the likeliest to use the others
		def, name := tokens[i-1], tokens[i]
		isTopLevel := def.Offset == 0 || e.program.Code[def.Offset-1] == '\n'
		if def.Text == "def" && isTopLevel && useCounts[name.Text] == 1 {
			return e.attachSourceLine(name.Line, newSufficientCause(neverCalled,
				"defines "+name.Text+", which is never called. The solution prints nothing."))
		}
	}
	return nil
}
