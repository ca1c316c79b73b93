package screens

import (
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Banned]("banned", ui.InMenus, "Why the operator has banned the player, and until when.")
}

// Banned covers the home screen for as long as a ban lasts.
type Banned struct{}

// openToTheBanned names the screens that may lie over Banned.
var openToTheBanned = []string{"who", "about", "download"}

// Feed implements ui.Fed.
func (Banned) Feed(c *ui.Context) ui.Feed { return ui.BanEnd{At: c.Profile.GetBan().Until()} }

// Page implements ui.Screen.
func (Banned) Page(c *ui.Context) ui.Page {
	ban := c.Profile.GetBan()
	p := ui.Page{Title: say("banned.title"), Prompt: say("prompt.home"), Back: ui.Do(nil)}
	p.Say(say("banned.until", clip(c.Profile.GetName(), nameBytes), banEnd(ban)), say("banned.reason", ban.GetReason()))
	if c.Others > 0 {
		p.Add(ui.Entry("home.switch", ui.Open(WhoIsPlaying{})))
	}
	p.Add(ui.Entry("more.about", ui.Open(About{})), ui.Entry("account.download", ui.Open(Download{})))
	return p
}

// RefuseBanned returns the refusal of what a banned player asks for.
func RefuseBanned(ban *stored.Ban) error {
	return text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.banned", banEnd(ban))
}

// banEnd is in UTC, because the server does not know the device's time zone. It is rounded up.
func banEnd(ban *stored.Ban) string {
	return ban.Until().Add(time.Minute - 1).Format("2006-01-02 15:04 UTC")
}

// followBan opens Banned in place of all else when a ban starts, and closes it at the end.
func followBan(c *ui.Context) {
	_, depth := ui.Find[Banned](c.Stack)
	forbidden := func(l ui.Layer) bool { return !slices.Contains(openToTheBanned, l.Kind.Name) }
	switch banned := c.Profile.BannedAt(c.Now); {
	case !banned && depth >= 0:
		c.Keep(depth)
	case banned && (depth != 1 || slices.ContainsFunc(c.Stack[depth+1:], forbidden)):
		c.Keep(1)
		c.Interrupt(Banned{})
	}
}
