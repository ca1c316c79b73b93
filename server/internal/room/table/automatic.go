package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// stepPause separates automatic presses, and a bot's steps.
	stepPause = 600 * time.Millisecond
	// passPause is how long a finished or empty turn stays in sight before it passes by itself.
	passPause = 1500 * time.Millisecond
)

func (f *focus) autoPlays() bool { return f.match.mover().AutoPlay && !f.match.lesson() }

// autoPending reports whether OK is about to press itself on the only choice.
func (f *focus) autoPending() bool {
	return f.personChoosing() && f.autoPlays() && f.match.awaited() == f.match.game.Mover() && f.surface.Entry.AutoPending()
}

// automaticStep returns when the game takes its next step unasked, if it will.
func (s *schedule) automaticStep() (alarmKind, time.Time) {
	phase := s.match.phase()
	if s.match.online() && phase == pb.Phase_PHASE_BLOCKED {
		return advanceAlarm, s.match.steppedAt.Add(passPause)
	}
	if s.focus.autoPending() {
		return s.whenAttended(s.match.game.Mover(), pressAlarm, stepPause)
	}
	side := s.match.advancer()
	switch {
	case side == games.Nobody || !s.match.seat(side).AutoRoll || s.match.lesson():
		return noAlarm, time.Time{}
	case phase != pb.Phase_PHASE_ROLL:
		return s.whenAttended(side, advanceAlarm, passPause)
	case s.offers.holdsCube(side): // rolling would take away the chance to double
		return noAlarm, time.Time{}
	default:
		return s.whenAttended(side, advanceAlarm, stepPause)
	}
}

// whenAttended times a press made on a person's behalf, which waits until they can see it.
func (s *schedule) whenAttended(side pb.Side, kind alarmKind, pause time.Duration) (alarmKind, time.Time) {
	seat := s.match.seat(side)
	if !seat.Attentive || seat.expected() {
		return noAlarm, time.Time{}
	}
	if seat.since.After(s.match.steppedAt) {
		return kind, seat.since.Add(pause)
	}
	return kind, s.match.steppedAt.Add(pause)
}

func (s *schedule) pressAutomatically(now time.Time) ([]*stored.Event, error) {
	if move, ok := s.surface.Entry.Completes(); ok {
		return s.referee.act(move.Name)
	}
	s.surface.Entry.AutoOK()
	s.surface.ChangedByItself()
	s.match.steppedAt = now
	return nil, nil
}
