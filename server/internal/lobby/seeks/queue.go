// Package seeks is the quick-match queue, and its rules.
//
// Each seeker has a ticket in the store, which lasts while its node is alive, so
// waiting costs the store nothing. One node at a time is the pairer: it keeps a copy of
// every ticket in memory, and reads only those that have changed. Every write is a
// compare-and-swap on one ticket, so a pairer that is out of date can do no harm.
package seeks

import (
	"context"
	"sync"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// MaxTickets may be in the queue. It can be passed by those who come within CountsEvery.
const MaxTickets = 100_000

// Job is the coordinator's job that pairs the queue.
var Job = coordinator.Job{Kind: "seeks", Subject: "all"}

var errQueueFull = text.Refuse(pb.Reason_REASON_SERVER_FULL, "refusal.queue_full")

// Games is where the queue's games are played.
type Games interface {
	// Begin starts a game with both seats filled, unless it exists.
	Begin(ctx context.Context, id string, draft stage.Draft) error
	Exists(ctx context.Context, id string) (bool, error)
}

// Config is what a queue needs of its node.
type Config struct {
	Store   store.Store
	Games   Games
	Players *player.Book
	Members coordinator.Members
	Jobs    *coordinator.Coordinator
}

// Queue holds those who seek a quick match. It is safe for concurrent use.
type Queue struct {
	Config
	tickets tickets
	counts  countsCache

	ctx    context.Context
	cancel context.CancelFunc
	tasks  sync.WaitGroup
}

// New returns a queue that must be closed. Call it before the coordinator
// starts, and add Judge to the lobby's result hooks.
func New(config Config) *Queue {
	q := &Queue{Config: config, tickets: tickets{config.Store}}
	q.ctx, q.cancel = context.WithCancel(context.Background())
	p := &pairer{Config: config, pool: pool{tickets: q.tickets, vanished: config.Players.Notify}}
	config.Jobs.Handle(Job.Kind, p.step)
	return q
}

// Close gives up on tickets that could not be taken out. They go with this node.
func (q *Queue) Close() {
	q.cancel()
	q.tasks.Wait()
}
