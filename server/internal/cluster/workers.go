package cluster

import (
	"sync/atomic"

	"github.com/rollroom/rollroom/server/internal/cluster/wire"
)

// maxIdleWorkers wait for a line's next request.
const maxIdleWorkers = 8

// workers give each request of a line a goroutine to itself. They use one
// again where they can, because a new one must first grow its stack.
type workers struct {
	next chan *wire.Message // closed when the line breaks
	idle atomic.Int32
}

// handOver reports false if no worker is idle.
func (w *workers) handOver(request *wire.Message) bool {
	select {
	case w.next <- request:
		return true
	default:
		return false
	}
}

// work serves a request, and then others for as long as it is needed.
func (w *workers) work(request *wire.Message, serve func(*wire.Message)) {
	for request != nil {
		serve(request)
		if request = nil; w.idle.Add(1) <= maxIdleWorkers {
			request = <-w.next
		}
		w.idle.Add(-1)
	}
}
