package loader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"

	"bfsroutes/tests/internal/catalog"
	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/parallel"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/problemformat"
	"bfsroutes/tests/internal/textutil"
)

const caseRule = "a case is an input with its answer, such as NAME.in with NAME.out"

// openDirectory returns the tree of the directory or zip at path, and the settings that it states.
// Unless usesCases is set, it lists only the files that may be settings.
func (l *loader) openDirectory(path string, usesCases bool) ([]problemformat.FileTree, problemformat.Settings, error) {
	dir, err := l.Zips.OpenDirOrZip(path)
	if err != nil {
		return nil, problemformat.Settings{}, err
	}
	if dir.Warning != "" {
		l.Warn(dir.Warning)
	}
	var tree problemformat.FileTree
	if usesCases || dir.IsZip {
		tree, err = l.listNonStudentFiles(dir)
	} else { // a subdirectory may be another problem
		tree = problemformat.ListTopLevelFiles(dir)
		nested, _ := dir.ListFiles(casesDirName)
		tree.Paths = l.withoutStudentFiles(dir, append(tree.Paths, nested...))
	}
	trees := []problemformat.FileTree{tree}
	for _, enclosing := range problemformat.ListParentProblemFiles(path) {
		enclosing.Paths = l.withoutStudentFiles(enclosing.Dir, enclosing.Paths)
		trees = append(trees, enclosing)
	}
	settings, settingsErr := problemformat.ReadSettings(trees...)
	return trees[:1], settings, cmp.Or(err, settingsErr)
}

// listNonStudentFiles returns the files in and below dir, without those of students.
func (r Request) listNonStudentFiles(dir fsutil.Dir) (problemformat.FileTree, error) {
	paths, err := dir.ListFiles(".")
	return problemformat.FileTree{Dir: dir, Paths: r.withoutStudentFiles(dir, paths)}, err
}

// A lazyCase is a case whose files have not been read yet.
type lazyCase struct {
	name string
	open func(context.Context) (problem.Case, error)
}

// listDirectoryCases returns the cases in tree, and warns of the files that look like cases but are not used.
func (l *loader) listDirectoryCases(tree problemformat.FileTree) ([]lazyCase, error) {
	found := tree.FindCases()
	if err := rejectUnpairedCaseFiles(tree.Dir, found); err != nil {
		return nil, err
	}
	if input := l.findCaseFileInSubmission(tree); input != "" && found.Pairs == nil {
		return nil, fmt.Errorf("no cases: %s; give the cases and the class a directory each",
			describeCaseInSubmission(input))
	} else if input != "" {
		l.Warn(describeCaseInSubmission(input))
	}
	unused := describeUnusedFiles(tree.Dir.FullPaths(found.Unused)) + ": " + caseRule
	switch {
	case found.Pairs == nil && found.Unused != nil:
		return nil, errors.New("no cases: " + unused)
	case found.Pairs == nil:
		return nil, fmt.Errorf("no cases in %s: %s", tree.Dir.Path, caseRule)
	case found.Unused != nil:
		l.Warn(unused)
	}
	var cases []lazyCase
	for _, pair := range found.Pairs {
		cases = append(cases, l.newLazyCase(tree.Dir, pair))
	}
	return cases, nil
}

// rejectUnpairedCaseFiles returns an error if found, which is in dir, has half a case.
func rejectUnpairedCaseFiles(dir fsutil.Dir, found problemformat.CaseFiles) error {
	if found.Unpaired == nil {
		return nil
	}
	return fmt.Errorf("no verdict: half a case in %s; %s", textutil.JoinTruncated(dir.FullPaths(found.Unpaired)),
		caseRule)
}

// describeUnusedFiles returns a clause which says that the files called names were not used.
func describeUnusedFiles(names []string) string {
	if len(names) == 1 {
		return names[0] + " was not used"
	}
	return textutil.JoinTruncated(names) + " were not used"
}

func (l *loader) newLazyCase(dir fsutil.Dir, pair problemformat.Pair) lazyCase {
	return lazyCase{pair.Name, func(ctx context.Context) (problem.Case, error) {
		return l.loadCaseFromFiles(ctx, dir, pair)
	}}
}

// openCases opens each of pending. That reads every answer, so a bad one stops the judge before any verdict.
func (l *loader) openCases(ctx context.Context, pending []lazyCase) (cases []problem.Case, err error) {
	open := func(ctx context.Context, c lazyCase) (problem.Case, error) { return c.open(ctx) }
	err = parallel.RunInOrder(ctx, runtime.NumCPU(), slices.Values(pending), open, func(c problem.Case) bool {
		cases = append(cases, c)
		return true
	})
	var ignored []string
	for _, c := range cases {
		ignored = append(ignored, c.IgnoredAnswerFiles...)
	}
	if ignored != nil && err == nil {
		l.Warn(describeUnusedFiles(ignored) +
			": the ans file differs, and is the answer (out may be a program's old output)")
	}
	return cases, err
}

func (l *loader) loadCaseFromFiles(ctx context.Context, dir fsutil.Dir, pair problemformat.Pair) (problem.Case, error) {
	input, answer := dir.File(pair.Input), dir.File(pair.Answers[0])
	c := problem.Case{Name: pair.Name, InputFile: input.Name, AnswerFile: answer.Name}
	sizes, err := readCaseFileSizes(dir, append([]string{pair.Input}, pair.Answers...))
	if err != nil {
		return c, err
	}
	c.InputBytes, c.AnswerBytes = sizes[0], sizes[1]
	if c.Input, err = l.normalizeInput(input.Name, input.Opener()); err != nil {
		return c, err
	}
	if c.Answer, err = normalizeAnswer(answer.Opener()); errors.Is(err, errNotUTF8) {
		return c, fmt.Errorf("%s %w", answer.Name, err)
	}
	for _, other := range pair.Answers[1:] {
		text, _ := normalizeAnswer(dir.File(other).Opener()) // if it cannot be read, it differs
		result, _ := compare.Comparison{}.Check(ctx, problem.Texts{Answer: c.Answer, Output: text})
		if result.Verdict != problem.Accepted {
			c.IgnoredAnswerFiles = append(c.IgnoredAnswerFiles, dir.FullPath(other))
		}
	}
	return c, err
}

// readCaseFileSizes returns the size of each of one case's paths in dir. It refuses what a small zip may hide.
func readCaseFileSizes(dir fsutil.Dir, paths []string) (sizes []int64, err error) {
	var total uint64
	for _, file := range paths {
		info, err := fs.Stat(dir.FS, file)
		if err != nil {
			return nil, err
		}
		if total += min(uint64(info.Size()), 2*fsutil.MaxUnpackedBytes); dir.IsZip && total > fsutil.MaxUnpackedBytes {
			return nil, fmt.Errorf("%s is over the limit of 1 GiB for a case in a zip", dir.FullPath(file))
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			return nil, fmt.Errorf("%s is a link; unpack the zip, and give the directory", dir.FullPath(file))
		}
		sizes = append(sizes, info.Size())
	}
	return sizes, nil
}

// checkAnswersAgainstSolver returns an error if p.Solve contradicts the answer file of any of p.Cases.
func checkAnswersAgainstSolver(ctx context.Context, p problem.Problem) error {
	var contradicted []string
	for _, c := range p.Cases {
		if c.IsScript { // the tests check these
			continue
		}
		input, _ := c.Input.ReadPrefix(catalog.MaxPuzzleBytes + 1) // if it cannot be read, its run will report that
		answer, err := p.Solve(ctx, input)
		if err != nil {
			continue // the solver does not take this input
		}
		result, err := p.Check(ctx,
			problem.Texts{Input: c.Input, Output: c.Answer, Answer: fsutil.NewStringOpener(answer)})
		if err == nil && result.Verdict == problem.WrongAnswer {
			contradicted = append(contradicted, c.AnswerFile)
		}
	}
	if contradicted == nil {
		return nil
	}
	return fmt.Errorf("no verdict: the built-in solver of %s contradicts the answer in %s; "+
		"correct it, or give its directory as the problem", p.Name, textutil.JoinTruncated(contradicted))
}
