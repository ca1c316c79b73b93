package peer

import "sync"

// maxQueued messages may wait to be sent on a line.
const maxQueued = 100_000

// outbox holds the messages that wait to be sent. It is safe for concurrent use.
type outbox[M any] struct {
	filled chan struct{} // has a value when there may be messages to take

	mu    sync.Mutex
	queue []M
}

// put reports false if the outbox is full.
func (o *outbox[M]) put(message M) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queue) >= maxQueued {
		return false
	}
	o.queue = append(o.queue, message)
	select {
	case o.filled <- struct{}{}:
	default:
	}
	return true
}

func (o *outbox[M]) takeAll() []M {
	o.mu.Lock()
	defer o.mu.Unlock()
	queue := o.queue
	o.queue = nil
	return queue
}
