package lobby

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// maxTickets may wait at one time control.
const maxTickets = 500

// leaveRetry spaces the attempts to take a ticket out while the store is away.
const leaveRetry = time.Second

var errQueueFull = text.Refuse(pb.Reason_REASON_SERVER_FULL, "refusal.queue_full")

// Queue holds those who seek a quick match. A ticket lasts while its node is
// alive, so waiting costs the store nothing. The job in pairing.go pairs them.
type Queue struct {
	lobby       *Lobby
	members     coordinator.Members
	coordinator *coordinator.Coordinator

	ctx    context.Context
	cancel context.CancelFunc
	tasks  sync.WaitGroup
}

// NewQueue returns a queue that must be closed. Give the coordinator its Pair for a PairingJob.
func NewQueue(l *Lobby, members coordinator.Members, c *coordinator.Coordinator) *Queue {
	q := &Queue{lobby: l, members: members, coordinator: c}
	q.ctx, q.cancel = context.WithCancel(context.Background())
	return q
}

// Close gives up on tickets that could not be taken out. They go with this node.
func (q *Queue) Close() {
	q.cancel()
	q.tasks.Wait()
}

// Seek is one connection's search for an opponent. It is not safe for concurrent use.
type Seek struct {
	queue   *Queue
	id      uint64
	control *pb.TimeControl
	job     coordinator.Job
}

// Seek returns a search that has yet to begin, and that must be ended by Leave or Suspend.
func (q *Queue) Seek(control *pb.TimeControl) *Seek {
	name := fmt.Sprintf("%d+%d", control.GetInitialSeconds(), control.GetIncrementSeconds())
	return &Seek{queue: q, id: rand.Uint64(), control: control, job: coordinator.Job{Kind: PairingJob, Subject: name}}
}

// Check enters the player in the queue, if need be, and returns the id of a rated
// game once there is one. Call it again whenever the player is notified.
// The player is never paired with one whom they have blocked.
func (s *Seek) Check(ctx context.Context, seeker *stored.Occupant, blocked ...*stored.Occupant) (game string, _ error) {
	var own *stored.Ticket
	err := s.queue.update(ctx, s.job.Subject, func(queue *stored.Queue) error {
		queue.Control = s.control
		queue.Tickets = slices.DeleteFunc(queue.Tickets, lapsed)
		at := slices.IndexFunc(queue.Tickets, func(t *stored.Ticket) bool { return t.GetOccupant().Player() == seeker.Player() })
		if at < 0 {
			if at = len(queue.Tickets); at >= maxTickets {
				return errQueueFull
			}
			queue.Tickets = append(queue.Tickets, &stored.Ticket{Occupant: seeker, SinceUnixMs: time.Now().UnixMilli()})
		}
		own = queue.Tickets[at]
		own.Seek, own.Node, own.Avoids = s.id, uint32(s.queue.members.Self()), fingerprints(blocked)
		return nil
	})
	switch {
	case err == nil && started(own):
		return own.GetPairing().GetGame(), nil
	case err == nil && own.GetRefusal() != nil:
		return "", text.Refusal{Refusal: own.GetRefusal()}
	default:
		s.queue.coordinator.Wake(s.job) // after an error too, which may hide a write, or a queue full of the dead
		return "", err
	}
}

// Leave ends the search, and returns the game that had been started for it, if any.
func (s *Seek) Leave(ctx context.Context) (game string) { return s.end(ctx, false) }

// Suspend is Leave for a player who has lost the connection. A game that has
// been started waits a little for the next Seek.
func (s *Seek) Suspend(ctx context.Context) { s.end(ctx, true) }

// end keeps trying in the background, as a ticket that stayed would be paired.
func (s *Seek) end(ctx context.Context, keepGame bool) string {
	game, err := s.remove(ctx, keepGame)
	if q := s.queue; err != nil {
		q.tasks.Go(func() {
			for err != nil && wait.For(q.ctx, leaveRetry) {
				_, err = s.remove(q.ctx, keepGame)
			}
		})
	}
	return game
}

func (s *Seek) remove(ctx context.Context, keepGame bool) (game string, _ error) {
	jilted := false
	err := s.queue.update(ctx, s.job.Subject, func(queue *stored.Queue) error {
		at := slices.IndexFunc(queue.Tickets, func(t *stored.Ticket) bool { return t.GetSeek() == s.id })
		if at < 0 || keepGame && started(queue.Tickets[at]) {
			return nil
		}
		if own := queue.Tickets[at]; started(own) {
			game = own.GetPairing().GetGame()
		} else if own.GetPairing() != nil {
			jilted = true
			for _, ticket := range pairedFor(queue, own.GetPairing().GetGame()) {
				ticket.Pairing, ticket.Refusal = nil, nil
			}
		}
		queue.Tickets = slices.Delete(queue.Tickets, at, at+1)
		return nil
	})
	if jilted {
		s.queue.coordinator.Wake(s.job)
	}
	return game, err
}

// update changes a queue in one write, so that nobody is paired twice.
func (q *Queue) update(ctx context.Context, name string, change func(*stored.Queue) error) error {
	return store.Update(ctx, q.lobby.store, "seeks/"+name, 0, func(old []byte) ([]byte, error) {
		queue := &stored.Queue{}
		if err := proto.Unmarshal(old, queue); err != nil {
			return nil, err
		}
		if err := change(queue); err != nil || len(queue.GetTickets()) == 0 {
			return nil, err
		}
		return proto.Marshal(queue)
	})
}

// started reports whether a ticket's game exists.
func started(t *stored.Ticket) bool { return t.GetExpiresUnixMs() != 0 }

func lapsed(t *stored.Ticket) bool {
	return started(t) && t.GetExpiresUnixMs() <= time.Now().UnixMilli()
}

func pairedFor(queue *stored.Queue, game string) []*stored.Ticket {
	return slices.DeleteFunc(slices.Clone(queue.GetTickets()), func(t *stored.Ticket) bool { return t.GetPairing().GetGame() != game })
}
