package trainer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/analysis"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var (
	next = stage.Command{Verb: stage.Step, Option: 1}
	prev = stage.Command{Verb: stage.Step, Option: -1}
	ok   = stage.Command{Verb: stage.OK}
	back = stage.Command{Verb: stage.Back}
)

func jump(turn int) stage.Command { return stage.Command{Verb: stage.Jump, Option: turn} }

func TestPlaybackRestsAtTheSubjectsTurnsAndPassesThroughBlockedRolls(t *testing.T) {
	r := begin(t, script())
	r.expect(0, review.AtStart)
	r.do(next)
	r.expect(1, review.AtDecision)
	r.do(next)
	r.playOut()
	r.expect(1, review.AtAction)
	equal(t, "actions shown", r.scene().Table.GetActionCount(), 3)

	r.do(next)
	r.expect(2, review.AtBlockedRoll)
	if got, want := r.playOut(), []review.Moment{review.AtBlockedNotice, review.AtAction, review.AtDecision}; !slices.Equal(got, want) {
		t.Fatalf("the moments are %v, want %v", got, want)
	}
	r.do(next)
	r.playOut()
	r.expect(3, review.AtEnd)
	equal(t, "the winner", r.scene().Table.GetResult().GetWinner(), games.White)
}

func TestAStepHurriesPlaybackAndIsNotStored(t *testing.T) {
	r := begin(t, script())
	r.do(jump(1), next)
	events, overtaken := len(r.log), r.review.Alarm()
	r.do(next)
	equal(t, "playing", r.scene().Study.Playing, false)
	equal(t, "events", len(r.log), events)

	r.now = r.now.Add(time.Millisecond)
	r.do(prev)
	undone := r.scene().Table.GetLastActions()[0].GetSlides()[0]
	equal(t, "the slide", undone.GetFrom()+undone.GetTo(), "c7b5")
	r.hear(overtaken)
	equal(t, "actions shown after a late alarm", r.scene().Table.GetActionCount(), 4)
}

func TestAStepMeantToHurryDoesNotLeaveTheStopSinceReached(t *testing.T) {
	r := begin(t, script())
	r.do(jump(1), next)
	late := next
	late.Seen = r.scene().Stamp.Revision
	r.playOut()
	equal(t, "stale", errors.Is(r.try(late), text.ErrStale), true)
}

func TestAGuessIsJudgedByWhereItEnds(t *testing.T) {
	missedWin := script()
	missedWin.Turns[2].Actions = []string{"g1h3"}
	for name, c := range map[string]struct {
		turn    int
		actions string
		want    review.Verdict
	}{
		"the same turn": {1, "b1c3 c3b5 b5c7", review.Right},
		"another route": {1, "b1a3 a3b5 b5c7", review.Right},
		"another turn":  {1, "g1f3 f3g5 g5f7", review.Wrong},
		"a missed win":  {3, "c7e8", review.Better},
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, missedWin)
			r.do(jump(c.turn))
			r.guess(strings.Fields(c.actions)...)
			r.expect(uint32(c.turn), review.GuessComplete)
			r.do(ok)
			equal(t, "the verdict", r.scene().Study.Verdict, c.want)
			equal(t, "feedback before the actual turn is shown", r.scene().Study.Feedback, nil)
			r.playOut()
			r.restart()
			equal(t, "the verdict after a restart", r.scene().Study.Feedback.Verdict, c.want)
		})
	}
}

func TestAGuessOutlivesARestartAndBackUndoesItStepByStep(t *testing.T) {
	r := begin(t, script())
	r.do(jump(1))
	before := r.scene().Table.GetPosition()
	r.guess("g1f3")
	guessed := r.scene().Table.GetPosition()
	r.restart()
	equal(t, "the position after a restart", r.scene().Table.GetPosition(), guessed)
	r.do(back)
	r.expect(1, review.Guessing)
	equal(t, "the position", r.scene().Table.GetPosition(), before)
	r.do(back)
	r.expect(1, review.AtDecision)
}

func TestRefusalsStoreNothing(t *testing.T) {
	r := begin(t, script())
	r.do(jump(1))
	events := len(r.log)
	for want, c := range map[error]stage.Command{
		stage.ErrSpectator: {Verb: stage.OK, Player: "eve"},
		stage.ErrIllegal:   {Verb: stage.Play, Text: "e2e4"},
		stage.ErrNotNow:    jump(2),
	} {
		if err := r.try(c); !errors.Is(err, want) {
			t.Errorf("%+v: got %v, want %v", c, err, want)
		}
	}
	r.review.surface.Stamp.Position = maxEvents
	equal(t, "a full log refuses", errors.Is(r.try(next), errWornOut), true)
	equal(t, "events", len(r.log), events)
}

func TestSwitchingSidesIsStoredWithItsInput(t *testing.T) {
	r := begin(t, script())
	r.do(jump(3), stage.Command{Verb: stage.Switch, Run: 7, Seq: 2})
	r.restart()
	r.expect(2, review.AtBlockedRoll)
	equal(t, "the subject", r.scene().Study.Subject, games.Black)
	equal(t, "the last input", r.review.LastInput(viewer, 7), 2)
	equal(t, "that of another run", r.review.LastInput(viewer, 8), 0)
}

func TestAnalysisStartsWithTheTurnShownAndNeedsTheViewer(t *testing.T) {
	r := begin(t, script())
	r.do(jump(3))
	r.hear(reducer.Attending{Player: "eve"})
	equal(t, "turns analysed for a spectator", len(r.work()), 0)
	equal(t, "analysed", r.scene().Study.Analysed, false)
	r.hear(reducer.Attending{Player: viewer})
	equal(t, "the order", fmt.Sprint(r.work()), "[3 1 2]")
	equal(t, "analysed", r.scene().Study.Analysed, true)
	equal(t, "what the winning turn lost", r.scene().Study.Turns[1].Loss, 0)

	r.restart()
	r.hear(reducer.Attending{Player: viewer})
	equal(t, "turns analysed again", len(r.work()), 0)
	equal(t, "White's chance at the end", r.scene().Study.Ledger.Balance(games.White).End, 100)
}

func TestAnotherReviewsAppraisalComesFirstUnlessItCannotBeOfThisGame(t *testing.T) {
	for best, taken := range map[string]bool{"g1f3 f3g5 g5f7": true, "e2e4": false, "g1f3": false} {
		r := begin(t, script())
		r.work()
		r.desk.kept = []*stored.Appraisal{{Turn: 9}, {Turn: 3, Played: 100, Best: 50}, {Turn: 1, Played: 30, Best: 800, BestActions: strings.Fields(best)}}
		r.hear(reducer.Attending{Player: viewer})
		r.work()
		equal(t, best+" is taken", r.scene().Study.Turns[0].Loss == 77, taken)
		equal(t, "analysed", r.scene().Study.Analysed, true)
	}
}

func TestTheBestTurnIsPlayedEvenAtTheEndOfAGame(t *testing.T) {
	missedWin := script()
	missedWin.Turns[2].Actions = []string{"g1h3"}
	r := begin(t, missedWin)
	r.hear(reducer.Attending{Player: viewer})
	r.work()
	r.do(jump(3), next)
	r.playOut()
	actual, events := r.scene().Table.GetPosition(), len(r.log)
	for _, leave := range []stage.Command{back, ok} {
		equal(t, "offered", r.scene().Study.Feedback.OffersBest, true)
		r.do(ok)
		r.playOut()
		r.expect(3, review.AtBest)
		equal(t, "the last action", r.scene().Table.GetLastActions()[0].GetName(), "c7e8")
		r.do(leave)
		equal(t, "the position", r.scene().Table.GetPosition(), actual)
	}
	equal(t, "offered after OK", r.scene().Study.Feedback.OffersBest, false)
	equal(t, "events", len(r.log), events)
}

// Every spectator who comes or goes has a scene built under the room's lock.
func TestReasonsAreWorkedOutOnceForEachGuess(t *testing.T) {
	missedWin := script()
	missedWin.Turns[2].Actions = []string{"g1h3"}
	r := begin(t, missedWin)
	r.hear(reducer.Attending{Player: viewer})
	r.work()
	for _, c := range []struct {
		guess string
		want  review.Fault
	}{{"g1f3", review.MissesWin}, {"c7e8", review.AsGood}} {
		r.do(jump(3))
		r.guess(c.guess)
		r.do(ok)
		r.playOut()
		guess := r.scene().Study.Feedback.Guess
		equal(t, "the guess", guess.Actions[0], c.guess)
		equal(t, "its fault", guess.Reason.Fault, c.want)
		if allocations := testing.AllocsPerRun(20, func() { r.review.feedback() }); allocations > 1 {
			t.Errorf("asking again takes %v allocations", allocations)
		}
	}
}

func TestAnExerciseTakesAnyTurnThatIsAsGoodAndOnlyTheFirstTry(t *testing.T) {
	const best = "b1c3 c3b5 b5c7"
	for _, c := range []struct {
		guess  string
		behind int // the best, in thousandths
		want   bool
	}{{best, 500, true}, {"g1f3 f3g5 g5f7", 10, true}, {"g1f3 f3g5 g5f7", 30, false}, {"", 0, false}} {
		r := begin(t, script())
		appraisal := &stored.Appraisal{Turn: 1, BestActions: strings.Fields(best), Best: 500}
		if c.guess != "" && c.guess != best {
			appraisal.Best = analysis.Chance(r.review.playback.replay.Turns[0].Rolled, strings.Fields(c.guess)) + uint32(c.behind)
		}
		var err error
		r.log, err = Exercise(nil, script(), &stored.Exercise{Day: 1, Appraisal: appraisal}, viewer, r.now)
		r.must(err)
		r.restart()
		r.expect(1, review.Guessing)
		equal(t, "switching sides is refused", errors.Is(r.try(stage.Command{Verb: stage.Switch}), stage.ErrNotNow), true)
		if r.guess(strings.Fields(c.guess)...); c.guess == "" {
			r.do(back, next)
		} else {
			r.do(ok)
		}
		r.playOut()
		r.do(prev)
		r.playOut()
		r.guess(strings.Fields(best)...)
		r.do(ok)
		r.restart()
		r.work()
		equal(t, c.guess, fmt.Sprint(r.desk.tries), fmt.Sprint([]bool{c.want}))
	}
}

func TestADamagedLogIsRefused(t *testing.T) {
	for name, event := range map[string]*stored.Event{
		"an event of a match":   {Kind: &stored.Event_Passed{}},
		"a stop that is absent": went(replay.Stop{Turn: 9, Kind: replay.PreMove}),
		"a guess at the start":  guessing(nil),
		"no side":               {Kind: &stored.Event_Studied{}},
	} {
		if _, err := Load(nil, nil, "review", append(begin(t, script()).log, event), 1, time.Time{}); err == nil {
			t.Errorf("a log with %s was loaded", name)
		}
	}
}

// fairyScript has one turn of a shipped game, in which White pushes a rook's pawn.
func fairyScript() *stored.Script {
	return &stored.Script{Setup: &stored.Setup{Variant: variants.Shipped().Find("shatranj")}, Turns: []*stored.ScriptTurn{{Actions: []string{"a2a3"}}, {Actions: []string{"a7a6"}}}}
}

func TestAFairyGuessIsMarkedByAJobAndOnlyTheLatestCounts(t *testing.T) {
	r := begin(t, fairyScript())
	r.hear(reducer.Attending{Player: viewer})
	r.work()
	handIn := func(action string) {
		r.do(jump(1))
		r.guess(action)
		r.do(ok)
		equal(t, "a chance was worked out for the event", r.log[len(r.log)-1].GetGuessed().Chance != nil, false)
		r.playOut()
	}
	handIn("b1c3")
	equal(t, "the verdict, at once", r.scene().Study.Feedback.Verdict, review.Wrong)
	equal(t, "lines before the job", len(r.scene().Study.Feedback.Real.Actions), 0)
	overtaken, err := r.review.Needs().Jobs[0].Do(t.Context(), reducer.Mind{})
	r.must(err)
	handIn("g1f3")
	overtaken(r.now)
	equal(t, "lines from the earlier guess's job", len(r.scene().Study.Feedback.Guess.Actions), 0)

	r.review.Draw(r.now)
	r.work()
	change, scene, _ := r.review.Draw(r.now)
	equal(t, "the change", change, stage.SceneChanged)
	equal(t, "the guess", scene.Study.Feedback.Guess.Actions[0], "g1f3")
	r.restart()
	r.work()
	equal(t, "after a restart", fmt.Sprint(r.scene().Study.Feedback), fmt.Sprint(scene.Study.Feedback))
}

func TestAFairyExerciseIsReportedOnceItsFirstAnswerIsMarked(t *testing.T) {
	for behind, want := range map[uint32]bool{0: true, 300: false} {
		r := begin(t, fairyScript())
		best := analysis.Chance(r.review.playback.replay.Turns[0].Rolled, []string{"g1f3"}) + behind
		var err error
		r.log, err = Exercise(nil, fairyScript(), &stored.Exercise{Day: 1, Appraisal: &stored.Appraisal{Turn: 1, BestActions: []string{"b1c3"}, Best: best}}, viewer, r.now)
		r.must(err)
		r.restart()
		r.guess("g1f3")
		r.do(ok)
		r.playOut()
		equal(t, "the verdict before the job", r.scene().Study.Feedback.Verdict, review.NotGuessed)
		r.do(jump(1))
		r.guess("b1c3")
		r.do(ok)
		r.work()
		equal(t, "the answers reported", fmt.Sprint(r.desk.tries), fmt.Sprint([]bool{want}))
	}
}
