package parallel_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"bfsroutes/tests/internal/parallel"
	_ "bfsroutes/tests/internal/testutil" // for the flags that go test ./... gives every package
)

func TestResultsAreConsumedInOrderUntilAnError(t *testing.T) {
	errAtThree, secondIsDone := errors.New("item 3 failed"), make(chan struct{})
	work := func(_ context.Context, item int) (int, error) {
		switch item {
		case 0:
			<-secondIsDone
		case 1:
			close(secondIsDone)
		case 3:
			return 0, errAtThree
		}
		return item, nil
	}
	var got []int
	err := parallel.RunInOrder(context.Background(), 2, slices.Values([]int{0, 1, 2, 3, 4}), work, func(item int) bool {
		got = append(got, item)
		return true
	})
	if err != errAtThree || !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("got %v and the error %v, want [0 1 2] and %v", got, err, errAtThree)
	}
}

func TestRunInOrderWaitsForCancelledWorkers(t *testing.T) {
	var hasReturned atomic.Bool
	secondHasStarted := make(chan struct{})
	work := func(ctx context.Context, item int) (int, error) {
		if item == 0 {
			<-secondHasStarted
			return item, nil
		}
		close(secondHasStarted)
		<-ctx.Done()
		time.Sleep(100 * time.Millisecond) // its cleanup
		hasReturned.Store(true)
		return item, nil
	}
	err := parallel.RunInOrder(context.Background(), 2, slices.Values([]int{0, 1}), work, func(int) bool {
		return false
	})
	if err != nil || !hasReturned.Load() {
		t.Errorf("got the error %v; the cancelled worker has returned: %t", err, hasReturned.Load())
	}
}
