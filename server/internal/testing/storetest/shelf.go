package storetest

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

// shelf holds named items that can expire.
type shelf[T any] map[string]*shelved[T]

type shelved[T any] struct {
	item    T
	expires time.Time // zero for never
}

func (s shelf[T]) get(name string) (item T, exists bool) {
	if held := s[name]; held != nil && (held.expires.IsZero() || time.Now().Before(held.expires)) {
		return held.item, true
	}
	return item, false
}

func (s *shelf[T]) put(name string, item T, keep time.Duration) {
	if *s == nil {
		*s = shelf[T]{}
	}
	held := &shelved[T]{item: item}
	if keep != 0 {
		held.expires = time.Now().Add(keep)
	}
	(*s)[name] = held
}

func (s shelf[T]) dump(visit func(store.Item) error, describe func(T) store.Item) error {
	for name, held := range s {
		if _, exists := s.get(name); !exists {
			continue
		}
		item := describe(held.item)
		item.Name, item.Expires = name, held.expires
		if err := visit(item); err != nil {
			return err
		}
	}
	return nil
}
