package compat

import (
	"cmp"
	_ "embed"
	"strings"
)

// goAPITable is generated from the lists in GOROOT/api, which a toolchain that Go has downloaded lacks. Go 1.27's names
// are those that its library exports and Go 1.26's does not. Each line has a package, a release, and the names that the
// release added. A package's first line has the release that added the package.
//
//go:generate go test -run TestGoAPITable -update
//go:embed go_api.txt
var goAPITable string

// parseGoAPITable maps each package, such as "strings", and each name added to it later, such as "strings.Cut", to the
// release that introduced it. It omits methods and fields.
func parseGoAPITable() map[string]string {
	releases := map[string]string{}
	for _, line := range strings.Split(strings.TrimSpace(goAPITable), "\n") {
		fields := strings.Fields(line)
		path, release := fields[0], fields[1]
		releases[path] = cmp.Or(releases[path], release)
		for _, name := range fields[2:] {
			releases[path+"."+name] = release
		}
	}
	return releases
}
