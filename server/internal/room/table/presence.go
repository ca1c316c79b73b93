package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

const (
	// claimAfter is how long a player may be away before the opponent can claim the win.
	claimAfter = 60 * time.Second
	// expectedFor is how long a player who is changing nodes, or whose room has, still counts as connected.
	expectedFor = 2 * time.Second
)

type attendance struct {
	stage.Presence
	connected bool
	known     bool      // the player has been here since the table was loaded
	since     time.Time // when the attendance last changed
	overdue   bool      // it has been away for claimAfter
	// expectedUntil is zero unless the player is on their way here. Their clock and automatic presses wait meanwhile.
	expectedUntil time.Time
}

func (a *attendance) expected() bool { return !a.expectedUntil.IsZero() }

// expect records that a connected player is about to come back through another node.
func (t *Table) expect(player string, now time.Time) {
	for i := range t.match.seats {
		if s := &t.match.seats[i]; s.heldBy(player) && s.connected {
			t.setExpected(s, now.Add(expectedFor), now)
		}
	}
}

func (t *Table) setExpected(s *seat, until, now time.Time) {
	if s == t.match.seat(t.match.awaited()) {
		t.clocks.takeReading(now)
	}
	s.expectedUntil = until
	t.surface.Redraw()
}

// attend records that a player is connected. It does nothing for a spectator.
func (t *Table) attend(player string, presence stage.Presence, now time.Time) {
	for _, side := range games.Sides {
		s := t.match.seat(side)
		if s.heldBy(player) && s.expected() {
			t.setExpected(s, time.Time{}, now)
		}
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
			if s.expected() { // the server sent them away, so their clock waits as it does after a fault
				t.setExpected(s, time.Time{}, now)
				t.clocks.holdFor(s, now)
			}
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
