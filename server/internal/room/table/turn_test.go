package table

import (
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func TestOnlineTurnPassesByItselfAndTheNextPlayerRolls(t *testing.T) {
	r := begin(t, online(nil))
	r.refuse(bob, stage.Command{Verb: stage.OK}, stage.ErrNotYourTurn)
	r.roll(ann, "NNQ", "b1c3")
	r.expect(white, toMove)
	r.refuse(bob, stage.Command{Verb: stage.Play, Text: "g1f3"}, stage.ErrNotYourTurn)
	r.play(ann, "g1f3")
	r.expect(black, toRoll)
	equal(t, "actions in sight", len(r.view().GetLastActions()), 2)
	r.idles()
	r.roll(bob, "PPP")
	r.expect(black, toMove)
}

func TestOnlineEmptyRollPassesAfterAPause(t *testing.T) {
	r := begin(t, online(nil))
	r.roll(ann, emptyRoll)
	r.expect(white, blocked)
	r.drop(ann)
	r.after(1500 * ms)
	r.expect(black, toRoll)
}

func TestOneRemoteHandsOverAndRollsWithOneOK(t *testing.T) {
	r := begin(t, hotSeat(nil))
	r.roll(ann, "NQQ", "b1c3")
	r.expect(white, handoff)
	r.expectFocus("", "")
	r.idles()
	r.roll(ann, "PPP")
	r.expect(black, toMove)
}

func TestEmptyRollIgnoresAQuickSecondOK(t *testing.T) {
	r := begin(t, hotSeat(nil))
	r.roll(ann, emptyRoll)
	r.wait(699 * ms)
	r.ok(ann)
	r.expect(white, blocked)
	r.wait(ms)
	r.roll(ann, "PPP")
	r.expect(black, toMove)
}

func TestIllegalActionChangesNothing(t *testing.T) {
	r := begin(t, online(nil))
	r.refuse(ann, stage.Command{Verb: stage.Play, Text: "e2e4"}, stage.ErrNotNow)
	r.roll(ann, "PPP")
	before := r.revision()
	for _, action := range []string{"b1c3", "e2e5", "e7e5", "", "nonsense"} {
		refusal, _ := text.RefusalOf(r.try(ann, stage.Command{Verb: stage.Play, Text: action}))
		equal(t, action, refusal.GetReason(), pb.Reason_REASON_ILLEGAL)
	}
	equal(t, "revision", r.revision(), before)
}

func TestRulesEndTheGame(t *testing.T) {
	r := begin(t, online(&stored.Setup{Position: "4k3/8/8/8/8/8/8/K3R3 w - - 0 1 RRR"}))
	r.play(ann, "e1e8")
	r.expectEnd(white, pb.Ending_ENDING_KING_CAPTURED)
	r.refuse(bob, stage.Command{Verb: stage.Resign}, stage.ErrNotNow)
	r.refuse(ann, stage.Command{Verb: stage.OK}, stage.ErrNotNow)

	r = begin(t, online(&stored.Setup{Position: "4k3/8/8/8/8/8/8/K3R3 w - - 99 80 KPP"}))
	r.play(ann, "a1a2")
	r.expectEnd(nobody, pb.Ending_ENDING_NO_PROGRESS)
}

func TestNothingInALessonIsAutomatic(t *testing.T) {
	r := begin(t, hotSeat(&stored.Setup{Lesson: 1, Position: onlyPawn}))
	r.attend(ann, stage.Presence{Attentive: true, AutoPlay: true, AutoRoll: true})
	r.idles()
	r.play(ann, "a3a4")
	r.idles()
	equal(t, "the phase", r.view().GetPhase(), pb.Phase_PHASE_HANDOFF)
}
