package diagnosis

import (
	"context"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/grade"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

// A student who gives Python the stated limit with -time has a tenth of what OpenJudge allows.
func TestNotesNeverSuggestStatedTimeLimitForPython(t *testing.T) {
	testutil.RequireTools(t, "python3")
	source := fsutil.NewFile(testutil.WriteFile(t, t.TempDir(), "a.py", ""))
	python, err := getPythonBuilder().Build(context.Background(), source, func(toolchain.LimitAllowance) int64 {
		return 0
	})
	testutil.RequireNoError(t, err)
	for _, c := range []struct {
		program   *toolchain.Program
		isDefault bool
		userLimit time.Duration
		want      string
	}{
		{python, true, 0, `default\. If the problem states more, write that in a/flags.txt, as in -time 2s\. .*`},
		{python, false, time.Second, `OpenJudge allows Python about ten times the stated limit\. .*`},
		{python, false, 0, `^(The time limit is usually .* 0 ms\.)?`},
		{newProgram("a.c", ""), true, 0, `give its limit with -time\. To keep it, write that in a/flags.txt\.`},
		{newProgram("a.c", ""), false, time.Second, `^(The time limit is usually .* 0 ms\.)?`},
	} {
		g := grade.Grader{Problem: problem.Problem{FlagsFile: "a/flags.txt"},
			UserLimits: problem.Limits{Time: c.userLimit}}
		e := collectEvidence(context.Background(), g, grade.SourceResult{
			Program: c.program, HasDefaultTime: c.isDefault, TotalCPU: time.Second,
			Cases: []grade.CaseResult{{CheckResult: problem.CheckResult{Verdict: problem.TimeLimitExceeded}}},
		}, Options{})
		testutil.RequireMatch(t, strings.Join(rankFindings(noteLimitsMayDifferOnJudge(e, nil)).Notes, ""), c.want+"$")
		testutil.RequireMatch(t, warnAboutTotalTimeLimit(e)[0], c.want+"$")
	}
}
