package problem_test

import _ "bfsroutes/tests/internal/testutil" // for the flags that go test ./... gives every package
