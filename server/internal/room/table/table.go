// Package table is the reducer of a match. It is pure: time is passed in, and
// the dice follow from a stored secret.
//
// A change takes two steps, so that it can be stored before anyone sees it.
// Decide and Ring return events and leave the table as it was; Apply plays one
// stored event. Changes that are never stored, such as cursor moves and
// presence, happen at once and return no events.
package table

import (
	"errors"
	"fmt"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Format is the version of the logs that this package writes, and the highest it reads.
const Format = 1

// Table is one match. It is not safe for concurrent use.
type Table struct {
	stage.Surface

	id        string
	library   games.Library
	created   *stored.Created
	setup     *stored.Setup
	createdAt time.Time
	seats     [2]seat
	audience  int

	game    games.Game
	history history
	result  *pb.Result
	endedAt time.Time
	settled *stored.Settled

	plan        []string // the rest of a bot's turn, or of a hinted one
	hintAskedAt uint32   // the position at which a person last asked for a plan
	judged      judgement

	clocks   clocks
	lastPlay landmark
	offer    *pb.Offer
	cube     *pb.Cube
	rematch  bool

	steppedAt time.Time // the last step that viewers saw; pauses are timed from it
}

// Load replays a log. The epoch must differ from that of every earlier load.
func Load(library games.Library, id string, log []*stored.Event, epoch uint32, now time.Time) (*Table, error) {
	if len(log) == 0 || log[0].GetCreated() == nil {
		return nil, errors.New("the log does not start with a game")
	}
	t := &Table{library: library, id: id}
	t.Stamp.Epoch = epoch
	for _, event := range log {
		if err := t.Apply(event, now); err != nil {
			return nil, err
		}
	}
	t.Stamp.LoadedAt = t.Stamp.Position
	t.clocks.holdUntil = now.Add(recoveryHold)
	return t, nil
}

// Apply plays the next event of the log. After an error the table is unusable.
func (t *Table) Apply(event *stored.Event, now time.Time) error {
	t.Stamp.Position++
	t.Redraw()
	if err := t.apply(event, now); err != nil {
		return fmt.Errorf("event %d: %w", t.Stamp.Position, err)
	}
	if event.GetSeeded() == nil { // a seed leaves the clocks as they are
		t.lastPlay, t.clocks.spent = landmark{t.Stamp.Position, event.GetUnixMs()}, 0
	}
	if sender := event.GetSender(); sender != nil {
		t.noteInput(sender.GetSide(), sender.GetRun(), sender.GetSeq())
	}
	if t.result != nil && t.endedAt.IsZero() {
		t.endedAt = time.UnixMilli(event.GetUnixMs())
		t.offer, t.Entry = nil, nil
		t.step(now)
	}
	t.resumeClocks(now)
	return nil
}

func (t *Table) apply(event *stored.Event, now time.Time) error {
	if err := t.checkEvent(event); err != nil {
		return err
	}
	t.clocks.set(event.GetClocks(), now)
	switch kind := event.GetKind().(type) {
	case *stored.Event_Created:
		return t.applyCreated(kind.Created, time.UnixMilli(event.GetUnixMs()))
	case *stored.Event_Seated:
		t.applySeated(kind.Seated, now)
	case *stored.Event_Seeded:
		t.seat(kind.Seeded.GetSide()).seed = kind.Seeded
	case *stored.Event_Rolled:
		return t.applyRolled(kind.Rolled.GetFaces(), now)
	case *stored.Event_Acted:
		return t.applyActed(kind.Acted.GetAction(), now)
	case *stored.Event_Passed:
		return t.applyPassed(now)
	case *stored.Event_Offered:
		t.applyOffered(kind.Offered, now)
	case *stored.Event_Answered:
		t.applyAnswered(kind.Answered.GetAccepted(), now)
	case *stored.Event_Ended:
		t.result = kind.Ended
	case *stored.Event_Settled:
		t.settled = kind.Settled
	default:
		return errors.New("its kind is unknown to this release")
	}
	return nil
}

// step records a change in what keys mean, which makes earlier keys stale.
func (t *Table) step(now time.Time) {
	t.MeaningChanged()
	t.steppedAt = now
}

func (t *Table) phase() pb.Phase {
	switch {
	case t.result != nil:
		return pb.Phase_PHASE_OVER
	case t.openSeat() != games.Nobody:
		return pb.Phase_PHASE_WAITING
	case t.game.NeedsRoll():
		return pb.Phase_PHASE_ROLL
	case t.Entry != nil:
		return pb.Phase_PHASE_MOVE
	case t.history.actedThisTurn:
		return pb.Phase_PHASE_HANDOFF
	default:
		return pb.Phase_PHASE_BLOCKED
	}
}

// underWay reports whether both seats are filled and the game is not over.
func (t *Table) underWay() bool { return t.result == nil && t.openSeat() == games.Nobody }

func (t *Table) online() bool  { return t.setup.GetMode() == pb.Mode_MODE_ONLINE }
func (t *Table) hotSeat() bool { return t.setup.GetMode() == pb.Mode_MODE_HOT_SEAT }
func (t *Table) lesson() bool  { return t.setup.GetLesson() > 0 }
func (t *Table) hasDice() bool { return t.game.HasDice() }
