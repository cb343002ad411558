package problemformat

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/toolchain"
)

// A Pair has the paths of a case's files.
type Pair struct {
	Name, Input string
	Answers     []string // the first is used
}

// CaseFiles are the files of a FileTree that are cases, or look like parts of them.
type CaseFiles struct {
	Pairs    []Pair
	Unpaired []string // half a case each: an input without its answer, or the reverse
	Unused   []string // other files whose names suggest a case
}

// FindCases returns the cases of every layout in t, in the order of t.Paths.
func (t FileTree) FindCases() (found CaseFiles) {
	var candidates []caseFile
	for _, file := range sliceutil.Filter(t.listCaseCandidates(), mayBeCaseFile) {
		candidates = append(candidates, parseCaseFile(file))
	}
	isPaired := map[string]bool{}
	answersByInput := matchAnswers(candidates, isPaired, selectAnswersByExtension)
	otherAnswersByInput := matchAnswers(candidates, isPaired, selectAllCandidateAnswers)
	for _, file := range candidates {
		if answers := answersByInput[file.path]; answers != nil {
			found.Pairs = append(found.Pairs, Pair{trimExtension(file.path), file.path, answers})
		} else if answers := otherAnswersByInput[file.path]; answers != nil {
			found.Pairs = append(found.Pairs, Pair{file.path, file.path, answers})
		}
	}
	if len(isPaired) < len(candidates) {
		found.Unpaired, found.Unused = t.splitUnpairedAndUnused(candidates, isPaired)
	}
	return found
}

// A role is what a word in a path says of the file. Of two answers, the one with the higher role is used.
type role byte

const (
	roleInput role = iota + 1
	roleOutput
	roleAnswer
)

var (
	rolesByWord = map[string]role{
		"in": roleInput, "input": roleInput, "out": roleOutput, "output": roleOutput, "ans": roleAnswer,
	}
	wordPattern   = regexp.MustCompile(`\pL+`)
	numberPattern = regexp.MustCompile(`\d+`)

	// nonCaseExtensions are those of files that may have input or output in their names, as a statement's parts do.
	nonCaseExtensions = strings.Fields(".md .tex .html .pdf .docx .png .jpg .h .hpp .sh .exe .class")

	// auxiliaryExtensions are those of other documents, pictures, settings and build products.
	auxiliaryExtensions = strings.Fields(`.htm .rst .doc .jpeg .gif .svg .desc .hint .interaction
		.json .yaml .yml .xml .toml .ini .bat .o .jar .pyc`)
)

func mayBeCaseFile(file string) bool {
	return toolchain.DetectLanguage(file) == nil && !slices.Contains(nonCaseExtensions, strings.ToLower(path.Ext(file)))
}

// HasDataExtension reports whether the extension of file is not that of a source, a document, a picture or settings.
func HasDataExtension(file string) bool {
	return mayBeCaseFile(file) && !slices.Contains(auxiliaryExtensions, strings.ToLower(path.Ext(file)))
}

// IsExecutable reports whether file is a program for Linux or macOS, such as a.out.
func IsExecutable(file fsutil.File) bool {
	magic, _ := file.Opener().ReadPrefix(4)
	return magic == "\x7fELF" || magic == "\xcf\xfa\xed\xfe"
}

// A caseFile is a path that may be an input's or an answer's.
type caseFile struct {
	path     string
	template string // the path, with a placeholder for each word that has a role
	roles    []role
}

func parseCaseFile(file string) caseFile {
	parsed := caseFile{path: file}
	parsed.template = wordPattern.ReplaceAllStringFunc(file, func(word string) string {
		lower, plural := strings.ToLower(word), ""
		if lower == "inputs" || lower == "outputs" { // these pair only with each other
			lower, plural = strings.TrimSuffix(lower, "s"), "s"
		}
		if rolesByWord[lower] == 0 {
			return word
		}
		parsed.roles = append(parsed.roles, rolesByWord[lower])
		return "\x00" + plural
	})
	return parsed
}

// isAnswerTo reports whether f, which has the template of input, has an answer's role in place of an input's.
func (f caseFile) isAnswerTo(input caseFile) bool {
	for i, r := range input.roles {
		if r != roleInput && r != f.roles[i] {
			return false
		}
	}
	return !slices.Equal(f.roles, input.roles)
}

// An answerSelector returns the paths of those candidates that its layout takes as answers to input, the best first.
type answerSelector func(input caseFile, candidates []caseFile) (answers []string)

// matchAnswers returns the answers for each input among the candidates that are not yet in isPaired, and adds both to
// it. An answer's path is its input's, with other roles or with .a added.
func matchAnswers(candidates []caseFile, isPaired map[string]bool, selectAnswers answerSelector) map[string][]string {
	candidates = sliceutil.Filter(candidates, func(file caseFile) bool { return !isPaired[file.path] })
	byTemplate, answersByInput := map[string][]caseFile{}, map[string][]string{}
	for _, file := range candidates {
		key := strings.ToLower(file.template)
		byTemplate[key] = append(byTemplate[key], file)
	}
	for _, input := range candidates {
		key := strings.ToLower(input.template)
		matches := sliceutil.Filter(byTemplate[key], func(file caseFile) bool { return file.isAnswerTo(input) })
		for _, file := range byTemplate[key+".a"] {
			if file.path[:len(file.path)-len(".a")] == input.path {
				matches = append(matches, caseFile{path: file.path}) // with no role, it is the last choice
			}
		}
		if answers := selectAnswers(input, matches); answers != nil && !isPaired[input.path] {
			answersByInput[input.path], isPaired[input.path] = answers, true
			for _, answer := range answers {
				isPaired[answer] = true
			}
		}
	}
	return answersByInput
}

// selectAnswersByExtension selects NAME.ans and NAME.out for NAME.in, each in the letter case closest to the input's.
func selectAnswersByExtension(input caseFile, candidates []caseFile) (answers []string) {
	name := trimExtension(input.path)
	extensions := []string{".ans", ".out"}
	if input.path == name+".IN" {
		extensions = []string{".ANS", ".OUT"}
	}
	for _, extension := range extensions {
		best := ""
		for _, file := range candidates {
			isExact := file.path == name+extension
			isCloser := strings.HasPrefix(file.path, name) && !strings.HasPrefix(best, name)
			if strings.EqualFold(file.path, name+extension) && (best == "" || isExact || isCloser) {
				best = file.path
			}
		}
		if best != "" && strings.EqualFold(input.path, name+".in") {
			answers = append(answers, best)
		}
	}
	return answers
}

// selectAllCandidateAnswers selects all candidates. It prefers the input's letter case, and then ans to out.
func selectAllCandidateAnswers(input caseFile, candidates []caseFile) (answers []string) {
	slices.SortStableFunc(candidates, func(a, b caseFile) int { return slices.Compare(b.roles, a.roles) })
	var inOtherLetterCase []string
	for _, file := range candidates {
		if file.template == input.template {
			answers = append(answers, file.path)
		} else {
			inOtherLetterCase = append(inOtherLetterCase, file.path)
		}
	}
	return append(answers, inOtherLetterCase...)
}

// halfCasePattern matches the names that belong to a case whatever the other files are called.
var halfCasePattern = regexp.MustCompile(`(?i)(\.in|\.ans|(^|/)\d+\.out)(\.txt)?$`)

// splitUnpairedAndUnused returns CaseFiles.Unpaired and CaseFiles.Unused for the candidates not in isPaired.
func (t FileTree) splitUnpairedAndUnused(candidates []caseFile, isPaired map[string]bool) (unpaired, unused []string) {
	withoutDigits := func(file caseFile) string { return numberPattern.ReplaceAllString(file.path, "0") }
	firstNumber := func(file caseFile) string { return numberPattern.FindString(path.Base(file.path)) }
	isCaseShape, countByNumber := map[string]bool{}, map[string]int{}
	for _, file := range candidates {
		if isPaired[file.path] {
			isCaseShape[withoutDigits(file)] = true
		} else if HasDataExtension(file.path) && firstNumber(file) != "" {
			countByNumber[firstNumber(file)]++
		}
	}
	for _, file := range candidates {
		isHalf := isCaseShape[withoutDigits(file)] || halfCasePattern.MatchString(file.path)
		isHalf = isHalf && (!t.HasScratchFiles || firstNumber(file) != "")
		isSuggestive := HasDataExtension(file.path) && (file.roles != nil || countByNumber[firstNumber(file)] > 1)
		switch {
		case isPaired[file.path] || !isHalf && !isSuggestive || IsExecutable(t.Dir.File(file.path)):
		case isHalf:
			unpaired = append(unpaired, file.path)
		default:
			unused = append(unused, file.path)
		}
	}
	return unpaired, unused
}

func trimExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
