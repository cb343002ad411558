package fsutil

import (
	"io"
	"math"
	"os"
	"strings"
)

// A TextOpener is opened each time it is needed, so that it need not be in memory.
type TextOpener func() (io.ReadCloser, error)

// NewStringOpener returns text as a TextOpener.
func NewStringOpener(text string) TextOpener {
	return func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
}

// NewFileOpener returns the contents of the file at path as a TextOpener.
func NewFileOpener(path string) TextOpener {
	return func() (io.ReadCloser, error) { return os.Open(path) }
}

// NewPipeOpener returns the output of write as a TextOpener.
func NewPipeOpener(write func(io.Writer) error) TextOpener {
	return func() (io.ReadCloser, error) {
		reader, writer := io.Pipe()
		go func() { writer.CloseWithError(write(writer)) }()
		return reader, nil
	}
}

// CopyTo writes the text to w.
func (t TextOpener) CopyTo(w io.Writer) error {
	reader, err := t()
	if err != nil {
		return err
	}
	defer reader.Close()
	return copyPooled(w, reader)
}

// ReadPrefix returns the first maxBytes of the text.
func (t TextOpener) ReadPrefix(maxBytes int64) (string, error) {
	reader, err := t()
	if err != nil {
		return "", err
	}
	defer reader.Close()
	var text strings.Builder
	err = copyPooled(&text, io.LimitReader(reader, maxBytes))
	return text.String(), err
}

// ReadAll returns the text.
func (t TextOpener) ReadAll() (string, error) { return t.ReadPrefix(math.MaxInt64) }

// Opener returns the file's contents.
func (f File) Opener() TextOpener { return f.Open }
