package toolchain

import "testing"

func TestCacheKeyCoversCompilerSourceAndArgs(t *testing.T) {
	base := Toolchain{Language: DetectLanguage(".go"), compiler: "go", version: "go1.23.1", goRelease: "go1.23"}
	key := base.makeCacheKey("code", nil)
	for field, change := range map[string]func(*Toolchain){
		"version":  func(c *Toolchain) { c.version = "go1.23.2" },
		"compiler": func(c *Toolchain) { c.compiler = "other/go" },
	} {
		other := base
		if change(&other); other.makeCacheKey("code", nil) == key {
			t.Errorf("%s is not in the key", field)
		}
	}
	if base.makeCacheKey("other code", nil) == key || base.makeCacheKey("code", []string{"-O0"}) == key {
		t.Error("the source or the arguments are not in the key")
	}
}
