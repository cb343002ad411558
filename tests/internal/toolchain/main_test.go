package toolchain_test

import (
	"testing"

	"bfsroutes/tests/internal/testutil"
)

func TestMain(m *testing.M) { testutil.RunTestMain(m) }
