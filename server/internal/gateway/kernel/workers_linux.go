package kernel

import "sync/atomic"

// maxIdleWorkers are kept, because a new goroutine would grow its stack for every key.
const maxIdleWorkers = 32

// workers tell watchers, each on a goroutine that has nothing else to do. Closing next ends them.
type workers struct {
	next chan Watcher
	idle atomic.Int32
}

func (w *workers) tell(watcher Watcher) {
	select {
	case w.next <- watcher:
	default:
		go w.work(watcher)
	}
}

func (w *workers) work(watcher Watcher) {
	for ; watcher != nil; w.idle.Add(-1) {
		watcher.Readable()
		if watcher = nil; w.idle.Add(1) <= maxIdleWorkers {
			watcher = <-w.next
		}
	}
}
