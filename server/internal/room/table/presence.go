package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// claimAfter is how long a player may be away before the opponent can claim the win.
const claimAfter = 60 * time.Second

type attendance struct {
	stage.Presence
	connected bool
	known     bool      // the player has been here since the table was loaded
	since     time.Time // when the attendance last changed
	overdue   bool      // it has been away for claimAfter
}

// Attend records that a player is connected. It does nothing for a spectator.
func (t *Table) Attend(player string, presence stage.Presence, now time.Time) {
	for _, side := range games.Sides {
		s := t.seat(side)
		if !s.heldBy(player) || s.connected && s.Presence == presence {
			continue
		}
		first := !s.known
		s.attendance = attendance{Presence: presence, connected: true, known: true, since: now}
		t.Redraw()
		if side == t.game.Mover() {
			t.orient(first)
		}
	}
	t.resumeClocks(now)
}

// Drop records that a player has no connection left.
func (t *Table) Drop(player string, now time.Time) {
	for i := range t.seats {
		if s := &t.seats[i]; s.heldBy(player) && s.connected {
			s.connected, s.Attentive, s.since = false, false, now
			t.Redraw()
		}
	}
}

// SetAudience records how many are watching.
func (t *Table) SetAudience(spectators int) {
	if t.audience != spectators {
		t.audience = spectators
		t.Redraw()
	}
}

// away reports whether side's absence is being counted.
func (t *Table) away(side pb.Side) bool {
	return t.online() && t.underWay() && !t.seat(side).connected
}

func (t *Table) mayClaim(side pb.Side) bool {
	other := games.Other(side)
	return t.away(other) && t.seat(other).overdue
}

func (t *Table) claim(side pb.Side) ([]*stored.Event, error) {
	if !t.mayClaim(side) {
		return nil, stage.ErrNotNow
	}
	return t.concede(games.Other(side), pb.Ending_ENDING_ABANDONED), nil
}
