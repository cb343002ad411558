package problemformat

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/sliceutil"
)

// This file reads the Kattis problem package format, in its versions legacy and 2025-09.

const (
	kattisFile          = "problem.yaml"
	kattisDefaultMemory = "2048" // in MiB
)

// kattisCaseDirs are the directories of a package's cases.
var kattisCaseDirs = []string{"data/sample", "data/secret"}

func readKattis(root fsutil.Dir) (Settings, error) {
	if root.Has("testdata") && !root.Has("data") { // Hydro's export has a problem.yaml too, with no settings in it
		return Settings{}, nil
	}
	file := root.File(kattisFile)
	config, err := readYAML(file)
	if err != nil {
		return Settings{}, err
	}
	for _, kind := range slices.Concat(config["type"], config["validation"]) {
		if !slices.Contains([]string{"pass-fail", "default", "custom"}, kind) {
			return Settings{}, newUnsupportedError(file.Name, fmt.Sprintf("is %.40s", kind))
		}
	}
	if root.Has("include") {
		return Settings{}, newUnsupportedError(root.FullPath("include"), "adds files to each solution")
	}
	argsByCase, err := readValidatorArgs(root)
	if err != nil {
		return Settings{}, err
	}

	s := readKattisLimits(root, config)
	s.Target = problem.OtherJudge
	isLegacy := strings.HasPrefix(cmp.Or(strings.Join(config["problem_format_version"], ""), "legacy"), "legacy")
	distinctArgs := slices.Compact(argsByCase)
	switch {
	case slices.Contains(config["validation"], "custom"), root.Has("output_validator"),
		!isLegacy && root.Has("output_validators"):
		s.comparisonErr = newUnsupportedComparisonError(file.Name, "a custom validator, which this judge cannot run")
	case len(distinctArgs) > 1:
		s.comparisonErr = newUnsupportedComparisonError(root.FullPath("data"),
			"validator arguments that differ between cases")
	default:
		args := slices.Concat(config["validator_flags"], strings.Fields(strings.Join(distinctArgs, "")))
		if s.Comparison, err = parseValidatorArgs(args); err != nil {
			s.comparisonErr = newUnsupportedComparisonError(file.Name, err.Error())
		}
	}
	return s, nil
}

// timeLimitFiles may state the time limit if problem.yaml does not. The group of each pattern is that limit.
var timeLimitFiles = []struct {
	name    string
	pattern *regexp.Regexp
}{
	{".timelimit", regexp.MustCompile(`(?s)(\S(.*\S)?)`)},
	{"domjudge-problem.ini", regexp.MustCompile(`(?m)^timelimit\s*=\s*["']?([^"'\s]+)`)},
}

// findKattisTimeLimit returns the time limit of the package at root, or "", and the file that states it.
func findKattisTimeLimit(root fsutil.Dir, config yamlMap) (file, seconds string, err error) {
	if seconds = config.nestedValue("limits", "time_limit"); seconds != "" {
		return kattisFile, seconds, nil
	}
	for _, candidate := range timeLimitFiles {
		text, err := readSettingsFile(root.File(candidate.name), maxSettingsBytes)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", "", err
		}
		if m := candidate.pattern.FindStringSubmatch(text); m != nil {
			return candidate.name, m[1], nil
		}
	}
	return "", "", nil
}

func readKattisLimits(root fsutil.Dir, config yamlMap) (s Settings) {
	var err error
	mebibytes := cmp.Or(config.nestedValue("limits", "memory"), kattisDefaultMemory)
	if s.Limits.MemoryKB, err = parseMemory(mebibytes + "m"); err != nil {
		s.memoryErr = newInvalidLimitError(root.FullPath(kattisFile), "memory", mebibytes)
	}

	file, seconds, err := findKattisTimeLimit(root, config)
	if s.timeErr = err; seconds == "" {
		return s
	}
	s.SameTimeInAllLanguages = true
	if s.Limits.Time, err = parseTime(seconds + "s"); err != nil {
		s.timeErr = newInvalidLimitError(root.FullPath(file), "time", seconds)
	}
	return s
}

// readValidatorArgs returns, for each case of the package at root, the output validator's arguments that its own YAML
// file or that of its nearest group states. It returns an error if a case gives the solution more than its stdin.
func readValidatorArgs(root fsutil.Dir) (argsByCase []string, err error) {
	paths, _ := root.ListFiles("data") // loading the cases reports an error
	paths = sliceutil.Filter(paths, func(file string) bool {
		return path.Dir(file) == "data" || isInAnyDir(file, kattisCaseDirs)
	})
	statedArgs := map[string]string{} // by a group's directory, or a case's path without its extension
	for _, file := range paths {
		if strings.Contains(file, ".files/") {
			return nil, newUnsupportedError(root.FullPath(file), "gives the solution files to read")
		}
		if path.Ext(file) != ".yaml" {
			continue
		}
		config, err := readYAML(root.File(file))
		if err != nil {
			return nil, err
		}
		if config["args"] != nil {
			return nil, newUnsupportedError(root.FullPath(file), "gives the solution args")
		}
		scope := trimExtension(file)
		if name := path.Base(scope); name == "testdata" || name == "test_group" {
			scope = path.Dir(file)
		}
		if args := slices.Concat(config["output_validator_flags"], config["output_validator_args"]); args != nil {
			statedArgs[scope] = strings.Join(args, " ")
		}
	}
	for _, input := range sliceutil.Filter(paths, func(file string) bool { return path.Ext(file) == ".in" }) {
		scope := trimExtension(input)
		for statedArgs[scope] == "" && scope != "." {
			scope = path.Dir(scope)
		}
		argsByCase = append(argsByCase, statedArgs[scope])
	}
	return argsByCase, nil
}

// parseValidatorArgs returns the comparison that the default output validator makes when it is given args.
func parseValidatorArgs(args []string) (compare.Comparison, error) {
	c := compare.Comparison{ByTokens: true, IgnoreCase: true}
	for ; len(args) > 0; args = args[1:] {
		switch name := args[0]; name {
		case "case_sensitive":
			c.IgnoreCase = false
		case "space_change_sensitive":
			c.Exact = true
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			if args = args[1:]; len(args) == 0 {
				return c, fmt.Errorf("%s with no value", name)
			}
			bound, err := strconv.ParseFloat(args[0], 64)
			if err != nil || !(bound >= 0) {
				return c, fmt.Errorf("the invalid %s %.40q", name, args[0])
			}
			bound = max(bound, math.SmallestNonzeroFloat64) // with a bound of 0, 1.0 still matches 1
			if name != "float_relative_tolerance" {
				c.Tolerance.Absolute = bound
			}
			if name != "float_absolute_tolerance" {
				c.Tolerance.Relative = bound
			}
		default:
			return c, fmt.Errorf("the unknown validator argument %.40q", name)
		}
	}
	return c, nil
}
