package compat

import (
	"flag"
	"fmt"
	"go/version"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "regenerate go_api.txt")

var (
	// apiLinePattern matches a line of GOROOT/api, such as "pkg strings, func Cut(string, string) (string, string,
	// bool)". The groups are the package and the name, which is empty for a method.
	apiLinePattern = regexp.MustCompile(`(?m)^pkg ([^ ,]+)[^,]*, \w+ (\w*)`)

	// omittedPackagePattern matches the large packages whose names no solution needs.
	omittedPackagePattern = regexp.MustCompile(`^(syscall|debug|crypto|net|go|database|testing|log/syslog)(/|$)`)
)

// buildAPITable returns the table for the lists in dir of releases, which are sorted oldest first. A name is listed
// again when it is changed or deprecated, so only its first release counts.
func buildAPITable(t *testing.T, dir string, releases []string) string {
	lines, isKnown := map[string][]string{}, map[string]bool{}
	for _, release := range releases {
		list, err := os.ReadFile(filepath.Join(dir, release+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		addedNames := map[string]string{}
		for _, m := range apiLinePattern.FindAllStringSubmatch(string(list), -1) {
			path, name := m[1], m[2]
			if lines[path] == nil {
				addedNames[path] = ""
			} else if name != "" && !isKnown[path+"."+name] && !omittedPackagePattern.MatchString(path) {
				addedNames[path] += " " + name
			}
			isKnown[path+"."+name] = true
		}
		for path, names := range addedNames {
			lines[path] = append(lines[path], fmt.Sprint(path, " ", release, names, "\n"))
		}
	}
	var table []string
	for _, path := range slices.Sorted(maps.Keys(lines)) {
		table = append(table, lines[path]...)
	}
	return strings.Join(table, "")
}

// Releases after the table's last are left out, so that a new Go does not fail this.
func TestGoAPITableMatchesGOROOT(t *testing.T) {
	t.Parallel()
	root, _ := exec.Command("go", "env", "GOROOT").Output()
	dir := filepath.Join(strings.TrimSpace(string(root)), "api")
	var releases []string
	lists, _ := fs.Glob(os.DirFS(dir), "go1*.txt")
	for _, list := range lists {
		release := strings.TrimSuffix(filepath.Base(list), ".txt")
		if *update || strings.Contains(goAPITable, " "+release+"\n") || strings.Contains(goAPITable, " "+release+" ") {
			releases = append(releases, release)
		}
	}
	if releases == nil {
		t.Skip("this Go has no api directory")
	}
	slices.SortFunc(releases, version.Compare)
	table := buildAPITable(t, dir, releases)
	if *update {
		if err := os.WriteFile("go_api.txt", []byte(table), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	known := parseGoAPITable()
	for _, line := range strings.Split(strings.TrimSpace(table), "\n") {
		fields := strings.Fields(line)
		path, release := fields[0], fields[1]
		isMissing := func(name string) bool { return known[path+"."+name] != release }
		if known[path] == "" || slices.ContainsFunc(fields[2:], isMissing) {
			t.Errorf("go_api.txt lacks %q: run go generate", line)
		}
	}
}

func TestGoAPITableReachesGo127(t *testing.T) {
	if release := parseGoAPITable()["strings.CutLast"]; release != "go1.27" {
		t.Errorf("strings.CutLast has the release %q, want go1.27", release)
	}
}
