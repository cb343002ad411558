package problemformat

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/problem"
)

// NewFlagSetter returns a function for flag.Func that stores the result of parse in variable.
func NewFlagSetter[Value any](variable *Value, parse func(string) (Value, error)) func(string) error {
	return func(text string) (err error) {
		*variable, err = parse(text)
		return err
	}
}

// requireUnitIfAmbiguous returns an error if text is a number with no unit and at most maxAmbiguous, as its writer may
// have meant largeUnit and not defaultUnit.
func requireUnitIfAmbiguous(text string, maxAmbiguous float64, largeUnit, defaultUnit string) error {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n > 0 && n <= maxAmbiguous {
		return fmt.Errorf("so small a number needs its unit: write %[1]s%[2]s or %[1]s%[3]s", text, largeUnit,
			defaultUnit)
	}
	return nil
}

func parseTime(text string) (time.Duration, error) {
	if err := requireUnitIfAmbiguous(text, 20, "s", "ms"); err != nil {
		return 0, err
	}
	if _, err := strconv.Atoi(text); err == nil {
		text += "ms"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 || d > 24*time.Hour {
		return 0, errors.New("expected a time above 0 and up to 24h, such as 2000 (in ms) or 2s")
	}
	return d, nil
}

var memoryPattern = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(?:([kmg])(?:i?b)?)?$`)

func parseMemory(text string) (kB int64, err error) {
	if err := requireUnitIfAmbiguous(text, 4096, "m", "k"); err != nil {
		return 0, err
	}
	if m := memoryPattern.FindStringSubmatch(strings.ToLower(text)); m != nil {
		n, _ := strconv.ParseFloat(m[1], 64)
		n *= map[string]float64{"": 1, "k": 1, "m": 1 << 10, "g": 1 << 20}[m[2]]
		if n >= 1 && n <= 1<<40 {
			return int64(n), nil
		}
	}
	return 0, errors.New("expected a size above 0, such as 65535 (in kB) or 64m")
}

func parseTolerance(text string) (compare.Tolerance, error) {
	if maxError, err := strconv.ParseFloat(text, 64); err == nil && maxError > 0 && maxError <= 1 {
		return compare.NewTolerance(maxError), nil
	}
	return compare.Tolerance{}, errors.New("expected a number in (0, 1], such as 1e-6")
}

func parseOpenJudgeFlag(text string) (problem.Target, error) {
	isOpenJudge, err := strconv.ParseBool(text)
	if err != nil {
		return 0, errors.New("expected true or false")
	}
	if isOpenJudge {
		return problem.OpenJudge, nil
	}
	return problem.AnyJudge, nil
}

// SplitArguments splits text at spaces and line ends, except inside an argument that starts with a double quote.
func SplitArguments(text string) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = ' ', true, -1
	lines, err := reader.ReadAll()
	return slices.DeleteFunc(slices.Concat(lines...), func(arg string) bool { return arg == "" }), err
}
