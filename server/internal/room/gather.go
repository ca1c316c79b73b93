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
// The room's lock guards it.
type gathering struct {
	room      *room
	node      store.Node // where they are; zero unless the room should go there
	timer     *time.Timer
	restUntil time.Time
	failed    bool // an attempt has paused the game, so there is no other
}

// watch starts or stops the countdown to a move.
func (g *gathering) watch() {
	if node := g.playersNode(); node != g.node {
		g.node = node
		g.moveIn(gatherAfter)
	}
}

func (g *gathering) moveIn(delay time.Duration) {
	if stop(&g.timer); g.node != 0 && !g.failed && !g.room.closed {
		g.timer = time.AfterFunc(max(delay, time.Until(g.restUntil)), func() { g.room.hub.tasks.spawn(g.move) })
	}
}

// playersNode returns the one other node that has all the people in a game, or zero.
// It is also zero unless every viewer can follow a move.
func (g *gathering) playersNode() (node store.Node) {
	a := &g.room.audience
	scene := a.latest.scene
	if g.room.hub.options.Carry == nil || len(a.links) > maxGathered || scene == nil ||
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

func (g *gathering) move() {
	node := g.dueNode()
	if node == 0 {
		return
	}
	err := g.room.moveTo(g.room.hub.tasks.ctx, node)
	if err == nil {
		g.room.hub.options.Metrics.Moves(metrics.ToPlayers).Inc()
		return
	}
	g.room.mu.Lock()
	defer g.room.unlock()
	g.restUntil, g.failed = time.Now().Add(gatherRest), !errors.Is(err, ErrDeclined) && !errors.Is(err, errUnfit)
	g.moveIn(0)
}

// dueNode returns where the room goes now, or zero.
func (g *gathering) dueNode() store.Node {
	g.room.mu.Lock()
	defer g.room.unlock()
	switch node := g.node; {
	case g.room.closed || g.room.hub.leases.draining.Load():
	case g.playersNode() != node:
		g.watch()
	case !g.room.hub.gathers.Allow():
		g.moveIn(time.Second + rand.N(time.Second))
	default:
		return node
	}
	return 0
}
