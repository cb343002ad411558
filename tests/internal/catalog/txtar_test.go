package catalog

import (
	"math/rand"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"bfsroutes/tests/internal/fsutil"
)

func parseScript(text string) (Script, error) {
	return ReadScript(fsutil.Dir{FS: fstest.MapFS{"a.txtar": {Data: []byte(text)}}}.File("a.txtar"))
}

func TestReadScriptAgreesWithTxtar(t *testing.T) {
	fragments := []string{"\n", "\n", "\n-- a --\n", "\n-- b c --", "\n-- ", " --", "--", " ", "\t", "\r", "#", "x"}
	rng, withFilesCount := rand.New(rand.NewSource(1)), 0
	for range 20_000 {
		text := ""
		for range rng.Intn(12) {
			text += fragments[rng.Intn(len(fragments))]
		}
		got, err := parseScript(text)
		if err != nil {
			continue
		}
		archive, want := txtar.Parse([]byte(got.Text)), Script{Text: got.Text}
		want.Comment, want.Commands = splitCommentAndCommands(string(archive.Comment))
		for _, file := range archive.Files {
			want.Files = append(want.Files, ScriptFile{file.Name, string(file.Data)})
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gives\n%q, and not\n%q", text, got, want)
		}
		withFilesCount += min(1, len(got.Files))
	}
	if withFilesCount < 5000 {
		t.Errorf("only %d scripts had files", withFilesCount)
	}
}
