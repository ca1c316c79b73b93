package device

import (
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

func (d *Device) watch(*layer) page {
	p := page{
		title: say("watch.title", "Watch"),
		rows: []row{
			entry("watch.tv", "Rollroom TV", "The best live game, one after another", d.opens(channelScreen, "")),
			entry("watch.code", "Enter a code", "Watch a friend's game", d.opens(watchCodeScreen, "")),
		},
	}
	if len(d.live) == 0 {
		p.body = []*pb.Text{say("watch.none", "No public game is being played just now.")}
	}
	for _, game := range d.live {
		r := row{
			key:    game.ID,
			label:  pairing(game.White.GetName(), game.Black.GetName()),
			detail: liveDetail(game),
			choose: does(Watch{Game: game.ID}),
		}
		if game.Audience > 0 {
			r.value = say("watch.audience", "%s watching", strconv.Itoa(game.Audience))
		}
		p.rows = append(p.rows, r)
	}
	return p
}

func liveDetail(game stage.Summary) *pb.Text {
	turn := strconv.Itoa(max(int(game.Turn), 1))
	if variant := game.Setup.GetVariant(); variant != nil {
		return say("watch.variant", "%s · turn %s", variant.GetName(), turn)
	}
	if !game.Setup.GetRated() {
		return say("watch.friendly", "Friendly · turn %s", turn)
	}
	return say("watch.rated", "%s v %s · %s · turn %s",
		ratingText(game.White.GetRating()), ratingText(game.Black.GetRating()), controlName(game.Setup.GetTimeControl()), turn)
}

// channel shows between the channel's games.
func (d *Device) channel(*layer) page {
	return page{
		title: say("channel.title", "Rollroom TV"),
		body:  []*pb.Text{say("channel.waiting", "The next public game will come on by itself.")},
		rows:  []row{{label: say("channel.leave", "Stop watching"), choose: d.goesHome}},
	}
}
