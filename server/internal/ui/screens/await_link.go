package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[AwaitLink]("await_link", ui.InMenus|ui.Private, "Waits for another device to confirm that its player may come here.")
}

// AwaitLink shows the number by which the other device knows this one. It says nothing of the player.
type AwaitLink struct{ Player string }

// Asked takes the place of the keypad, or of whatever was showing when a link was followed.
func Asked(c *ui.Context, player string) {
	if ui.IsTop[EnterLink](c.Stack) {
		ui.Close(c)
	} else {
		ui.GoHome(c)
	}
	c.Open(AwaitLink{player})
}

// Feed implements ui.Fed.
func (a AwaitLink) Feed(*ui.Context) ui.Feed { return ui.LinkRefused{Player: a.Player} }

// Page implements ui.Screen.
func (a AwaitLink) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("await_link.title", deviceNumber(c.Device))}
	if ui.Read(c, ui.LinkRefused{Player: a.Player}) {
		p.Title = say("await_link.refused")
		p.Say(say("await_link.refused.body"))
		p.Add(ui.Item("await_link.done", ui.Close))
		return p
	}
	p.Say(say("await_link.body"))
	p.Add(ui.Item("link_offer.cancel", ui.Close))
	return p
}
