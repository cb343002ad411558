package problem

import (
	"archive/zip"
	"context"
	"io"
	"path/filepath"
	"time"

	"bfsroutes/tests/internal/fsutil"
)

func listCaseFiles(cases ...Case) (outputs []fsutil.Output) {
	for _, c := range cases {
		outputs = append(outputs,
			fsutil.Output{Path: c.Name + ".out", Text: c.Answer}, fsutil.Output{Path: c.Name + ".in", Text: c.Input})
	}
	return outputs
}

// Save writes c into dir, as NAME.in and NAME.out.
func (c Case) Save(ctx context.Context, dir string) error {
	return fsutil.WriteMissingFiles(ctx, dir, listCaseFiles(c))
}

// Export writes the problem's cases and its flags.txt to path, which names a directory or a zip.
// A zip's bytes are deterministic.
func (p Problem) Export(ctx context.Context, path string) error {
	outputs := listCaseFiles(p.Cases...)
	if flags, err := p.FormatFlags(); err != nil {
		return err
	} else if flags != "" {
		outputs = append(outputs, fsutil.Output{Path: "flags.txt", Text: fsutil.NewStringOpener(flags)})
	}
	if !fsutil.HasZipExtension(path) || fsutil.IsDir(path) {
		return fsutil.WriteMissingFiles(ctx, path, outputs)
	}
	archive := fsutil.NewPipeOpener(func(w io.Writer) error { return writeZip(w, outputs) })
	return fsutil.WriteMissingFiles(ctx, filepath.Dir(path),
		[]fsutil.Output{{Path: filepath.Base(path), Text: archive}})
}

func writeZip(w io.Writer, outputs []fsutil.Output) error {
	archive := zip.NewWriter(w)
	for _, output := range outputs {
		header := zip.FileHeader{Name: output.Path, Method: zip.Deflate, Modified: time.Unix(1e9, 0).UTC()}
		entry, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if err := output.Text.CopyTo(entry); err != nil {
			return err
		}
	}
	return archive.Close()
}
