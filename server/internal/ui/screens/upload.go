package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Upload]("upload", ui.InMenus, "A code and a link with which to send a game file.")
}

// Upload waits for a file, and then gives way to its game.
type Upload struct {
	Newest string // the player's newest import when it opened
}

// Feed implements ui.Fed.
func (Upload) Feed(*ui.Context) ui.Feed { return ui.UploadCode{} }

// Page implements ui.Screen.
func (Upload) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("upload.title"), Body: []text.Text{say("upload.body")}, Rows: []ui.Row{ui.Item("upload.done", ui.Close)}}
	if code := ui.Read(c, ui.UploadCode{}); code != "" {
		p.Invitation = c.Invite(code, "/import?code="+code)
	}
	return p
}

// Follow implements ui.Follower.
func (u Upload) Follow(c *ui.Context) {
	if newest := newestImport(c.Profile); newest != u.Newest && newest != "" && ui.IsTop[Upload](c.Stack) {
		ui.Close(c)
		c.Interrupt(Import{ID: newest})
	}
}

func newestImport(profile *stored.Profile) string {
	if imports := profile.GetImports(); len(imports) > 0 {
		return imports[0].GetId()
	}
	return ""
}
