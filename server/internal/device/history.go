package device

import (
	"strconv"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func (d *Device) history(*layer) page {
	p := page{title: say("history.title", "Your games")}
	if len(d.profile.GetHistory()) == 0 {
		p.body = []*pb.Text{say("history.none", "The games that you finish will be listed here.")}
	}
	for _, game := range d.profile.GetHistory() {
		r := row{key: game.GetGame(), label: outcome(game), detail: d.ago(game), choose: d.opens(finishedScreen, game.GetGame())}
		if game.RatingChange != nil {
			r.value = say("history.change", "%s", signed(game.GetRatingChange()))
		} else if game.GetVariant() != "" {
			r.detail = say("history.variant", "%s · %s", game.GetVariant(), r.detail.GetText())
		}
		p.rows = append(p.rows, r)
	}
	return p
}

// finished's subject is the game's id.
func (d *Device) finished(l *layer) page {
	game := d.finishedGame(l.subject)
	if game == nil {
		return page{title: say("finished.gone", "That game is no longer in your history")}
	}
	p := page{
		title: outcome(game),
		body: []*pb.Text{
			causeOf(game.GetResult()),
			say("finished.record", "Scan this for the game's record, with the proof that its dice were fair."),
		},
		invitation: d.invite("", "/games/"+game.GetGame()),
		rows:       []row{d.reviewRow(game.GetGame(), game.GetSide())},
	}
	if game.GetVariant() != "" {
		p.body[1] = say("finished.variant_record", "Scan this for the record of this game of %s.", game.GetVariant())
	} else if game.GetMode() == pb.Mode_MODE_ONLINE {
		p.rows = append(p.rows, row{label: say("finished.invite", "Invite to a new game"), choose: d.opens(newGameScreen, game.GetGame())})
	}
	p.rows = append(p.rows, row{label: say("finished.done", "Done"), choose: d.closes})
	return p
}

func (d *Device) finishedGame(id string) *stored.Finished {
	for _, game := range d.profile.GetHistory() {
		if game.GetGame() == id {
			return game
		}
	}
	return nil
}

func outcome(game *stored.Finished) *pb.Text {
	opponent, winner := clip(game.GetOpponent().GetName(), nameBytes), game.GetResult().GetWinner()
	switch hotSeat := game.GetMode() == pb.Mode_MODE_HOT_SEAT; {
	case hotSeat && winner == games.Nobody:
		return say("history.hot_seat_draw", "A draw on one remote")
	case hotSeat:
		return say("history.hot_seat", "%s won on one remote", phrase.Side(winner).GetText())
	case winner == games.Nobody:
		return say("history.draw", "Drew with %s", opponent)
	case winner == game.GetSide():
		return say("history.won", "Beat %s", opponent)
	default:
		return say("history.lost", "Lost to %s", opponent)
	}
}

// ago avoids dates, because the server does not know the device's time zone.
func (d *Device) ago(game *stored.Finished) *pb.Text {
	const day = 24 * time.Hour
	switch since := d.now.Sub(time.UnixMilli(game.GetUnixMs())); {
	case since < 2*time.Minute:
		return say("ago.now", "Just now")
	case since < 2*time.Hour:
		return say("ago.minutes", "%s minutes ago", strconv.Itoa(int(since/time.Minute)))
	case since < 2*day:
		return say("ago.hours", "%s hours ago", strconv.Itoa(int(since/time.Hour)))
	default:
		return say("ago.days", "%s days ago", strconv.Itoa(int(since/day)))
	}
}
