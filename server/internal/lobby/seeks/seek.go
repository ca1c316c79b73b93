package seeks

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// leaveRetry spaces the attempts to take a ticket out while the store is away.
const leaveRetry = time.Second

// Seek is one connection's search for an opponent. It is not safe for concurrent use.
// A player has one ticket, which all their searches share.
type Seek struct {
	queue  *Queue
	id     uint64
	player string // empty until the first Check
	ticket uint64 // the id of the one last seen
}

// Seek returns a search that has yet to begin, and that must be ended by Leave or Suspend.
func (q *Queue) Seek() *Seek { return &Seek{queue: q, id: rand.Uint64()} }

// Check enters the player in the queue, if need be, and says how the search stands.
// Call it again whenever the player is notified, and when the wishes change, which
// keeps the player's place. The profile gives their blocks, conduct and colours.
func (s *Seek) Check(ctx context.Context, seeker *stored.Occupant, profile *stored.Profile, wishes Wishes) (State, error) {
	s.player = seeker.Player()
	var own *stored.Ticket
	err := s.queue.tickets.update(ctx, s.player, ticketLife, func(t *stored.Ticket) (*stored.Ticket, error) {
		now := time.Now()
		if t == nil || lapsed(t, now) || started(t) && t.GetSeek() != s.id && over(profile, t.GetPairing().GetGame()) {
			t = &stored.Ticket{SinceUnixMs: now.UnixMilli()}
		}
		if vacant(t) {
			if s.queue.Counts(ctx).tickets >= MaxTickets {
				return nil, errQueueFull
			}
			t.Id = rand.Uint64()
		}
		own, s.ticket = t, t.GetId()
		t.Occupant, t.Wishes, t.Seek, t.Node = seeker, wishes.stored(), s.id, uint32(s.queue.Members.Self())
		describe(t, profile, now)
		return t, nil
	})
	if err != nil {
		s.queue.Jobs.Wake(Job) // the queue may be full of the dead
		return State{}, err
	}
	if !started(own) {
		err = s.announce(ctx)
	}
	if err == nil && own.GetRefusal() != nil {
		err = text.Refusal{Refusal: own.GetRefusal()}
	}
	return stateOf(own, time.Now()), err
}

// over reports whether a profile has a game among those that have ended.
func over(profile *stored.Profile, game string) bool {
	return profile.InHistory(game) != nil || parting(profile, game) != nil
}

// Accept agrees to a proposal. The player is notified when its game has started or it
// has fallen through. It does nothing if that proposal no longer stands.
func (s *Seek) Accept(ctx context.Context, proposal string) error {
	return s.answer(ctx, proposal, func(t *stored.Ticket) { t.Accepted = true })
}

// Decline turns a proposal down. Both keep their places, and are not proposed to
// each other again. It does nothing once the player has accepted.
func (s *Seek) Decline(ctx context.Context, proposal string) error {
	return s.answer(ctx, proposal, decline)
}

func (s *Seek) answer(ctx context.Context, proposal string, give func(*stored.Ticket)) error {
	if s.player == "" {
		return nil
	}
	err := s.queue.tickets.update(ctx, s.player, ticketLife, func(t *stored.Ticket) (*stored.Ticket, error) {
		if undecided(t) && t.GetPairing().GetGame() == proposal {
			give(t)
		}
		return t, nil
	})
	if err != nil {
		return err
	}
	return s.announce(ctx)
}

// announce has the pairer read the ticket.
func (s *Seek) announce(ctx context.Context) error {
	defer s.queue.Jobs.Wake(Job) // after an error too, which may hide a write
	return s.queue.tickets.mark(ctx, ticketName{s.player, s.ticket}, unread)
}

// Leave ends the search, and returns the game that had been started for it, if any.
func (s *Seek) Leave(ctx context.Context) (game string) { return s.end(ctx, false) }

// Suspend is Leave for a player who has lost the connection. Their place, or a game
// that has been started, waits a little for the next Seek.
func (s *Seek) Suspend(ctx context.Context) { s.end(ctx, true) }

// end keeps trying in the background, as a ticket that stayed would be paired.
func (s *Seek) end(ctx context.Context, suspend bool) string {
	if s.player == "" {
		return ""
	}
	game, err := s.remove(ctx, suspend)
	if q, ended := s.queue, *s; err != nil {
		q.tasks.Go(func() {
			for err != nil && wait.For(q.ctx, leaveRetry) {
				_, err = ended.remove(q.ctx, suspend)
			}
		})
	}
	return game
}

func (s *Seek) remove(ctx context.Context, suspend bool) (game string, _ error) {
	err := s.queue.tickets.update(ctx, s.player, placeLife, func(t *stored.Ticket) (*stored.Ticket, error) {
		switch {
		case t.GetSeek() != s.id || suspend && started(t):
			return t, nil
		case suspend:
			return placeOf(t), nil
		case started(t):
			game = t.GetPairing().GetGame()
		}
		return nil, nil
	})
	if err != nil || game != "" { // the pairer looks at a started ticket again unasked
		return game, err
	}
	return "", s.announce(ctx)
}
