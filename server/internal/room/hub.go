package room

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"
	"golang.org/x/time/rate"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/strain"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var errServerFull = text.Refuse(pb.Reason_REASON_SERVER_FULL, "refusal.server_full")

// Options configure a hub. A zero limit is none.
type Options struct {
	// MaxRooms is how many rooms may be in memory before new games are refused.
	MaxRooms int
	// MaxSpectators is for each room.
	MaxSpectators int
	// Thinking is the most for a bot's turn. With zero it does a fixed amount of work.
	Thinking time.Duration
	// Redact, if set, may change a log that has been read, or refuse it with text.ErrNoGame.
	Redact func(ctx context.Context, log []*stored.Event) error
	// Restore is set if the logs of settled games move out of the store. It brings
	// one back under a lease, or returns store.ErrNotFound.
	Restore func(ctx context.Context, id string, lease store.Lease) error
	// Strain, while it lasts, refuses new games and holds back spare work. It may be nil.
	Strain *strain.Gauge
	// Carry takes rooms to other nodes. Without it none moves.
	Carry Carry
	// Metrics may be nil.
	Metrics *metrics.Set
}

// Hub holds the rooms that are in memory, and loads others on demand.
type Hub struct {
	store   store.Store
	members *membership.Members
	log     *zap.Logger
	options Options

	tasks   *tasks
	bots    *botPool
	leases  *leases
	opener  *opener
	gathers *rate.Limiter

	mu    sync.Mutex // never held while taking a room's
	rooms map[string]*room
}

// NewHub returns a hub that must be started and closed. Its rooms run whatever load returns.
func NewHub(s store.Store, nodes *membership.Members, load reducer.Load, log *zap.Logger, options Options) *Hub {
	options.Metrics = metrics.OrNew(options.Metrics)
	h := &Hub{
		store: s, members: nodes, log: log, options: options,
		tasks:   newTasks(),
		bots:    newBotPool(options.Thinking, options.Strain, options.Metrics),
		gathers: rate.NewLimiter(gathersPerSecond, gathersPerSecond/10),
		rooms:   map[string]*room{},
	}
	h.leases = &leases{store: s, members: nodes, tasks: h.tasks, metrics: options.Metrics}
	h.opener = &opener{store: s, leases: h.leases, load: load, redact: options.Redact, restore: options.Restore, log: log, places: make(chan struct{}, loadsAtOnce)}
	return h
}

// Start has the hub keep its node alive, and adopt the rooms of dead ones.
func (h *Hub) Start() {
	h.tasks.spawn(h.keepAlive)
	h.tasks.spawn(h.adoptOrphans)
	h.tasks.spawn(h.makeRounds)
}

// Create starts a game with the events of its opening. It does nothing if the game exists.
func (h *Hub) Create(ctx context.Context, id string, opening []*stored.Event) error {
	_, err := h.open(ctx, id, opening)
	if _, exists := errors.AsType[ElsewhereError](err); exists {
		return nil
	}
	return err
}

// Visit links a viewer to a room, which it has been shown by the time
// Visit returns. It returns an ElsewhereError for a room that another node holds.
func (h *Hub) Visit(ctx context.Context, id, player string, presence stage.Presence, viewer Viewer) (*Local, error) {
	for {
		r, err := h.open(ctx, id, nil)
		if err != nil {
			return nil, err
		}
		if link, err := r.admit(player, presence, viewer); link != nil || err != nil {
			return link, err
		}
		if h.leases.draining.Load() {
			return nil, ElsewhereError{}
		}
	}
}

func (h *Hub) open(ctx context.Context, id string, opening []*stored.Event) (*room, error) {
	r, isNew, err := h.reserve(id, opening != nil)
	if err != nil {
		return nil, err
	}
	if isNew {
		r.start(origin{opening: opening})
	}
	select {
	case <-r.first.done:
		return r, r.first.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// reserve returns the room with that id, which its caller must start if it is new.
func (h *Hub) reserve(id string, creating bool) (r *room, isNew bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if r, ok := h.rooms[id]; ok {
		return r, false, nil
	}
	if h.tasks.stopped() {
		return nil, false, text.ErrPaused
	}
	if limit := h.options.MaxRooms; creating && limit > 0 && len(h.rooms) >= limit {
		return nil, false, errServerFull
	}
	if creating && h.options.Strain.Strained() {
		return nil, false, text.ErrBusy
	}
	r = newRoom(h, id)
	h.rooms[id] = r
	h.options.Metrics.Rooms.Inc()
	return r, true, nil
}

func (h *Hub) forget(r *room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms[r.id] == r {
		delete(h.rooms, r.id)
		h.options.Metrics.Rooms.Dec()
	}
}

// each calls visit for every room, under that room's lock.
func (h *Hub) each(visit func(*room)) {
	h.mu.Lock()
	rooms := slices.Collect(maps.Values(h.rooms))
	h.mu.Unlock()
	for _, r := range rooms {
		r.mu.Lock()
		visit(r)
		r.unlock()
	}
}

// Scenes returns what each room in memory last showed its spectators.
func (h *Hub) Scenes() []*stage.Scene {
	var scenes []*stage.Scene
	h.each(func(r *room) {
		if r.audience.latest.scene != nil {
			scenes = append(scenes, r.audience.latest.scene.For(""))
		}
	})
	return scenes
}

// Watched returns what a room in memory shows its spectators, or nil. It makes nobody a viewer.
func (h *Hub) Watched(id string) *stage.Scene {
	h.mu.Lock()
	r := h.rooms[id]
	h.mu.Unlock()
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.unlock()
	if r.audience.latest.scene == nil {
		return nil
	}
	return r.audience.latest.scene.For("")
}

// Close saves the running clocks and unloads every room. All else that they showed is already stored.
func (h *Hub) Close() {
	h.StopClocks(h.tasks.ctx)
	h.tasks.stop()
	h.each((*room).close)
	h.tasks.running.Wait()
}
