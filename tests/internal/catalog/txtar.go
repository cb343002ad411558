package catalog

import (
	"errors"
	"fmt"
	"strings"

	"bfsroutes/tests/internal/fsutil"
)

// A Script is a parsed testscript file. The judge has its own parser, so that it builds without downloading a module.
type Script struct {
	Text     string // the whole file, with LF and with no byte-order mark
	Comment  string // its comment lines, without their #
	Commands []string
	Files    []ScriptFile
}

// A ScriptFile is the section of a script that follows a marker, a line of the form -- NAME --.
type ScriptFile struct{ Name, Text string }

var errUnexpectedFiles = errors.New(`a case must have exactly the files "input" and "answer"; any line of the form ` +
	"-- NAME -- starts a file, so put a case that contains one in cases/, as NAME.in and NAME.out")

// ReadScript reads and parses file. It ignores CRLF line endings and a byte-order mark.
func ReadScript(file fsutil.File) (Script, error) {
	text, err := file.Opener().WithoutBOM().ReadAll()
	if err != nil {
		return Script{}, err
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	script := Script{Text: text}
	preamble, name, rest := cutAtFileMarker(text)
	script.Comment, script.Commands = splitCommentAndCommands(preamble)
	for name != "" {
		next := ScriptFile{Name: name}
		next.Text, name, rest = cutAtFileMarker(rest)
		script.Files = append(script.Files, next)
	}
	// testscript panics on a marker without a name.
	if lines := "\n" + text; strings.Contains(lines, "\n-- --\n") || strings.Contains(lines, "\n-- --\r\n") {
		return Script{}, fmt.Errorf(`%s: found the line "-- --", but %w`, file.Name, errUnexpectedFiles)
	}
	return script, nil
}

// cutAtFileMarker returns the text before and after the first marker in text, and its name, or "" if there is none.
func cutAtFileMarker(text string) (before, name, after string) {
	for rest := text; rest != ""; rest = after {
		var line string
		line, after, _ = strings.Cut(rest, "\n")
		marker, hasPrefix := strings.CutPrefix(strings.TrimSuffix(line, "\r"), "-- ")
		marker, hasSuffix := strings.CutSuffix(marker, " --")
		if name = strings.TrimSpace(marker); hasPrefix && hasSuffix && name != "" {
			return text[:len(text)-len(rest)], name, after
		}
	}
	return text, "", ""
}

// splitCommentAndCommands returns the comment lines of preamble, without their #, and its other non-empty lines.
func splitCommentAndCommands(preamble string) (comment string, commands []string) {
	for _, line := range strings.Split(preamble, "\n") {
		line = strings.TrimSpace(line)
		if text, ok := strings.CutPrefix(line, "#"); ok {
			comment += strings.TrimSpace(text) + "\n"
		} else if line != "" {
			commands = append(commands, line)
		}
	}
	return comment, commands
}
