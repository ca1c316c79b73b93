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

func (t *Table) autoPlays() bool { return t.mover().AutoPlay && !t.lesson() }

// autoPending reports whether OK is about to press itself on the only choice.
func (t *Table) autoPending() bool {
	return t.personChoosing() && t.autoPlays() && t.awaited() == t.game.Mover() && t.Entry.AutoPending()
}

// automaticStep returns when the game takes its next step unasked, if it will.
func (t *Table) automaticStep() (alarmKind, time.Time) {
	phase := t.phase()
	if t.online() && phase == pb.Phase_PHASE_BLOCKED {
		return advanceAlarm, t.steppedAt.Add(passPause)
	}
	if t.autoPending() {
		return t.whenAttended(t.game.Mover(), pressAlarm, stepPause)
	}
	side := t.advancer()
	switch {
	case side == games.Nobody || !t.seat(side).AutoRoll:
		return noAlarm, time.Time{}
	case phase != pb.Phase_PHASE_ROLL:
		return t.whenAttended(side, advanceAlarm, passPause)
	case t.holdsCube(side): // rolling would take away the chance to double
		return noAlarm, time.Time{}
	default:
		return t.whenAttended(side, advanceAlarm, stepPause)
	}
}

// whenAttended times a press made on a person's behalf, which waits until they can see it.
func (t *Table) whenAttended(side pb.Side, kind alarmKind, pause time.Duration) (alarmKind, time.Time) {
	s := t.seat(side)
	if !s.Attentive {
		return noAlarm, time.Time{}
	}
	if s.since.After(t.steppedAt) {
		return kind, s.since.Add(pause)
	}
	return kind, t.steppedAt.Add(pause)
}

func (t *Table) pressAutomatically(now time.Time) ([]*stored.Event, error) {
	if move, ok := t.Entry.Completes(); ok {
		return t.act(move.Name)
	}
	t.Entry.AutoOK()
	t.ChangedByItself()
	t.steppedAt = now
	return nil, nil
}
