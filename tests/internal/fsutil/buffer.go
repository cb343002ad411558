package fsutil

import (
	"io"
	"sync"
)

const bufferBytes = 64 << 10

// bufferPool exists because new buffers for a small case would cost more than its comparison.
var bufferPool = sync.Pool{New: func() any { return new([bufferBytes]byte) }}

// GetBuffer returns 64 KiB with arbitrary contents, for PutBuffer to release.
func GetBuffer() []byte { return bufferPool.Get().(*[bufferBytes]byte)[:] }

// PutBuffer releases a buffer from GetBuffer.
func PutBuffer(buffer []byte) { bufferPool.Put((*[bufferBytes]byte)(buffer)) }

// copyPooled is io.Copy with a pooled buffer.
func copyPooled(w io.Writer, r io.Reader) error {
	buffer := GetBuffer()
	defer PutBuffer(buffer)
	// The wrappers hide os.File's ReadFrom and WriteTo, which allocate their own buffers.
	_, err := io.CopyBuffer(struct{ io.Writer }{w}, struct{ io.Reader }{r}, buffer)
	return err
}
