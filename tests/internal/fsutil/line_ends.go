package fsutil

import (
	"bufio"
	"bytes"
	"io"
)

// BOM is the byte-order mark in UTF-8.
const BOM = "\uFEFF"

// WithoutBOM returns the text without the BOM that it may start with.
func (t TextOpener) WithoutBOM() TextOpener {
	return func() (io.ReadCloser, error) {
		reader, err := t()
		if err != nil {
			return nil, err
		}
		buffered := bufio.NewReaderSize(reader, len(BOM)) // it passes longer reads through
		if start, _ := buffered.Peek(len(BOM)); string(start) == BOM {
			buffered.Discard(len(BOM))
		}
		return struct {
			io.Reader
			io.Closer
		}{buffered, reader}, nil
	}
}

// WithLFNewlines returns the text with LF in place of each CRLF, each lone CR, and each CRLF that was converted twice.
func (t TextOpener) WithLFNewlines() TextOpener {
	return func() (io.ReadCloser, error) {
		reader, err := t()
		return lfReader{reader, bufio.NewReader(reader)}, err
	}
}

type lfReader struct {
	io.Closer
	source *bufio.Reader
}

func (r lfReader) Read(buffer []byte) (keptCount int, err error) {
	size, err := r.source.Read(buffer)
	if bytes.IndexByte(buffer[:size], '\r') < 0 {
		return size, err
	}
	ahead, aheadErr := r.source.Peek(2) // a line end may continue in the next read
	if aheadErr != nil && aheadErr != io.EOF {
		err = aheadErr
	}
	original := append(buffer[:size:size], ahead...)
	for i, c := range original[:size] {
		if c == '\r' {
			if rest := original[i+1:]; bytes.HasPrefix(rest, []byte("\n")) || bytes.HasPrefix(rest, []byte("\r\n")) {
				continue
			}
			c = '\n'
		}
		buffer[keptCount] = c
		keptCount++
	}
	return keptCount, err
}
