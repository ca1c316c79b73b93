package lobby

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// Two seekers pair when their ratings are within a gap that widens as the later one waits.
	firstGap     = 150
	gapPerSecond = 50

	ticketLife = 6 * time.Second // renewed at half of it
	maxTickets = 500
)

var errQueueFull = phrase.Refuse(pb.Reason_REASON_SERVER_FULL, "queue_full", "Too many are waiting for a game. Try again in a moment.")

// Seek keeps a device in the queue for a time control; call it about once a
// second. It returns the id of a rated game once there is an opponent. Call
// Unseek when the device has entered that game, or has given up.
func (l *Lobby) Seek(ctx context.Context, seeker *stored.Occupant, control *pb.TimeControl) (string, error) {
	var pairing *stored.Pairing
	err := l.updateQueue(ctx, control, func(queue *stored.Queue) (err error) {
		pairing, err = seek(queue, seeker, time.Now())
		return err
	})
	if err != nil || pairing == nil {
		return "", err
	}
	return pairing.GetGame(), l.createOnce(ctx, pairing.GetGame(), stage.Draft{
		Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE, TimeControl: control, Rated: true, Listed: true},
		White: pairing.GetWhite(),
		Black: pairing.GetBlack(),
	})
}

// Unseek takes a device out of a queue, and returns the game that it had been paired for, if any.
func (l *Lobby) Unseek(ctx context.Context, device string, control *pb.TimeControl) (game string, err error) {
	err = l.updateQueue(ctx, control, func(queue *stored.Queue) error {
		if at := slices.IndexFunc(queue.Tickets, heldBy(device)); at >= 0 {
			game = queue.Tickets[at].GetPairing().GetGame()
			queue.Tickets = slices.Delete(queue.Tickets, at, at+1)
		}
		return nil
	})
	if err == nil && game != "" {
		_ = l.forgo(ctx, game) // else its code expires
	}
	return game, err
}

// Suspend is Unseek for a device that has lost its connection. A pairing that
// it has yet to see waits for it, until its ticket lapses.
func (l *Lobby) Suspend(ctx context.Context, device string, control *pb.TimeControl) error {
	return l.updateQueue(ctx, control, func(queue *stored.Queue) error {
		queue.Tickets = slices.DeleteFunc(queue.Tickets, func(t *stored.Ticket) bool { return heldBy(device)(t) && t.Pairing == nil })
		return nil
	})
}

// updateQueue changes a queue in one write, so that nobody is paired twice.
func (l *Lobby) updateQueue(ctx context.Context, control *pb.TimeControl, change func(*stored.Queue) error) error {
	key := fmt.Sprintf("queue/%d+%d", control.GetInitialSeconds(), control.GetIncrementSeconds())
	return store.Update(ctx, l.store, key, time.Minute, func(old []byte) ([]byte, error) {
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

func heldBy(device string) func(*stored.Ticket) bool {
	return func(t *stored.Ticket) bool { return t.GetOccupant().GetDevice() == device }
}

// seek enters or renews the seeker's ticket, and pairs it if it can.
func seek(queue *stored.Queue, seeker *stored.Occupant, now time.Time) (*stored.Pairing, error) {
	queue.Tickets = slices.DeleteFunc(queue.Tickets, func(t *stored.Ticket) bool { return t.GetExpiresUnixMs() <= now.UnixMilli() })
	at := slices.IndexFunc(queue.Tickets, heldBy(seeker.GetDevice()))
	if at < 0 {
		if at = len(queue.Tickets); at >= maxTickets {
			return nil, errQueueFull
		}
		queue.Tickets = append(queue.Tickets, &stored.Ticket{Occupant: seeker, SinceUnixMs: now.UnixMilli()})
	}
	own := queue.Tickets[at]
	if time.UnixMilli(own.GetExpiresUnixMs()).Sub(now) <= ticketLife/2 {
		own.ExpiresUnixMs = now.Add(ticketLife).UnixMilli()
	}
	if own.Pairing != nil {
		return own.Pairing, nil
	}
	if other := nearest(queue, own, now); other != nil {
		own.Pairing = &stored.Pairing{Game: NewID(), White: seeker, Black: other.GetOccupant()}
		if rand.N(2) == 0 {
			own.Pairing.White, own.Pairing.Black = own.Pairing.Black, own.Pairing.White
		}
		other.Pairing = own.Pairing
	}
	return own.Pairing, nil
}

// nearest returns the free ticket closest in rating to own, among those close enough.
func nearest(queue *stored.Queue, own *stored.Ticket, now time.Time) *stored.Ticket {
	var best *stored.Ticket
	bestGap := math.Inf(1)
	for _, other := range queue.GetTickets() {
		waited := now.Sub(time.UnixMilli(max(own.GetSinceUnixMs(), other.GetSinceUnixMs())))
		gap := math.Abs(own.GetOccupant().GetRating().GetValue() - other.GetOccupant().GetRating().GetValue())
		if other != own && other.Pairing == nil && gap <= firstGap+gapPerSecond*waited.Seconds() && gap < bestGap {
			best, bestGap = other, gap
		}
	}
	return best
}
