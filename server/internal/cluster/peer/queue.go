package peer

import "sync"

// queue holds what waits for one goroutine. It is safe for concurrent use.
type queue[T any] struct {
	limit  int
	filled chan struct{} // has a value when there may be items to take

	mu    sync.Mutex
	items []T
	taken []T
}

func newQueue[T any](limit int) *queue[T] {
	return &queue[T]{limit: limit, filled: make(chan struct{}, 1)}
}

// put reports false if the queue is full. It wakes nobody.
func (q *queue[T]) put(item T) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.items) >= q.limit {
		return false
	}
	q.items = append(q.items, item)
	return true
}

func (q *queue[T]) wake() {
	select {
	case q.filled <- struct{}{}:
	default:
	}
}

// takeAll returns a slice that is good until the next call.
func (q *queue[T]) takeAll() []T {
	q.mu.Lock()
	defer q.mu.Unlock()
	clear(q.taken)
	q.items, q.taken = q.taken[:0], q.items
	return q.taken
}
