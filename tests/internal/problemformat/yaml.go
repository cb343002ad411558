package problemformat

import (
	"fmt"
	"regexp"
	"strings"

	"bfsroutes/tests/internal/fsutil"
)

// A yamlMap has the value of each top-level key of a YAML file, as a flat list of tokens.
// A nested key is a token that ends in a colon. That is enough for the scalars, lists and maps of a Kattis package.
type yamlMap map[string][]string

var (
	yamlKeyPattern   = regexp.MustCompile(`^([\w-]+)\s*:(\s|$)`)
	yamlTokenPattern = regexp.MustCompile(`[^\s,\[\]{}:]+(\s*:)?`)
)

// readYAML reads file, whose top level must be a map in block style.
func readYAML(file fsutil.File) (yamlMap, error) {
	text, err := readSettingsFile(file, maxSettingsBytes)
	text = strings.NewReplacer(`"`, "", "'", "").Replace(commentPattern.ReplaceAllString(text, "$1"))
	values, key := yamlMap{}, ""
	for _, line := range strings.Split(text, "\n") {
		if m := yamlKeyPattern.FindStringSubmatch(line); m != nil {
			key, line = m[1], line[len(m[0]):]
		}
		for _, token := range yamlTokenPattern.FindAllString(line, -1) {
			if strings.Trim(token, "-.|>~") == "" || token == "null" { // syntax, or an empty value
				continue
			}
			if key == "" {
				return nil, fmt.Errorf("no verdict: cannot read %s: expected KEY: VALUE, got %.40q", file.Name, line)
			}
			values[key] = append(values[key], strings.Join(strings.Fields(token), ""))
		}
	}
	return values, err
}

// nestedValue returns the value of nestedKey in the map under key, or "" if it has none.
func (m yamlMap) nestedValue(key, nestedKey string) string {
	var value []string
	isInValue := false
	for _, token := range m[key] {
		if strings.HasSuffix(token, ":") {
			isInValue = token == nestedKey+":"
		} else if isInValue {
			value = append(value, token)
		}
	}
	return strings.Join(value, " ")
}
