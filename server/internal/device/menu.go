package device

import (
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

const claimRow = "menu.claim"

func (d *Device) menu(*layer) page {
	p := page{title: say("menu.title", "Game menu")}
	p.rows = append(p.rows, row{label: say("menu.resume", "Resume"), choose: d.closes})
	waiting := d.scene.Table.GetPhase() == pb.Phase_PHASE_WAITING
	switch {
	case !d.seated():
		flip := func() Effect { d.flipped = !d.flipped; return d.closes() }
		p.rows = append(p.rows, row{label: say("menu.flip", "Flip the board"), choose: flip})
	case d.reviewing():
		p.rows = append(p.rows, d.reviewRows()...)
	case !waiting && d.lesson() == nil:
		p.rows = append(p.rows, d.playerRows()...)
	}
	if d.scene.Table.GetCode() != "" && d.scene.SpectatorCode() != "" {
		p.rows = append(p.rows, row{label: say("menu.share", "Invite spectators"), choose: d.opens(shareScreen, "")})
	}
	if !d.reviewing() {
		p.rows = append(p.rows, row{label: say("menu.settings", "Settings"), choose: d.opens(settingsScreen, "")})
	}

	switch {
	case waiting && d.seated():
		p.rows = append(p.rows, row{label: say("menu.leave", "Cancel the invitation"), choose: d.orders(stage.Resign, 0, homeScreen)})
	case d.committed():
		p.rows = append(p.rows, row{label: say("menu.leave", "Resign and go home"), choose: d.opens(resignScreen, homeScreen)})
	case d.seated() && d.lesson() == nil:
		p.rows = append(p.rows, row{
			label: say("menu.leave", "Home"), detail: say("menu.leave.saved", "The game is saved"), choose: d.goesHome,
		})
	default:
		p.rows = append(p.rows, row{label: say("menu.leave", "Home"), choose: d.goesHome})
	}
	return p
}

func (d *Device) playerRows() (rows []row) {
	seat := d.scene.Seat(d.side())
	if seat.Claim {
		rows = append(rows, row{label: say(claimRow, "Claim the win"), choose: d.orders(stage.Claim, 0, boardScreen)})
	}
	if seat.MayHint {
		rows = append(rows, row{label: say("menu.hint", "Show a hint"), choose: d.orders(stage.Hint, 0, boardScreen)})
	}
	if seat.May(stage.Double) {
		label := say("menu.double", "Double to %s", d.doubled())
		rows = append(rows, row{label: label, choose: d.orders(stage.Offer, stage.Double, boardScreen)})
	}
	if seat.May(stage.Draw) {
		rows = append(rows, row{label: say("menu.draw", "Offer a draw"), choose: d.orders(stage.Offer, stage.Draw, boardScreen)})
	}
	return append(rows, row{label: say("menu.resign", "Resign"), choose: d.opens(resignScreen, boardScreen)})
}

// orders returns a row's action: give the table a command, then go back to a screen.
func (d *Device) orders(verb stage.Verb, kind pb.OfferKind, backTo string) func() Effect {
	return func() Effect {
		d.onSuccess = func() {
			d.closeTo(backTo)
			if d.scene != nil { // put back any dialog that the command itself has opened
				d.resultShown = false
				d.followResult()
				d.followOffer()
			}
		}
		return d.order(stage.Command{Verb: verb, Kind: kind})
	}
}

// playsOn closes the menus, but not an offer that still needs its answer.
func (d *Device) playsOn() Effect {
	d.closeTo(boardScreen)
	d.followOffer()
	return nil
}

// confirmResign's subject is the screen to go to afterwards.
func (d *Device) confirmResign(l *layer) page {
	side := d.side()
	p := page{
		title: say("confirm_resign.title", "Resign this game?"),
		rows: []row{
			{label: say("confirm.no", "Keep playing"), choose: d.playsOn},
			{label: say("confirm.yes", "Resign"), choose: d.orders(stage.Resign, 0, l.subject)},
		},
	}
	switch {
	case side == games.Nobody:
	case d.mode() == pb.Mode_MODE_ONLINE && !d.scene.Seat(side).Rolled:
		p.body = []*pb.Text{say("confirm_resign.abort", "You have not played yet, so the game will not count.")}
	default:
		p.body = []*pb.Text{say("confirm_resign.body", "%s will win.", d.who(games.Other(side)))}
	}
	return p
}

func (d *Device) share(*layer) page {
	return page{
		title:      say("share.title", "Invite spectators"),
		body:       []*pb.Text{say("share.body", "Choose Watch, then Enter a code, or scan this.")},
		invitation: d.invite(d.scene.SpectatorCode(), "/?watch="+d.scene.ID),
		rows:       []row{{label: say("share.done", "Done"), choose: d.closes}},
	}
}

func (d *Device) doubled() string { return strconv.Itoa(2 * int(d.scene.Points)) }

// offer opens with no row focused, so that no run of OKs can answer it.
func (d *Device) offer(*layer) page {
	offer := d.scene.Table.GetOffer()
	answer := func(verb stage.Verb) func() Effect {
		return func() Effect { return d.order(stage.Command{Verb: verb, Kind: offer.GetKind()}) }
	}
	p := page{
		start:  noRow,
		prompt: say("prompt.offer", "Up or Down: choose · OK: answer"),
		rows: []row{
			{label: say("offer.accept", "Accept"), choose: answer(stage.Accept)},
			{label: say("offer.decline", "Decline"), choose: answer(stage.Decline)},
		},
		back: answer(stage.Decline),
	}
	switch by := d.who(offer.GetBy()); offer.GetKind() {
	case stage.Double:
		p.title = say("offer.double", "%s doubles", by)
		p.body = []*pb.Text{say("offer.double.body", "Accept to play on for %s points. Decline to lose %s now.",
			d.doubled(), points(d.scene.Points).GetText())}
		// Declining loses the game, so Back leads to the menu.
		p.back = d.opens(menuScreen, "")
	case stage.Rematch:
		p.title = say("offer.rematch", "%s wants a rematch", by)
		p.body = []*pb.Text{say("offer.rematch.body", "You will swap colours.")}
	default:
		p.title = say("offer.draw", "%s offers a draw", by)
	}
	return p
}
