package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[ConfirmResign]("confirm_resign", ui.OverMatch, "Asks before resigning.") }

// Where a player goes after resigning.
const (
	toBoard = "board"
	toHome  = "home"
)

var resignAndGoHome = ui.Order(stage.Command{Verb: stage.Resign}).Then(ui.GoHome)

// ConfirmResign says what resigning would cost.
type ConfirmResign struct{ Then string }

// Page implements ui.Screen.
func (r ConfirmResign) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("confirm_resign.title")}
	switch g, side := c.Game, c.Game.Side(); {
	case side == games.Nobody:
	case g.Mode() == pb.Mode_MODE_ONLINE && !g.Scene.Seat(side).Rolled:
		p.Say(say("confirm_resign.abort"))
	default:
		p.Say(say("confirm_resign.body", who(g, games.Other(side))))
	}
	resign := resignAndGoHome
	if r.Then != toHome {
		resign = orderAndPlayOn(stage.Command{Verb: stage.Resign})
	}
	p.Add(ui.Item("confirm.no#resign", playOn), ui.Danger("confirm.yes#resign", resign))
	return p
}
