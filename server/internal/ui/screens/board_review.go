package screens

import (
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// mediaSteps are Next and Prev, even while the arrows move the cursor.
var mediaSteps = map[pb.Button]int{pb.Button_BUTTON_FORWARD: 1, pb.Button_BUTTON_PLAY_PAUSE: 1, pb.Button_BUTTON_REWIND: -1}

var guessNotices = map[review.Verdict]text.Text{review.Right: say("guess.right"), review.Wrong: say("guess.wrong"), review.Better: say("guess.better"), review.Seen: say("guess.seen")}

func guessing(study *review.Study) bool {
	return study.Moment == review.Guessing || study.Moment == review.GuessComplete
}

func exercising(g *ui.Game) bool { return g.Reviewing() && g.Scene.Study.Exercise != nil }

func offersBest(study *review.Study) bool { return study.Feedback != nil && study.Feedback.OffersBest }

// reviewKey takes the keys that mean something else in a review than in a match.
func reviewKey(c *ui.Context, key ui.Key) (effect ui.Effect, taken bool) {
	switch by := mediaSteps[key.Button]; {
	case by != 0:
		return c.Game.Order(stage.Command{Verb: stage.Step, Option: by, Seen: key.Seen}), true
	case key.Button == pb.Button_BUTTON_DOWN && !key.Repeat && !guessing(c.Game.Scene.Study) && !exercising(c.Game):
		c.Open(Turns{})
		return nil, true
	default:
		return nil, false
	}
}

func describeReview(c *ui.Context, p *ui.Page) {
	g := c.Game
	study, view := g.Scene.Study, g.Scene.Table
	p.Title, p.Prompt = reviewStatus(g), reviewPrompt(g)
	switch {
	case study.Feedback != nil:
		describeFeedback(study, view, p)
	case study.Moment == review.AtStart:
		p.Say(say("review.start", text.Side(study.Subject)))
	case study.Moment == review.AtBlockedNotice || study.Moment == review.AtBlockedRoll && !study.Playing:
		p.Notice = say("notice.no_legal_moves", text.Side(view.GetMover()))
	default:
		p.Notice = guessNotices[study.Verdict]
	}
	if study.Moment == review.AtEnd && p.Notice.IsZero() && view.GetResult() != nil {
		p.Notice = ending(g)
	}
	if study.Exercise != nil {
		describeExercise(c, p)
	}
}

func describeFeedback(study *review.Study, view *pb.Table, p *ui.Page) {
	feedback := *study.Feedback
	if study.Moment == review.AtBest {
		feedback.Guess, feedback.Verdict = review.Line{}, review.NotGuessed
	}
	p.Notice, p.Rows = guessNotices[feedback.Verdict], feedbackRows(&feedback)
	if feedback.Verdict == review.Wrong && outdoes(feedback.Guess, feedback.Real) {
		p.Notice = say("guess.wrong#stronger")
	}
	p.Say(remark(&feedback, view)...)
}

// outdoes reports whether a guess is as good as the best turn, where the real one was not.
func outdoes(guess, played review.Line) bool {
	return len(guess.Actions) > 0 && guess.Reason.Fault == review.AsGood && played.Reason.Fault != review.AsGood
}

func reviewStatus(g *ui.Game) text.Text {
	view := g.Scene.Table
	mover := text.Side(view.GetMover())
	switch study := g.Scene.Study; {
	case study.Moment == review.AtStart:
		return say("review.title")
	case study.Moment == review.AtDecision:
		return say("review.decision", mover)
	case study.Moment == review.AtBest:
		return say("review.showing_best")
	case guessing(study):
		return say("review.guess")
	case study.Moment == review.AtDoubleOffered:
		return say("review.double", mover)
	case study.Moment == review.AtDoubleAccepted:
		return say("review.double_accepted", text.Side(games.Other(view.GetMover())))
	case study.Moment == review.AtEnd && view.GetResult() == nil:
		return say("review.end")
	case study.Moment == review.AtEnd:
		return verdict(g)
	case study.Feedback != nil:
		return say("review.chances", mover)
	default:
		return say("review.turn", mover)
	}
}

func reviewPrompt(g *ui.Game) text.Text {
	switch moment := g.Scene.Study.Moment; {
	case !g.Seated():
		return say("prompt.watch")
	case moment == review.Guessing && g.Focus.InHand == "":
		return say("prompt.guess")
	case moment == review.Guessing:
		return movePrompt(g)
	case moment == review.GuessComplete:
		return say("prompt.check")
	case moment == review.AtStart:
		return say("prompt.review#start")
	case moment == review.AtDecision:
		return say("prompt.decision")
	case moment == review.AtBest:
		return say("prompt.review#best")
	case offersBest(g.Scene.Study):
		return say("prompt.review#worse")
	case moment == review.AtEnd:
		return say("prompt.summary")
	default:
		return say("prompt.review")
	}
}

func feedbackRows(feedback *review.Feedback) (rows []ui.Row) {
	add := func(key string, line review.Line) {
		if len(line.Actions) > 0 {
			rows = append(rows, ui.Row{Label: say(key), Value: say("review.line", strings.Join(line.Actions, " "), line.Chance)})
		}
	}
	add("review.yours", feedback.Guess)
	add("review.played", feedback.Real)
	add("review.best", feedback.Best)
	return rows
}
