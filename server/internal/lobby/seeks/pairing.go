package seeks

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// A pairing is written to one ticket and then to the other, and its game is started only
// once both hold it. So whatever a pairer leaves half done, the next can finish or undo.

const (
	// answerWithin is how long a proposal stands.
	answerWithin = 15 * time.Second
	// missHold is the wait of one who let a proposal at their own clock run out.
	missHold = 30 * time.Second
	// A pairer that comes to a deadline this late has had an outage, and blames nobody.
	lateAfter = 2 * time.Second
	// gameWaits is how long a started game waits in the ticket of a player who has not come.
	gameWaits = 6 * time.Second
)

// usualControl is played by two who both asked for any clock.
var usualControl = &pb.TimeControl{InitialSeconds: 300, IncrementSeconds: 3}

// pair gives two tickets a pairing, and starts its game unless it is a proposal.
func (p *pairer) pair(ctx context.Context, c couple) error {
	pairing := newPairing(c.a.Ticket, c.b.Ticket, time.Now())
	give := func(t *stored.Ticket) { t.Pairing = pairing }
	a, err := p.pool.write(ctx, c.a, give)
	if err != nil {
		return err
	}
	b, err := p.pool.write(ctx, c.b, give)
	if err != nil {
		return err
	}
	if pairing.GetDeadlineUnixMs() == 0 {
		return p.start(ctx, a, b)
	}
	p.Players.Notify(ctx, a.name().player)
	p.Players.Notify(ctx, b.name().player)
	return nil
}

// newPairing uses the clock of a, who is ahead in the queue, if they asked for one.
func newPairing(a, b *stored.Ticket, now time.Time) *stored.Pairing {
	x, y := a.GetWishes(), b.GetWishes()
	setup := &stored.Setup{
		Mode: pb.Mode_MODE_ONLINE, TimeControl: usualControl, Variant: x.GetVariant(), Listed: true, SoughtOn: []uint32{a.GetNode(), b.GetNode()},
		Rated: x.GetVariant() == nil && !x.GetBot() && !y.GetBot(), // a rating says how well one plays Dice Chess against people
	}
	if x.GetControl() != nil {
		setup.TimeControl = x.GetControl()
	} else if y.GetControl() != nil {
		setup.TimeControl = y.GetControl()
	}
	if lead := a.GetWhitesAhead() - b.GetWhitesAhead(); lead > 0 || lead == 0 && rand.N(2) == 0 {
		a, b = b, a
	}
	pairing := &stored.Pairing{Game: lobby.NewID(), White: labelled(a), Black: labelled(b), Setup: setup}
	if pairing.ClocksDiffer = !clockOf(x.GetControl()).suits(clockOf(y.GetControl())); pairing.GetClocksDiffer() || x.GetBusy() || y.GetBusy() {
		pairing.DeadlineUnixMs = now.Add(answerWithin).UnixMilli()
	}
	return pairing
}

func labelled(t *stored.Ticket) *stored.Occupant {
	occupant := proto.CloneOf(t.GetOccupant())
	occupant.Program = occupant.GetProgram() || t.GetWishes().GetBot()
	return occupant
}

// nextMove returns when the pairing that two tickets hold is to be advanced.
func (p *pairer) nextMove(a, b *entry) time.Time {
	switch {
	case calledOff(a.Ticket, b.Ticket):
		return time.Time{}
	case undecided(a.Ticket) || undecided(b.Ticket):
		return time.UnixMilli(a.GetPairing().GetDeadlineUnixMs())
	case a.GetRefusal() == nil || b.GetRefusal() == nil:
		return time.Time{}
	default:
		return p.retryAt
	}
}

// calledOff reports whether one has blocked the other while their proposal stands.
func calledOff(a, b *stored.Ticket) bool {
	return (undecided(a) || undecided(b)) && (blocks(a, b) || blocks(b, a))
}

// advance starts the game of a pairing that both tickets hold, or ends a proposal whose
// time is up. The ticket of one who had accepted is then left to mend.
func (p *pairer) advance(ctx context.Context, a, b version) (err error) {
	if !undecided(a.Ticket) && !undecided(b.Ticket) {
		return p.start(ctx, a, b)
	}
	late := time.Since(time.UnixMilli(a.GetPairing().GetDeadlineUnixMs()))
	end := miss
	switch {
	case calledOff(a.Ticket, b.Ticket) || late >= lateAfter:
		end = unpair
	case late < 0:
		return nil
	case a.GetPairing().GetClocksDiffer():
		end = decline
	}
	for _, v := range []version{a, b} {
		if undecided(v.Ticket) && err == nil {
			err = p.tell(ctx, v, end)
		}
	}
	return err
}

// miss sends a ticket to the back of the queue, and holds it there.
func miss(t *stored.Ticket) {
	unpair(t)
	t.SinceUnixMs, t.MissedUnixMs, t.First = time.Now().UnixMilli(), time.Now().Add(missHold).UnixMilli(), false
}

// start creates a pairing's game, and tells its players how that went.
func (p *pairer) start(ctx context.Context, a, b version) (err error) {
	pairing := a.GetPairing()
	failure := p.Games.Begin(ctx, pairing.GetGame(), stage.Draft{Setup: pairing.GetSetup(), White: pairing.GetWhite(), Black: pairing.GetBlack()})
	refusal, refused := text.RefusalOf(failure)
	if failure != nil && !refused {
		return failure
	}
	for _, v := range []version{a, b} {
		switch {
		case started(v.Ticket):
		case !refused:
			err = errors.Join(err, p.tell(ctx, v, admit))
		case !proto.Equal(refusal, v.GetRefusal()):
			err = errors.Join(err, p.tell(ctx, v, func(t *stored.Ticket) { t.Refusal = refusal }))
		}
	}
	return err
}

func admit(t *stored.Ticket) { t.Refusal, t.ExpiresUnixMs = nil, time.Now().Add(gameWaits).UnixMilli() }

// mend deals with a pairing that only one ticket in the pool is waiting on. The
// opponent has declined, left, gone into the game, or never been given it.
func (p *pairer) mend(ctx context.Context, own version) error {
	game := own.GetPairing().GetGame()
	other, err := p.pool.tickets.read(ctx, opponent(own.Ticket).Player())
	if err != nil {
		return err
	}
	if other.GetPairing().GetGame() == game && !started(other.Ticket) {
		return p.pool.read(ctx, other.name()) // the next step has both
	}
	if !undecided(own.Ticket) {
		if exists, err := p.Games.Exists(ctx, game); err != nil {
			return err
		} else if exists {
			return p.tell(ctx, own, admit)
		}
	}
	if other.Ticket != nil { // a pairer that has stalled may be about to give it the other half
		p.pool.doubt(other.name(), false)
		if _, err := p.pool.tickets.swap(ctx, other, func(t *stored.Ticket) { t.Fence = rand.Uint64() }); err != nil {
			return err
		}
	}
	return p.tell(ctx, own, unpair)
}

// tell changes a ticket, and notifies its player.
func (p *pairer) tell(ctx context.Context, v version, change func(*stored.Ticket)) error {
	defer p.Players.Notify(ctx, v.name().player) // after an error too, which may hide a write
	_, err := p.pool.write(ctx, v, change)
	return err
}
