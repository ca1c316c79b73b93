package room

import (
	"container/list"
	"math"
	"slices"
	"sync"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
)

// frontRow is how many viewers are shown each change at once. Players always are.
const frontRow = 8

// Viewer is told what a room shows. Its methods must not block, and must not call the room.
type Viewer interface {
	// Show gives the same scene again when only the focus has changed.
	Show(scene *stage.Scene, focus stage.Focus)
	// Evicted says that the room has closed and will show no more.
	Evicted()
}

// Follower is a viewer that can go after its room.
type Follower interface {
	Viewer
	// Moved takes the place of Evicted. seated says that the viewer plays in the room.
	Moved(move Move, seated bool)
}

// Relay is a viewer that passes a room on to another Broadcaster. It alone is shown
// the whole scene; any other is shown what its player may see.
type Relay interface {
	Viewer
	// RelaysTo returns the other broadcaster's node, or zero if that knows nothing of moves.
	RelaysTo() store.Node
}

// Broadcaster shows a room to its viewers. A crowd never holds up the players: it is
// toured on other goroutines, and each in it is given only the newest state.
// The zero value is ready, and it is safe for concurrent use.
type Broadcaster struct {
	mu sync.Mutex
	showing
	evicted bool

	places map[Viewer]*place
	front  []*place
	crowd  list.List // of *place, the least recently shown first

	// How many at the head of the crowd have yet to see the focus, and the scene.
	behind, behindScene int
	guides              int // the goroutines that are touring it
}

// showing is what a room shows, numbered so that nobody is shown an older one after a newer.
type showing struct {
	scene  *stage.Scene
	focus  stage.Focus
	number uint64
}

type place struct {
	viewer  Viewer
	player  string
	links   int
	inCrowd *list.Element
	relay   bool

	mu    sync.Mutex // held while the viewer is shown something
	shown uint64
}

// show keeps a delayed spectator from the present, of which the cursor is a part.
func (p *place) show(s showing) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.number < p.shown {
		return
	}
	p.shown = s.number
	if own := s.scene.For(p.player); own != s.scene && !p.relay {
		s.scene, s.focus = own, stage.Focus{}
	}
	p.viewer.Show(s.scene, s.focus)
}

// close returns once the viewer will be shown nothing more.
func (p *place) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.shown = math.MaxUint64
}

// Admit shows the room to a viewer from now on. It reports false if there is
// nothing to show. One admitted again stands for several players, and goes to the front.
func (g *Broadcaster) Admit(viewer Viewer, player string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.evicted || g.scene == nil {
		return false
	}
	p := g.places[viewer]
	if p == nil {
		if g.places == nil {
			g.places = map[Viewer]*place{}
		}
		p = &place{viewer: viewer, player: player}
		_, p.relay = viewer.(Relay)
		p.inCrowd, g.places[viewer] = g.crowd.PushBack(p), p
	}
	if p.links++; p.links > 1 || len(g.front) < frontRow || g.plays(p) {
		g.bringForward(p)
	}
	p.show(g.showing)
	return true
}

func (g *Broadcaster) plays(p *place) bool {
	return g.scene.Plays(p.player)
}

func (g *Broadcaster) bringForward(p *place) {
	if p.inCrowd != nil {
		g.crowd.Remove(p.inCrowd)
		p.inCrowd, g.front = nil, append(g.front, p)
	}
}

// Dismiss undoes one Admit.
func (g *Broadcaster) Dismiss(viewer Viewer) {
	g.mu.Lock()
	defer g.mu.Unlock()
	p := g.places[viewer]
	if p == nil {
		return
	}
	if p.links--; p.links > 0 {
		return
	}
	delete(g.places, viewer)
	p.close()
	if p.inCrowd != nil {
		g.crowd.Remove(p.inCrowd)
	} else {
		g.front = slices.DeleteFunc(g.front, func(other *place) bool { return other == p })
	}
}

// Show returns once the front has been shown the change. A nil scene stays as it was.
func (g *Broadcaster) Show(scene *stage.Scene, focus stage.Focus) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if scene != nil && scene != g.scene {
		g.setScene(scene)
	}
	g.focus, g.number, g.behind = focus, g.number+1, g.crowd.Len()
	for _, p := range g.front {
		p.show(g.showing)
	}
	for ; g.guides < g.guidesWanted(); g.guides++ {
		go g.tour()
	}
}

func (g *Broadcaster) setScene(scene *stage.Scene) {
	before := g.scene
	g.scene, g.behindScene = scene, g.crowd.Len()
	if before == nil || before.Seats[0].Player == scene.Seats[0].Player && before.Seats[1].Player == scene.Seats[1].Player {
		return
	}
	for _, p := range g.places {
		if g.plays(p) {
			g.bringForward(p)
		}
	}
}

// Evict tells every viewer that the room has closed, and admits no more. moved is nil unless it can be followed.
func (g *Broadcaster) Evict(moved *Move) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for viewer, p := range g.places {
		p.close()
		if follower, ok := viewer.(Follower); ok && moved != nil {
			follower.Moved(*moved, g.plays(p))
		} else {
			viewer.Evicted()
		}
	}
	g.evicted, g.places, g.front = true, nil, nil
	g.crowd.Init()
}
