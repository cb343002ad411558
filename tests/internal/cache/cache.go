// Package cache stores build artifacts. A miss only costs time, but a wrong hit would give a false verdict, so every
// hit is verified by checksums, and every error is a miss.
//
// An entry is a directory, named for its key, with the files and a manifest. It is written under another name and then
// renamed, so concurrent judges need no lock.
package cache

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bfsroutes/tests/internal/fsutil"
)

const (
	formatVersion = 2 // part of every key, so entries of another version are never found
	maxEntries    = 400
	manifestName  = "manifest.json"

	repositoriesDirName = "repositories"
)

// A Cache is a directory of entries. The zero Cache stores nothing.
type Cache struct {
	Dir      string
	MaxBytes int64
}

// OpenDefault returns the user's cache, or the zero Cache if it cannot be written.
func OpenDefault() Cache {
	base, err := os.UserCacheDir()
	if err != nil {
		return Cache{}
	}
	c := Cache{Dir: filepath.Join(base, "bfs-judge"), MaxBytes: 512 << 20}
	stagingDir, err := c.makeStagingDir()
	if err != nil {
		return Cache{}
	}
	os.Remove(stagingDir)
	return c
}

// RepositoriesDir returns the directory for clones of repositories, or "" for the zero Cache. It is never evicted.
func (c Cache) RepositoriesDir() string {
	if c.Dir == "" {
		return ""
	}
	return filepath.Join(c.Dir, repositoriesDirName)
}

// MakeKey returns the key for artifacts that are built from parts.
func MakeKey(parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %q", formatVersion, parts)))[:32]
}

// A manifest holds the checksums of an entry's files, by name, and of their inputs, by path.
type manifest struct {
	Key           string
	Files, Inputs map[string]string
}

// A Provenance lists the inputs of a build that its key does not cover.
type Provenance struct {
	Inputs    []string  // the files that were read
	StartTime time.Time // by the file system's clock, before any input was read
}

// Find returns the directory of the entry for key, and whether the entry is valid. It is for files that are too large
// to copy. Another judge may remove the directory at any time.
func (c Cache) Find(key string) (dir string, ok bool) {
	dir = filepath.Join(c.Dir, key)
	m, ok := c.loadManifest(key)
	return dir, ok && verifyChecksums(dir, m.Files)
}

// Restore copies the files of a valid entry for key into dir. Otherwise it returns false, and leaves none of them.
func (c Cache) Restore(key, dir string) bool {
	m, ok := c.loadManifest(key)
	if !ok {
		return false
	}
	for name := range m.Files {
		ok = ok && copyFile(filepath.Join(c.Dir, key, name), filepath.Join(dir, name)) == nil
	}
	if ok && verifyChecksums(dir, m.Files) {
		return true
	}
	for name := range m.Files {
		os.Remove(filepath.Join(dir, name))
	}
	return false
}

// loadManifest returns the manifest for key, and marks the entry as used. ok is false if the manifest is missing or
// invalid, or an input has changed.
func (c Cache) loadManifest(key string) (m manifest, ok bool) {
	if c.Dir == "" {
		return m, false
	}
	data, _ := os.ReadFile(filepath.Join(c.Dir, key, manifestName))
	if json.Unmarshal(data, &m) != nil || m.Key != key || len(m.Files) == 0 || !verifyChecksums("", m.Inputs) {
		return m, false
	}
	for name := range m.Files {
		if !filepath.IsLocal(name) {
			return m, false
		}
	}
	os.Chtimes(filepath.Join(c.Dir, key), time.Time{}, time.Now())
	return m, true
}

// Store copies the files at paths into the entry for key, which is valid until one of provenance.Inputs changes. It
// stores nothing if provenance is nil, or an input has changed since provenance.StartTime.
func (c Cache) Store(key string, paths []string, provenance *Provenance) {
	if c.Dir == "" || provenance == nil {
		return
	}
	stagingDir, err := c.makeStagingDir()
	if err != nil {
		return
	}
	defer fsutil.RemoveAll(stagingDir)
	m := manifest{key, map[string]string{}, map[string]string{}}
	for _, path := range provenance.Inputs {
		if m.Inputs[path], err = computeChecksum(path); err != nil {
			return
		}
		if info, err := os.Stat(path); err != nil || getInodeChangeTime(info).After(provenance.StartTime) {
			return
		}
	}
	for _, path := range paths {
		name := filepath.Base(path)
		m.Files[name], err = computeChecksum(path)
		if err != nil || copyFile(path, filepath.Join(stagingDir, name)) != nil {
			return
		}
	}
	data, _ := json.Marshal(m)
	if os.WriteFile(filepath.Join(stagingDir, manifestName), data, 0o666) == nil {
		fsutil.RemoveAll(filepath.Join(c.Dir, key))
		os.Rename(stagingDir, filepath.Join(c.Dir, key))
		c.evictOldEntries()
	}
}

func (c Cache) makeStagingDir() (dir string, err error) {
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(c.Dir, "draft-")
}

// evictOldEntries removes the least recently used entries beyond maxEntries or c.MaxBytes. The staging directory of a
// killed judge counts as an entry.
func (c Cache) evictOldEntries() {
	var entries []os.FileInfo
	dirEntries, _ := os.ReadDir(c.Dir)
	for _, entry := range dirEntries {
		if info, err := entry.Info(); err == nil && entry.Name() != repositoriesDirName {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var totalBytes int64
	for i, entry := range entries {
		dir := filepath.Join(c.Dir, entry.Name())
		files, _ := os.ReadDir(dir)
		for _, file := range files {
			if info, err := file.Info(); err == nil {
				totalBytes += info.Size()
			}
		}
		if i >= maxEntries || totalBytes > c.MaxBytes {
			fsutil.RemoveAll(dir)
		}
	}
}

func verifyChecksums(dir string, checksums map[string]string) bool {
	for name, want := range checksums {
		if sum, err := computeChecksum(filepath.Join(dir, name)); err != nil || sum != want {
			return false
		}
	}
	return true
}

// computeChecksum returns the CRC-32 of the file at path. It detects accidents, not forgery, and must be fast on a
// precompiled header of 100 MB.
func computeChecksum(path string) (string, error) {
	hash := crc32.NewIEEE()
	err := fsutil.NewFileOpener(path).CopyTo(hash)
	return fmt.Sprintf("%x", hash.Sum32()), err
}

func copyFile(source, target string) error {
	return errors.Join(fsutil.CreateFile(target, fsutil.NewFileOpener(source).CopyTo), os.Chmod(target, 0o700))
}
