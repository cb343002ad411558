// Package catalog provides the bundle's problems. Each has a data directory, tests/testdata/NAME.
package catalog

import (
	"slices"
	"strings"
	"unicode"

	"bfsroutes/tests/internal/compare"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/sliceutil"
)

// HasProblem reports whether name is a problem's full name, not an alias.
func (b Bundle) HasProblem(name string) bool { return slices.Contains(b.Names, name) }

// Aliases returns the aliases of the problem called name, shortest first, except those shared with another problem.
func (b Bundle) Aliases(name string) []string {
	return sliceutil.Filter(deriveAliases(name), func(alias string) bool {
		sharesAlias := func(other string) bool { return other != name && slices.Contains(deriveAliases(other), alias) }
		return alias != "" && !slices.ContainsFunc(b.Names, sharesAlias)
	})
}

// deriveAliases returns the candidate aliases for name, such as 07206 and t07206 for p_t07206.
func deriveAliases(name string) []string {
	short := strings.ToLower(strings.TrimPrefix(name, "p_"))
	number := strings.TrimLeftFunc(short, unicode.IsLetter)
	if strings.Trim(number, "0123456789") != "" {
		return []string{short}
	}
	return []string{number, short}
}

// Lookup returns the problem called nameOrAlias, without its cases, or nil.
func (b Bundle) Lookup(nameOrAlias string) *problem.Problem {
	for _, name := range b.Names {
		if name == nameOrAlias || slices.Contains(b.Aliases(name), strings.ToLower(nameOrAlias)) {
			p := attachSolverAndGenerator(problem.Problem{Name: name, IsBundled: true})
			p.Check = compare.Comparison{}.NewCheckForProblem(p)
			return &p
		}
	}
	return nil
}
