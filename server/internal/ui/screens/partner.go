package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Partner]("partner", ui.InMenus, "Who shares the remote, on a device with several players.")
}

// Partner starts a game on one remote, which both players get in their histories.
type Partner struct{}

// twoOnOneRemote starts such a game, after asking with whom if the device has other players.
func twoOnOneRemote(c *ui.Context, variant *stored.Variant) ui.Action {
	if c.Others > 0 {
		return ui.Open(Partner{})
	}
	return shareRemote(variant, "")
}

func shareRemote(variant *stored.Variant, partner string) ui.Action {
	return ui.Do(ui.Create{Setup: &stored.Setup{Mode: pb.Mode_MODE_HOT_SEAT, Variant: variant}, Partner: partner})
}

// Feed implements ui.Fed.
func (Partner) Feed(*ui.Context) ui.Feed { return ui.Household{} }

// Page implements ui.Screen.
func (Partner) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("partner.title"), Picture: c.Picture()}
	p.Say(say("partner.body", clip(c.Profile.GetName(), nameBytes)))
	for _, member := range ui.Read(c, ui.Household{}) {
		if member.Player() != c.Player {
			p.Add(playerRow("partner.player", member, shareRemote(chosenVariant(c), member.Player())))
		}
	}
	p.Add(ui.Item("partner.guest", shareRemote(chosenVariant(c), "")))
	return p
}
