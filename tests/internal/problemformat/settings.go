// Package problemformat finds the case files of a problem, and reads the settings that its format states:
// flags.txt, a directory of the cs101 course, a Kattis package or a Polygon package.
package problemformat

import (
	"cmp"
	"fmt"
	"path"
	"reflect"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
)

// Settings are what a file or the command line states about a problem. A zero field is unstated.
type Settings struct {
	Limits                 problem.Limits
	SameTimeInAllLanguages bool // no language gets an allowance on Limits.Time
	Target                 problem.Target

	Comparison                    compare.Comparison // unused if there is a Checker
	Checker, Generator, Reference fsutil.File

	FlagsFile string // the path of the flags.txt that was read

	// Each error stands for a setting that is stated but cannot be applied. WithDefaults drops it if that setting is
	// replaced.
	timeErr, memoryErr, comparisonErr, casesErr error
}

// HasComparison reports whether s states how outputs are compared.
func (s Settings) HasComparison() bool {
	return s.Checker.Name != "" || s.Comparison != compare.Comparison{} || s.comparisonErr != nil
}

// WithDefaults returns s, with each unstated setting taken from fallback. -openjudge=false keeps a package's target.
func (s Settings) WithDefaults(fallback Settings) Settings {
	if s.Limits.Time == 0 && s.timeErr == nil {
		s.Limits.Time, s.timeErr = fallback.Limits.Time, fallback.timeErr
		s.SameTimeInAllLanguages = fallback.SameTimeInAllLanguages
	}
	if s.Limits.MemoryKB == 0 && s.memoryErr == nil {
		s.Limits.MemoryKB, s.memoryErr = fallback.Limits.MemoryKB, fallback.memoryErr
	}
	if !s.HasComparison() {
		s.Comparison, s.Checker, s.comparisonErr = fallback.Comparison, fallback.Checker, fallback.comparisonErr
	}
	if s.Generator.Name == "" {
		s.Generator = fallback.Generator
	}
	if s.Reference.Name == "" {
		s.Reference = fallback.Reference
	}
	s.Limits.TotalTime = cmp.Or(s.Limits.TotalTime, fallback.Limits.TotalTime)
	if s.Target == 0 || s.Target == problem.AnyJudge && fallback.Target == problem.OtherJudge {
		s.Target = fallback.Target
	}
	s.FlagsFile = cmp.Or(s.FlagsFile, fallback.FlagsFile)
	s.casesErr = cmp.Or(s.casesErr, fallback.casesErr)
	return s
}

// WithoutCaseSetSettings returns s without the settings that hold only for the cases stored with it.
func (s Settings) WithoutCaseSetSettings() Settings {
	s.Limits.TotalTime, s.casesErr = 0, nil
	return s
}

// Err returns an error if s has a setting that cannot be applied.
func (s Settings) Err() error { return cmp.Or(s.casesErr, s.comparisonErr, s.timeErr, s.memoryErr) }

// ReadSettings returns the settings stated in trees, which together hold one problem. flags.txt wins over the other
// formats. It returns an error for a problem that no flag could make this judge run, such as an interactive one.
func ReadSettings(trees ...FileTree) (Settings, error) {
	flags, flagsErr := readFlagsFile(trees)
	packaged, packageErr := readPackageSettings(trees)
	return flags.WithDefaults(packaged), cmp.Or(packageErr, flagsErr)
}

// A packageReader returns the settings of the package whose top directory is root.
type packageReader func(root fsutil.Dir) (Settings, error)

// packageReaders has the reader for each file name that identifies a format.
var packageReaders = map[string]packageReader{
	kattisFile: readKattis, polygonFile: readPolygon, "producecase.py": readCourseSettings,
	"SOURCE.json": readCourseSettings,
}

// readPackageSettings returns the settings of the packages in trees. It returns an error if two of them disagree.
func readPackageSettings(trees []FileTree) (settings Settings, err error) {
	var firstRoot string
	for _, tree := range trees {
		for _, found := range tree.findProblemPackages() {
			root := tree.Dir.Sub(found.dir)
			next, err := found.read(root)
			switch {
			case err != nil:
				return settings, err
			case reflect.DeepEqual(next, Settings{}):
			case firstRoot == "":
				settings, firstRoot = next, root.Path
			case root.Path != firstRoot && !reflect.DeepEqual(next, settings):
				return settings, fmt.Errorf("no verdict: %s and %s state different settings; "+
					"give one of them as the problem", firstRoot, root.Path)
			}
		}
	}
	return settings, nil
}

// A packageLocation is a package's top directory in a FileTree, and the reader for its format.
type packageLocation struct {
	dir  string
	read packageReader
}

func (t FileTree) findProblemPackages() (found []packageLocation) {
	if isCoursePath(fsutil.ResolveSymlinks(t.Dir.Path)) {
		found = append(found, packageLocation{".", readCourseSettings})
	}
	for _, file := range t.Paths {
		if read := packageReaders[path.Base(file)]; read != nil {
			found = append(found, packageLocation{path.Dir(file), read})
		}
	}
	return found
}

// maxSettingsBytes is the size limit of a settings file other than flags.txt and the course's catalog.
const maxSettingsBytes = 16 << 20

// readSettingsFile returns the contents of file, with LF line ends and no BOM. It returns an error above maxBytes.
func readSettingsFile(file fsutil.File, maxBytes int64) (string, error) {
	text, err := file.Opener().WithoutBOM().WithLFNewlines().ReadPrefix(maxBytes + 1)
	if int64(len(text)) > maxBytes {
		return "", fmt.Errorf("%s is over the limit of %d KiB", file.Name, maxBytes>>10)
	}
	return text, err
}

// newUnsupportedError returns the error for a problem that file describes as one that the judge cannot run.
func newUnsupportedError(file, description string) error {
	return fmt.Errorf("no verdict: %s shows that the problem %s, and this judge cannot run such a problem",
		file, description)
}

// newUnsupportedComparisonError returns the error for a comparison that file states and the judge cannot apply.
func newUnsupportedComparisonError(file, description string) error {
	return fmt.Errorf("no verdict: %s states %s; to compare in another way, give -checker, -tolerance or -exact",
		file, description)
}

// newInvalidLimitError returns the error for a limit that file states as value, which cannot be parsed.
func newInvalidLimitError(file, flagName, value string) error {
	return fmt.Errorf("no verdict: %s states the %s limit %.40q, which is not a valid one; give it with -%[2]s",
		file, flagName, value)
}
