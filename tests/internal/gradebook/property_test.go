package gradebook

import (
	"errors"
	"fmt"
	"maps"
	"math/rand"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/testutil"
)

// Some of studentNames are prefixes of others, and some contain dots.
var studentNames = strings.Fields("li li_na li_na_xin wang wang.fang wang.f amy amy_v2 amy.b bo")

// A student submits files in one layout: a directory, a zip, top-level files, or files with Blackboard's names.
type student struct {
	name, layout, section string
	files                 []string
	paths                 []string // the top-level paths of the current submission
}

// A simulation is a class that changes at random, and whose parts are graded in random order.
type simulation struct {
	*gradebookFixture
	rng                 *rand.Rand
	students            []*student
	notes               map[string]string    // the canonical path of each note's source
	overrides           map[string][3]string // the verdict and counts of each override, by canonical path
	comments            []string             // appended to reports
	csvPath, reportsDir string
}

func (sim *simulation) pickRandom(choices ...string) string {
	return choices[sim.rng.Intn(len(choices))]
}

// newSimulation returns the class for seed. Two students per section never change, so that a section is always a class.
func newSimulation(t *testing.T, seed int64) *simulation {
	sim := &simulation{gradebookFixture: newGradebookFixture(t), rng: rand.New(rand.NewSource(seed))}
	sim.notes, sim.overrides = map[string]string{}, map[string][3]string{}
	// In the last two, the CSV has a sibling reports directory with the class's name.
	sim.csvPath, sim.reportsDir, _ = strings.Cut(
		sim.pickRandom("m.csv fb", "out/m.csv out/c", "out/m.csv out/c/fb"), " ")
	sim.outputs.CSV = testutil.WriteFile(sim, "", sim.csvPath, "")
	layouts := strings.Fields(
		sim.pickRandom("folder", "lone", "blackboard", "folder zip", "folder zip lone blackboard"))
	for i, section := range []string{"c/A", "c/A", "c/B", "c/B"} {
		sim.writeSubmission(
			&student{name: fmt.Sprint("steady", i), layout: layouts[0], section: section, files: []string{"a.py"}})
	}
	for _, name := range studentNames {
		s := &student{name: name, layout: sim.pickRandom(layouts...), section: sim.pickRandom("c/A", "c/B")}
		sim.students = append(sim.students, s)
		sim.changeSubmission(s)
	}
	return sim
}

func (sim *simulation) changeSubmission(s *student) {
	s.files = strings.Fields(
		sim.pickRandom("", "r.doc", "a.py", "a.c", "b.py r.doc", "a.py b.py r.doc", "src/a.py docs/r.doc"))
	if sim.rng.Intn(8) == 0 {
		s.section = sim.pickRandom("c/A", "c/B")
	}
	sim.writeSubmission(s)
}

func (sim *simulation) writeSubmission(s *student) {
	for _, old := range s.paths {
		testutil.RequireNoError(sim, os.RemoveAll(old))
	}
	basePath := path.Join(s.section, s.name)
	s.paths = nil
	var zipped []testutil.ZipEntry
	for _, file := range s.files {
		topPath := basePath
		switch s.layout {
		case "folder":
			testutil.WriteFile(sim, basePath, file, "")
		case "zip":
			zipped = append(zipped, testutil.NewZipEntry(file, ""))
			topPath = testutil.WriteFile(sim, "", basePath+".zip", testutil.BuildZip(sim, zipped...))
		case "lone":
			topPath = testutil.WriteFile(sim, "", basePath+path.Ext(file), "")
		case "blackboard":
			topPath = testutil.WriteFile(sim, "", expandTimestamp(basePath+"@_"+path.Base(file)), "")
		}
		s.paths = append(s.paths, topPath)
	}
}

func (sim *simulation) gradeRandomPaths() {
	roots := strings.Fields(sim.pickRandom("c", "c/A", "c/B", "c/A c/B"))
	if s := sim.students[sim.rng.Intn(len(sim.students))]; sim.rng.Intn(2) == 0 && s.paths != nil {
		roots = s.paths
	}
	previous := sim.mustReadSheet(sim.csvPath)
	sim.outputs = OutputPaths{CSV: sim.csvPath, ReportsDir: sim.pickRandom("", sim.reportsDir, sim.reportsDir)}
	passed := []int{notJudged, 1, 2, 5}[sim.rng.Intn(4)]
	if sim.rng.Intn(6) == 0 {
		sim.gradeFromRandomDir(passed, errors.New("interrupted"), roots)
		if sim.mustReadSheet(sim.csvPath).formatCSV() != previous.formatCSV() {
			sim.Fatal("an interrupted run has changed the CSV")
		}
		return
	}
	err := sim.gradeFromRandomDir(passed, nil, roots)
	if err != nil && !strings.Contains(err.Error(), "report of another source") {
		sim.Fatal(err)
	} else if err == nil && passed != notJudged {
		sim.checkVerdicts(roots, passed)
	}
	sim.checkNoteCellsPreserved()
	sim.checkGrades(previous)
	sim.checkReportCommentsPreserved()
}

// gradeFromRandomDir calls runGrading from a random working directory. roots are relative to the fixture's directory.
func (sim *simulation) gradeFromRandomDir(passed int, workErr error, roots []string) error {
	root, _ := os.Getwd()
	dir := sim.pickRandom(".", ".", path.Dir(sim.csvPath), "c")
	makeRelative := func(file string) string {
		if file != "" {
			file, _ = filepath.Rel(dir, file)
		}
		return file
	}
	var paths []string
	for _, file := range roots {
		paths = append(paths, makeRelative(file))
	}
	sim.outputs = OutputPaths{CSV: makeRelative(sim.outputs.CSV), ReportsDir: makeRelative(sim.outputs.ReportsDir)}
	testutil.RequireNoError(sim, os.Chdir(dir))
	defer os.Chdir(root)
	return sim.runGrading(passed, workErr, paths...)
}

// checkVerdicts requires each source in roots to have the verdict for passed, unless it has an override.
func (sim *simulation) checkVerdicts(roots []string, passed int) {
	c, err := readClassListing(roots, OutputPaths{CSV: sim.csvPath}.SubmissionExclusions())
	testutil.RequireNoError(sim, err)
	current := sim.mustReadSheet(sim.csvPath)
	rows, want := indexByPath(current.rows), map[bool]string{true: "Accepted", false: "Wrong Answer"}[passed == 5]
	for _, source := range c.SourcePaths() {
		file := fsutil.CanonicalPath(source)
		if _, isOverridden := sim.overrides[file]; rows[file].cells["verdict"] != want && !isOverridden {
			sim.Fatalf("%s should be %s:\n%s", source, want, current.formatCSV())
		}
	}
}

func (sim *simulation) mustReadSheet(name string) sheet {
	s, err := (&csvFile{problemName: sim.problemName, resolver: newPathResolver(name, nil)}).readSheetWithPaths(name)
	testutil.RequireNoError(sim, err)
	return s
}

// checkNoteCellsPreserved requires each note to be in the CSV, on the row of the source for which it was typed.
func (sim *simulation) checkNoteCellsPreserved() {
	current, notes := sim.mustReadSheet(sim.csvPath), map[string]string{}
	for _, r := range current.rows {
		if note := r.cells["note"]; note != "" {
			notes[note] = r.path
		}
	}
	if !maps.Equal(notes, sim.notes) {
		sim.Fatalf("got the notes %q, want %q:\n%s", notes, sim.notes, current.formatCSV())
	}
}

// checkGrades requires one row per path, unchanged overrides, and that each changed row of previous is archived and
// named in a warning.
func (sim *simulation) checkGrades(previous sheet) {
	current, old := sim.mustReadSheet(sim.csvPath), sim.mustReadSheet(sim.csvPath+".old")
	rows, warnings := indexByPath(current.rows), strings.Join(sim.warnings, "\n")
	isInReportsDir := func(r row) bool { return fsutil.IsWithin(r.path, fsutil.CanonicalDir("out")) }
	if len(rows) != len(current.rows) || slices.ContainsFunc(current.rows, isInReportsDir) {
		sim.Fatalf("a file has two rows, or a path has changed its meaning:\n%s", current.formatCSV())
	}
	for _, r := range previous.rows {
		next, hasRow := rows[r.path]
		isArchived := slices.ContainsFunc(old.rows, func(archived row) bool { return archived.preservesContentOf(r) })
		override, isOverridden := sim.overrides[r.path]
		switch {
		case isOverridden && (getResultCells(next) != override || !maps.Equal(r.cells, next.cells)):
			sim.Fatalf("the override of %s has changed", r.unquoteSource())
		case hasRow && next.preservesContentOf(r):
		case r.hasGrade() && hasRow && !next.hasGrade():
			sim.Fatalf("Not judged has replaced the grade of %s", r.unquoteSource())
		case !isArchived || !strings.Contains(warnings, r.cells["source"]+": "):
			sim.Fatalf("the grade of %s changed without a warning, or was not archived", r.unquoteSource())
		}
	}
}

// getResultCells returns the verdict and the counts of r.
func getResultCells(r row) [3]string {
	return [3]string{r.cells["verdict"], r.cells["passed"], r.cells["cases"]}
}

// editRandomCells adds notes, adds overrides and empties verdicts, in random rows.
func (sim *simulation) editRandomCells() {
	s := sim.mustReadSheet(sim.csvPath)
	s.addMissingColumns(newColumns([]string{"note"}))
	for _, r := range s.rows {
		if r.cells["note"] == "" && sim.rng.Intn(4) == 0 {
			r.cells["note"] = fmt.Sprint("note ", len(sim.notes))
			sim.notes[r.cells["note"]] = r.path
		}
		if _, isOverridden := sim.overrides[r.path]; isOverridden && sim.rng.Intn(2) == 0 || sim.rng.Intn(24) == 0 {
			r.cells["verdict"] = ""
			delete(sim.overrides, r.path)
		} else if r.hasGrade() && !isOverridden && sim.rng.Intn(8) == 0 { // no run gives any of these results
			edit := strings.Split(
				sim.pickRandom("Copied,0,5", "Wrong Answer,0,5", "Wrong Answer,1.5,5", "Accepted,4,4"), ",")
			r.cells["verdict"], r.cells["passed"], r.cells["cases"] = edit[0], edit[1], edit[2]
			sim.overrides[r.path] = getResultCells(r)
		} else if !isOverridden && r.kind != blankRow && sim.rng.Intn(16) == 0 {
			r.cells["verdict"] = "Not judged: ill"
			sim.overrides[r.path] = getResultCells(r)
		}
	}
	testutil.WriteFile(sim, "", sim.csvPath, s.formatCSV())
}

// commentOnRandomReports appends a unique comment to random reports.
func (sim *simulation) commentOnRandomReports() {
	paths, _ := fsutil.NewDiskDir(sim.reportsDir).ListFiles(".")
	for _, path := range paths {
		if sim.rng.Intn(6) == 0 {
			sim.comments = append(sim.comments, fmt.Sprintf("<comment %d>", len(sim.comments)))
			testutil.RequireNoError(sim,
				fsutil.AppendToFile(filepath.Join(sim.reportsDir, path), sim.comments[len(sim.comments)-1]))
		}
	}
}

func (sim *simulation) checkReportCommentsPreserved() {
	paths, _ := fsutil.NewDiskDir(sim.reportsDir).ListFiles(".")
	allText := ""
	for _, path := range paths {
		allText += testutil.ReadFile(sim, filepath.Join(sim.reportsDir, path))
	}
	for _, comment := range sim.comments {
		if !strings.Contains(allText, comment) {
			sim.Fatalf("the %s is lost", comment)
		}
	}
}

func TestManualCellsAreNeverLostReplacedOrMoved(t *testing.T) {
	rounds := testutil.ScaleIterations(10)
	if testutil.UnderWine { // a round takes about 100 times as long there
		rounds = 1
	}
	for seed := range int64(rounds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			sim := newSimulation(t, seed)
			for range 8 {
				sim.gradeRandomPaths()
				sim.editRandomCells()
				sim.commentOnRandomReports()
				for range sim.rng.Intn(5) {
					sim.changeSubmission(sim.students[sim.rng.Intn(len(sim.students))])
				}
			}
		})
	}
}
