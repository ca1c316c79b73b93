package table

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// botToMove returns a game in which the bot has just rolled three pawns.
func botToMove(t *testing.T, setup *stored.Setup) *rig {
	r := begin(t, withBot(setup))
	r.roll(ann, "NQQ", "b1c3")
	r.loaded = []string{"PPP"}
	r.ok(ann)
	r.after(600 * ms)
	r.expect(black, toMove)
	return r
}

func TestBotWaitsForTheHandoffThenPlaysAStepAtATime(t *testing.T) {
	r := begin(t, withBot(nil))
	r.roll(ann, "NQQ", "b1c3")
	r.idles()
	r.expect(white, handoff)

	r = botToMove(t, nil)
	r.expectFocus("", "")
	r.refuse(ann, stage.Command{Verb: stage.OK}, stage.ErrNotYourTurn)
	for range 3 {
		r.after(600 * ms)
	}
	equal(t, "actions", r.view().GetActionCount(), 4)
	r.idles()
	r.expect(white, toRoll)
}

func TestBotsEmptyRollWaitsForAnOKThatAlsoRolls(t *testing.T) {
	r := begin(t, withBot(nil))
	r.roll(ann, "NQQ", "b1c3")
	r.roll(ann, emptyRoll)
	r.after(600 * ms)
	r.ok(ann) // too soon
	r.idles()
	r.expect(black, blocked)
	r.roll(ann, "PPP")
	r.expect(white, toMove)
}

func TestBotFinishesItsTurnAfterARestart(t *testing.T) {
	r := botToMove(t, nil)
	r.after(600 * ms)
	r.restart(time.Hour)
	equal(t, "busy", r.table.Needs().Busy, true)
	r.wait(1200 * ms)
	r.expect(white, toRoll)
	equal(t, "busy", r.table.Needs().Busy, false)
}

func TestLateBotAnswerDoesNothing(t *testing.T) {
	r := botToMove(t, nil)
	r.restart(0) // forgets the plan
	job, open := r.table.planner.job()
	equal(t, "asked", open, true)
	r.after(600 * ms)
	r.table.planner.adopt(job.Version, []string{"not a move"})
	r.wait(2 * sec)
	r.expect(white, toRoll)
}

func TestBotAnswersOffersByItsChances(t *testing.T) {
	const (
		botAhead  = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1"
		botBehind = "4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"
	)
	offered := func(position string, kind pb.OfferKind) *rig {
		r := begin(t, withBot(&stored.Setup{Position: position, Doubling: true}))
		r.roll(ann, emptyRoll)
		r.wait(sec)
		r.roll(ann, emptyRoll)
		r.wait(2 * sec)
		r.ok(ann) // hands over without rolling, because she could double
		r.expect(white, toRoll)
		r.do(ann, stage.Command{Verb: stage.Offer, Kind: kind})
		r.after(600 * ms)
		return r
	}
	offered(botBehind, stage.Draw).expectEnd(nobody, pb.Ending_ENDING_AGREED)
	equal(t, "declined", offered(botAhead, stage.Draw).scene().Seat(white).Declined, stage.Draw)
	offered(botBehind, stage.Double).expectEnd(white, pb.Ending_ENDING_DOUBLE_DECLINED)
	equal(t, "cube", offered(botAhead, stage.Double).view().GetCube().GetValue(), 2)
}

func TestBotPausesBetweenAnAnswerAndItsNextAction(t *testing.T) {
	r := botToMove(t, &stored.Setup{Position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1N2K3 w - - 0 1"})
	r.do(ann, offer(stage.Draw))
	r.after(600 * ms)
	equal(t, "actions", r.view().GetActionCount(), 1)
	r.after(600 * ms)
	equal(t, "actions", r.view().GetActionCount(), 2)
}

func TestBotDoublesOnlyWhenWellAhead(t *testing.T) {
	for position, want := range map[string]pb.OfferKind{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1":      stage.Double,
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1": pb.OfferKind_OFFER_KIND_UNSPECIFIED,
	} {
		r := begin(t, withBot(&stored.Setup{Position: position, Doubling: true}))
		for range 2 { // an empty roll for each side, then one more for her
			r.roll(ann, emptyRoll)
			r.wait(sec)
			r.roll(ann, emptyRoll)
			r.wait(2 * sec)
			if r.view().GetOffer() == nil {
				r.ok(ann)
			}
		}
		equal(t, position, r.view().GetOffer().GetKind(), want)
	}
}

func TestTheLogRemembersAHintEvenIfItWasNotTaken(t *testing.T) {
	r := botToMove(t, nil)
	for range 3 {
		r.after(600 * ms)
	}
	r.roll(ann, "PPP", "a2a3")
	equal(t, "hinted by the bot's own plans", r.replay().Summary().Hinted, false)

	r.do(ann, stage.Command{Verb: stage.Hint})
	r.think()
	other := "h2h3"
	if r.table.planner.plan[0] == other {
		other = "g2g3"
	}
	r.play(ann, other)
	equal(t, "hinted, after a reload", r.replay().Summary().Hinted, true)
}
