package testutil

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// A Recorder is a fake testing.TB that records failures, skips and logs. It prints nothing, and creates no subtests.
type Recorder struct {
	testing.TB
	HasFailed, WasSkipped bool
	LogText               strings.Builder
}

// RunWithRecorder calls run with a new Recorder, and returns the Recorder once run has returned, failed or skipped.
func RunWithRecorder(t testing.TB, run func(*Recorder)) *Recorder {
	r, done := &Recorder{TB: t}, make(chan bool)
	go func() {
		defer close(done)
		run(r)
	}()
	<-done
	return r
}

// These methods override those of testing.TB with which a helper or a script logs, fails or skips.

func (r *Recorder) Log(parts ...any)                   { fmt.Fprintln(&r.LogText, parts...) }
func (r *Recorder) FailNow()                           { r.HasFailed = true; runtime.Goexit() }
func (r *Recorder) Fatal(parts ...any)                 { r.Log(parts...); r.FailNow() }
func (r *Recorder) Fatalf(format string, parts ...any) { r.Fatal(fmt.Sprintf(format, parts...)) }
func (r *Recorder) SkipNow()                           { r.WasSkipped = true; runtime.Goexit() }
func (r *Recorder) Skip(parts ...any)                  { r.Log(parts...); r.SkipNow() }

// These methods complete testscript.T.

func (r *Recorder) Parallel()                            {}
func (r *Recorder) Verbose() bool                        { return false }
func (r *Recorder) Run(_ string, run func(testscript.T)) { run(r) }
