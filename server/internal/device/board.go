package device

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

func (d *Device) drawBoard(screen *pb.Screen) {
	if d.reviewing() {
		d.drawReview(screen)
	} else {
		screen.Title, screen.Prompt, screen.Notice = d.status(), d.boardPrompt(), d.boardNotice()
	}
	if d.scene.Table.GetPhase() == pb.Phase_PHASE_WAITING && d.seated() {
		screen.Body = []*pb.Text{say("board.invite", "On the other TV choose Play a friend, then Enter a code.")}
		screen.Invitation = d.invite(d.scene.Code, "/?join="+d.scene.Code)
	}
	if d.onTurn() && d.focus.Option > 0 {
		d.drawOptions(screen)
	}
	if d.lesson() != nil {
		d.drawLesson(screen)
	}
}

// who names a side as this device's viewers would.
func (d *Device) who(side pb.Side) string {
	if d.mode() == pb.Mode_MODE_HOT_SEAT || d.reviewing() {
		return phrase.Side(side).GetText()
	}
	return clip(d.scene.Player(side).GetName(), nameBytes)
}

// isYou reports whether a side is the one person at this device.
func (d *Device) isYou(side pb.Side) bool {
	return d.holds(side) && d.mode() != pb.Mode_MODE_HOT_SEAT && !d.reviewing()
}

func (d *Device) status() *pb.Text {
	view := d.scene.Table
	mover := view.GetMover()
	pick := func(id, yours, theirs string) *pb.Text {
		if d.isYou(mover) {
			return say("status.your_"+id, yours)
		}
		return say("status."+id, theirs, d.who(mover))
	}
	switch phase := view.GetPhase(); {
	case phase == pb.Phase_PHASE_OVER:
		return d.verdict()
	case phase == pb.Phase_PHASE_WAITING:
		return say("status.waiting", "Waiting for a player")
	case view.GetOffer().GetKind() == stage.Double:
		return pick("double", "You offer a double", "%s offers a double")
	case phase == pb.Phase_PHASE_ROLL:
		return pick("roll", "Your roll", "%s to roll")
	case phase == pb.Phase_PHASE_HANDOFF:
		return pick("handoff", "Your turn is done", "%s is done")
	case phase == pb.Phase_PHASE_BLOCKED:
		return pick("blocked", "You cannot move", "%s cannot move")
	default:
		return pick("move", "Your move", "%s to move")
	}
}

func (d *Device) boardPrompt() *pb.Text {
	scene, side := d.scene, d.side()
	switch phase := scene.Table.GetPhase(); {
	case side == games.Nobody:
		return say("prompt.watch", "OK: flip the board · Back: menu")
	case scene.Table.GetPaused():
		return say("prompt.wait", "Back: menu")
	case phase == pb.Phase_PHASE_OVER:
		return say("prompt.over", "OK: see the result")
	case scene.Seat(side).Claim && side != scene.Awaited:
		return say("prompt.claim", "OK: claim the win · Back: menu")
	case phase == pb.Phase_PHASE_MOVE && d.onTurn():
		return d.movePrompt()
	case side != scene.Advancer:
		return say("prompt.wait", "Back: menu")
	case scene.Seat(side).May(stage.Double):
		return say("prompt.roll_or_double", "OK: roll · Back: menu, to double")
	case phase == pb.Phase_PHASE_ROLL || !d.onTurn():
		return say("prompt.roll", "OK: roll the dice · Back: menu")
	default:
		return say("prompt.handoff", "OK: over to %s · Back: menu", d.who(games.Other(side)))
	}
}

func (d *Device) movePrompt() *pb.Text {
	switch {
	case d.scene.AutoPending:
		return say("prompt.only_choice", "Only one choice · Back: stop")
	case d.focus.Option > 0:
		return say("prompt.option", "OK: choose · Back: go back")
	case d.focus.Via != "":
		return say("prompt.go_on", "OK: choose · Back: undo a step")
	case d.focus.InHand != "" && d.scene.Setup.GetVariant() != nil:
		return say("prompt.choose_square", "OK: choose · Back: put down")
	case d.focus.InHand != "":
		return say("prompt.place", "OK: move here · Back: put down")
	default:
		return say("prompt.pick", "Arrows: choose a piece · OK: pick up")
	}
}

func (d *Device) boardNotice() *pb.Text {
	scene, side := d.scene, d.side()
	offer := scene.Table.GetOffer()
	switch {
	case scene.Result != nil:
		return d.cause()
	case scene.Table.GetPhase() == pb.Phase_PHASE_BLOCKED:
		return say("notice.blocked", "No piece on these dice can move")
	case scene.Hint != nil:
		return say("notice.hint", "Hint: %s", scene.Hint.GetText())
	case side != games.Nobody && scene.Seat(side).Claim:
		return say("notice.claim", "%s is away. You can claim the win, or wait.", d.who(games.Other(side)))
	case offer.GetKind() == stage.Draw && d.isYou(offer.GetBy()):
		return say("notice.you_offer_draw", "You have offered a draw")
	case offer.GetKind() == stage.Draw:
		return say("notice.draw_offered", "%s offers a draw", d.who(offer.GetBy()))
	case side != games.Nobody && scene.Seat(side).TimeGivenBack != games.Nobody:
		return say("notice.time_given_back", "The server was interrupted. %s got that time back.", phrase.Side(scene.Seat(side).TimeGivenBack).GetText())
	case side != games.Nobody && scene.Seat(side).Declined == stage.Draw:
		return say("notice.draw_declined", "%s declined the draw", d.who(games.Other(side)))
	case scene.Table.GetBoard().GetCheck() != "":
		return say("notice.check", "Check!")
	default:
		return nil
	}
}
