package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[Carry]("carry", ui.InMenus|ui.Private, "Offers an account the games of the device's own players.")
}

// Carry lists the players whose histories the account can take over.
type Carry struct{}

// Feed implements ui.Fed.
func (Carry) Feed(*ui.Context) ui.Feed { return ui.Guests{} }

// Page implements ui.Screen.
func (Carry) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("carry.title")}
	guests := ui.Read(c, ui.Guests{})
	if len(guests) == 0 {
		p.Say(say("carry.none"))
	} else {
		p.Say(say("carry.body", clip(c.Profile.GetName(), nameBytes)))
	}
	p.Add(ui.Item("carry.later", ui.Close))
	for _, guest := range guests {
		p.Add(ui.Row{
			Key: guest.Player(), Label: say("carry.player", clip(guest.GetName(), nameBytes)), Picture: guest.GetPicture(),
			Value:  say("carry.games", guest.Games),
			Choose: ui.Do(ui.Carry{Player: guest.Player()}).Then(carried),
		})
	}
	return p
}

func carried(c *ui.Context) ui.Effect {
	ui.Close(c)
	c.Notify(say("notice.carried"))
	return nil
}

// OfferCarry opens the screen if the device is doing nothing else, and reports whether it was.
func OfferCarry(c *ui.Context) bool {
	idle := ui.IsTop[Home](c.Stack)
	if idle {
		c.Interrupt(Carry{})
	}
	return idle
}
