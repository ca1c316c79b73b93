package storetest

import (
	"maps"
	"slices"

	"github.com/rollroom/rollroom/server/internal/store"
)

// Checkpoint returns a function that undoes every write made since this call, as
// when a replica that had fallen behind takes over. It may be called once.
func (m *Memory) Checkpoint() (rewind func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	rooms := m.rooms.clone(func(r memoryRoom) memoryRoom { return memoryRoom{r.lease, slices.Clone(r.log)} })
	values, indexes := maps.Clone(m.values), m.indexes.clone(slices.Clone[[]store.Ranked])
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.rooms, m.values, m.indexes = rooms, values, indexes
	}
}

// Flush loses everything, as FLUSHALL does.
func (m *Memory) Flush() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.rooms, m.values, m.indexes = nil, nil, nil
}

func (s shelf[T]) clone(cloneItem func(T) T) shelf[T] {
	cloned := shelf[T]{}
	for name, held := range s {
		cloned[name] = &shelved[T]{cloneItem(held.item), held.expires}
	}
	return cloned
}
