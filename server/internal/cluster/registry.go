package cluster

import "sync"

// registry holds what one end of a line knows by number. It is safe for concurrent use.
type registry[T any] struct {
	mu     sync.Mutex
	items  map[uint64]T
	closed bool
}

// put reports false once the registry is closed; the item is then the caller's to end.
func (r *registry[T]) put(number uint64, item T) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return false
	}
	if r.items == nil {
		r.items = map[uint64]T{}
	}
	r.items[number] = item
	return true
}

func (r *registry[T]) get(number uint64) (item T, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	item, ok = r.items[number]
	return item, ok
}

func (r *registry[T]) take(number uint64) (item T, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	item, ok = r.items[number]
	delete(r.items, number)
	return item, ok
}

func (r *registry[T]) size() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.items)
}

// close takes all the items, and admits no more.
func (r *registry[T]) close() map[uint64]T {
	r.mu.Lock()
	defer r.mu.Unlock()
	items := r.items
	r.items, r.closed = nil, true
	return items
}
