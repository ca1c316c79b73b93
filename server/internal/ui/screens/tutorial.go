package screens

import (
	"slices"

	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Tutorial]("tutorial", ui.InMenus, "The lessons, with those that are done marked.")
}

// Tutorial starts on the first lesson that the player has yet to pass.
type Tutorial struct{}

// Page implements ui.Screen.
func (Tutorial) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("tutorial.title")}
	for i, l := range lessons {
		row := ui.Row{Label: say("tutorial.*", i+1, say("lesson."+l.name+".name")).Member(l.name), Choose: ui.Do(l.start())}
		if slices.Contains(c.Profile.GetLessons(), l.id) {
			row.Value = say("tutorial.passed")
		} else if p.Start == "" {
			p.Start = row.ID()
		}
		p.Add(row)
	}
	return p
}
