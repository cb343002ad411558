package fsutil

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxUnpackedBytes is the size limit of a case in a zip, and of a zip in a zip.
const MaxUnpackedBytes = 1 << 30

const (
	maxEntries = 100_000
	unpackHint = "; unpack it, and give the directory"
)

// IsDirOrZip reports whether path is a directory, or a regular file with the extension of a zip.
func IsDirOrZip(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode().IsRegular() && HasZipExtension(path))
}

// HasZipExtension reports whether name ends in .zip, in any letter case.
func HasZipExtension(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// A ZipSet opens zips, and keeps each open until Close. The zero value is ready to use.
type ZipSet struct{ files []fs.File }

// Close closes the zips, whose entries then cannot be read.
func (s *ZipSet) Close() {
	for _, file := range s.files {
		file.Close()
	}
}

// OpenDirOrZip returns the directory or the zip at path.
func (s *ZipSet) OpenDirOrZip(path string) (Dir, error) {
	if IsDir(path) || !IsDirOrZip(path) {
		return NewDiskDir(path), nil
	}
	return s.OpenZip(NewFile(path))
}

// OpenZip returns the zip in file as a Dir. Nothing is extracted, and archive/zip keeps every path inside the zip.
func (s *ZipSet) OpenZip(file File) (Dir, error) {
	opened, err := file.Dir.FS.Open(file.Path)
	if err != nil {
		return Dir{}, err
	}
	data, isOnDisk := opened.(io.ReaderAt)
	if isOnDisk {
		s.files = append(s.files, opened)
	} else {
		defer opened.Close()
	}
	info, err := opened.Stat()
	if err != nil {
		return Dir{}, err
	}
	if !isOnDisk {
		if info.Size() > MaxUnpackedBytes {
			return Dir{}, fmt.Errorf("%s is over the limit of 1 GiB for a zip in a zip", file.Name)
		}
		data = innerZip{file, info.Size(), file.Dir.innerZipCache}
	}
	reader, err := readZip(data, info.Size())
	if err != nil {
		return Dir{}, fmt.Errorf("%s %w", file.Name, err)
	}
	dir := Dir{FS: zipFS{reader, file.Name}, Path: file.Name, IsZip: true, innerZipCache: &innerZipCache{}}
	if normalizeEntryNames(reader) {
		dir.Warning = "some names in " + file.Name + " are not UTF-8, so their invalid bytes are shown as in %C2%ED"
	}
	return dir, nil
}

// readZip reads the list of entries in the size bytes of data. An error reads on from the zip's name.
func readZip(data io.ReaderAt, size int64) (*zip.Reader, error) {
	reader, err := zip.NewReader(data, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, newCorruptZipError(err)
	}
	if len(reader.File) > maxEntries {
		return nil, fmt.Errorf("has more than %d entries, which is the limit", maxEntries)
	}
	for _, entry := range reader.File {
		const encryptedFlag = 1
		switch {
		case entry.Flags&encryptedFlag != 0:
			return nil, errors.New("is encrypted" + unpackHint)
		case entry.Method != zip.Store && entry.Method != zip.Deflate:
			return nil, fmt.Errorf("uses compression method %d, which the judge cannot read%s",
				entry.Method, unpackHint)
		}
	}
	return reader, nil
}

// normalizeEntryNames makes the entries of reader a valid tree for archive/zip, and reports whether it escaped a name.
func normalizeEntryNames(reader *zip.Reader) (escaped bool) {
	isDirByName := map[string]bool{"/": true}
	reader.File = slices.DeleteFunc(reader.File, func(entry *zip.File) bool {
		parts := strings.Split(readZipUnicodePath(entry.FileHeader), "/")
		for i, part := range parts {
			if !utf8.ValidString(part) {
				parts[i], escaped = url.PathEscape(part), true
			}
		}
		entry.Name = strings.ReplaceAll(strings.Join(parts, "/"), `\`, "/") // as Windows PowerShell writes them
		name := path.Clean("/" + entry.Name)
		isKnown := isDirByName[name] && entry.FileInfo().IsDir() // the root, or a directory that is listed twice
		isDirByName[name] = entry.FileInfo().IsDir()
		return isKnown
	})
	return escaped
}

// readZipUnicodePath returns the name in entry's Unicode Path extra field if that is up to date, or else entry.Name.
// The field has a version, the CRC-32 of entry.Name, and the name in UTF-8.
func readZipUnicodePath(entry zip.FileHeader) string {
	const unicodePath = 0x7075
	order := binary.LittleEndian
	start := order.AppendUint32([]byte{1}, crc32.ChecksumIEEE([]byte(entry.Name)))
	for fields := entry.Extra; len(fields) >= 4; {
		kind, end := order.Uint16(fields), min(len(fields), 4+int(order.Uint16(fields[2:])))
		if name, ok := bytes.CutPrefix(fields[4:end], start); ok && kind == unicodePath && len(name) > 0 {
			return string(name)
		}
		fields = fields[end:]
	}
	return entry.Name
}

func newCorruptZipError(err error) error {
	return fmt.Errorf("is damaged, or is no zip (%w); download or pack it again", err)
}

// A zipFS is a zip whose errors include its path.
type zipFS struct {
	reader *zip.Reader
	path   string
}

func (a zipFS) wrapError(err error) error {
	if err == nil || err == io.EOF || errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return fmt.Errorf("%s %w", a.path, newCorruptZipError(err))
}

func (a zipFS) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(a.reader, name)
	if err != nil { // only the names can be at fault
		err = fmt.Errorf("%s cannot be listed (%w)%s", a.path, err, unpackHint)
	}
	return entries, err
}

func (a zipFS) Open(name string) (fs.File, error) {
	file, err := a.reader.Open(name)
	if err != nil {
		return nil, a.wrapError(err)
	}
	return zipEntryFile{file, a}, nil
}

type zipEntryFile struct {
	fs.File
	archive zipFS
}

func (f zipEntryFile) Read(buffer []byte) (int, error) {
	n, err := f.File.Read(buffer)
	return n, f.archive.wrapError(err)
}
