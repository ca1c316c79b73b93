package room

import (
	"sync"
	"sync/atomic"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// audience is who is linked to a room, and what they see.
type audience struct {
	// Guarded by the room's lock.
	links  map[*Local]struct{}
	latest frame

	// Used without it.
	showing     sync.Mutex
	shown       atomic.Uint64 // the number of the last frame that the broadcaster has finished with
	broadcaster Broadcaster
}

// frame is one state of a room. Frames are numbered, as two goroutines may show theirs in either order.
type frame struct {
	number uint64
	scene  *stage.Scene
	focus  stage.Focus
	closed bool
	moved  *Move // where a closed room has gone, if its viewers can follow
}

func (a *audience) set(scene *stage.Scene, focus stage.Focus) {
	a.latest.number, a.latest.scene, a.latest.focus = a.latest.number+1, scene, focus
}

func (a *audience) setClosed() { a.latest.number, a.latest.closed = a.latest.number+1, true }

// show returns once that frame, or a later one, has been shown.
func (a *audience) show(f frame) {
	if a.shown.Load() >= f.number {
		return
	}
	a.showing.Lock()
	defer a.showing.Unlock()
	if a.shown.Load() >= f.number {
		return
	}
	defer a.shown.Store(f.number)
	if f.closed {
		a.broadcaster.Evict(f.moved)
	} else {
		a.broadcaster.Show(f.scene, f.focus)
	}
}

func (a *audience) seated(player string) bool { return a.latest.scene.Plays(player) }

// linkOf returns any of a player's links, or nil.
func (a *audience) linkOf(player string) *Local {
	for link := range a.links {
		if link.player == player {
			return link
		}
	}
	return nil
}

// attending says how a link's player attends. One in a seat is attentive if any of their devices is.
func (a *audience) attending(link *Local) reducer.Attending {
	news := reducer.Attending{Player: link.player, Presence: link.presence}
	if !news.Presence.Attentive && a.latest.scene != nil && a.seated(link.player) {
		for other := range a.links {
			news.Presence.Attentive = news.Presence.Attentive || other.player == link.player && other.presence.Attentive
		}
	}
	return news
}

func (a *audience) spectators() int {
	count := 0
	for link := range a.links {
		if !a.seated(link.player) {
			count++
		}
	}
	return count
}
