package problemformat_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/problemformat"
	"bfsroutes/tests/internal/testutil"
)

// readSettings writes files, given as a name and a text each, and returns the settings of the directory dir among them.
func readSettings(t *testing.T, dir string, namesAndTexts ...string) (problemformat.Settings, error) {
	root := t.TempDir()
	testutil.WriteFiles(t, root, namesAndTexts...)
	tree := problemformat.FileTree{Dir: fsutil.NewDiskDir(filepath.Join(root, dir))}
	tree.Paths, _ = tree.Dir.ListFiles(".")
	return problemformat.ReadSettings(append(problemformat.ListParentProblemFiles(tree.Dir.Path), tree)...)
}

// A settingsTest has the files of a problem, and what is expected of its settings.
type settingsTest struct {
	dir           string
	namesAndTexts []string

	limits     problem.Limits
	comparison compare.Comparison
	checker    string
	target     problem.Target
	errPattern string
}

func (c settingsTest) run(t *testing.T) {
	t.Helper()
	s, err := readSettings(t, c.dir, c.namesAndTexts...)
	if err = cmp.Or(err, s.Err()); c.errPattern != "" {
		testutil.RequireErrorMatch(t, err, c.errPattern)
	} else if err != nil || s.Limits != c.limits || s.Comparison != c.comparison || s.Checker.Path != c.checker ||
		s.Target != c.target {
		t.Errorf("%q in %q: got %+v, %v", c.namesAndTexts, c.dir, s, err)
	}
}

func TestKattisSettings(t *testing.T) {
	const defaultMemoryKB = 2048 << 10
	byDefault := compare.Comparison{ByTokens: true, IgnoreCase: true}
	tolerant := compare.Comparison{ByTokens: true, IgnoreCase: true, Tolerance: compare.NewTolerance(1e-6)}
	stated := problem.Limits{Time: 1500 * time.Millisecond, MemoryKB: 512 << 10}
	withYAML := func(text string, more ...string) []string {
		return append([]string{"problem.yaml", text, "data/sample/1.in", "", "data/secret/a/1.in", ""}, more...)
	}
	for _, c := range []settingsTest{
		{namesAndTexts: withYAML("")},
		{namesAndTexts: withYAML(
			"type: pass-fail # not interactive\nname: An interactive map\nlimits:\n#  memory: 1\n")},
		{namesAndTexts: withYAML("validation: default", "output_validators/unused.cpp", "")},
		{namesAndTexts: withYAML("\uFEFF---\r\nlimits:\r\n  time_limit: 1.5\r\n  memory: '512'\r\n"), limits: stated},
		{namesAndTexts: withYAML(`"limits": {memory: 512, time_limit: 1.5}`, ".timelimit", "9"), limits: stated},
		{namesAndTexts: withYAML("limits:\n  memory: 512", ".timelimit", "1.5\n"), dir: "data/secret/a",
			limits: stated},
		{namesAndTexts: withYAML("limits:\n  memory: 512", "domjudge-problem.ini", "timelimit='1.5'"), limits: stated},
		{namesAndTexts: withYAML("validator_flags: float_tolerance 1e-6"), dir: "data", comparison: tolerant},
		{
			namesAndTexts: withYAML("", "data/testdata.yaml", "output_validator_flags: float_tolerance 1e-6"),
			comparison:    tolerant,
		}, {
			namesAndTexts: withYAML("", "data/sample/1.yaml", `output_validator_args: [float_tolerance, "1e-6"]`,
				"data/secret/test_group.yaml", "args: []\noutput_validator_args:\n- float_tolerance\n- 1e-6\n"),
			comparison: tolerant,
		}, {
			namesAndTexts: withYAML("validator_flags: >-\n  case_sensitive space_change_sensitive\n" +
				"  float_absolute_tolerance 0.5 float_relative_tolerance 0.25\n"),
			comparison: compare.Comparison{
				ByTokens: true, Exact: true, Tolerance: compare.Tolerance{Absolute: 0.5, Relative: 0.25},
			},
		},

		{namesAndTexts: withYAML("validation: custom"), errPattern: "custom validator.* give -checker"},
		{namesAndTexts: withYAML("", "output_validator/a.cpp", ""), errPattern: "custom validator"},
		{namesAndTexts: withYAML("validation: custom interactive"), errPattern: "is interactive"},
		{namesAndTexts: withYAML("type: [pass-fail, multi-pass]"), errPattern: "is multi-pass"},
		{namesAndTexts: withYAML("type:\n- scoring\n"), errPattern: "is scoring"},
		{namesAndTexts: withYAML("", "data/sample/1.yaml", "args: [-x]"), errPattern: "1.yaml .* args"},
		{namesAndTexts: withYAML("", "data/sample/1.files/a.txt", ""), errPattern: "files to read"},
		{namesAndTexts: withYAML("", "include/cpp/main.cpp", ""), errPattern: "adds files"},
		{namesAndTexts: withYAML("limits:\n  memory: 1 GB"), errPattern: `memory limit "1 GB".* -memory`},
		{namesAndTexts: withYAML("", ".timelimit", "soon"), errPattern: `timelimit states the time limit "soon"`},
		{namesAndTexts: withYAML("validator_flags: float_tolerance"), errPattern: "with no value"},
		{namesAndTexts: withYAML("validator_flags: sorted"), errPattern: `unknown validator argument "sorted"`},
		{namesAndTexts: withYAML(`{"type": "interactive"}`), errPattern: "expected KEY: VALUE"},
		{
			namesAndTexts: withYAML("", "data/sample/1.yaml", "output_validator_args: [case_sensitive]"),
			errPattern:    "differ between cases",
		},
	} {
		c.limits.MemoryKB = cmp.Or(c.limits.MemoryKB, defaultMemoryKB)
		c.comparison, c.target = cmp.Or(c.comparison, byDefault), problem.OtherJudge
		c.run(t)
	}
}

func TestPolygonSettings(t *testing.T) {
	withXML := func(judging string, testCount int, assets string, more ...string) []string {
		return append(more, "tests/01", "", "tests/01.a", "", "problem.xml", fmt.Sprintf(`<problem>
			<judging %s><testset name="pretests"><time-limit>1</time-limit></testset><testset name="tests">
				<time-limit>2000</time-limit><memory-limit>1073741824</memory-limit><test-count>%d</test-count>
			</testset></judging>
			<assets>%s<checker><source path="files/check.cpp"/><testset><test-count>9</test-count></testset></checker>
			</assets></problem>`, judging, testCount, assets))
	}
	for _, c := range []settingsTest{
		{namesAndTexts: withXML(`input-file="" output-file=""`, 1, "")},
		{namesAndTexts: withXML(`input-file="stdin" run-count="1"`, 1, ""), dir: "tests"},
		{namesAndTexts: withXML("", 3, ""), errPattern: "states 3 tests, but .*tests has 1;"},
		{namesAndTexts: withXML("", 2, "", "tests/02", ""), errPattern: `no answer \(.a\) for .*tests.02;`},
		{namesAndTexts: withXML(`output-file="a.out"`, 1, ""), errPattern: "named input or output file"},
		{namesAndTexts: withXML(`run-count="2"`, 1, ""), errPattern: "is multi-pass"},
		{namesAndTexts: withXML("", 1, "<interactor/>"), errPattern: "is interactive"},
		{namesAndTexts: withXML("", 1, "<"), errPattern: "cannot read .*problem.xml"},
	} {
		c.limits = problem.Limits{Time: 2 * time.Second, MemoryKB: 1 << 20}
		c.checker, c.target = "files/check.cpp", problem.OtherJudge
		c.run(t)
	}
}

func TestCourseSettings(t *testing.T) {
	const dir = "data/openjudge/tests/group/"
	index := []string{
		"data/openjudge/limits.json", `{"limits": {"4115": {"total_ms": 5000, "case_ms": null, "memory_kb": 131072},
			"1321": {"total_ms": 5000, "case_ms": 1000, "memory_kb": 131072}}}`,
		"data/openjudge/catalog.json", `{"problems": [
			{"id": "1A", "test_cases": [{"input": "tests/group/1A_made/0.in"}],
				"comparison": "case_insensitive_tokens"},
			{"comparison": "float_tokens", "id": "11A", "test_cases": [{}, {"input": "tests/group/11A_made/0.in"}]},
			{"id": "2A", "test_cases": [{"input": "tests/group/2A_made/0.in"}]},
			{"id": "3A", "special_checker": "shortest_path"}]}`,
	}
	perCase := problem.Limits{Time: 5 * time.Second, MemoryKB: 128 << 10}
	inTotal := problem.Limits{Time: time.Second, MemoryKB: 128 << 10, TotalTime: 5 * time.Second}
	for _, c := range []settingsTest{
		{dir: dir + "04115_made", limits: perCase, target: problem.OpenJudge},
		{dir: dir + "1321_GMyhf/data", limits: inTotal, target: problem.OpenJudge},
		{dir: dir + "1A", comparison: compare.Comparison{ByTokens: true, IgnoreCase: true}},
		{dir: dir + "11A_made",
			comparison: compare.Comparison{ByTokens: true, Tolerance: compare.Tolerance{Absolute: 1e-6}}},
		{dir: dir + "2A_made"},
		{dir: dir + "1000007_made"},
		{dir: dir + "3A_made", errPattern: "special_checker"},
		{dir: dir + "3A_made", namesAndTexts: []string{dir + "3A_made/checker.py", ""}, checker: "checker.py"},
		{dir: dir + "4A", namesAndTexts: []string{dir + "4A/interactor.py", ""},
			errPattern: "interactor.py .* interactive"},
		{dir: "1_GMyhf", namesAndTexts: []string{"1_GMyhf/preset_code.py", ""}, errPattern: "preset_code.py"},
		{dir: "copy", namesAndTexts: []string{"copy/producecase.py", "", "copy/checker.py", ""}, checker: "checker.py"},
		{dir: "hand_made", namesAndTexts: []string{"hand_made/checker.py", ""}},
		{dir: dir, namesAndTexts: []string{dir + "4115_made/SOURCE.json", "", dir + "1321_made/SOURCE.json", ""},
			errPattern: "state different settings"},
	} {
		c.namesAndTexts = append(c.namesAndTexts, index...)
		c.run(t)
	}
}

func TestFlagsFileReplacesWhatPackageStates(t *testing.T) {
	s, err := readSettings(t, ".", "problem.yaml", "validation: custom\nlimits: {memory: lots, time_limit: 3}",
		"flags.txt", "-memory 1g -tolerance 0.5 -openjudge=false")
	want := problem.Limits{Time: 3 * time.Second, MemoryKB: 1 << 20}
	if cmp.Or(err, s.Err()) != nil || s.Limits != want || !s.SameTimeInAllLanguages || s.Target != problem.OtherJudge ||
		s.Comparison != (compare.Comparison{Tolerance: compare.NewTolerance(0.5)}) {
		t.Errorf("got %+v, %v", s, err)
	}
}
