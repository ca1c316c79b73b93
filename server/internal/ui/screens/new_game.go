package screens

import (
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[NewGame]("new_game", ui.InMenus, "The options of a game with a friend.") }

// NewGame creates an online game, of the variant whose screen is under it if there is one.
type NewGame struct {
	After string // an earlier game, whose opponent is to be invited
}

// Page implements ui.Screen.
func (n NewGame) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("new_game.title")}
	p.Add(n.startRow(c), clockOption(c), playAsSetting(c))
	p.Add(diceOptions(c)...)
	p.Add(
		toggle(c, "option.listed", func(s *stored.Settings) *bool { return &s.Setup.Listed }),
		toggle(c, "option.hide_cursor", func(s *stored.Settings) *bool { return &s.Setup.HideCursor }),
	)
	return p
}

func (n NewGame) startRow(c *ui.Context) ui.Row {
	settings := c.Profile.GetSettings()
	setup := &stored.Setup{Mode: pb.Mode_MODE_ONLINE}
	proto.Merge(setup, settings.GetSetup())
	create := ui.Create{Setup: withVariant(c, setup), Side: settings.GetPlayAs()}
	opponent := c.Finished(n.After).GetOpponent()
	if opponent == nil {
		return ui.Row{Label: say("new_game.start#create"), Detail: say("new_game.start.detail"), Choose: ui.Do(create)}
	}
	create.Invite = opponent.Player()
	return ui.Row{Label: say("new_game.start#invite", opponent.GetName()), Detail: say("new_game.invite.detail"), Choose: ui.Do(create)}
}
