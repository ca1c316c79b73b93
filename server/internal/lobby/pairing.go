package lobby

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// PairingJob is the kind of job that pairs a queue.
const PairingJob = "pairing"

const (
	// Two seekers pair when their ratings are within a gap that widens as the later one waits.
	firstGap     = 150
	gapPerSecond = 50

	// gameWaits is how long a started game waits in the ticket of a player who has not come.
	gameWaits = 6 * time.Second
	// remindEvery spaces the notices to such a player, and the attempts to start a game.
	remindEvery = time.Second
)

// Pair is the step of a PairingJob. A pairing is stored before its game is
// started, so a step that is cut short is finished by the next.
func (q *Queue) Pair(ctx context.Context, name string) (again time.Duration, err error) {
	var queue *stored.Queue
	var stranded []string
	err = q.update(ctx, name, func(current *stored.Queue) (err error) {
		queue = current
		if stranded, err = q.dropAbsent(ctx, queue); err != nil {
			return err
		}
		again = pairOff(queue.GetTickets(), time.Now())
		return nil
	})
	if err != nil {
		return 0, err
	}
	for _, player := range stranded {
		q.lobby.players.Notify(ctx, player) // who may be seeking on another device too
	}
	tried := map[string]bool{}
	for _, ticket := range queue.GetTickets() {
		pairing := ticket.GetPairing()
		if pairing == nil {
			continue
		}
		if again == 0 || again > remindEvery {
			again = remindEvery
		}
		if started(ticket) {
			q.lobby.players.Notify(ctx, ticket.GetOccupant().Player())
		} else if !tried[pairing.GetGame()] {
			tried[pairing.GetGame()] = true
			err = errors.Join(err, q.start(ctx, name, queue.GetControl(), pairing))
		}
	}
	return again, err
}

// dropAbsent takes out the tickets that have lapsed, and the free ones whose node has died.
// It returns the players of the latter.
func (q *Queue) dropAbsent(ctx context.Context, queue *stored.Queue) (stranded []string, _ error) {
	alive := map[uint32]bool{}
	for _, ticket := range queue.GetTickets() {
		if _, known := alive[ticket.GetNode()]; !known {
			is, err := q.members.Alive(ctx, store.Node(ticket.GetNode()))
			if err != nil {
				return nil, err
			}
			alive[ticket.GetNode()] = is
		}
	}
	queue.Tickets = slices.DeleteFunc(queue.Tickets, func(t *stored.Ticket) bool {
		if t.GetPairing() == nil && !alive[t.GetNode()] {
			stranded = append(stranded, t.GetOccupant().Player())
			return true
		}
		return lapsed(t)
	})
	return stranded, nil
}

// start creates a pairing's game, and tells its players how that went.
func (q *Queue) start(ctx context.Context, name string, control *pb.TimeControl, pairing *stored.Pairing) error {
	failure := q.lobby.createOnce(ctx, pairing.GetGame(), stage.Draft{
		Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE, TimeControl: control, Rated: true, Listed: true},
		White: pairing.GetWhite(),
		Black: pairing.GetBlack(),
	})
	refusal, refused := text.RefusalOf(failure)
	if refused {
		_ = q.lobby.forgo(ctx, pairing.GetGame()) // else its code expires
	} else if failure != nil {
		return failure
	}
	err := q.update(ctx, name, func(queue *stored.Queue) error {
		for _, ticket := range pairedFor(queue, pairing.GetGame()) {
			if refused {
				ticket.Refusal = refusal
			} else {
				ticket.Refusal, ticket.ExpiresUnixMs = nil, time.Now().Add(gameWaits).UnixMilli()
			}
		}
		return nil
	})
	q.lobby.players.Notify(ctx, pairing.GetWhite().Player())
	q.lobby.players.Notify(ctx, pairing.GetBlack().Player())
	return err
}

// couple is two tickets that could be paired.
type couple struct{ a, b *stored.Ticket }

// pairOff pairs the free tickets that are near enough in rating, the nearest first.
// It returns how soon two more will be near enough, or zero.
func pairOff(tickets []*stored.Ticket, now time.Time) (again time.Duration) {
	var couples []couple
	for i, a := range tickets {
		for _, b := range tickets[i+1:] {
			if c := (couple{a, b}); c.free() && !avoids(a, b) && !avoids(b, a) {
				couples = append(couples, c)
			}
		}
	}
	slices.SortStableFunc(couples, func(x, y couple) int { return cmp.Compare(x.gap(), y.gap()) })
	for _, c := range couples {
		if c.free() && !c.meetAt().After(now) {
			c.a.Pairing = newPairing(c.a.GetOccupant(), c.b.GetOccupant())
			c.b.Pairing = c.a.Pairing
		}
	}
	for _, c := range couples {
		if soon := c.meetAt().Sub(now); c.free() && (again == 0 || soon < again) {
			again = soon
		}
	}
	return again
}

// fingerprint stands for a player in another's ticket. Two that collide are merely both avoided.
func fingerprint(player *stored.Occupant) uint32 { return crc32.ChecksumIEEE([]byte(player.Player())) }

// fingerprints returns them sorted.
func fingerprints(players []*stored.Occupant) (all []uint32) {
	for _, player := range players {
		all = append(all, fingerprint(player))
	}
	slices.Sort(all)
	return all
}

func avoids(ticket, other *stored.Ticket) bool {
	if len(ticket.GetAvoids()) == 0 {
		return false
	}
	_, found := slices.BinarySearch(ticket.GetAvoids(), fingerprint(other.GetOccupant()))
	return found
}

func (c couple) free() bool { return c.a.GetPairing() == nil && c.b.GetPairing() == nil }

func (c couple) gap() float64 {
	return math.Abs(c.a.GetOccupant().GetRating().GetValue() - c.b.GetOccupant().GetRating().GetValue())
}

// meetAt returns when the two are near enough.
func (c couple) meetAt() time.Time {
	seconds := (c.gap() - firstGap) / gapPerSecond
	return time.UnixMilli(max(c.a.GetSinceUnixMs(), c.b.GetSinceUnixMs())).Add(time.Duration(seconds * float64(time.Second)))
}

func newPairing(a, b *stored.Occupant) *stored.Pairing {
	if rand.N(2) == 0 {
		a, b = b, a
	}
	return &stored.Pairing{Game: NewID(), White: a, Black: b}
}
