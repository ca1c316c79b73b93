package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[Download]("download", ui.InMenus|ui.Private, "A QR code and a link that download all the player's data.")
}

// Download offers a link while it is open.
type Download struct{}

// Feed implements ui.Fed.
func (Download) Feed(*ui.Context) ui.Feed { return ui.DownloadSecret{} }

// Page implements ui.Screen.
func (Download) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("download.title")}
	p.Say(say("download.body"), say("download.private"))
	if secret := ui.Read(c, ui.DownloadSecret{}); secret != "" {
		p.Invitation = c.Invite("", "/data/"+secret)
	}
	p.Add(ui.Item("download.done", ui.Close))
	return p
}
