package table

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// timed returns an online 3+2 game in which both clocks have started, and show 3:02.
func timed(t *testing.T) *rig {
	r := begin(t, online(&stored.Setup{TimeControl: blitz, Doubling: true}))
	r.firstRound()
	return r
}

func TestClockStartsWithTheFirstRollAndGainsOnceATurn(t *testing.T) {
	r := begin(t, online(&stored.Setup{TimeControl: blitz}))
	r.wait(20 * sec)
	r.expectClock(white, 180*sec, false)
	r.roll(ann, "PPP")
	for _, action := range []string{"a2a3", "b2b3", "c2c3"} {
		r.wait(5 * sec)
		r.play(ann, action)
	}
	r.wait(20 * sec)
	r.expectClock(white, 167*sec, false)
	r.expectClock(black, 180*sec, false)
}

func TestAClockThatWaitsRunsOnlyWhileThePlayerIsAtTheBoard(t *testing.T) {
	r := begin(t, withBot(&stored.Setup{TimeControl: blitz, ClockWaits: true}))
	r.attend(ann, stage.Presence{Attentive: true})
	r.roll(ann, "PPP")
	r.wait(10 * sec)
	r.attend(ann, stage.Presence{})
	r.wait(time.Hour)
	r.expectClock(white, 170*sec, false)
	r.attend(ann, stage.Presence{Attentive: true})
	r.wait(10 * sec)
	r.drop(ann)
	r.wait(time.Hour)
	r.expectClock(white, 160*sec, false)
	r.attend(ann, stage.Presence{Attentive: true})
	r.wait(161 * sec)
	r.expectEnd(black, pb.Ending_ENDING_TIMEOUT)
}

func TestForcedPassIsFree(t *testing.T) {
	r := timed(t)
	r.wait(10 * sec)
	r.expectClock(white, 172*sec, true)
	r.roll(ann, emptyRoll)
	r.expectClock(white, 182*sec, false)
	r.after(1500 * ms)
	r.expectClock(white, 184*sec, false)
	r.expectClock(black, 182*sec, true)
}

func TestHandoffIsNobodysTime(t *testing.T) {
	r := begin(t, hotSeat(&stored.Setup{TimeControl: blitz}))
	r.roll(ann, "NQQ", "b1c3")
	r.wait(time.Hour)
	r.roll(ann, "PPP")
	r.expectClock(white, 182*sec, false)
	r.expectClock(black, 180*sec, true)
}

func TestLagIsForgivenUpToACap(t *testing.T) {
	for _, c := range []struct{ thought, lag, charged time.Duration }{
		{sec, 100 * ms, 900 * ms},
		{sec, 5 * sec, 700 * ms},
		{50 * ms, 200 * ms, 0},
		{sec, -sec, sec},
	} {
		r := timed(t)
		r.wait(c.thought)
		r.loaded = []string{"PPP"}
		r.do(ann, stage.Command{Verb: stage.OK, Lag: c.lag})
		r.do(ann, stage.Command{Verb: stage.Arrow, Lag: c.lag}) // is not stored, so earns nothing
		r.expectClock(white, 182*sec-c.charged, true)
	}
}

func TestFlagWaitsOnlyForAnInputOnItsWay(t *testing.T) {
	r := timed(t)
	r.after(182*sec + 300*ms)
	r.expectEnd(black, pb.Ending_ENDING_TIMEOUT)
	r.expectClock(white, 0, false)

	r = timed(t)
	r.wait(182*sec + 100*ms)
	r.do(ann, stage.Command{Verb: stage.OK, Lag: 200 * ms})
	equal(t, "turn", r.view().GetTurn(), 3)

	r = timed(t)
	r.wait(182*sec + 100*ms)
	r.refuse(ann, stage.Command{Verb: stage.OK, Lag: 50 * ms}, stage.ErrNotNow)
	r.expectEnd(black, pb.Ending_ENDING_TIMEOUT)
}

func TestAutomaticStepCannotBeatTheFlag(t *testing.T) {
	r := begin(t, online(&stored.Setup{Position: onlyPawn, TimeControl: &pb.TimeControl{InitialSeconds: 1, IncrementSeconds: 5}}))
	r.attend(ann, autoPlay)
	r.wait(2 * sec) // the move would be played after 1.2 s
	r.expectEnd(black, pb.Ending_ENDING_TIMEOUT)
}

func TestOutageIsNotCharged(t *testing.T) {
	interrupted := func() *rig {
		r := timed(t)
		r.wait(2 * sec)
		r.roll(ann, "PPP")
		r.wait(5 * sec)
		r.restart(time.Hour)
		r.attend(bob, attentive)
		return r
	}
	r := interrupted()
	r.wait(10 * sec)
	r.expectClock(white, 180*sec, false)
	r.attend(ann, attentive)
	r.wait(sec)
	r.expectClock(white, 179*sec, true)

	r = interrupted()
	r.after(30 * sec)
	r.expectClock(white, 180*sec, true)
}

func TestClocksResumeWhenTheTurnReachesSomeoneWhoIsBack(t *testing.T) {
	r := botToMove(t, &stored.Setup{TimeControl: blitz})
	r.restart(time.Minute)
	r.attend(ann, attentive)
	r.wait(1800*ms + sec)
	r.expectClock(white, 181*sec, true)
}

func TestPausedSceneStopsTheClocks(t *testing.T) {
	r := timed(t)
	r.drop(bob)
	scene := r.scene()
	paused := scene.Paused(r.now.Add(2 * sec))
	equal(t, "paused", paused.Table.GetPaused(), true)
	equal(t, "time left", paused.Player(white).GetClock().GetLeftMs(), 180_000)
	equal(t, "running", paused.Player(white).GetClock().GetRunning(), false)
	equal(t, "countdown", paused.Player(black).ClaimInMs, nil)
	equal(t, "the original is running", scene.Player(white).GetClock().GetRunning(), true)
}
