// Package cluster lets any node serve any client. It relays a viewer's commands
// to the node that holds the room, and brings each scene back once for all the
// viewers here. It also finds the node that a device is connected to.
//
// The node that dials a line is its caller, and the other its callee. When a
// line breaks, both forget all that was on it and its viewers reconnect.
package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/cluster/presence"
	"github.com/rollroom/rollroom/server/internal/cluster/release1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// The wait between attempts to find a room doubles. One that has just moved is found at once; a dead node's takes 2 s.
const (
	firstRevisit = time.Millisecond
	lastRevisit  = 100 * time.Millisecond
)

// Config is what a node brings to the cluster.
type Config struct {
	Store store.Store
	// Bus is nil for a store that only one node can open.
	Bus      store.Bus
	Members  *membership.Members
	Hub      *room.Hub
	Sessions Sessions
	Jobs     *coordinator.Coordinator
	Log      *zap.Logger
	Metrics  *metrics.Set
	// Stopping reports whether the node has been told to stop. It may be nil.
	Stopping func() bool
}

// Cluster is safe for concurrent use. The zero value is ready for Start.
type Cluster struct {
	config   Config
	exchange *peer.Exchange[*wire.Message] // nil without a bus
	tasks    sync.WaitGroup

	mu      sync.Mutex
	callers map[store.Node]*caller

	moves   moves
	live    *cache[[]stage.Summary]
	glances glanceCache
	playing playingList
	roster  presence.Roster
	survey  surveyor
}

// Start must come before any other call, and be followed by Close.
func (c *Cluster) Start(ctx context.Context, config Config) {
	c.config, c.callers = config, map[store.Node]*caller{}
	c.moves.following = make(chan struct{}, spectatorsAtOnce)
	c.live = newCache[[]stage.Summary]()
	c.glances = newGlanceCache()
	c.survey.start(config.Metrics)
	if config.Bus != nil {
		c.exchange = peer.Open(ctx, peer.Config[*wire.Message]{
			Codec: release1.Codec{Current: wire.Codec{}},
			Bus:   config.Bus, Self: config.Members.Self(), Log: config.Log, Metrics: config.Metrics,
			Alive: config.Members.AliveLately, Accept: c.accept,
		})
	}
}

// Healthy reports whether the node reaches the store and hears the other nodes.
func (c *Cluster) Healthy() bool {
	return c.config.Hub.Healthy() && (c.exchange == nil || c.exchange.Hearing())
}

// StoreAnswers reports whether work that needs only the store can be done.
func (c *Cluster) StoreAnswers() bool { return c.config.Hub.Healthy() }

// Visit links a viewer to a room, wherever it is and wherever it moves. If its node has
// died, that takes until the node's leases have run out.
func (c *Cluster) Visit(ctx context.Context, id, device string, attending stage.Presence, viewer room.Viewer) (_ room.Link, err error) {
	f := &follower{cluster: c, room: id, player: device, viewer: viewer, presence: attending, turn: make(chan struct{}, 1)}
	f.acquire()
	defer f.release()
	if f.stay, err = f.join(ctx, room.Move{}); err != nil {
		return nil, err
	}
	return f, nil
}

// visitor is who wants to see which room.
type visitor struct {
	room, player string
	presence     stage.Presence
	viewer       room.Viewer
}

// find links to a room on the node that holds it. likely is asked first, unless it is zero.
func (c *Cluster) find(ctx context.Context, likely store.Node, v visitor) (link, error) {
	for delay := firstRevisit; ; delay = min(2*delay, lastRevisit) {
		if likely == 0 || likely == c.config.Members.Self() {
			local, err := c.config.Hub.Visit(ctx, v.room, v.player, v.presence, v.viewer)
			if err == nil {
				return local, nil
			}
			elsewhere, moved := errors.AsType[room.ElsewhereError](err)
			if !moved {
				return nil, err
			}
			if likely = elsewhere.Node; likely == 0 { // this node is draining
				return nil, room.ErrInDoubt
			}
		}
		remote, err := c.call(likely).visit(v)
		if !errors.Is(err, room.ErrInDoubt) {
			return remote, err
		}
		if likely = 0; !wait.For(ctx, delay) {
			return nil, text.ErrPaused
		}
	}
}

// ForwardJob wakes a job on the node that holds it.
func (c *Cluster) ForwardJob(ctx context.Context, to store.Node, job coordinator.Job) error {
	answer, err := c.askBriefly(ctx, to, &wire.Message{Kind: &wire.Message_WakeJob{WakeJob: &wire.WakeJob{Name: job.String()}}})
	if err != nil {
		return err
	}
	return failure(answer)
}

// call returns the caller for a node, dialling if there is none.
func (c *Cluster) call(node store.Node) *caller {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.callers[node] == nil {
		var dialled *caller
		dialled = newCaller(func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			if c.callers[node] == dialled {
				delete(c.callers, node)
			}
		})
		dialled.line = c.exchange.Dial(node, dialled)
		c.callers[node] = dialled
		go c.hangUpWhenUnused(node, dialled)
	}
	c.callers[node].usedAt = time.Now()
	return c.callers[node]
}

// Close breaks the node's lines.
func (c *Cluster) Close() {
	if c.exchange != nil {
		c.exchange.Close()
	}
	c.tasks.Wait()
	c.survey.keys.Stop()
}
