package tournament

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// turn is a lock that its waiters can give up on. The zero value is free.
type turn struct {
	once  sync.Once
	taken chan struct{}
}

func (t *turn) take(ctx context.Context) error {
	t.once.Do(func() { t.taken = make(chan struct{}, 1) })
	select {
	case t.taken <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t *turn) give() { <-t.taken }

// shared is a value that one caller loads for all. The zero value has yet to be loaded.
type shared[T any] struct {
	turn     turn
	value    T
	loadedAt time.Time
	expired  atomic.Bool
}

// get returns the value, after loading it if it is as old as life. load is given the last one.
func (s *shared[T]) get(ctx context.Context, life time.Duration, load func(last T) (T, error)) (value T, err error) {
	if err := s.turn.take(ctx); err != nil {
		return value, err
	}
	defer s.turn.give()
	if now := time.Now(); s.expired.Swap(false) || now.Sub(s.loadedAt) >= life {
		if value, err = load(s.value); err != nil {
			s.expire()
			return value, err
		}
		s.value, s.loadedAt = value, now
	}
	return s.value, nil
}

// expire has the next get load the value.
func (s *shared[T]) expire() { s.expired.Store(true) }
