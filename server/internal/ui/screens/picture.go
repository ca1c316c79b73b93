package screens

import (
	"github.com/rollroom/rollroom/server/internal/player/pictures"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Picture]("picture", ui.InMenus, "The pictures that a player can have.") }

// Picture starts on the one that the player has.
type Picture struct{}

// Page implements ui.Screen.
func (Picture) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("picture.title"), Picture: c.Picture(), Columns: 3, Start: c.Picture()}
	for _, picture := range pictures.All {
		save := ui.Save{Change: func(p *stored.Profile) { p.Picture = picture }}
		p.Add(ui.Row{Key: picture, Label: say("picture.of." + picture), Picture: picture, Choose: ui.Do(save)})
	}
	return p
}
