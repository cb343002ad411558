package toolchain

import (
	"bytes"
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/textutil"
)

// A Program is a source and the result of its build.
type Program struct {
	Source    fsutil.File
	Code      string
	Toolchain *Toolchain

	Compiled        bool             // it is ready to run
	LacksEntryPoint bool             // the compiler succeeded, but produced nothing to run
	Messages        textutil.Excerpt // the compiler's

	dir           string // the build directory
	entryPath     string // absolute
	compilerInput string // the source's path in the compiler's arguments
	sourceDir     string // the directory of the files that the source may include or import
	memoryKB      int64
	buildTime     time.Duration // 0 if it came from the cache
	sanitizerEnv  []string      // nil unless it was built with sanitizers
}

// EntryPath returns the path of the file that is run.
func (p *Program) EntryPath() string { return p.entryPath }

func (p *Program) compilerFlags() []string { return p.Toolchain.settings.Flags }

// restoreSourceNameInExcerpt returns a build's or run's messages with the user's file name in place of the copy's path.
func (p *Program) restoreSourceNameInExcerpt(messages textutil.Excerpt) textutil.Excerpt {
	messages.Head, messages.Tail = p.restoreSourceNameInText(messages.Head), p.restoreSourceNameInText(messages.Tail)
	return messages
}

// sourceCopyPattern matches a path that may be that of the source's copy. The groups are the preceding character and
// the file name. It matches any build directory, as a cached program names the one that it was built in.
var sourceCopyPattern = regexp.MustCompile(
	`(^|[\s"(])(?:[^\s"(]*` + buildDirPrefix + `\d+[/\\]|\.[/\\])?(main\.\w+|\w+\.java)`)

func (p *Program) restoreSourceNameInText(text string) string {
	// Remove the temporary directory's path first: it may contain spaces, which sourceCopyPattern does not match.
	prefixPath := filepath.Join(filepath.Dir(p.Toolchain.settings.WorkDir), WorkDirPrefix)
	text = strings.NewReplacer(prefixPath, WorkDirPrefix, filepath.ToSlash(prefixPath), WorkDirPrefix).Replace(text)
	return sourceCopyPattern.ReplaceAllStringFunc(text, func(path string) string {
		m := sourceCopyPattern.FindStringSubmatch(path)
		if m[2] != p.Toolchain.Language.sourceName {
			return path
		}
		return m[1] + filepath.Base(p.Source.Name)
	})
}

// FindUnsubmittedDependency returns a sibling of the source that messages report as missing, or "".
func (p *Program) FindUnsubmittedDependency(messages string) string {
	language := p.Toolchain.Language
	if language.missingFilePattern == nil {
		return ""
	}
	for _, m := range language.missingFilePattern.FindAllStringSubmatch(messages, 10) {
		for _, file := range []string{m[1], m[1] + filepath.Ext(language.sourceName)} {
			if p.Source.HasSibling(file) {
				return file
			}
		}
	}
	return ""
}

var errorLinePattern = regexp.MustCompile(`(?m)^\S.*(error|Error|Exception).*|^panic: .*|^\S.*\.go:\d+:.*`)

// ExtractErrorLine returns the line of message that is most likely to name the cause.
func ExtractErrorLine(message string) string {
	line := errorLinePattern.FindString(message)
	if line == "" {
		line, _, _ = strings.Cut(strings.TrimSpace(message), "\n")
	}
	return textutil.Truncate(strings.TrimSpace(line), 300)
}

// StaticDataKB returns the size of the program's global data, or 0 if that is unknown. It reads only ELF binaries.
func (p *Program) StaticDataKB() (kB int64) {
	file, err := elf.Open(p.entryPath)
	if err != nil {
		return 0
	}
	defer file.Close()
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD && segment.Flags&elf.PF_W != 0 {
			kB += int64(segment.Memsz >> 10)
		}
	}
	return kB
}

// CallsCFunction reports whether a call of the C library's function is in the source, and survived preprocessing.
func (p *Program) CallsCFunction(function string) bool {
	if !p.Compiled || !p.Toolchain.Language.isCFamily || !strings.Contains(p.Code, function) {
		return false
	}
	binary, _ := os.ReadFile(p.entryPath)
	return bytes.Contains(binary, []byte(function))
}
