package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Looks]("looks", ui.InMenus|ui.OverMatch, "Colours, sound and motion.") }

// Looks has the settings for what the player sees and hears.
type Looks struct{}

// Page implements ui.Screen.
func (Looks) Page(c *ui.Context) ui.Page {
	return ui.Page{
		Title: say("looks.title"),
		Rows: []ui.Row{
			setting(c, "setting.palette", func(s *stored.Settings) *pb.Palette { return &s.Style.Palette }, []choice[pb.Palette]{
				{pb.Palette_PALETTE_UNSPECIFIED, say("palette.standard")},
				{pb.Palette_PALETTE_COLOUR_BLIND, say("palette.colour_blind")},
				{pb.Palette_PALETTE_HIGH_CONTRAST, say("palette.high_contrast")},
			}),
			setting(c, "setting.sound", func(s *stored.Settings) *bool { return &s.Style.Muted }, []choice[bool]{
				{false, say("value.on")},
				{true, say("value.off")},
			}),
			toggle(c, "setting.motion", func(s *stored.Settings) *bool { return &s.Style.ReducedMotion }),
			muteSetting(c),
		},
	}
}
