package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Settings]("settings", ui.InMenus|ui.OverMatch, "How the game plays for this player.")
}

// Settings changes each setting as its row is stepped.
type Settings struct{}

// Page implements ui.Screen.
func (Settings) Page(c *ui.Context) ui.Page {
	return ui.Page{
		Title: say("settings.title"),
		Rows: []ui.Row{
			toggle(c, "setting.auto_play", func(s *stored.Settings) *bool { return &s.AutoPlay }),
			toggle(c, "setting.auto_roll", func(s *stored.Settings) *bool { return &s.AutoRoll }),
			toggle(c, "setting.turn_board", func(s *stored.Settings) *bool { return &s.TurnBoard }),
			playAsSetting(c, variantShowing(c)),
			languageSetting(c),
			ui.Entry("setting.looks", ui.Open(Looks{})),
			ui.Entry("setting.phone", ui.Open(Phone{})),
		},
	}
}

func variantShowing(c *ui.Context) *stored.Variant {
	if c.Game == nil {
		return nil
	}
	return c.Game.Scene.Setup.GetVariant()
}
