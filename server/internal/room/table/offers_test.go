package table

import (
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func offer(kind pb.OfferKind) stage.Command   { return stage.Command{Verb: stage.Offer, Kind: kind} }
func accept(kind pb.OfferKind) stage.Command  { return stage.Command{Verb: stage.Accept, Kind: kind} }
func decline(kind pb.OfferKind) stage.Command { return stage.Command{Verb: stage.Decline, Kind: kind} }

// passTurns has the movers of an online game roll nothing.
func (r *rig) passTurns(turns int) {
	r.Helper()
	for range turns {
		r.roll(r.table.match.mover().occupant.Player(), emptyRoll)
		r.wait(passPause)
	}
}

func TestOffersWaitForBothFirstRolls(t *testing.T) {
	r := begin(t, online(&stored.Setup{Doubling: true}))
	r.passTurns(1)
	for _, kind := range []pb.OfferKind{stage.Draw, stage.Double, stage.Rematch, 0, 99} {
		r.refuse(bob, offer(kind), stage.ErrNotNow)
	}
}

func TestDrawIsAgreedOnlyByTheOpponent(t *testing.T) {
	for _, answer := range []stage.Command{accept(stage.Draw), offer(stage.Draw)} {
		r := timed(t)
		r.do(ann, offer(stage.Draw))
		r.roll(ann, "NQQ", "g1f3") // her own play leaves it standing
		r.restart(sec)
		r.refuse(ann, answer, stage.ErrNotNow)
		r.refuse(bob, accept(stage.Double), stage.ErrNotNow)
		r.do(bob, answer)
		r.expectEnd(nobody, pb.Ending_ENDING_AGREED)
	}
}

func TestPlayingOnDeclinesADraw(t *testing.T) {
	r := timed(t)
	r.do(bob, offer(stage.Draw))
	r.roll(ann, "PPP")
	equal(t, "declined", r.scene().Seat(black).Declined, stage.Draw)
	r.refuse(ann, accept(stage.Draw), stage.ErrNotNow)
}

func TestOKMeantForTheBoardDoesNothingOnceAnOfferAppears(t *testing.T) {
	r := timed(t)
	seen, context := r.revision(), r.scene().Stamp.Context
	r.do(bob, offer(stage.Draw))
	r.refuse(ann, stage.Command{Verb: stage.OK, Seen: seen}, text.ErrStale)
	equal(t, "offer", r.view().GetOffer().GetKind(), stage.Draw)
	equal(t, "a held OK is cancelled", r.scene().Stamp.Context > context, true)
}

func TestDrawOffersAreThreeAndTenTurnsApart(t *testing.T) {
	r := timed(t)
	for range 3 {
		r.do(bob, offer(stage.Draw))
		r.do(ann, decline(stage.Draw))
		r.passTurns(9)
		r.restart(0)
		r.refuse(bob, offer(stage.Draw), stage.ErrNotNow)
		r.passTurns(1)
	}
	r.refuse(bob, offer(stage.Draw), stage.ErrNotNow)
	r.do(ann, offer(stage.Draw))
}

func TestDoubleHoldsTheGameOnTheRespondersClock(t *testing.T) {
	r := timed(t)
	r.refuse(bob, offer(stage.Double), stage.ErrNotNow)
	r.do(ann, offer(stage.Double))
	r.refuse(ann, stage.Command{Verb: stage.OK}, stage.ErrNotYourTurn)
	r.refuse(bob, stage.Command{Verb: stage.OK}, stage.ErrNotYourTurn)
	r.wait(10 * sec)
	r.do(bob, accept(stage.Double))
	r.expectClock(white, 182*sec, true)
	r.expectClock(black, 172*sec, false)
	equal(t, "owner", r.view().GetCube().GetOwner(), black)
	r.refuse(ann, offer(stage.Double), stage.ErrNotNow)

	r.passTurns(1)
	r.do(bob, offer(stage.Double))
	r.do(ann, decline(stage.Double))
	r.expectEnd(black, pb.Ending_ENDING_DOUBLE_DECLINED)
	equal(t, "points", r.table.Summary().Points, 2)
}

func TestDoubleNeedsTheCubeAndComesBeforeTheRoll(t *testing.T) {
	r := begin(t, online(nil))
	r.firstRound()
	r.refuse(ann, offer(stage.Double), stage.ErrNotNow)

	r = timed(t)
	r.roll(ann, "PPP")
	r.refuse(ann, offer(stage.Double), stage.ErrNotNow)
}

func TestCubeStopsAt64(t *testing.T) {
	r := timed(t)
	mover, other := ann, bob
	for range 6 {
		r.do(mover, offer(stage.Double))
		r.do(other, accept(stage.Double))
		r.passTurns(1)
		mover, other = other, mover
	}
	equal(t, "cube", r.view().GetCube().GetValue(), 64)
	r.refuse(mover, offer(stage.Double), stage.ErrNotNow)
}

func TestOneRemoteAnswersItsOwnOffers(t *testing.T) {
	r := begin(t, hotSeat(&stored.Setup{Doubling: true}))
	r.roll(ann, "NQQ", "b1c3")
	r.roll(ann, "NQQ", "b8c6")
	r.ok(ann)
	r.expect(white, toRoll)
	r.do(ann, offer(stage.Draw))
	r.do(ann, decline(stage.Draw))
	r.do(ann, offer(stage.Double))
	r.do(ann, decline(stage.Double))
	r.expectEnd(white, pb.Ending_ENDING_DOUBLE_DECLINED)
}

func TestRematchIsOfferedOnceEachWhileBothAreThere(t *testing.T) {
	r := timed(t)
	r.do(ann, stage.Command{Verb: stage.Resign})
	r.drop(bob)
	r.refuse(ann, offer(stage.Rematch), stage.ErrNotNow)
	r.attend(bob, attentive)
	r.do(ann, offer(stage.Rematch))
	r.do(bob, decline(stage.Rematch))
	r.refuse(ann, offer(stage.Rematch), stage.ErrNotNow)

	r.do(bob, offer(stage.Rematch))
	r.drop(bob)
	r.refuse(ann, accept(stage.Rematch), stage.ErrNotNow)
	r.attend(bob, attentive)
	r.do(ann, accept(stage.Rematch))
	equal(t, "agreed", r.scene().Rematch, true)
}

func TestRematchAtHomeNeedsNoAnswer(t *testing.T) {
	for _, d := range []stage.Draft{hotSeat(nil), withBot(nil)} {
		r := begin(t, d)
		r.do(ann, stage.Command{Verb: stage.Resign})
		r.do(ann, offer(stage.Rematch))
		equal(t, "agreed", r.scene().Rematch, true)
	}
}
