package screens

import (
	"slices"
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var (
	bestLine  = review.Line{Actions: []string{"e1e8"}}
	worseLine = review.Line{Actions: []string{"e1d1"}, Reason: review.Reason{Fault: review.MissesWin}}
)

func reviewing(study *review.Study) *ui.Context {
	scene := &stage.Scene{Study: study, Awaited: games.White}
	scene.Setup, scene.Table = &stored.Setup{Mode: pb.Mode_MODE_REVIEW}, &pb.Table{}
	scene.Seat(games.White).Player = "ann"
	c := showing(&stored.Profile{})
	c.Game = &ui.Game{Scene: scene, Player: "ann"}
	return c
}

func reviewPage(study *review.Study) (p ui.Page) {
	describeReview(reviewing(study), &p)
	return p
}

func TestAGuessThatOutdoesTheRealTurnIsToldSo(t *testing.T) {
	for _, test := range []struct {
		guess, played review.Line
		want          string
	}{
		{bestLine, worseLine, "Your guess was better!"},
		{worseLine, worseLine, "Not what was played"},
		{bestLine, bestLine, "Not what was played"},
	} {
		feedback := &review.Feedback{Verdict: review.Wrong, Guess: test.guess, Real: test.played, Best: bestLine}
		if got := reviewPage(&review.Study{Moment: review.AtAction, Feedback: feedback}).Notice.String(); got != test.want {
			t.Errorf("%v against %v: %s", test.guess, test.played, got)
		}
	}
}

func TestAnExerciseDoesNotListItsAnswerTwice(t *testing.T) {
	for rows, guess := range map[int]review.Line{1: bestLine, 2: worseLine} {
		p := reviewPage(&review.Study{Moment: review.AtEnd, Exercise: &review.Exercise{}, Feedback: &review.Feedback{Guess: guess, Best: bestLine}})
		if len(p.Rows) != rows {
			t.Errorf("after %v the rows are %v", guess.Actions, labels(p))
		}
	}
}

func TestTheStartOfAReviewOffersNothingEarlier(t *testing.T) {
	hints := reviewPage(&review.Study{Moment: review.AtStart}).Prompt.Hints()
	if len(hints) == 0 || slices.ContainsFunc(hints, func(h *pb.Hint) bool { return h.GetKey() == pb.HintKey_HINT_KEY_LEFT }) {
		t.Errorf("the hints are %v", hints)
	}
}

func TestThePlotNamesItsSideInTheReadersLanguage(t *testing.T) {
	for side, want := range map[pb.Side]string{games.White: "Шансы белых", games.Black: "Шансы чёрных"} {
		ledger := &review.Ledger{}
		ledger.Chances = append(ledger.Chances, 50, 60)
		p := Chart{}.Page(reviewing(&review.Study{Subject: side, Ledger: ledger, Turns: []review.TurnNote{{Number: 1}}}))
		if got := text.Languages(nil).Tagged("ru").Reword(p.Plot.GetLabel()).GetText(); got != want {
			t.Errorf("the label is %q", got)
		}
	}
}

func TestAGameWithoutDiceDoesNotSpeakOfLuck(t *testing.T) {
	c := reviewing(&review.Study{})
	c.Game.Scene.Setup.Variant = &stored.Variant{Id: "makruk"}
	if label, title := luckRow(c.Game).Label.String(), (Luck{}).Page(c).Title.String(); label != "Who chose better" || title != label {
		t.Errorf("the row is %q, and the title %q", label, title)
	}
}
