package problemformat

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/sliceutil"
)

// FlagsFile is the name of the file that holds a problem's settings as flags.
const FlagsFile = "flags.txt"

const maxFlagsBytes = 64 << 10

// IsFlagsFile reports whether file is named flags.txt, in any letter case and with any .txt that Notepad has added.
func IsFlagsFile(file string) bool {
	suffix, hasName := strings.CutPrefix(strings.ToLower(path.Base(file)), FlagsFile)
	return hasName && strings.ReplaceAll(suffix, ".txt", "") == ""
}

// DefineFlags adds to flags those that flags.txt and the command line share, to be parsed into s.
// resolve returns the file for a helper's path.
func (s *Settings) DefineFlags(flags *flag.FlagSet, resolve func(path string) fsutil.File) {
	parseHelper := func(path string) (fsutil.File, error) {
		if path == "" {
			return fsutil.File{}, nil
		}
		return resolve(path), nil
	}
	flags.Func("time", "", NewFlagSetter(&s.Limits.Time, parseTime))
	flags.Func("total-time", "", NewFlagSetter(&s.Limits.TotalTime, parseTime))
	flags.Func("memory", "", NewFlagSetter(&s.Limits.MemoryKB, parseMemory))
	flags.Func("tolerance", "", NewFlagSetter(&s.Comparison.Tolerance, parseTolerance))
	flags.BoolFunc("openjudge", "", NewFlagSetter(&s.Target, parseOpenJudgeFlag))
	flags.Func("checker", "", NewFlagSetter(&s.Checker, parseHelper))
	flags.Func("generator", "", NewFlagSetter(&s.Generator, parseHelper))
	flags.Func("reference", "", NewFlagSetter(&s.Reference, parseHelper))
}

// FormatFlags returns a flags.txt that states s, without its generator and reference.
// It returns an error if s has a setting for which there is no flag.
func (s Settings) FormatFlags() (text string, err error) {
	if s.Comparison.ByTokens || s.SameTimeInAllLanguages {
		return "", errors.New("flags.txt cannot state this problem's comparison or time limit; " +
			"copy its package instead")
	}
	if s.Limits.Time > 0 {
		text += fmt.Sprintf("-time %v\n", s.Limits.Time)
	}
	if s.Limits.TotalTime > 0 {
		text += fmt.Sprintf("-total-time %v\n", s.Limits.TotalTime)
	}
	if s.Limits.MemoryKB > 0 {
		text += fmt.Sprintf("-memory %dk\n", s.Limits.MemoryKB)
	}
	if !s.Comparison.Tolerance.IsZero() {
		text += fmt.Sprintf("-tolerance %v\n", s.Comparison.Tolerance.Absolute)
	}
	if s.Checker.Name != "" {
		text += `-checker "` + s.Checker.Path + "\"\n"
	}
	if s.Target == problem.OpenJudge {
		text += "-openjudge\n"
	}
	return text, nil
}

// readFlagsFile returns the settings in the one flags.txt of trees, or zero Settings if there is none.
func readFlagsFile(trees []FileTree) (settings Settings, err error) {
	for _, tree := range trees {
		for _, file := range sliceutil.Filter(tree.Paths, IsFlagsFile) {
			name, dir := tree.Dir.FullPath(file), path.Dir(file)
			switch {
			case settings.FlagsFile != "":
				return settings, fmt.Errorf("no verdict: both %s and %s state this problem's flags; keep one",
					settings.FlagsFile, name)
			case !strings.EqualFold(path.Base(file), FlagsFile):
				return settings, fmt.Errorf("no verdict: %s is misnamed; rename it to %s", name, FlagsFile)
			case dir != "." && !tree.areAllCasesUnderDir(dir):
				return settings, fmt.Errorf("no verdict: %s is not in a directory that holds all the cases; "+
					"move it to %s", name, tree.Dir.FullPath(FlagsFile))
			}
			if settings, err = readFlags(tree.Dir.Sub(dir).File(path.Base(file))); err != nil {
				return settings, err
			}
		}
	}
	return settings, nil
}

// areAllCasesUnderDir reports whether t has cases, and all but those that stress has saved are in or below dir.
func (t FileTree) areAllCasesUnderDir(dir string) bool {
	pairs := t.FindCases().Pairs
	isOutside := func(p Pair) bool { return !strings.HasPrefix(p.Input, dir+"/") && !isSavedStressCase(p.Input) }
	return pairs != nil && !slices.ContainsFunc(pairs, isOutside)
}

var (
	commentPattern  = regexp.MustCompile(`(?m)(^|\s)#.*`)
	anySpacePattern = regexp.MustCompile(`[\t\pZ]`)
)

// readFlags parses file as a flags.txt. A helper's path is relative to the file's directory.
func readFlags(file fsutil.File) (Settings, error) {
	s := Settings{FlagsFile: file.Name}
	text, err := readSettingsFile(file, maxFlagsBytes)
	if err != nil {
		return s, err
	}
	if !utf8.ValidString(text) {
		return s, fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", file.Name)
	}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	s.DefineFlags(flags, func(helper string) fsutil.File { return file.Dir.File(path.Clean(filepath.ToSlash(helper))) })
	args, err := SplitArguments(commentPattern.ReplaceAllString(anySpacePattern.ReplaceAllString(text, " "), ""))
	if err = cmp.Or(err, flags.Parse(args)); err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("%.60q is not a flag", flags.Arg(0))
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w; the file may have -time, -total-time, -memory, -tolerance, -openjudge, "+
			"-checker, -generator and -reference", file.Name, err)
	}
	if s.Checker.Name != "" && !s.Comparison.Tolerance.IsZero() {
		return s, fmt.Errorf("%s: -tolerance and -checker are two ways to compare: give one", file.Name)
	}
	return s, nil
}
