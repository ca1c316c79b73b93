package table

import (
	"time"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/rules"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Verb is what a command asks for.
type Verb uint8

// The verbs up to Play act on the board as their sender saw it, and can be stale.
// Their numbers cross between nodes of different releases: add new ones at the end.
const (
	Arrow       Verb = iota + 1 // Direction, Repeat
	Back                        // undoes one choice
	OK                          // rolls, chooses or hands over
	PointSquare                 // Text
	PointOption                 // Option
	Play                        // Text

	Menu    // the game menu has opened
	Restore // Focus: where the client's cursor was before a recovery
	Sit     // Occupant
	Seed    // Text, Commitment
	Resign
	Claim
	Offer   // Kind
	Accept  // Kind
	Decline // Kind
	Discard // the device has started another game
	Abort   // the operator's; it needs no seat
	Hint

	// For a review.
	Step   // Option: 1 for the next stop, -1 for the one before
	Jump   // Option: the number of a turn
	Switch // study the other side
)

// Command is what one device asks of a table. Its verb says which fields count.
type Command struct {
	Verb     Verb
	Device   string
	Run, Seq uint32 // the input behind it; zero when there is none
	Seen     Revision
	Lag      time.Duration

	Direction  cursor.Direction
	Repeat     bool
	Option     int
	Text       string
	Commitment string
	Kind       pb.OfferKind
	Focus      Focus
	Occupant   *stored.Occupant
}

// Refusals of commands.
var (
	ErrSpectator   = phrase.Refuse(pb.Reason_REASON_NOT_YOUR_TURN, "spectator", "You are watching this game.")
	ErrNotYourTurn = phrase.Refuse(pb.Reason_REASON_NOT_YOUR_TURN, "not_your_turn", "It is not your turn.")
	ErrNotNow      = phrase.Refuse(pb.Reason_REASON_ILLEGAL, "not_now", "That is not possible now.")
	ErrIllegal     = phrase.Refuse(pb.Reason_REASON_ILLEGAL, "illegal_action", "That action is not legal here.")
	ErrSeatsTaken  = phrase.Refuse(pb.Reason_REASON_ROOM_FULL, "seats_taken", "That game already has two players.")
)

// Decide carries out a command, or returns the events that will. It can return
// both events and an error: the command came too late, and the flag has fallen.
func (t *Table) Decide(c Command, now time.Time) ([]*stored.Event, error) {
	side := t.sideOf(c.Device)
	if c.Verb == Sit {
		events, err := t.sit(side, c.Occupant)
		return t.sign(events, now, 0), err
	}
	if c.Verb == Abort {
		events, err := t.abort()
		return t.sign(events, now, 0), err
	}
	if side == rules.Nobody {
		return nil, ErrSpectator
	}
	var lag time.Duration
	if side == t.clockSide() {
		lag = min(max(c.Lag, 0), maxLagCredit)
	}
	if t.outOfTime(side, now.Add(-lag)) {
		return t.sign(t.concede(side, pb.Ending_ENDING_TIMEOUT), now, 0), ErrNotNow
	}
	if c.Verb <= Play && t.Stamp.Stale(c.Seen, c.Verb >= OK) {
		return nil, phrase.ErrStale
	}

	events, err := t.decide(side, c, now)
	switch {
	case err != nil || c.Seq == 0:
	case len(events) == 0:
		t.noteInput(side, c.Run, c.Seq)
	default:
		events[0].Sender = &stored.Sender{Side: side, Run: c.Run, Seq: c.Seq}
	}
	return t.sign(events, now, lag), err
}

func (t *Table) decide(side pb.Side, c Command, now time.Time) ([]*stored.Event, error) {
	switch c.Verb {
	case Arrow:
		return nil, t.arrow(side, c.Direction, c.Repeat)
	case Back:
		return nil, t.back(side)
	case OK:
		return t.ok(side, now)
	case PointSquare, PointOption:
		return t.point(side, c, now)
	case Play:
		if err := t.checkChoosing(side); err != nil {
			return nil, err
		}
		return t.act(c.Text)
	case Menu:
		t.menu(side)
		return nil, nil
	case Restore:
		return nil, t.restore(side, c.Seen, c.Focus)
	case Seed:
		return t.seed(c.Device, c.Commitment, c.Text)
	case Resign:
		return t.resign(side)
	case Hint:
		return nil, t.askForHint(side)
	case Discard:
		return t.discard()
	case Claim:
		return t.claim(side)
	case Offer:
		return t.propose(side, c.Kind)
	case Accept, Decline:
		return t.answer(side, c.Kind, c.Verb == Accept)
	default:
		return nil, phrase.ErrMalformed
	}
}

// sign dates a batch of events. A batch that is part of the play also records
// the clocks, as they stood when its sender acted.
func (t *Table) sign(events []*stored.Event, now time.Time, lag time.Duration) []*stored.Event {
	for _, event := range events {
		event.UnixMs = now.UnixMilli()
	}
	if len(events) > 0 && t.underWay() && events[len(events)-1].GetSeeded() == nil {
		events[0].Clocks = t.readClocks(now.Add(-lag))
	}
	return events
}
