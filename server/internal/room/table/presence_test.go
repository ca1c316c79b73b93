package table

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func TestAbsenceCanBeClaimedAfterAMinute(t *testing.T) {
	r := begin(t, online(nil))
	r.firstRound()
	r.drop(ann)
	r.wait(45 * sec)
	equal(t, "countdown", r.view().GetWhite().GetClaimInMs(), 15_000)
	r.refuse(bob, stage.Command{Verb: stage.Claim}, stage.ErrNotNow)
	r.after(15 * sec)
	equal(t, "may claim", r.scene().Seat(black).Claim, true)
	r.idles() // or may keep waiting
	r.do(bob, stage.Command{Verb: stage.Claim})
	r.expectEnd(black, pb.Ending_ENDING_ABANDONED)
}

func TestCountdownStartsAgain(t *testing.T) {
	for name, reset := range map[string]func(*rig){
		"after a return":  func(r *rig) { r.attend(ann, attentive); r.drop(ann) },
		"after a restart": func(r *rig) { r.restart(time.Hour); r.attend(bob, attentive) },
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, online(nil))
			r.firstRound()
			r.drop(ann)
			r.wait(2 * time.Minute)
			reset(r)
			r.refuse(bob, stage.Command{Verb: stage.Claim}, stage.ErrNotNow)
			r.after(time.Minute)
			r.do(bob, stage.Command{Verb: stage.Claim})
		})
	}
}

func TestBlurredPlayerIsNotAway(t *testing.T) {
	r := begin(t, online(nil))
	r.firstRound()
	r.attend(ann, stage.Presence{})
	r.wait(time.Hour)
	r.refuse(bob, stage.Command{Verb: stage.Claim}, stage.ErrNotNow)
}

func TestGameThatNeverStartsIsAborted(t *testing.T) {
	for name, c := range map[string]struct {
		draft       stage.Draft
		steps       func(*rig)
		neverPlayed pb.Side
	}{
		"nobody joins":         {invited(nil), func(r *rig) { r.after(time.Hour) }, nobody},
		"the host leaves":      {invited(nil), func(r *rig) { r.do(ann, stage.Command{Verb: stage.Resign}) }, nobody},
		"nobody rolls":         {online(nil), func(r *rig) { r.after(10 * time.Minute) }, white},
		"rated, Black stalls":  {online(&stored.Setup{Rated: true}), func(r *rig) { r.roll(ann, "NQQ", "b1c3"); r.after(45 * sec) }, black},
		"resigned before roll": {online(nil), func(r *rig) { r.roll(ann, "PPP"); r.do(bob, stage.Command{Verb: stage.Resign}) }, black},
		"claimed before roll":  {online(nil), func(r *rig) { r.drop(ann); r.wait(time.Minute); r.do(bob, stage.Command{Verb: stage.Claim}) }, white},
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, c.draft)
			c.steps(r)
			r.expectEnd(nobody, pb.Ending_ENDING_ABORTED)
			equal(t, "who never played", r.view().GetResult().GetNeverPlayed(), c.neverPlayed)
		})
	}
}

func TestGameAtHomeWaits(t *testing.T) {
	for _, d := range []stage.Draft{hotSeat(nil), withBot(nil)} {
		r := begin(t, d)
		r.drop(ann)
		r.wait(48 * time.Hour)
		r.expect(white, toRoll)
	}
}

func TestOpenSeatIsTakenOnce(t *testing.T) {
	r := begin(t, invited(nil))
	r.refuse(ann, stage.Command{Verb: stage.OK}, stage.ErrNotNow)
	r.do(ann, stage.Command{Verb: stage.Sit, Occupant: person(ann)})
	r.expect(white, waiting)
	equal(t, "retention", r.table.Retention(nil), briefRetention)
	r.do(bob, stage.Command{Verb: stage.Sit, Occupant: person(bob)})
	r.expect(white, toRoll)
	equal(t, "retention", r.table.Retention(nil), gameRetention)
	r.refuse(eve, stage.Command{Verb: stage.Sit, Occupant: person(eve)}, stage.ErrSeatsTaken)
}
