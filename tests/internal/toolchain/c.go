package toolchain

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bfsroutes/tests/internal/fsutil"
)

// listCOptions returns the C or C++ options that a source and its precompiled header must share.
func (t *Toolchain) listCOptions() []string {
	options := []string{"-O2", "-pipe", "-DONLINE_JUDGE", "-MD", "-MF", "main.d", "-MT", "main"}
	if !t.settings.hasFlagWithPrefix("-Werror") {
		// Warnings are shown after a failure. An unused result of scanf is rarely its cause; a huge local array is.
		options = append(options, "-Wno-unused-result", fmt.Sprint("-Wframe-larger-than=", 512<<20))
		options = append(options, t.listPermissiveFlags()...)
	}
	if t.standard != "" {
		options = append(options, "-std="+t.standard)
	}
	if t.isClang {
		options = append(options, "-idirafter", "shims") // searched only if the real header is missing
	}
	return append(options, t.settings.Flags...)
}

// gccCompatibilityFlags make clang and libc++, as on a Mac, accept the C++ that an online judge's g++ accepts.
var gccCompatibilityFlags = strings.Fields(`-Wno-error=register -Wno-error=c++11-narrowing
	-D_LIBCPP_ENABLE_CXX17_REMOVED_AUTO_PTR -D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS
	-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE -D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION`)

// listPermissiveFlags returns the flags that make the compiler accept what those of online judges accept. In C, GCC 14
// and clang 16 turned some legacy constructs into errors, such as a call without a declaration.
func (t *Toolchain) listPermissiveFlags() []string {
	switch {
	case !t.Language.acceptsLegacyC && t.isClang:
		return gccCompatibilityFlags
	case !t.Language.acceptsLegacyC:
		return nil
	case t.isClang:
		return strings.Fields(`-Wno-unknown-warning-option
			-Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion
			-Wno-error=incompatible-pointer-types -Wno-error=incompatible-function-pointer-types
			-Wno-error=return-type -Wno-error=return-mismatch`)
	case t.majorVersion >= 14:
		return []string{"-fpermissive"}
	}
	return nil
}

var includeFlagPattern = regexp.MustCompile(`^-(?:I|isystem|iquote|idirafter)(.*)`)

// extractIncludeFlags returns those of flags that name a header directory, each joined into one argument.
func extractIncludeFlags(flags []string) (includeFlags []string) {
	for i, flag := range flags {
		switch m := includeFlagPattern.FindStringSubmatch(flag); {
		case m == nil:
		case m[1] != "":
			includeFlags = append(includeFlags, flag)
		case i+1 < len(flags):
			includeFlags = append(includeFlags, flag+flags[i+1])
		}
	}
	return includeFlags
}

// leadingStdcppPattern matches a source with only comments before its #include of bits/stdc++.h. Anything else, such as
// a macro or a pragma, may change the header's meaning.
var leadingStdcppPattern = regexp.MustCompile(`\A(?:\s|//[^\\\r\n]*[\r\n]|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/)*` +
	`#[ \t]*include[ \t]*<bits/stdc\+\+\.h>`)

// compileC compiles C or C++ with args. It is sandboxed if runs are, because an #include can read any file.
func (p *Program) compileC(ctx context.Context, args []string) (compileResult, error) {
	t := p.Toolchain
	for _, name := range t.handlerSources {
		if err := os.WriteFile(filepath.Join(p.dir, name), []byte(ubsanHandlers), 0o666); err != nil {
			return compileResult{}, err
		}
	}
	if t.isClang {
		if err := writeShimHeaders(filepath.Join(p.dir, "shims")); err != nil {
			return compileResult{}, err
		}
		if !t.Language.acceptsLegacyC && p.ContainsToken("__gcd", "__lg") { // g++ has them in <algorithm> too
			args = append([]string{"-include", "shims/gnu.h"}, args...)
		}
	} else if t.Language.precompilesHeader && leadingStdcppPattern.MatchString(p.Code) && t.precompiledHeader() != "" {
		readablePaths := p.listBuildReadablePaths()
		if t.settings.Sandboxed {
			readablePaths = slices.Concat(readablePaths, []string{filepath.Dir(t.precompiledHeader())})
		}
		// Only a success is trusted: an error must come from a build without the precompiled header.
		result, err := t.compileInDir(ctx, p.dir, readablePaths,
			append([]string{"-include", t.precompiledHeader(), "-fpch-deps"}, args...))
		if result.succeeded || err != nil {
			return result, err
		}
	}
	return t.compileInDir(ctx, p.dir, p.listBuildReadablePaths(), args)
}

func writeShimHeaders(dir string) error {
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, "bits"), 0o777),
		os.WriteFile(filepath.Join(dir, "bits", "stdc++.h"), []byte(stdcppShim), 0o666),
		os.WriteFile(filepath.Join(dir, "gnu.h"), []byte(gnuFunctionsShim), 0o666))
}

// precompileHeader returns the path of a cached header that includes bits/stdc++.h and has a .gch sibling, or "".
func (t *Toolchain) precompileHeader(ctx context.Context) string {
	const name, text = "all.h", "#include <bits/stdc++.h>\n"
	args := append([]string{"-x", "c++-header", name, "-o", name + ".gch"}, t.listCOptions()...)
	key := t.makeCacheKey(text, args)
	entryDir, ok := t.getCacheIfUsable().Find(key)
	if ok {
		return filepath.Join(entryDir, name)
	}
	dir, err := os.MkdirTemp(t.settings.WorkDir, buildDirPrefix)
	defer fsutil.RemoveAll(dir)
	if err != nil || t.getCacheIfUsable().Dir == "" ||
		os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666) != nil {
		return ""
	}
	if result, _ := t.compileInDir(ctx, dir, nil, args); !result.succeeded {
		return ""
	}
	t.getCacheIfUsable().Store(key, globInDir(dir, name+"*"), t.collectBuildInputs(dir, name, ""))
	return filepath.Join(entryDir, name)
}

// stdcppShim replaces bits/stdc++.h for libc++, which a Mac's g++ uses.
var stdcppShim = func() (text string) {
	for _, name := range strings.Fields(`
		cassert cctype cerrno cfenv cfloat cinttypes climits clocale cmath csetjmp csignal cstdarg cstddef cstdint
		cstdio cstdlib cstring ctime cwchar cwctype algorithm any array atomic bit bitset charconv chrono codecvt
		compare complex concepts condition_variable deque exception filesystem format forward_list fstream
		functional future initializer_list iomanip ios iosfwd iostream istream iterator limits list locale map
		memory mutex new numbers numeric optional ostream queue random ranges ratio regex scoped_allocator set
		shared_mutex span sstream stack stdexcept streambuf string string_view system_error thread tuple type_traits
		typeindex typeinfo unordered_map unordered_set utility valarray variant vector version`) {
		text += "#if __has_include(<" + name + ">)\n#include <" + name + ">\n#endif\n"
	}
	return text
}()

// gnuFunctionsShim is a C++ header that defines, for libc++, the libstdc++ functions that contestants use.
//
//go:embed gnu_functions.txt
var gnuFunctionsShim string
