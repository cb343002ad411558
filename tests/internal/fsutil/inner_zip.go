package fsutil

import (
	"bytes"
	"io"
	"sync"
)

// An innerZip is a zip in a zip. It is decompressed into memory, as archive/zip needs random access.
type innerZip struct {
	file  File
	size  int64
	cache *innerZipCache // shared by all zips in the outer one
}

// innerZipCache holds the inner zip that was read last. A class is read in order, so one at a time is enough.
type innerZipCache struct {
	sync.Mutex
	path string
	data []byte
}

func (z innerZip) ReadAt(buffer []byte, offset int64) (int, error) {
	z.cache.Lock()
	defer z.cache.Unlock()
	if z.cache.path != z.file.Path {
		data, err := z.decompress()
		if err != nil {
			return 0, err
		}
		z.cache.path, z.cache.data = z.file.Path, data
	}
	return bytes.NewReader(z.cache.data).ReadAt(buffer, offset)
}

func (z innerZip) decompress() ([]byte, error) {
	stream, err := z.file.Open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	data := make([]byte, z.size)
	_, err = io.ReadFull(stream, data)
	return data, err
}
