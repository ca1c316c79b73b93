package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Menu]("menu", overGame, "The game menu.") }

const claimRow = "menu.claim"

// Menu has what the viewer may do in a game, other than move.
type Menu struct{}

// Key implements ui.KeyTaker. The Menu key closes what it opened.
func (Menu) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) {
	if key.Button != pb.Button_BUTTON_MENU {
		return nil, false
	}
	return ui.Close(c), true
}

// Feed implements ui.Fed.
func (Menu) Feed(c *ui.Context) ui.Feed { return gameTournament(c) }

// Page implements ui.Screen.
func (m Menu) Page(c *ui.Context) ui.Page {
	g := c.Game
	p := ui.Page{Title: say("menu.title")}
	if g.OnTurn() && g.Committed() && !abortDeadline(c).IsZero() {
		p.Notice = say("notice.hurry")
	}
	p.Add(ui.Item("menu.resume", ui.Close))
	p.Add(endSearchRow(c)...)
	switch {
	case !g.Seated():
		p.Add(ui.Item("menu.flip", ui.Action(flip).Then(ui.Close)))
		p.Add(lookBackRow(g)...)
		p.Add(followWhomRow(c)...)
		if g.Reviewing() && !exercising(g) {
			p.Add(luckRow(g))
		}
	case exercising(g):
		p.Add(ui.Item("exercise.leave", leaveExercise))
	case g.Reviewing():
		p.Add(ui.Item("menu.turns", ui.Open(Turns{})), luckRow(g), switchRow(g), ui.Item("menu.summary", ui.Open(Summary{})))
	case g.Phase() != pb.Phase_PHASE_WAITING && lessonOf(g) == nil:
		p.Add(m.playerRows(g)...)
	}
	if g.Scene.Table.GetCode() != "" && g.Scene.SpectatorCode() != "" {
		p.Add(ui.Item("menu.share", ui.Open(Share{})))
	}
	if g.Scene.Setup.GetVariant() != nil {
		p.Add(ui.Item("variant.rules", ui.Open(VariantRules{})))
	}
	if !g.Reviewing() {
		p.Add(ui.Item("menu.settings", ui.Open(Settings{})))
	}
	p.Add(phrasesRow(c)...)
	p.Add(invitationsRow(c)...)
	if rows := pausingRows(c); len(rows) > 0 && g.Committed() { // a player who only went home would be paired again
		p.Add(rows...)
	} else {
		p.Add(m.leaveRow(c))
	}
	return p
}

func (Menu) playerRows(g *ui.Game) (rows []ui.Row) {
	seat := g.Scene.Seat(g.Side())
	if seat.Claim {
		rows = append(rows, claimItem())
	}
	if seat.MayHint {
		rows = append(rows, ui.Item("menu.hint", orderAndPlayOn(stage.Command{Verb: stage.Hint})))
	}
	if seat.May(stage.Double) {
		rows = append(rows, ui.Row{Label: say("menu.double", 2*g.Scene.Points), Choose: orderAndPlayOn(stage.Command{Verb: stage.Offer, Kind: stage.Double})})
	}
	if seat.May(stage.Draw) {
		rows = append(rows, ui.Item("menu.draw", orderAndPlayOn(stage.Command{Verb: stage.Offer, Kind: stage.Draw})))
	}
	return append(rows, ui.Item("menu.resign", ui.Open(ConfirmResign{Then: toBoard})))
}

func claimItem() ui.Row { return ui.Item(claimRow, orderAndPlayOn(stage.Command{Verb: stage.Claim})) }

func (Menu) leaveRow(c *ui.Context) ui.Row {
	switch g := c.Game; {
	case ui.Has[Following](c.Stack):
		return ui.Item("menu.leave#following", stopWatching)
	case overWall(c):
		return ui.Item("menu.leave#wall", stopWatching)
	case g.Phase() == pb.Phase_PHASE_WAITING && g.Seated() && g.Scene.Booking != nil:
		return ui.Danger("menu.leave#call_off", resignAndGoHome)
	case g.Phase() == pb.Phase_PHASE_WAITING && g.Seated():
		return ui.Item("menu.leave#cancel", resignAndGoHome)
	case g.Committed():
		return ui.Item("menu.leave#resign", ui.Open(ConfirmResign{Then: toHome}))
	case g.Scene.Setup.GetTournament() != "":
		return ui.Item("tournament.back", backToTournament)
	case g.Seated() && lessonOf(g) == nil:
		return ui.Row{Label: say("menu.leave#home"), Detail: say("menu.leave.saved"), Choose: ui.GoHome}
	default:
		return ui.Item("menu.leave#home", ui.GoHome)
	}
}
