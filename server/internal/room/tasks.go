package room

import (
	"context"
	"sync"
)

// tasks is a hub's goroutines. ctx ends when the hub closes.
type tasks struct {
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex // orders spawn and stop
	running sync.WaitGroup
}

func newTasks() *tasks {
	ctx, cancel := context.WithCancel(context.Background())
	return &tasks{ctx: ctx, cancel: cancel}
}

// spawn runs a task, unless the hub is closing.
func (t *tasks) spawn(task func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.stopped() {
		t.running.Go(task)
	}
}

func (t *tasks) stopped() bool { return t.ctx.Err() != nil }

// stop tells the tasks to end, and admits no more.
func (t *tasks) stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cancel()
}
