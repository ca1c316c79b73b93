package trainer

import (
	"math"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/replay"
	"github.com/rollroom/rollroom/server/internal/rules"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/table"
)

// Scene describes the review as it is now. It holds no action that has yet to be shown.
func (r *Review) Scene(now time.Time) *table.Scene {
	study := &table.Study{Subject: r.subject, Moment: r.moment(), Playing: r.playing(), Feedback: r.feedback()}
	study.Turns, study.Analysed = r.turnNotes()
	if study.Moment == table.AtRoll && r.shown().Game.Mover() == r.subject && r.direction() > 0 {
		study.Verdict = r.notes[r.shown().Turn-1].latest
	}
	setup := &stored.Setup{Mode: pb.Mode_MODE_REVIEW, Variant: r.opened.GetScript().GetSetup().GetVariant()}
	scene := &table.Scene{
		Summary: table.Summary{Draft: table.Draft{Setup: setup}, ID: r.id, Code: r.opened.GetCode(), Audience: r.audience},
		Stamp:   r.Stamp,
		At:      now,
		Table:   r.view(study.Moment, now),
		Awaited: r.subject,
		Flipped: r.subject == rules.Black,
		CanBack: r.guess != nil,
		Study:   study,
	}
	scene.Seat(r.subject).Device = r.opened.GetViewer()
	if r.Entry != nil {
		r.ShowChoices(scene)
	}
	scene.Encode()
	return scene
}

func (r *Review) moment() table.Moment {
	switch {
	case r.Entry != nil:
		return table.Guessing
	case r.guess != nil:
		return table.GuessComplete
	case r.atDecision():
		return table.AtDecision
	case r.onBlockedRoll():
		return [...]table.Moment{table.AtBlockedRoll, table.AtBlockedNotice, table.AtAction}[r.pause]
	default:
		return moments[r.shown().Kind]
	}
}

var moments = [...]table.Moment{
	replay.Start: table.AtStart, replay.Offer: table.AtDoubleOffered, replay.Acceptance: table.AtDoubleAccepted,
	replay.Roll: table.AtRoll, replay.Action: table.AtAction, replay.End: table.AtEnd,
}

func (r *Review) view(moment table.Moment, now time.Time) *pb.Table {
	frame, script := r.shown(), r.opened.GetScript()
	game := frame.Game
	if r.guess != nil {
		game = r.guess.game
	}
	view := &pb.Table{
		Game: r.id, Mode: pb.Mode_MODE_REVIEW, Phase: pb.Phase_PHASE_HANDOFF,
		Board: game.Board(), Position: game.Notation(), Mover: game.Mover(), Turn: uint32(frame.Turn), Cube: frame.Cube,
		White: player(script.GetWhite()), Black: player(script.GetBlack()),
		ActionCount: r.actions, Audience: uint32(r.audience), Variant: script.GetSetup().GetVariant().GetName(),
	}
	if r.lastAction != nil {
		view.LastActions = []*pb.Action{r.lastAction}
	}
	if now.Sub(r.openedAt) < table.CodeLife {
		view.Code = r.opened.GetCode()
	}
	if (frame.Kind == replay.Roll || frame.Kind == replay.Action && r.playing()) && r.pause == 0 {
		view.Dice, view.DiceSide = game.Dice(), game.Mover()
	}
	switch moment {
	case table.Guessing:
		view.Phase = pb.Phase_PHASE_MOVE
	case table.AtBlockedRoll, table.AtBlockedNotice:
		view.Phase = pb.Phase_PHASE_BLOCKED
	case table.AtDoubleOffered:
		view.Offer = &pb.Offer{Kind: table.Double, By: game.Mover()}
	case table.AtEnd:
		view.Phase, view.Result = pb.Phase_PHASE_OVER, r.replay.Result
	default:
	}
	return view
}

func player(occupant *stored.Occupant) *pb.Player {
	return &pb.Player{
		Name: occupant.GetName(), Bot: occupant.GetProgram(), Connected: true,
		Rating: uint32(math.Round(occupant.GetRating().GetValue())),
	}
}
