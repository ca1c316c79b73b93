package table

import (
	"fmt"
	"testing"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// move hands the table to a fresh load, which the connected players then reach.
func (r *rig) move() {
	r.Helper()
	handover := r.table.Handover(r.now)
	r.table = r.replay()
	_, err := r.table.Hear(handover, r.now)
	equal(r, "the handover", err, nil)
	for i, seat := range handover.Seats {
		if seat.Connected {
			r.attend(r.table.match.seats[i].occupant.Player(), seat.Presence)
		}
	}
}

// outwardly describes all that viewers can tell of a table, and what it will do next.
func (r *rig) outwardly() string {
	scene, alarm := r.scene(), r.table.Alarm()
	return fmt.Sprintln(scene.Table, scene.Stamp, scene.Seats, scene.Choosing, scene.Absent, scene.HadChance, r.table.focus.current(),
		alarm.Kind, alarm.Side, max(alarm.At.Sub(r.now), 0), r.table.planner.plan, r.table.match.seats[0].inputs, r.table.match.seats[1].inputs)
}

func TestAMoveAtAnyMomentChangesNothing(t *testing.T) {
	for seed := range uint64(*streams / 2) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			s := newStream(t, seed)
			for step := 0; step < streamLength/2 && s.stepsAfterEnd < 5; step++ {
				s.step()
				flagging := s.table.clocks.outOfTime(s.table.clocks.runningSide(), s.now) // its wait for a late input starts again
				if !flagging && s.random.IntN(3) == 0 {
					before := s.outwardly()
					s.move()
					s.questions = nil // they were asked by the table that has gone
					equal(t, "the table", s.outwardly(), before)
				}
			}
		})
	}
}

func TestAHandoverFromALongerLogIsRefused(t *testing.T) {
	r := begin(t, online(nil))
	short := r.replay()
	r.roll(ann, "PPP")
	_, err := short.Hear(r.table.Handover(r.now), r.now)
	equal(t, "refused", err != nil, true)
	equal(t, "it keeps its epoch", short.surface.Stamp.Epoch != r.revision().Epoch, true)
}

func TestAnAutomaticMoveGoesOnAfterAMove(t *testing.T) {
	r := autoPlaying(t, onlyPawn)
	r.after(600 * ms)
	r.wait(200 * ms)
	r.move()
	r.expectFocus("a4", "a3")
	r.after(400 * ms)
	equal(t, "actions", r.view().GetActionCount(), 1)
}

func TestAnAutomaticMoveWaitsForAnExpectedPlayer(t *testing.T) {
	r := autoPlaying(t, onlyPawn)
	_, _ = r.table.Hear(reducer.Expected{Player: ann}, r.now)
	r.wait(sec)
	r.expectFocus("a3", "")
	r.attend(ann, stage.Presence{Attentive: true, AutoPlay: true})
	r.wait(0)
	r.expectFocus("a4", "a3")
}
