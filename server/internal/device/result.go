package device

import (
	"fmt"
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

func (d *Device) result(*layer) page {
	p := page{
		title:  d.verdict(),
		body:   []*pb.Text{d.cause()},
		prompt: say("prompt.result", "OK: choose · Back: home"),
		back:   d.goesHome,
		start:  "result.board", // harmless to a player who is still pressing OK
	}
	scene, side := d.scene, d.side()
	if scene.Points > 0 && scene.Result.GetWinner() != games.Nobody {
		p.body = append(p.body, say("result.points", "The game was worth %s.", points(scene.Points).GetText()))
	}
	if side != games.Nobody {
		p.body = append(p.body, d.ratingNews(side)...)
		p.rows = d.rematchRow(side)
	}
	if scene.Turn > 0 {
		p.rows = append(p.rows, d.reviewRow(scene.ID, d.ownSide()))
	}
	p.rows = append(p.rows,
		row{label: say("result.board", "See the board"), choose: d.closes},
		row{label: say("result.home", "Home"), choose: d.goesHome},
	)
	return p
}

// ownSide returns the side that the one person at this device plays, if there is one.
func (d *Device) ownSide() pb.Side {
	if side := d.side(); d.isYou(side) {
		return side
	}
	return games.Nobody
}

func (d *Device) ratingNews(side pb.Side) []*pb.Text {
	scene := d.scene
	if !scene.Setup.GetRated() || scene.Settled == nil || scene.Result.GetEnding() == pb.Ending_ENDING_ABORTED {
		return nil
	}
	change := scene.Settled.GetWhiteChange()
	if side == games.Black {
		change = scene.Settled.GetBlackChange()
	}
	after := int(scene.Player(side).GetRating()) + int(change)
	return []*pb.Text{say("result.rating", "Your rating is now %s (%s).", strconv.Itoa(after), signed(change))}
}

func (d *Device) rematchRow(side pb.Side) []row {
	r := row{label: say("result.rematch", "Rematch")}
	switch seat := d.scene.Seat(side); {
	case seat.May(stage.Rematch):
		r.choose = func() Effect { return d.order(stage.Command{Verb: stage.Offer, Kind: stage.Rematch}) }
	case d.scene.Table.GetOffer().GetBy() == side:
		r.value = say("result.rematch.offered", "Offered")
	case seat.Declined == stage.Rematch:
		r.value = say("result.rematch.declined", "Declined")
	default:
		return nil
	}
	return []row{r}
}

func (d *Device) verdict() *pb.Text {
	switch winner := d.scene.Table.GetResult().GetWinner(); {
	case d.scene.Table.GetResult().GetEnding() == pb.Ending_ENDING_ABORTED:
		return say("verdict.aborted", "Game aborted")
	case winner == games.Nobody:
		return say("verdict.draw", "Draw")
	case d.isYou(winner):
		return say("verdict.you_win", "You win!")
	default:
		return say("verdict.wins", "%s wins", d.who(winner))
	}
}

func (d *Device) cause() *pb.Text { return causeOf(d.scene.Table.GetResult()) }

func causeOf(result *pb.Result) *pb.Text {
	loser := "White"
	if result.GetWinner() == games.White {
		loser = "Black"
	}
	switch result.GetEnding() {
	case pb.Ending_ENDING_KING_CAPTURED:
		return say("ending.king_captured", "%s's king was captured.", loser)
	case pb.Ending_ENDING_CHECKMATE:
		return say("ending.checkmate", "%s was checkmated.", loser)
	case pb.Ending_ENDING_STALEMATE:
		return say("ending.stalemate", "Stalemate: there is no legal move.")
	case pb.Ending_ENDING_REPETITION:
		return say("ending.repetition", "The same position came up three times.")
	case pb.Ending_ENDING_RESIGNED:
		if result.GetWinner() == games.Nobody {
			return say("ending.resigned_draw", "A player resigned, but the other has too little to checkmate.")
		}
		return say("ending.resigned", "%s resigned.", loser)
	case pb.Ending_ENDING_TIMEOUT:
		if result.GetWinner() == games.Nobody {
			return say("ending.timeout_draw", "Time ran out, but the other side has too little to checkmate.")
		}
		return say("ending.timeout", "%s ran out of time.", loser)
	case pb.Ending_ENDING_DOUBLE_DECLINED:
		return say("ending.double_declined", "%s declined the double.", loser)
	case pb.Ending_ENDING_ABANDONED:
		if result.GetWinner() == games.Nobody {
			return say("ending.abandoned_draw", "A player left, but the other has too little to checkmate.")
		}
		return say("ending.abandoned", "%s left the game.", loser)
	case pb.Ending_ENDING_AGREED:
		return say("ending.agreed", "The players agreed to a draw.")
	case pb.Ending_ENDING_NO_PROGRESS:
		return say("ending.no_progress", "Neither side could make progress.")
	case pb.Ending_ENDING_UNSPECIFIED:
		return say("ending.unknown", "The record does not say how it ended.")
	default:
		return say("ending.aborted", "It never got going, and does not count.")
	}
}

func points(n uint32) *pb.Text {
	if n == 1 {
		return say("points.one", "1 point")
	}
	return say("points.many", "%s points", strconv.Itoa(int(n)))
}

func signed(n int32) string { return fmt.Sprintf("%+d", n) }
