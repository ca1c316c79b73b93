package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[WhoIsPlaying]("who", ui.InMenus|ui.Private, "The device's players, when it has several, to choose one.")
}

// WhoIsPlaying starts on the player who last used the device.
type WhoIsPlaying struct{}

// Feed implements ui.Fed.
func (WhoIsPlaying) Feed(*ui.Context) ui.Feed { return ui.Household{} }

// Page implements ui.Screen.
func (WhoIsPlaying) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("who.title"), Start: c.Player}
	members := ui.Read(c, ui.Household{})
	for _, member := range members {
		choose := ui.Do(ui.SwitchPlayer{Player: member.Player()})
		if member.Player() == c.Player {
			choose = ui.Close
		}
		row := playerRow("who.player", member, choose)
		row.Value = say("leaders.rating", ratingText(member.GetRating()))
		p.Add(row)
	}
	if len(members) > 0 && len(members) < stored.MaxPlayers && !c.Profile.BannedAt(c.Now) {
		p.Add(ui.Item("account.add", ui.Open(AddPlayer{})))
	}
	return p
}

// Follow implements ui.Follower.
func (WhoIsPlaying) Follow(c *ui.Context) {
	if c.Others == 0 && ui.IsTop[WhoIsPlaying](c.Stack) {
		ui.Close(c)
	}
}

func playerRow(key string, player *stored.Occupant, choose ui.Action) ui.Row {
	return ui.Row{Key: player.Player(), Label: say(key, clip(player.GetName(), nameBytes)), Picture: player.GetPicture(), Choose: choose}
}
