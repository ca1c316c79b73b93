package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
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

// attend records that a player is connected. It does nothing for a spectator.
func (t *Table) attend(player string, presence stage.Presence, now time.Time) {
	for _, side := range games.Sides {
		s := t.match.seat(side)
		if !s.heldBy(player) || s.connected && s.Presence == presence {
			continue
		}
		first := !s.known
		t.clocks.settle(now)
		s.attendance = attendance{Presence: presence, connected: true, known: true, since: now}
		t.surface.Redraw()
		if side == t.match.game.Mover() {
			t.focus.orient(first)
		}
	}
	t.clocks.resume(now)
}

// drop records that a player has no connection left.
func (t *Table) drop(player string, now time.Time) {
	for i := range t.match.seats {
		if s := &t.match.seats[i]; s.heldBy(player) && s.connected {
			t.clocks.settle(now)
			s.connected, s.Attentive, s.since = false, false, now
			t.surface.Redraw()
		}
	}
}

// setAudience records how many are watching.
func (t *Table) setAudience(spectators int) {
	if t.painter.audience != spectators {
		t.painter.audience = spectators
		t.surface.Redraw()
	}
}

// away reports whether side's absence is being counted.
func (m *match) away(side pb.Side) bool {
	return m.online() && m.underWay() && !m.seat(side).connected
}

func (m *match) mayClaim(side pb.Side) bool {
	other := games.Other(side)
	return m.away(other) && m.seat(other).overdue
}
