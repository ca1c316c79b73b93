package screens

import (
	"strconv"
	"strings"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Upload]("upload", ui.InMenus, "A code and a link with which to send a game file.")
}

// Upload waits for a file, and then gives way to its game.
type Upload struct {
	Newest string // the player's newest import when it opened, as "ID" or "ID@SentUnixMs"
}

func uploadFor(profile *stored.Profile) Upload {
	newest := newestImport(profile)
	return Upload{Newest: newest.GetId() + "@" + strconv.FormatInt(newest.GetSentUnixMs(), 10)}
}

// precedes reports whether a game was sent after the screen opened.
func (u Upload) precedes(game *stored.Import) bool {
	id, sent, _ := strings.Cut(u.Newest, "@")
	if game.GetSentUnixMs() == 0 { // it came through a node of release 1
		return game.GetId() != id
	}
	sentUnixMs, _ := strconv.ParseInt(sent, 10, 64) // 0 in a bookmark of release 1
	return game.GetSentUnixMs() > sentUnixMs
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
	if newest := newestImport(c.Profile); newest != nil && u.precedes(newest) && ui.IsTop[Upload](c.Stack) {
		ui.Close(c)
		c.Interrupt(Import{ID: newest.GetId()})
	}
}

// newestImport returns nil if the player has none.
func newestImport(profile *stored.Profile) *stored.Import {
	if imports := profile.GetImports(); len(imports) > 0 {
		return imports[0]
	}
	return nil
}

// importArrived reports whether a game was sent, for the first time or again, between two states of a profile.
func importArrived(before, after *stored.Profile) bool {
	newest := newestImport(after)
	if newest == nil {
		return false
	}
	was := importOf(before, newest.GetId())
	return was == nil || was.GetSentUnixMs() < newest.GetSentUnixMs()
}
