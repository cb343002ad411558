package fsutil

import (
	"io"
	"math/rand"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLineEndsBecomeLFWhereverAReadEnds(t *testing.T) {
	toLF := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
	rng := rand.New(rand.NewSource(1))
	for range 2000 {
		var original string
		for range rng.Intn(12) {
			original += []string{"\r", "\n", "a"}[rng.Intn(3)]
		}
		reader, _ := NewStringOpener(original).WithLFNewlines()()
		if err := iotest.TestReader(reader, []byte(toLF.Replace(original))); err != nil {
			t.Fatalf("%q: %v", original, err)
		}
	}
}

// endlessLines has no end, so a conversion that held the whole text would never return.
type endlessLines struct{}

func (endlessLines) Read(buffer []byte) (int, error) { return copy(buffer, "a\r\n"), nil }

func TestLineEndsAreConvertedAsTheyAreRead(t *testing.T) {
	endless := TextOpener(func() (io.ReadCloser, error) { return io.NopCloser(endlessLines{}), nil })
	if got, err := endless.WithLFNewlines().ReadPrefix(6); got != "a\na\na\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestErrorJustAfterACRIsNotLost(t *testing.T) {
	broken := TextOpener(func() (io.ReadCloser, error) {
		return io.NopCloser(iotest.TimeoutReader(strings.NewReader("a\r"))), nil // only its second read fails
	})
	if _, err := broken.WithLFNewlines().ReadAll(); err != iotest.ErrTimeout {
		t.Errorf("the error is %v", err)
	}
}
