package screens

import (
	"cmp"
	"fmt"
	"time"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() { ui.Register[Seeking]("seeking", ui.InMenus, "The wait for an opponent.") }

// botOfferAfter is how long a player seeks an opponent before being offered something to do.
const botOfferAfter = 15 * time.Second

// Seeking shows the search, and leads to what can be done meanwhile.
type Seeking struct{ Control string }

// Follow implements ui.Follower. In a bookmark of release 1, this screen is all there is of the search.
func (s Seeking) Follow(c *ui.Context) {
	if !c.Search.On() {
		beginSearch(c, cmp.Or(s.Control, controlName(usualControl)), "")
	}
}

// Page implements ui.Screen.
func (s Seeking) Page(c *ui.Context) ui.Page {
	wishes, standing := WishesOf(c), ui.Read(c, ui.Opponent{})
	waited := c.Now.Sub(cmp.Or(c.Search.Since, c.Now))
	p := ui.Page{Title: say("seeking.title")}
	if ui.Has[Quick](c.Stack) { // else the player has only come to look
		p.Back = EndSearch
	}
	p.Say(s.summary(wishes, waited))
	p.Add(ui.Item("seeking.cancel", EndSearch))
	held := standing.HeldUntil.Sub(c.Now)
	switch {
	case held > 0 && standing.Missed:
		p.Say(say("seeking.held.missed", minutesAndSeconds(held+time.Second-1)))
	case held > 0:
		p.Say(say("seeking.held.aborted", minutesAndSeconds(held+time.Second-1)))
	case standing.First:
		p.Say(say("seeking.first"))
	case waited >= botOfferAfter:
		p.Say(say("seeking.quiet"))
	}
	if waited >= botOfferAfter {
		p.Add(ui.Entry("seeking.bot", ui.Do(s.botGame(c, wishes))))
		p.Add(ui.Entry("seeking.watch", ui.Open(Watch{})))
		p.Add(resumeRow(c)...)
	}
	return p
}

func (Seeking) summary(wishes ui.Wishes, waited time.Duration) text.Text {
	switch variant, waited := wishes.Variant.GetName(), minutesAndSeconds(waited); {
	case wishes.Variant == nil && wishes.Control != nil:
		return say("seeking.body", controlName(wishes.Control), waited)
	case wishes.Variant == nil:
		return say("seeking.body#any", waited)
	case wishes.Control != nil:
		return say("seeking.body#variant", variant, controlName(wishes.Control), waited)
	default:
		return say("seeking.body#variant_any", variant, waited)
	}
}

// botGame is of the game and clock that are sought.
func (Seeking) botGame(c *ui.Context, wishes ui.Wishes) ui.Create {
	setup := &stored.Setup{Mode: pb.Mode_MODE_BOT, TimeControl: cmp.Or(wishes.Control, usualControl), Variant: wishes.Variant, ClockWaits: true}
	return ui.Create{Setup: setup, Side: c.Profile.GetSettings().GetPlayAs(), Bot: bot.Medium}
}

func minutesAndSeconds(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}
