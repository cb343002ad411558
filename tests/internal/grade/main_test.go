package grade

import (
	"testing"

	"bfsroutes/tests/internal/testutil"
)

func TestMain(m *testing.M) { testutil.RunTestMain(m) }
