package screens

import (
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[NewGame]("new_game", ui.InMenus, "The options of a game with a friend.") }

// NewGame creates an online game.
type NewGame struct {
	After string // an earlier game, whose opponent is to be invited to the same again
}

// Page implements ui.Screen.
func (n NewGame) Page(c *ui.Context) ui.Page {
	variant := chosenVariant(c)
	if earlier := c.Finished(n.After); earlier != nil {
		variant = variantNamed(c, earlier.GetVariant())
	}
	p := ui.Page{Title: say("new_game.title")}
	p.Say(say("new_game.game", gameName(variant.GetName())))
	p.Add(n.startRow(c, variant))
	if ui.Has[Variant](c.Stack) { // it stands in for Friend there
		p.Add(ui.Entry("friend.join", ui.Open(JoinCode{})))
	}
	p.Add(clockOption(c), playAsSetting(c, variant))
	p.Add(diceOptions(c, variant)...)
	p.Add(
		toggle(c, "option.listed", func(s *stored.Settings) *bool { return &s.Setup.Listed }),
		toggle(c, "option.hide_cursor", func(s *stored.Settings) *bool { return &s.Setup.HideCursor }),
		delayOption(c),
	)
	return p
}

// onlineGame has the options that the player last chose.
func onlineGame(c *ui.Context, variant *stored.Variant) ui.Create {
	settings := c.Profile.GetSettings()
	setup := &stored.Setup{Mode: pb.Mode_MODE_ONLINE}
	proto.Merge(setup, settings.GetSetup())
	return ui.Create{Setup: withVariant(setup, variant), Side: settings.GetPlayAs()}
}

func (n NewGame) startRow(c *ui.Context, variant *stored.Variant) ui.Row {
	create := onlineGame(c, variant)
	opponent := c.Finished(n.After).GetOpponent()
	if opponent == nil {
		return ui.Row{Label: say("new_game.start#create"), Detail: say("new_game.start.detail"), Choose: ui.Do(create)}
	}
	create.Invite = opponent.Player()
	return ui.Row{Label: say("new_game.start#invite", nameOf(opponent, nameBytes)), Detail: say("new_game.invite.detail"), Choose: ui.Do(create)}
}

// variantNamed returns nil, which is Dice Chess, if the server has no such game.
func variantNamed(c *ui.Context, name string) *stored.Variant {
	for _, variant := range c.Site.Variants {
		if variant.GetName() == name {
			return variant
		}
	}
	return nil
}
