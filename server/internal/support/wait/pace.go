package wait

import (
	"context"
	"iter"
	"time"
)

// Paced yields the items one in each gap, or faster if that would take longer than
// within. It stops when ctx ends. Time that the caller takes is made up.
func Paced[T any](ctx context.Context, items []T, gap, within time.Duration) iter.Seq[T] {
	return func(yield func(T) bool) {
		due := time.Now()
		for _, item := range items {
			if !For(ctx, time.Until(due)) || !yield(item) {
				return
			}
			due = due.Add(min(gap, within/time.Duration(len(items))))
		}
	}
}
