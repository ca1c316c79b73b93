package trainer

import (
	"math"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Scene describes the review as it is now. It holds no action that has yet to be shown.
func (r *Review) Scene(now time.Time) *stage.Scene {
	study := &review.Study{Subject: r.playback.subject, Moment: r.moment(), Playing: r.playback.playing(), Feedback: r.feedback(), Ledger: r.analyst.ledger}
	if exercise := r.coach.exercise; exercise != nil {
		study.Exercise = &review.Exercise{Game: exercise.GetGame(), Turn: exercise.GetAppraisal().GetTurn()}
	}
	study.Turns, study.Analysed = r.coach.turnNotes()
	if study.Moment == review.AtRoll && r.playback.shown().Game.Mover() == r.playback.subject && r.playback.direction() > 0 {
		study.Verdict = r.coach.notes[r.playback.shown().Turn-1].latest
	}
	setup := &stored.Setup{Mode: pb.Mode_MODE_REVIEW, Variant: r.opened.GetScript().GetSetup().GetVariant()}
	scene := &stage.Scene{
		Summary:  stage.Summary{Draft: stage.Draft{Setup: setup}, ID: r.id, Code: r.opened.GetCode(), Audience: r.audience},
		Stamp:    r.surface.Stamp,
		At:       now,
		Picture:  stage.Picture{Table: r.view(study.Moment, now)},
		Awaited:  r.playback.subject,
		Choosing: stage.Choosing{Flipped: r.playback.subject == games.Black, CanBack: r.guesser.current != nil || r.best.showing()},
		Study:    study,
	}
	for _, action := range r.playback.lastActions {
		scene.Spoken = append(scene.Spoken, action.Words)
	}
	scene.Seat(r.playback.subject).Player = r.opened.GetViewer()
	if r.surface.Entry != nil {
		r.surface.ShowChoices(scene)
	}
	scene.Encode()
	return scene
}

// feedback offers the best turn where the review rests on a worse one.
func (r *Review) feedback() *review.Feedback {
	f := r.coach.feedback()
	if f != nil && r.coach.exercise == nil && !r.playback.playing() && !r.best.showing() && !r.best.done {
		f.OffersBest = f.Real.Reason.Fault != review.AsGood
	}
	return f
}

func (r *Review) moment() review.Moment {
	switch {
	case r.best.showing():
		return review.AtBest
	case r.surface.Entry != nil:
		return review.Guessing
	case r.guesser.current != nil:
		return review.GuessComplete
	case r.playback.atDecision():
		return review.AtDecision
	case r.playback.onBlockedRoll():
		return [...]review.Moment{review.AtBlockedRoll, review.AtBlockedNotice, review.AtAction}[r.playback.pause]
	default:
		return moments[r.playback.shown().Kind]
	}
}

var moments = [...]review.Moment{
	replay.Start: review.AtStart, replay.Offer: review.AtDoubleOffered, replay.Acceptance: review.AtDoubleAccepted,
	replay.Roll: review.AtRoll, replay.Action: review.AtAction, replay.End: review.AtEnd,
}

func (r *Review) view(moment review.Moment, now time.Time) *pb.Table {
	frame, script := r.playback.shown(), r.opened.GetScript()
	game := frame.Game
	if r.guesser.current != nil {
		game = r.guesser.current.game
	} else if r.best.showing() {
		game = r.best.game
	}
	view := &pb.Table{
		Game: r.id, Mode: pb.Mode_MODE_REVIEW, Phase: pb.Phase_PHASE_HANDOFF,
		Board: game.Board(), Position: game.Notation(), Mover: game.Mover(), Turn: uint32(frame.Turn), Cube: frame.Cube,
		White: shownAs(script.GetWhite()), Black: shownAs(script.GetBlack()),
		ActionCount: r.playback.actions, Audience: uint32(r.audience), Variant: script.GetSetup().GetVariant().GetName(),
	}
	for _, action := range r.playback.lastActions {
		view.LastActions = append(view.LastActions, action.Action)
	}
	if now.Sub(r.openedAt) < stage.CodeLife {
		view.Code = r.opened.GetCode()
	}
	if (frame.Kind == replay.Roll || frame.Kind == replay.Action && r.playback.playing()) && r.playback.pause == 0 {
		view.Dice, view.DiceSide = game.Dice(), game.Mover()
	}
	switch moment {
	case review.Guessing:
		view.Phase = pb.Phase_PHASE_MOVE
	case review.AtBlockedRoll, review.AtBlockedNotice:
		view.Phase = pb.Phase_PHASE_BLOCKED
	case review.AtDoubleOffered:
		view.Offer = &pb.Offer{Kind: stage.Double, By: game.Mover()}
	case review.AtBest:
		view.Dice, view.DiceSide = game.Dice(), game.Mover()
	case review.AtEnd:
		view.Phase, view.Result = pb.Phase_PHASE_OVER, r.playback.replay.Result
	default:
	}
	return view
}

func shownAs(occupant *stored.Occupant) *pb.Player {
	return &pb.Player{
		Name: occupant.GetName(), Bot: occupant.GetProgram(), Connected: true,
		Rating: uint32(math.Round(occupant.GetRating().GetValue())),
	}
}

// Draw implements reducer.Reducer.
func (r *Review) Draw(now time.Time) (change stage.Change, scene *stage.Scene, focus stage.Focus) {
	if change = r.surface.TakeChange(); change == stage.SceneChanged {
		scene = r.Scene(now)
	}
	return change, scene, r.surface.Focus()
}
