package room

import (
	"errors"
	"math/rand/v2"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
)

const (
	// gatherAfter is how long a game's players must all be on one other node before it goes there.
	gatherAfter = 3 * time.Second
	// gatherRest is how long a room stays put after it has moved, or been declined.
	gatherRest = 30 * time.Second
	// gathersPerSecond bounds the rooms that one node sends to their players.
	gathersPerSecond = 50
	// maxGathered is the most viewers that are made to follow two players.
	maxGathered = 32
)

// gathering takes a room to the node where its players are, so that their keys need no relay.
type gathering struct {
	node      store.Node // where they are; zero unless the room should go there
	timer     *time.Timer
	restUntil time.Time
	failed    bool // an attempt has paused the game, so there is no other
}

// watchGathering starts or stops the countdown to a move.
func (r *room) watchGathering() {
	g := &r.timers.gathering
	if node := r.playersNode(); node != g.node {
		g.node = node
		r.gatherIn(gatherAfter)
	}
}

func (r *room) gatherIn(delay time.Duration) {
	g := &r.timers.gathering
	if stop(&g.timer); g.node != 0 && !g.failed && !r.closed {
		g.timer = time.AfterFunc(max(delay, time.Until(g.restUntil)), func() { r.hub.tasks.spawn(r.gather) })
	}
}

// playersNode returns the one other node that has all the people in a game, or zero.
// It is also zero unless every viewer can follow a move.
func (r *room) playersNode() (node store.Node) {
	a := &r.audience
	scene := a.latest.scene
	if r.hub.options.Carry == nil || len(a.links) > maxGathered || scene == nil ||
		scene.Study != nil || scene.Result != nil || scene.Table.GetPhase() == pb.Phase_PHASE_WAITING {
		return 0
	}
	for link := range a.links {
		via, relayed := link.via()
		switch {
		case relayed && via == 0:
			return 0
		case !a.seated(link.player):
		case via == 0 || node != 0 && via != node:
			return 0
		default:
			node = via
		}
	}
	for _, seat := range &scene.Seats {
		if seat.Player != "" && a.linkOf(seat.Player) == nil {
			return 0
		}
	}
	return node
}

func (r *room) gather() {
	node := r.dueNode()
	if node == 0 {
		return
	}
	err := r.moveTo(r.hub.tasks.ctx, node)
	if err == nil {
		r.hub.options.Metrics.Moves(metrics.ToPlayers).Inc()
		return
	}
	r.mu.Lock()
	defer r.unlock()
	g := &r.timers.gathering
	g.restUntil, g.failed = time.Now().Add(gatherRest), !errors.Is(err, ErrDeclined) && !errors.Is(err, errUnfit)
	r.gatherIn(0)
}

// dueNode returns where the room goes now, or zero.
func (r *room) dueNode() store.Node {
	r.mu.Lock()
	defer r.unlock()
	g := &r.timers.gathering
	switch node := g.node; {
	case r.closed || r.hub.leases.draining.Load():
	case r.playersNode() != node:
		r.watchGathering()
	case !r.hub.gathers.Allow():
		r.gatherIn(time.Second + rand.N(time.Second))
	default:
		return node
	}
	return 0
}
