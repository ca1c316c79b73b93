package device

import (
	"strconv"
	"strings"

	"github.com/rollroom/rollroom/cursor/remote"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

func (d *Device) reviewing() bool { return d.scene.Study != nil }

func (d *Device) guessing() bool {
	return d.scene.Study.Moment == review.Guessing || d.scene.Study.Moment == review.GuessComplete
}

// mediaSteps are Next and Prev, even while the arrows move the cursor.
var mediaSteps = map[remote.Button]int{
	button(pb.Button_BUTTON_FORWARD): 1, button(pb.Button_BUTTON_PLAY_PAUSE): 1, button(pb.Button_BUTTON_REWIND): -1,
}

// reviewKey deals with the keys that mean something else in a review than in a match.
func (d *Device) reviewKey(b remote.Button, repeat bool, seen stage.Revision) (effect Effect, handled bool) {
	switch by := mediaSteps[b]; {
	case by != 0:
		return d.order(stage.Command{Verb: stage.Step, Option: by, Seen: seen}), true
	case b == remote.Down && !repeat && !d.guessing():
		d.open(turnsScreen, "")
		return nil, true
	default:
		return nil, false
	}
}

func (d *Device) drawReview(screen *pb.Screen) {
	study := d.scene.Study
	screen.Title, screen.Prompt = d.reviewStatus(), d.reviewPrompt()
	switch {
	case study.Feedback != nil:
		screen.Notice, screen.Rows = verdictNotice(study.Feedback.Verdict), feedbackRows(study.Feedback)
	case study.Moment == review.AtStart:
		screen.Body = []*pb.Text{say("review.start", "It stops at each of %s's turns, so that you can guess it.", phrase.Side(study.Subject).GetText())}
	case study.Moment == review.AtBlockedNotice || study.Moment == review.AtBlockedRoll && !study.Playing:
		screen.Notice = say("notice.no_legal_moves", "%s has no legal moves", phrase.Side(d.scene.Table.GetMover()).GetText())
	default:
		screen.Notice = verdictNotice(study.Verdict)
	}
	if study.Moment == review.AtEnd && screen.Notice == nil && d.scene.Table.GetResult() != nil {
		screen.Notice = d.cause()
	}
}

func (d *Device) reviewStatus() *pb.Text {
	view := d.scene.Table
	mover := phrase.Side(view.GetMover()).GetText()
	switch study := d.scene.Study; {
	case study.Moment == review.AtStart:
		return say("review.title", "Review")
	case study.Moment == review.AtDecision:
		return say("review.decision", "What did %s play?", mover)
	case d.guessing():
		return say("review.guess", "Your guess")
	case study.Moment == review.AtDoubleOffered:
		return say("review.double", "%s offers a double", mover)
	case study.Moment == review.AtDoubleAccepted:
		return say("review.double_accepted", "%s accepts the double", phrase.Side(games.Other(view.GetMover())).GetText())
	case study.Moment == review.AtEnd && view.GetResult() == nil:
		return say("review.end", "The record ends here")
	case study.Moment == review.AtEnd:
		return d.verdict()
	case study.Feedback != nil:
		return say("review.chances", "%s's chance to win", mover)
	default:
		return say("review.turn", "%s's turn", mover)
	}
}

func (d *Device) reviewPrompt() *pb.Text {
	switch moment := d.scene.Study.Moment; {
	case !d.seated():
		return d.boardPrompt()
	case moment == review.Guessing && d.focus.InHand == "":
		return say("prompt.guess", "OK: pick up · Back: take back")
	case moment == review.Guessing:
		return d.movePrompt()
	case moment == review.GuessComplete:
		return say("prompt.check", "OK: check it · Back: take back")
	case moment == review.AtDecision:
		return say("prompt.decision", "OK: guess · Right: show · Left: before")
	case moment == review.AtEnd:
		return say("prompt.summary", "OK: see your score · Left: before")
	default:
		return say("prompt.review", "OK: next · Left: before · Down: turns")
	}
}

func verdictNotice(verdict review.Verdict) *pb.Text {
	return map[review.Verdict]*pb.Text{
		review.Right:  say("guess.right", "You guessed right!"),
		review.Wrong:  say("guess.wrong", "Not what was played"),
		review.Better: say("guess.better", "Your guess wins. This did not!"),
	}[verdict]
}

func feedbackRows(feedback *review.Feedback) (rows []*pb.Row) {
	add := func(id, label string, line review.Line) {
		if line.Actions != nil {
			value := say("review.line", "%s · %s%%", strings.Join(line.Actions, " "), strconv.Itoa(line.Chance))
			rows = append(rows, &pb.Row{Label: say(id, label), Value: value})
		}
	}
	add("review.yours", "Guess", feedback.Guess)
	add("review.played", "Played", feedback.Real)
	add("review.best", "Best", feedback.Best)
	return rows
}
