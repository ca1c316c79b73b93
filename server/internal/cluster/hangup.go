package cluster

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

// linger is how long a line stays up with nothing on it. It is far longer than
// whoever has got a caller needs to put something on it.
const linger = 10 * time.Second

// hangUpWhenUnused keeps a node from ticking for ever to each node that it once had business with.
func (c *Cluster) hangUpWhenUnused(node store.Node, caller *caller) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-caller.broken:
			return
		case <-ticker.C:
			if c.retireIfUnused(node, caller) {
				caller.line.HangUp()
				return
			}
		}
	}
}

func (c *Cluster) retireIfUnused(node store.Node, caller *caller) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if caller.replies.size()+caller.phones.size()+caller.watches.size()+caller.mirrors.size() > 0 {
		caller.usedAt = time.Now()
	}
	if time.Since(caller.usedAt) < linger || c.callers[node] != caller {
		return false
	}
	delete(c.callers, node)
	return true
}
