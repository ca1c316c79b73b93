package screens

import (
	"fmt"
	"time"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Seeking]("seeking", ui.InMenus, "The wait for an opponent.") }

// botOfferAfter is how long a player seeks an opponent before being offered a bot.
const botOfferAfter = 15 * time.Second

// Seeking keeps the player in the queue for as long as it is open.
type Seeking struct{ Control string }

// Feed implements ui.Fed.
func (s Seeking) Feed(*ui.Context) ui.Feed { return ui.Opponent{Control: controlNamed(s.Control)} }

// Page implements ui.Screen.
func (s Seeking) Page(c *ui.Context) ui.Page {
	waited := c.Now.Sub(c.Stack.Top().OpenedAt)
	p := ui.Page{Title: say("seeking.title")}
	p.Say(say("seeking.body", controlName(controlNamed(s.Control)), fmt.Sprintf("%d:%02d", int(waited.Minutes()), int(waited.Seconds())%60)))
	p.Add(ui.Item("seeking.cancel", ui.Close))
	if waited >= botOfferAfter {
		p.Say(say("seeking.quiet"))
		p.Add(ui.Entry("seeking.bot", ui.Do(botGame(c, bot.Medium))))
	}
	return p
}
