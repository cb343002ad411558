//go:build !linux || likemac

package process

// DescribeSandboxLimitation returns "", as this system has no sandbox that could have a gap.
func DescribeSandboxLimitation() string { return "" }

// HasSandbox reports whether Command.Readable has any effect.
func HasSandbox() bool { return false }
