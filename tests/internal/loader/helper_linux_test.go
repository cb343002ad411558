package loader_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"bfsroutes/tests/internal/fsutil"
	"bfsroutes/tests/internal/loader"
	"bfsroutes/tests/internal/problem"
	"bfsroutes/tests/internal/testutil"
	"bfsroutes/tests/internal/toolchain"
)

func TestCompilerOrCheckerThatHangsIsNoVerdict(t *testing.T) {
	testutil.SkipUnlessFullSuite(t)
	testutil.RequireTools(t, "gcc")
	t.Parallel()
	ctx, dir := context.Background(), t.TempDir()
	source := testutil.WriteFile(t, dir, "sleep.c", "#include <unistd.h>\nint main(void) { pause(); }\n")
	shortTimeout := toolchain.CompilerLimits
	shortTimeout.IdleTimeout = 500 * time.Millisecond

	hanging := testutil.WriteShellScript(t, dir, "cc", `[ "$1" = -v ] && echo 1.0 || sleep 1000`)
	tools := toolchain.NewBuilder(ctx,
		toolchain.Settings{Compiler: hanging, Env: os.Environ(), WorkDir: dir, Limits: shortTimeout})
	anyMemory := func(toolchain.LimitAllowance) int64 { return 65535 }
	_, err := tools.Build(ctx, fsutil.NewFile(source), anyMemory)
	testutil.RequireMatch(t, fmt.Sprint(err), `waited for more than 500 ms$`)

	small := toolchain.CompilerLimits
	small.MemoryKB = 20_000
	allocating := testutil.WriteShellScript(t, dir, "allocating",
		`[ "$1" = -v ] && echo 1.0 && exit; held=$(head -c 40000000 /dev/zero | tr '\0' x); sleep 1000`)
	tools = toolchain.NewBuilder(ctx,
		toolchain.Settings{Compiler: allocating, Env: os.Environ(), WorkDir: dir, Limits: small})
	_, err = tools.Build(ctx, fsutil.NewFile(source), anyMemory)
	testutil.RequireMatch(t, fmt.Sprint(err), `needed more than 20000 kB of memory$`)

	check, err := loader.BuildChecker(ctx, source,
		toolchain.Settings{Env: os.Environ(), WorkDir: dir, Limits: toolchain.CompilerLimits}, shortTimeout)
	testutil.RequireNoError(t, err)
	text := fsutil.NewStringOpener("")
	if _, err := check(ctx, problem.Texts{Input: text, Output: text, Answer: text}); !strings.HasPrefix(fmt.Sprint(err),
		"the checker failed: it waited for more than 500 ms;") {
		t.Errorf("the checker: %v", err)
	}
}
