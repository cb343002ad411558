// Package parallel runs work concurrently, with the outcome of a sequential loop.
package parallel

import (
	"context"
	"iter"
	"sync"
)

// Semaphore limits the number of concurrent builds and runs to its capacity.
type Semaphore chan struct{}

// Acquire waits for a free slot.
func (s Semaphore) Acquire() (release func()) {
	s <- struct{}{}
	return func() { <-s }
}

// RunInOrder calls work on up to workerCount items concurrently, and passes the results to consume in order, until
// consume returns false or work returns an error. It returns after every call of work has returned.
func RunInOrder[Item, Result any](ctx context.Context, workerCount int, items iter.Seq[Item],
	work func(context.Context, Item) (Result, error), consume func(Result) bool) error {
	type outcome struct {
		result Result
		err    error
	}
	const backlog = 64 // results that may wait for a slow one; it bounds the memory
	ctx, cancel := context.WithCancel(ctx)
	pending, workers := make(chan chan outcome, backlog+workerCount), make(Semaphore, workerCount)
	var running sync.WaitGroup
	go func() {
		defer close(pending)
		for item := range items {
			release := workers.Acquire()
			if ctx.Err() != nil {
				return
			}
			done := make(chan outcome, 1)
			pending <- done
			running.Add(1)
			go func() {
				defer running.Done()
				defer release()
				result, err := work(ctx, item)
				done <- outcome{result, err}
			}()
		}
	}()
	defer func() {
		cancel()
		for range pending {
		}
		running.Wait()
	}()

	for done := range pending {
		if o := <-done; o.err != nil || !consume(o.result) {
			return o.err
		}
	}
	return ctx.Err()
}
