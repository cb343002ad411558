package toolchain

import (
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"bfsroutes/tests/internal/cache"
)

// commonSanitizerFlags apply to every sanitizer build. The macros enable container assertions in libstdc++ and libc++.
var commonSanitizerFlags = strings.Fields(`-Og -Wall -Wempty-body -Wno-error
	-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG`)

// fullSanitizerFlags need the sanitizer runtime libraries. A zero-length array is not an error until it is used.
var fullSanitizerFlags = strings.Fields(`-g -fsanitize=address,undefined -fsanitize-recover=address
	-fno-sanitize=vla-bound`)

// minimalSanitizerFlags need only ubsanHandlers. -Wp bypasses the driver, which would link the runtime library.
var minimalSanitizerFlags = strings.Fields(`-Wp,-fsanitize=bounds -Wp,-fsanitize=signed-integer-overflow
	-Wp,-fsanitize=integer-divide-by-zero -Wp,-fsanitize=return`)

// ubsanHandlers is C source. Its file is a .txt, because Go would treat a .c file as part of the package.
//
//go:embed ubsan_handlers.txt
var ubsanHandlers string

// makeSanitizerEnv returns variables that add the line to each report, even an assertion's, and ignore leaks.
func makeSanitizerEnv(haltOnError bool) []string {
	return []string{
		fmt.Sprint("ASAN_OPTIONS=handle_abort=1:detect_leaks=0:allow_addr2line=1:print_legend=0:halt_on_error=",
			haltOnError),
		fmt.Sprintf("UBSAN_OPTIONS=print_stacktrace=%t:halt_on_error=%[1]t", haltOnError),
	}
}

// sanitizerCPUDivisor limits a sanitizer build to a sixth of the compiler's CPU limit (20 s), unless the first build
// was slow too. On a long function, sanitizers make a build dozens of times slower, and they only serve the diagnosis.
const sanitizerCPUDivisor = 6

// BuildWithSanitizers rebuilds C or C++ with sanitizers and warnings. It returns nil for another language, or if the
// build takes too long. The caller removes the program, which may not be Compiled.
func (p *Program) BuildWithSanitizers(ctx context.Context) *Program {
	t := p.Toolchain
	if !t.Language.isCFamily {
		return nil
	}
	if isMinGW := t.TargetsWindows && !t.isClang; !isMinGW {
		instrumented := p.buildWithSanitizerFlags(ctx, *t, fullSanitizerFlags)
		if instrumented == nil || instrumented.Compiled || t.isClang {
			return instrumented
		}
		instrumented.Remove() // this GCC lacks the libraries too
	}
	withHandlers := *t
	withHandlers.handlerSources = []string{"handlers" + filepath.Ext(t.Language.sourceName)}
	return p.buildWithSanitizerFlags(ctx, withHandlers, minimalSanitizerFlags)
}

func (p *Program) buildWithSanitizerFlags(ctx context.Context, t Toolchain, sanitizerFlags []string) *Program {
	t.precompiledHeader = func() string { return "" } // with these flags, it would need another build
	t.settings.Limits.CPU = max(t.settings.Limits.CPU/sanitizerCPUDivisor, 3*p.buildTime)
	t.settings.Flags = slices.Concat(t.settings.Flags, commonSanitizerFlags, sanitizerFlags, t.listZeroInitFlags())
	if runtime.GOOS == "darwin" { // line numbers are in a .dSYM directory, which the cache does not store
		t.settings.Cache = cache.Cache{}
	}
	instrumented, err := t.restoreOrCompile(ctx, p.Source, p.Code, 4*p.memoryKB)
	if err != nil {
		return nil
	}
	instrumented.sanitizerEnv = makeSanitizerEnv(true)
	return instrumented
}

// WithNonFatalSanitizers returns a copy of p whose sanitizers continue after an error where they can, instead of
// halting. To save time it prints fewer stack frames, so an error inside a header may lack the calling line.
func (p *Program) WithNonFatalSanitizers() *Program {
	clone := *p
	clone.sanitizerEnv = makeSanitizerEnv(false)
	return &clone
}

// listZeroInitFlags returns the flags that initialize every variable to 0, if the compiler has them. The result then
// differs from the first run's only if an uninitialized variable had another value there.
func (t *Toolchain) listZeroInitFlags() []string {
	if t.majorVersion >= 16 || t.majorVersion >= 12 && !t.isClang {
		return []string{"-ftrivial-auto-var-init=zero"}
	}
	return nil
}
