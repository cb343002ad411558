package problemformat

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/sliceutil"
	"bfsroutes/tests/internal/textutil"
)

const (
	polygonFile    = "problem.xml"
	polygonCaseDir = "tests" // also the name of the test set that it holds
)

// polygonConfig has the needed parts of a Polygon package's problem.xml.
type polygonConfig struct {
	Judging struct {
		InputFile  string           `xml:"input-file,attr"`
		OutputFile string           `xml:"output-file,attr"`
		RunCount   int              `xml:"run-count,attr"`
		TestSets   []polygonTestSet `xml:"testset"`
	} `xml:"judging"`
	Interactor *struct{} `xml:"assets>interactor"`
	Checker    struct {
		Path string `xml:"path,attr"`
	} `xml:"assets>checker>source"`
}

type polygonTestSet struct {
	Name         string `xml:"name,attr"`
	Milliseconds string `xml:"time-limit"`
	MemoryBytes  string `xml:"memory-limit"`
	TestCount    int    `xml:"test-count"`
}

func readPolygon(root fsutil.Dir) (Settings, error) {
	var config polygonConfig
	file := root.File(polygonFile)
	text, err := readSettingsFile(file, maxSettingsBytes)
	if err = cmp.Or(err, xml.Unmarshal([]byte(text), &config)); err != nil {
		return Settings{}, fmt.Errorf("no verdict: cannot read %s: %w", file.Name, err)
	}
	judging := config.Judging
	switch {
	case config.Interactor != nil:
		return Settings{}, newUnsupportedError(file.Name, "is interactive")
	case judging.RunCount > 1:
		return Settings{}, newUnsupportedError(file.Name, "is multi-pass")
	case cmp.Or(judging.InputFile, "stdin") != "stdin" || cmp.Or(judging.OutputFile, "stdout") != "stdout":
		return Settings{}, newUnsupportedError(file.Name, "has a named input or output file")
	}

	var s Settings
	if judging.TestSets != nil {
		index := slices.IndexFunc(judging.TestSets, func(set polygonTestSet) bool { return set.Name == polygonCaseDir })
		s = judging.TestSets[max(index, 0)].toSettings(root)
	}
	s.Target = problem.OtherJudge
	if config.Checker.Path != "" {
		s.Checker = root.File(path.Clean(config.Checker.Path))
	}
	return s, nil
}

// toSettings returns the limits of the test set, which belongs to the package at root.
func (set polygonTestSet) toSettings(root fsutil.Dir) (s Settings) {
	var err error
	if milliseconds := strings.TrimSpace(set.Milliseconds); milliseconds != "" {
		s.SameTimeInAllLanguages = true
		if s.Limits.Time, err = parseTime(milliseconds + "ms"); err != nil {
			s.timeErr = newInvalidLimitError(root.FullPath(polygonFile), "time", milliseconds)
		}
	}
	if size := strings.TrimSpace(set.MemoryBytes); size != "" {
		byteCount, _ := strconv.ParseUint(size, 10, 50)
		if s.Limits.MemoryKB = int64(byteCount >> 10); s.Limits.MemoryKB == 0 {
			s.memoryErr = newInvalidLimitError(root.FullPath(polygonFile), "memory", size)
		}
	}
	s.casesErr = checkPolygonCases(root, set.TestCount)
	return s
}

// checkPolygonCases returns an error unless the package at root has testCount inputs, each with its answer.
func checkPolygonCases(root fsutil.Dir, testCount int) error {
	const remedy = "download the full package, or run its doall script"
	paths, _ := root.ListFiles(polygonCaseDir)
	inputs := sliceutil.Filter(paths, func(file string) bool {
		return strings.Trim(path.Base(file), "0123456789") == ""
	})
	unanswered := sliceutil.Filter(inputs, func(input string) bool { return !root.Has(input + ".a") })
	if unanswered != nil {
		return fmt.Errorf("no verdict: there is no answer (.a) for %s; %s",
			textutil.JoinTruncated(root.FullPaths(unanswered)), remedy)
	}
	if len(inputs) < testCount {
		return fmt.Errorf("no verdict: %s states %d tests, but %s has %d; %s",
			root.FullPath(polygonFile), testCount, root.FullPath(polygonCaseDir), len(inputs), remedy)
	}
	return nil
}
