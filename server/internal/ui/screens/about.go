package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[About]("about", ui.InMenus, "The version, who runs the server, and a link to their privacy policy.")
}

// About shows what an app store asks of a service.
type About struct{}

// Page implements ui.Screen.
func (About) Page(c *ui.Context) ui.Page {
	about := c.Site.About
	p := ui.Page{Title: say("about.title")}
	p.Say(say("about.version", about.Version))
	if about.Operator != "" {
		p.Say(say("about.operator", about.Operator))
	}
	if about.Contact != "" {
		p.Say(say("about.contact", about.Contact))
	}
	if about.PrivacyURL != "" {
		p.Say(say("about.privacy"))
		p.Invitation = c.LinkTo(about.PrivacyURL)
	}
	p.Add(ui.Item("about.done", ui.Close))
	return p
}
