package main_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

// setOrderSource prints a set of 26 strings, whose order almost certainly differs for each hash seed.
const setOrderSource = "print(*set('abcdefghijklmnopqrstuvwxyz'), sep='')"

var setOrderPattern = regexp.MustCompile(`actual +"(\w{26})`)

func TestHashSeedIsStablePerCaseAndDiffersBetweenCases(t *testing.T) {
	testutil.RequireTools(t, "python3")
	t.Parallel()
	cases, source := writeCasesDir(t, "", ""), testutil.WriteFile(t, t.TempDir(), "mine.py", setOrderSource)
	getSetOrder := func(args ...string) string {
		return setOrderPattern.FindStringSubmatch(runJudgeForVerdict(t, wa, append(args, source)...))[1]
	}
	first := getSetOrder(cases)
	repeats := []string{getSetOrder(cases, "-confine"), getSetOrder(cases, "-case", "1"),
		getSetOrder(filepath.Dir(cases))}
	second := getSetOrder(cases, "-case", "2")
	if second == first || !slices.Equal(repeats, []string{first, first, first}) {
		t.Errorf("case 1 has the orders %s and %s, want all equal; case 2 has %s, want a different one",
			first, repeats, second)
	}

	savedDir := t.TempDir()
	testutil.WriteFile(t, savedDir, "z.in.txt", "")
	testutil.WriteFile(t, savedDir, "z.out.txt", "")
	seed := testutil.WriteFile(t, t.TempDir(), "seed.py", "print(1)")
	stressOrder := getSetOrder("stress", savedDir, "-generator", seed, "-reference", seed, "-save",
		filepath.Join(savedDir, "found"))
	if savedOrder := getSetOrder(savedDir); savedOrder != stressOrder {
		t.Errorf("the saved case has the order %s, want %s, as in stress", savedOrder, stressOrder)
	}
}

// If the normalized copy of a case had another hash seed, half of the copies would pass, and the report would blame the
// missing newline.
func TestNormalizedCaseKeepsHashSeed(t *testing.T) {
	testutil.RequireTools(t, "python3")
	t.Parallel()
	cases, source := t.TempDir(), testutil.WriteFile(t, t.TempDir(), "mine.py", "print(*set(input().split()))")
	names := strings.Fields("1 2 3 4 5 6 7 8")
	for _, name := range names {
		testutil.WriteFile(t, cases, name+".in", "a b")
		testutil.WriteFile(t, cases, name+".out", "a b\n")
		report, _ := testutil.NewJudgeCommand(t, cases, source, "-case", name).Output()
		if strings.Contains(string(report), "newline") {
			t.Errorf("case %s: want no mention of a newline; got:\n%s", name, report)
		}
	}
}
