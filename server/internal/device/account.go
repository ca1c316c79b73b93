package device

import (
	"hash/crc32"
	"math"
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/player/rating"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const suggestions = 5

func (d *Device) name(l *layer) page {
	p := page{
		title: say("name.title", "Your name"),
		body:  []*pb.Text{say("name.current", "You are %s.", d.profile.GetName())},
	}
	first := crc32.ChecksumIEEE([]byte(d.id))/2 + uint32(l.page*suggestions)
	for i := range uint32(suggestions) {
		name := names.Generate(first + i)
		p.rows = append(p.rows, row{
			key:    strconv.Itoa(int(i)),
			label:  say("name.suggestion", "%s", name),
			choose: does(Save{func(p *stored.Profile) { p.Name = name }}),
		})
	}
	p.rows = append(p.rows, row{label: say("name.more", "Other names"), choose: func() Effect { l.page++; return nil }})
	return p
}

func (d *Device) confirmForget(*layer) page {
	return page{
		title: say("confirm_forget.title", "Delete your data?"),
		body: []*pb.Text{
			say("confirm_forget.body", "Your name, rating, settings and history will be deleted for good, and you will start again as a new player."),
			say("confirm_forget.others", "Games that you played keep the name you had, for 90 days and in your opponents' histories."),
		},
		rows: []row{
			{label: say("confirm.no", "Keep my data"), choose: d.closes},
			{label: say("confirm.yes", "Delete it"), choose: does(Forget{})},
		},
	}
}

func (d *Device) leaderboard(*layer) page {
	p := page{
		title: say("leaders.title", "Leaderboard"),
		body: []*pb.Text{
			say("leaders.yours", "Your rating: %s", ratingText(d.profile.GetRating())),
			say("leaders.provisional", "A question mark means few rated games so far."),
		},
	}
	if len(d.leaders) == 0 {
		p.body = append(p.body, say("leaders.none", "Nobody has played a quick match yet."))
	}
	for i, player := range d.leaders {
		place, name := strconv.Itoa(i+1), clip(player.GetName(), nameBytes)
		label := say("leaders.player", "%s. %s", place, name)
		if player.GetDevice() == d.id {
			label = say("leaders.you", "%s. %s (you)", place, name)
		}
		p.rows = append(p.rows, row{key: place, label: label, value: say("leaders.rating", "%s", ratingText(player.GetRating()))})
	}
	return p
}

func ratingText(r *stored.Rating) string {
	text := strconv.Itoa(int(math.Round(r.GetValue())))
	if rating.Provisional(r) {
		text += "?"
	}
	return text
}
