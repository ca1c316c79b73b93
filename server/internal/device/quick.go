package device

import (
	"fmt"
	"strconv"
	"time"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// botOfferAfter is how long a device seeks an opponent before it is offered a bot.
const botOfferAfter = 15 * time.Second

// timeControls are generous, because a turn takes about nine presses of a remote.
var timeControls = []*pb.TimeControl{
	{InitialSeconds: 3 * 60, IncrementSeconds: 2},
	{InitialSeconds: 5 * 60, IncrementSeconds: 3},
	{InitialSeconds: 10 * 60, IncrementSeconds: 10},
}

// controlName is the usual short form, such as "5+3".
func controlName(c *pb.TimeControl) string {
	return fmt.Sprintf("%.3g+%d", float64(c.GetInitialSeconds())/60, c.GetIncrementSeconds())
}

func controlText(c *pb.TimeControl) *pb.Text { return say("clock.control", "%s", controlName(c)) }

// quickControl returns the time control with that name, or else the usual one.
func quickControl(name string) *pb.TimeControl {
	for _, control := range timeControls {
		if controlName(control) == name {
			return control
		}
	}
	return timeControls[1]
}

func (d *Device) quick(*layer) page {
	p := page{
		title: say("quick.title", "Quick match"),
		body:  []*pb.Text{say("quick.rating", "Your rating: %s", ratingText(d.profile.GetRating()))},
		start: "quick." + controlName(quickControl("")),
	}
	for _, control := range timeControls {
		name := controlName(control)
		minutes, seconds := strconv.Itoa(int(control.GetInitialSeconds()/60)), strconv.Itoa(int(control.GetIncrementSeconds()))
		p.rows = append(p.rows, row{
			label:  say("quick."+name, "%s minutes", minutes),
			value:  controlText(control),
			detail: say("quick.detail", "Plus %s seconds for every turn", seconds),
			choose: d.opens(seekingScreen, name),
		})
	}
	return p
}

// seeking's subject is the time control's name.
func (d *Device) seeking(l *layer) page {
	waited := d.now.Sub(l.openedAt)
	clock := fmt.Sprintf("%d:%02d", int(waited.Minutes()), int(waited.Seconds())%60)
	p := page{
		title: say("seeking.title", "Looking for an opponent"),
		body:  []*pb.Text{say("seeking.body", "Rated %s · waiting for %s", controlName(quickControl(l.subject)), clock)},
		rows:  []row{{label: say("seeking.cancel", "Cancel"), choose: d.closes}},
	}
	if waited >= botOfferAfter {
		p.body = append(p.body, say("seeking.quiet", "Nobody has come yet. You can go on waiting, or play a bot."))
		p.rows = append(p.rows, entry("seeking.bot", "Play a bot instead", "Medium, unrated", does(d.botGame(bot.Medium))))
	}
	return p
}
