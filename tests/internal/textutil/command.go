package textutil

import (
	"path/filepath"
	"regexp"
	"strings"
)

// safeArgPattern matches an argument that every shell treats literally, at least in double quotes.
var safeArgPattern = regexp.MustCompile(`^[\pL\pN_./:=+ ()（）@~,-]+$`)

// needsQuotesPattern also matches a flag such as -time=1.5s, which PowerShell would split at its dot or its colon.
var needsQuotesPattern = regexp.MustCompile(`[ ()@~,]|^-.*[.:]`)

// QuoteCommand joins args into a command that is safe to paste. It returns "" if a shell might interpret one of them.
func QuoteCommand(args ...string) string {
	var quoted []string
	for _, arg := range args {
		if !safeArgPattern.MatchString(filepath.ToSlash(arg)) {
			return ""
		}
		if needsQuotesPattern.MatchString(arg) {
			arg = `"` + arg + `"`
		}
		quoted = append(quoted, arg)
	}
	return strings.Join(quoted, " ")
}
