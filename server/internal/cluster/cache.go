package cluster

import "time"

// cacheFresh is how long an answer that every node was asked for is used again.
const cacheFresh = time.Second

// cache lets any number of readers share one costly reading.
type cache[T any] struct {
	turn   chan struct{} // held by whoever reads or renews it
	value  T
	readAt time.Time
}

func newCache[T any]() *cache[T] { return &cache[T]{turn: make(chan struct{}, 1)} }

func (c *cache[T]) get(read func() T) T {
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	if time.Since(c.readAt) >= cacheFresh {
		c.value, c.readAt = read(), time.Now()
	}
	return c.value
}
