package main_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bfsroutes/tests/internal/testutil"
)

// Each snippet runs on a new Python and prints nothing. One with a note fails on OpenJudge's Python 3.8. One without a
// note resembles those, but runs on 3.8.
var versionSnippets = []struct{ code, note string }{
	{"import math\nmath.lcm(2, 3)", "Line 2: Python 3.8 has no math.lcm"},
	{"import math as m\nm.cbrt(8)", "no math.cbrt"},
	{"from math import lcm as l", "Line 1: Python 3.8 has no math.lcm"},
	{"from math import *\nexp2(3)", "Line 2: Python 3.8 has no math.exp2"},
	{"from math import *\nclass A:\n  def lcm(self): return lcm(2, 3)\nA().lcm()",
		"Line 3: Python 3.8 has no math.lcm"},
	{"from math import sumprod", "no math.sumprod"},
	{"from math import nextafter", "no math.nextafter"},
	{"from math import ulp", "no math.ulp"},
	{"import math\nmath.gcd(2, 4, 6)", "only two numbers"},
	{"import __main__\nfrom functools import cache", "Line 2: Python 3.8 has no functools.cache"},
	{"from functools import cache", "no functools.cache"},
	{"import functools\n@functools.cache\ndef f(): pass", "Line 2: Python 3.8 has no functools.cache"},
	{"def f():\n  import itertools\n  itertools.pairwise([])\nf()", "no itertools.pairwise"},
	{"from itertools import batched", "no itertools.batched"},
	{"import heapq\ndef f(): heapq.heappush_max([], 1)\nimport sys\nsys.hexversion < 0x3090000 and f()",
		"no heapq.heappush_max"},
	{"from typing import Self", "no typing.Self"},
	{"from typing import TypeAlias", "no typing.TypeAlias"},
	{"from graphlib import TopologicalSorter", "no graphlib"},
	{"'ab'.removeprefix('a')", "no .removeprefix()"},
	{"s = 'ab'\ns.removesuffix('b')", "no .removesuffix()"},
	{"(5).bit_count()", "no .bit_count()"},
	{"list(map(int.bit_count, [1]))", "no .bit_count()"},
	{"import collections\ncollections.Counter().total()", "no .total()"},
	{"from bisect import *\nbisect_left([1], 1, key=abs)", "bisect_left() takes no key="},
	{"zip([], [], strict=True)", "zip() takes no strict="},
	{"def f(xs: list[int]): pass", "does not take list[...]"},
	{"def f() -> tuple[int, int]: pass", "does not take tuple[...]"},
	{"from collections import deque\nq: deque[int] = deque()", "Line 2: Python 3.8 does not take deque[...]"},
	{"def g(list): pass\nGrid = list[list[int]]", "Line 2: Python 3.8 does not take list[...]"},
	{"def f(x: int | None): pass", "join types"},
	{"{1: 2} | {}", "join dicts"},
	{"match 1:\n  case _: pass", "Line 1: Python 3.8 has no match"},
	{"with (open(__file__) as a, open(__file__) as b): pass", "no brackets"},
	{"type Row = int", "does not have this syntax"},
	{`f"{"-".join([])}"`, "its own quote"},
	{`f"{'\n'.join([])}"`, "backslash"},
	{"f'{1 +\n2}'", "line break"},
	{"import mypy_extensions", "mypy_extensions is not part of Python, so it may be missing"},

	{"def lcm(a, b): return a\nlcm(2, 3)", ""},
	{"from math import *\ndef lcm(a, b): return gcd(a, b)\nlcm(2, 3)", ""},
	{"from functools import *\ncache = {}\ncache[1] = 2", ""},
	{"from functools import lru_cache as cache\n@cache(None)\ndef f(): pass", ""},
	{"try:\n  from functools import cache\nexcept ImportError:\n  cache = None", ""},
	{"import math\nif hasattr(math, 'lcm'): math.lcm(2, 3)", ""},
	{"class Big:\n  def bit_count(self): pass\nBig().bit_count()", ""},
	{"class A: total = 0\nA.total += 1", ""},
	{"import bisect\nbisect.bisect([1], 1, lo=0)\nsorted([], key=abs)", ""},
	{"from __future__ import annotations\ndef f(xs: list[int]) -> int | None: pass", ""},
	{"from typing import List\ndef f(xs: List[int], ys: 'list[int]'): pass", ""},
	{"list = [1]\nlist[0]", ""},
	{"def f():\n  global list\n  list = '1 2'.split()\ndef g(): return list[0]\nf(); g(); list[0]", ""},
	{"import builtins, time, itertools, threading, math, io, re", ""},
	{"def f(dict): return dict[1]\nf({1: 2})", ""},
	{"with open(__file__) as (f): pass", ""},
	{"{1: 2}.keys() | {3: 4}", ""},
	{"class A: total = lambda self: 1\nA().total()", ""},
	{"class A: pass\na = A()\na.total = int\na.total()", ""},
	{"class A:\n  def f(self, a: 'A'):\n    def g(b: A): pass\ndef h(a: A): pass\nA().f(1)", ""},
	{"match = 1\n{1} | {match}\n# math.lcm\n'functools.cache'", ""},
	{"with (open(__file__)) as f, (open(__file__)): pass", ""},
	{`f"{'-'.join([])}\n"; f"""{"a"}"""`, ""},
	{"import sys, os.path, heapq, collections.abc, decimal, array", ""},
}

// Each snippet runs without an error. pylint rejects those with a note, and accepts the others.
var lintSnippets = []struct{ code, note string }{
	{"def f(): pass\ndef f(): pass", "Line 2: pylint makes this a Compile Error: f is defined twice."},
	{"from math import gcd\ndef gcd(a, b): pass", "Line 2: pylint makes this a Compile Error: gcd is defined twice."},
	{"class A:\n  def __init__(self): pass\n  def __init__(self, a): pass", "__init__ is defined twice."},
	{"def f(absent):\n  return absent\ndef g():\n  return absent",
		"Line 4: pylint makes this a Compile Error: absent is not defined."},
	{"if 0: print(absent)", "absent is not defined."},
	{"def f():\n  global n\n  n += 1\nn = 0\nf()",
		"Line 3: pylint makes this a Compile Error: the global n is changed before it is set. " +
			"Assign it above the function."},
	{"def f(x):\n  global n\n  if x:\n    n += 1\ndef main():\n  global n\n  n = 0\n  f(1)\nmain()",
		"the global n is changed"},
	{"def f(k):\n  global best\n  best = max(best, k)\nbest = 0\nf(1)",
		"Line 3: pylint makes this a Compile Error: the global best"},
	{"def f():\n  global n\n  if n > 0: return\n  n += 1\nn = 0\nf()", "the global n is changed"},
	{"for _ in 'ab':\n  def f(): pass\n  def f(): pass",
		"Line 3: pylint makes this a Compile Error: f is defined twice."},
	{"from functools import lru_cache\ndef f(): pass\n@lru_cache(None)\ndef f(): pass", "f is defined twice."},
	{"# pylint: disable=invalid-name\ndef f(): pass\ndef f(): pass", "f is defined twice."},
	{"def f():\n  xs: list[int] = []\nf()", "Line 2: pylint makes this a Compile Error: list[...] is no type there."},
	{"from typing import List\nimport collections as c\nclass A:\n  def f(self):\n    self.q: List[c.deque[int]] = []",
		"Write just deque."},

	{"from __future__ import annotations\ndef f():\n  xs: list[int] = []", ""},
	{"from typing import List\ndef f(dict):\n  a: List[int] = []\n  b: 'list[int]' = []\n  c: dict[1] = 0", ""},
	{"def f(): return b\nif 0: del b", ""},
	{"from collections import deque\ndef f():\n  q: deque[int] = []\ndef g():\n  global deque\n  deque = [1]", ""},
	{"class NodeBase:\n  def f(self):\n    xs: list[int] = []", ""},
	{"class A:\n  def f(self):\n    xs: list[int] = []\n  def g(self): raise NotImplementedError", ""},
	{"def f():\n  xs: list[int] = []  # pylint: disable=E1136", ""},
	{"# pylint: skip-file\ndef f(): pass\ndef f(): return absent", ""},
	{"def f(): return later\nlater = 1\nf = f()", ""},
	{"if 1:\n  def f(): pass\nelse:\n  def f(): pass", ""},
	{"def _(): pass\ndef _(): pass", ""},
	{"class A:\n  @property\n  def x(self): pass\n  @x.setter\n  def x(self, v): pass", ""},
	{"from math import *\ndef f(): return sqrt(2)", ""},
	{"try: raw_input\nexcept NameError: pass", ""},
	{"def top():\n  x = 1\n  return [x for y in 'a' if y], __name__, exit", ""},
	{"try: pass\nexcept OSError as error: print(error)", ""},
	{"n = 0\ndef f():\n  global n\n  n += 1\nf()", ""},
	{"def f(k):\n  global n\n  if k > n:\n    n = k\nn = 0\nf(1)", ""},
	{"for _ in 'ab':\n  def f(k):\n    global total\n    total += k\n  total = 0\n  f(1)", ""},
	{"# pylint: disable=function-redefined\ndef f(): pass\ndef f(): pass", ""},
	{"if 1:\n  f = 1\nelse:\n  def f(): pass\n  def f(): pass", ""},
	{"def f():\n  global n\n  m = [n for _ in 'a']\n  n = m\nn = 0\nf()", ""},
	{"def __f(): pass\ndef __f(): pass", ""},
	{"from typing import overload\n@overload\ndef f(a: int): pass\ndef f(a): pass", ""},
	{"def f():\n  global n\n  for _ in 'ab':\n    n += 1\nn = 0\nf()", ""},
	{"def g(n):\n  n += 1\ndef f():\n  global n\n  n = 1\nf()", ""},
}

var openJudgePylintArgs = []string{"-m", "pylint", "--persistent=n", "--errors-only"}

func TestNumpyIsNotAllowed(t *testing.T) {
	t.Parallel()
	testutil.RequireTools(t, "python3")
	cases := t.TempDir()
	testutil.WriteFile(t, cases, "in.txt", "")
	testutil.WriteFile(t, cases, "out.txt", "")
	source := testutil.WriteFile(t, t.TempDir(), "mine.py", "def unused():\n  import numpy.linalg\n")
	testutil.RequireMatch(t, runJudgeForVerdict(t, ac, cases, source),
		`On OpenJudge:\n(.*pylint.*\n)? +Line 2: numpy is not allowed there`)
}

func TestOpenJudgeNotesMatchPython38Behaviour(t *testing.T) {
	oldPython, newPython := testutil.GetFlagOrSkip(t, "old-python"), testutil.GetFlagOrSkip(t, "new-python")
	t.Parallel()
	cases := t.TempDir()
	testutil.WriteFile(t, cases, "1.in", "")
	testutil.WriteFile(t, cases, "1.out", "")
	// This module shadows the installed pylint, and has a version that the judge must not use.
	otherPylint := filepath.Dir(testutil.WriteFile(t, t.TempDir(), "pylint.py", "__version__ = '2.9.6'"))
	judge := func(t *testing.T, python, source string) *exec.Cmd {
		cmd := testutil.NewJudgeCommand(t, "-compiler", python, cases, source)
		cmd.Env = append(cmd.Env, "PYTHONPATH="+otherPylint)
		return cmd
	}
	// checkNote checks that code gets note under each of pythons, and that oldPython with oldPythonArgs fails on code
	// if and only if note is not empty.
	checkNote := func(t *testing.T, code, note string, pythons []string, oldPythonArgs ...string) {
		source := testutil.WriteFile(t, t.TempDir(), "mine.py", code+"\n")
		for _, python := range pythons {
			output := testutil.CollapseWhitespace(requireVerdict(t, judge(t, python, source), ac))
			if !strings.Contains(output, note) || strings.Contains(output, "On OpenJudge:") != (note != "") {
				t.Errorf("code %q: want the note %q; got: %s", code, note, output)
			}
		}
		output, err := exec.Command(oldPython, append(oldPythonArgs, source)...).CombinedOutput()
		if (err != nil) != (note != "") {
			t.Errorf("%q has the note %q, but Python 3.8 gives %v:\n%s", code, note, err, output)
		}
	}
	bothPythons := []string{oldPython, newPython}
	for _, s := range versionSnippets {
		t.Run("python", func(t *testing.T) {
			t.Parallel()
			if s.note == "" {
				checkNote(t, s.code, "", bothPythons)
				return
			}
			checkNote(t, s.code, s.note, []string{newPython})
			// oldPython must exit before it executes the snippet. It may still reject the snippet's syntax.
			source := testutil.WriteFile(t, t.TempDir(), "mine.py", "raise SystemExit\n"+s.code+"\n")
			output, _ := judge(t, oldPython, source).Output()
			note := regexp.MustCompile(`^Line \d+: `).ReplaceAllString(s.note, "")
			testutil.RequireMatch(t, testutil.CollapseWhitespace(string(output)),
				`SyntaxError.*Compile Error: |On OpenJudge: .*`+regexp.QuoteMeta(note))
		})
	}
	for _, s := range lintSnippets {
		t.Run("pylint", func(t *testing.T) {
			t.Parallel()
			checkNote(t, s.code, s.note, bothPythons, openJudgePylintArgs...)
		})
	}
}

func TestInstalledPylintReplacesEmulation(t *testing.T) {
	python := testutil.GetFlagOrSkip(t, "old-python")
	t.Parallel()
	const skipFileHint = ` To turn pylint off, make "# pylint: skip-file" the first line\.`
	const unsubscriptableCode = "best = None\nfor k in [1]:\n  if best is None or k > best[0]: best = (k, k)"
	home := t.TempDir()
	pylintrc := testutil.WriteFile(t, home, "pylintrc", "[MESSAGES CONTROL]\ndisable=E1136\n")
	for _, c := range []struct{ code, notes string }{
		{unsubscriptableCode, `On OpenJudge: Line 3: .* Compile Error: Value 'best' is unsubscriptable \(E1136\)\.` +
			skipFileHint},
		{"# pylint: skip-file\n" + unsubscriptableCode, ``},
		{"def f(): pass\ndef f(): pass",
			`On OpenJudge: Line 2: [^:]*: function already [^:]* \(E0102\)\. Line 2: f is defined twice\. [^:]*` +
				skipFileHint},
		{"def f(a): pass\nif 0: f(1, key=2)",
			`On OpenJudge: Line 2: .* Compile Error: [^:]* \(E1123\)\.` + skipFileHint},
		{"def f():\n  global area\n  area += 1\narea = 0\nf()",
			`On OpenJudge: Line 3: .*\(E060[12]\)\. Line 3: [^:]* Assign it above the function\.` + skipFileHint},
		{"if 0: print(absent)\n" + strings.Repeat("elif 0: pass\n", 400),
			`On OpenJudge: Line 1: .* absent is not defined\. .* by pylint, which crashed on it \(F0002\)\.`},
	} {
		source := testutil.WriteFile(t, t.TempDir(), "mine.py", c.code+"\nprint('done')\n")
		for _, sandboxFlag := range []string{"-confine", "-confine=false"} {
			cmd := testutil.NewJudgeCommand(t, "-compiler", python, sandboxFlag, writeCasesDir(t, ""), source)
			cmd.Env = append(cmd.Env, "PYLINTRC="+pylintrc)
			testutil.RequireMatch(t, testutil.CollapseWhitespace(requireVerdict(t, cmd, ac)),
				` kB `+c.notes+` ?Accepted: `)
		}
	}
}

func TestOpenJudgeNotesOnTheNewestPython(t *testing.T) {
	newest, old := testutil.GetFlagOrSkip(t, "newest-python"), testutil.GetFlagOrSkip(t, "old-python")
	t.Parallel()
	for code, notes := range map[string]string{
		"class Node:\n  def __lt__(self, other: Node): pass": `Line 2: .* does not know the type Node [^:]*`,
		"def f() -> Later: pass\nclass Later: pass":          `Line 1: .* does not know the type Later [^:]*`,
		"class Node:\n  next: Node":                          `Line 2: .* does not know the type Node [^:]*`,
		"match {}:\n  case {**rest}: len(rest)":              `Line 1: Python 3.8 has no match [^:]*`,
		"import collections, math\nmath.lcm(2, 3)":           `Line 2: Python 3.8 has no math.lcm[^:]*`,
	} {
		source := testutil.WriteFile(t, t.TempDir(), "mine.py", code+"\nprint('done')\n")
		report := testutil.CollapseWhitespace(runJudgeForVerdict(t, ac, "-compiler", newest, writeCasesDir(t, ""),
			source))
		testutil.RequireMatch(t, report, `On OpenJudge: `+notes+` Accepted: `)
		testutil.RunExpectingExitCode(t, exec.Command(old, source), 1)
	}
}

// In Homebrew's Python, sys.base_prefix is a symlink, whereas the paths of the modules are resolved.
func TestStandardModulesOfSymlinkedPythonAreRecognized(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "python3", "sh")
	t.Parallel()
	dir := t.TempDir()
	const relink = "import os, sys\nlink = os.path.join(os.path.dirname(__file__), 'home')\n" +
		"os.path.exists(link) or os.symlink(sys.base_prefix, link)\nsys.base_prefix = link\n"
	testutil.WriteFile(t, dir, "sitecustomize.py", relink)
	cmd := testutil.NewJudgeCommand(t, writeCasesDir(t, ""),
		testutil.WriteFile(t, t.TempDir(), "mine.py", "import collections\nprint('done')"))
	cmd.Env = append(cmd.Env, "PYTHONPATH="+dir)
	if report := requireVerdict(t, cmd, ac); strings.Contains(report, "On OpenJudge") {
		t.Errorf("want no OpenJudge finding; got:\n%s", report)
	}
}
