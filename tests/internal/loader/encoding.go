package loader

import (
	"bufio"
	"errors"
	"fmt"
	"unicode/utf8"

	"bfsroutes/tests/internal/fsutil"
)

var errNotUTF8 = errors.New("is not UTF-8 text; save it as UTF-8")

// normalizeAnswer returns original with LF line ends and no BOM. It returns errNotUTF8 for any other encoding.
func normalizeAnswer(original fsutil.TextOpener) (fsutil.TextOpener, error) {
	return original.WithoutBOM().WithLFNewlines(), checkUTF8(original)
}

func checkUTF8(text fsutil.TextOpener) error {
	file, err := text()
	if err != nil {
		return err
	}
	defer file.Close()
	pieces := bufio.NewScanner(file)
	buffer := fsutil.GetBuffer()
	defer fsutil.PutBuffer(buffer)
	pieces.Buffer(buffer, maxTextBytes)
	pieces.Split(splitAtRuneBoundary)
	for pieces.Scan() {
		if !utf8.Valid(pieces.Bytes()) {
			return errNotUTF8
		}
	}
	return pieces.Err()
}

// splitAtRuneBoundary is a bufio.SplitFunc that returns long pieces of text, and never splits a rune.
func splitAtRuneBoundary(text []byte, atEnd bool) (size int, piece []byte, err error) {
	if atEnd && len(text) > 0 {
		return len(text), text, nil
	}
	for size = len(text) - 1; size > 0; size-- {
		if utf8.RuneStart(text[size]) {
			return size, text[:size], nil
		}
	}
	return 0, nil, nil
}

// normalizeInput returns original as OpenJudge would give it to a solution: with LF line ends and no BOM.
// It refuses UTF-16, from which a correct solution would read nothing. name is for the error.
func (l *loader) normalizeInput(name string, original fsutil.TextOpener) (fsutil.TextOpener, error) {
	switch start, err := original.ReadPrefix(2); {
	case err != nil:
		return nil, err
	case start == "\xff\xfe" || start == "\xfe\xff":
		return nil, fmt.Errorf("%s is UTF-16, as PowerShell's > writes it, and not UTF-8 text; save it as UTF-8", name)
	case l.settings.Comparison.Exact && !l.settings.Comparison.ByTokens:
		return original, nil
	case l.Purpose == ForReading: // an exported input keeps its line ends, as its size decides its index
		return original.WithoutBOM(), nil
	}
	return original.WithoutBOM().WithLFNewlines(), nil
}

// normalizeInputString is normalizeInput for an input that is in memory.
func (l *loader) normalizeInputString(name, input string) (string, error) {
	normalized, err := l.normalizeInput(name, fsutil.NewStringOpener(input))
	if err != nil {
		return "", err
	}
	return normalized.ReadAll()
}
