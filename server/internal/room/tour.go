package room

import (
	"runtime"
	"time"
)

const (
	// A tour shows a crowd a batch at a time. With only a cursor move to show, it
	// rests between batches, which keeps it to about a sixth of one core.
	tourBatch = 16
	tourRest  = time.Millisecond
	// viewersPerGuide is how many must wait for a scene before one more goroutine tours them.
	viewersPerGuide = 1000
)

// guidesWanted leaves half the cores to the players. It needs the lock.
func (g *Broadcaster) guidesWanted() int {
	if g.behind <= 0 {
		return 0
	}
	if g.behindScene <= viewersPerGuide {
		return 1
	}
	return min(1+g.behindScene/viewersPerGuide, max(1, runtime.GOMAXPROCS(0)/2))
}

// tour shows each batch with the lock released, so that no player waits for a spectator's socket.
func (g *Broadcaster) tour() {
	for batch := make([]*place, 0, tourBatch); ; {
		places, latest, more, urgent := g.nextBatch(batch)
		for _, p := range places {
			p.show(latest)
		}
		switch {
		case !more:
			return
		case urgent:
			runtime.Gosched()
		default:
			time.Sleep(tourRest)
		}
	}
}

// nextBatch appends those who have waited longest. Unless there is more for its caller, that is a guide no longer.
func (g *Broadcaster) nextBatch(batch []*place) (_ []*place, latest showing, more, urgent bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.behind = min(g.behind, g.crowd.Len())
	for range min(g.behind, tourBatch) {
		next := g.crowd.Front()
		g.crowd.MoveToBack(next)
		g.behind, g.behindScene = g.behind-1, g.behindScene-1
		batch = append(batch, next.Value.(*place))
	}
	if more = g.guides <= g.guidesWanted(); !more {
		g.guides--
	}
	return batch, g.showing, more, g.behindScene > 0
}
