// Package workers gives each task a goroutine to itself. It uses one again
// where it can, because a new one must first grow its stack.
package workers

import "sync/atomic"

// Pool does tasks of type T.
type Pool[T any] struct {
	do      func(T)
	start   func(func())
	maxIdle int32
	next    chan T
	idle    atomic.Int32
}

// New returns a pool that keeps up to maxIdle goroutines waiting. It calls start to run a new one.
func New[T any](maxIdle int32, start func(func()), do func(T)) *Pool[T] {
	return &Pool[T]{do: do, start: start, maxIdle: maxIdle, next: make(chan T)}
}

// Give has a task done, and never waits.
func (p *Pool[T]) Give(task T) {
	select {
	case p.next <- task:
	default:
		p.start(func() { p.work(task) })
	}
}

// Close ends each goroutine once it is idle. No task may be given during or after it.
func (p *Pool[T]) Close() { close(p.next) }

func (p *Pool[T]) work(task T) {
	for more := true; more; p.idle.Add(-1) {
		p.do(task)
		if more = p.idle.Add(1) <= p.maxIdle; more {
			task, more = <-p.next
		}
	}
}
