// Package tests embeds the cases of the maze and the horse for the judge, as only a package in an ancestor directory
// can embed them. README.md describes the tests in this directory.
package tests

import "embed"

// GoVersion is the oldest Go that each problem's main.go must work with. Raise it if your judge has a newer one.
const GoVersion = "go1.10"

// ForOpenJudge makes a solution fail the tests if it has syntax, a name or a module that OpenJudge would reject.
// Set it to false if you use another judge.
const ForOpenJudge = true

// Stored contains the scripts in the answers directories of those two problems. All other data is read from the disk.
// A name must start and end with a letter or a digit, as a name that Go cannot embed would fail the build.
//
//go:embed testdata/p_maze/answers/[0-9A-Za-z]*[0-9A-Za-z].txtar
//go:embed testdata/p_t07206/answers/[0-9A-Za-z]*[0-9A-Za-z].txtar
var Stored embed.FS
