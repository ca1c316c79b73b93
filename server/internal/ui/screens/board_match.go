package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// describeMatch says whose turn it is, what the keys do and what has just happened.
func describeMatch(c *ui.Context, p *ui.Page) {
	g := c.Game
	p.Title, p.Prompt, p.Notice = matchStatus(g), matchPrompt(g), matchNotice(g)
	p.Say(deadline(c)...)
	p.Say(phrasesSaid(c)...)
	p.Say(searchSign(c)...)
	if g.Phase() == pb.Phase_PHASE_WAITING && g.Seated() {
		describeWait(c, p)
	}
}

// describeWait tells a seated player how the other will come.
func describeWait(c *ui.Context, p *ui.Page) {
	scene := c.Game.Scene
	switch {
	case scene.Booking != nil:
		p.Say(say("board.arranged"))
		return
	case scene.Invited != "":
		p.Say(say("board.invite#sent"))
	default:
		p.Say(say("board.invite"))
	}
	p.Invitation = c.Invite(scene.Code, "/?join="+scene.Code)
}

func matchStatus(g *ui.Game) text.Text {
	mover := g.Scene.Table.GetMover()
	pick := func(yours, theirs string) text.Text {
		if g.IsYou(mover) {
			return say(yours)
		}
		return say(theirs, who(g, mover))
	}
	switch phase := g.Phase(); {
	case phase == pb.Phase_PHASE_OVER:
		return verdict(g)
	case phase == pb.Phase_PHASE_WAITING:
		return say("status.waiting")
	case g.Scene.Table.GetOffer().GetKind() == stage.Double:
		return pick("status.your_double", "status.double")
	case phase == pb.Phase_PHASE_ROLL:
		return pick("status.your_roll", "status.roll")
	case phase == pb.Phase_PHASE_HANDOFF:
		return pick("status.your_handoff", "status.handoff")
	case phase == pb.Phase_PHASE_BLOCKED:
		return pick("status.your_blocked", "status.blocked")
	default:
		return pick("status.your_move", "status.move")
	}
}

func matchPrompt(g *ui.Game) text.Text {
	side := g.Side()
	switch phase := g.Phase(); {
	case side == games.Nobody:
		return say("prompt.watch")
	case g.Paused():
		return say("prompt.wait")
	case phase == pb.Phase_PHASE_OVER:
		return say("prompt.over")
	case g.Scene.Seat(side).Claim && side != g.Scene.Awaited:
		return say("prompt.claim")
	case phase == pb.Phase_PHASE_MOVE && g.OnTurn():
		return movePrompt(g)
	case side != g.Scene.Advancer:
		return say("prompt.wait")
	case g.Scene.Seat(side).May(stage.Double):
		return say("prompt.roll_or_double")
	case phase == pb.Phase_PHASE_ROLL || !g.OnTurn():
		return say("prompt.roll")
	default:
		return say("prompt.handoff", who(g, games.Other(side)))
	}
}

func movePrompt(g *ui.Game) text.Text {
	switch {
	case g.Scene.AutoPending:
		return say("prompt.only_choice")
	case g.Focus.Option > 0:
		return say("prompt.option")
	case g.Focus.Via != "":
		return say("prompt.go_on")
	case g.Focus.InHand != "" && g.Scene.Setup.GetVariant() != nil:
		return say("prompt.choose_square")
	case g.Focus.InHand != "":
		return say("prompt.place")
	default:
		return say("prompt.pick")
	}
}
