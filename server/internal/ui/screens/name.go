package screens

import (
	"hash/crc32"
	"strconv"

	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Name]("name", ui.InMenus, "Names to choose from.") }

const suggestions = 5

// Name suggests a few names at a time, the same ones to a player on each visit.
type Name struct{ Batch int }

// Page implements ui.Screen.
func (n Name) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("name.title")}
	p.Say(say("name.current", c.Profile.GetName()))
	typed := !names.IsGenerated(c.Profile.GetName())
	first := crc32.ChecksumIEEE([]byte(c.Player))/2 + uint32(n.Batch*suggestions)
	for i := range suggestions {
		name := names.Generate(first + uint32(i))
		p.Add(ui.Row{
			Key:    strconv.Itoa(i),
			Label:  say("name.suggestion", name),
			Choose: askFirst(typed, replaceName, ui.Do(ui.Save{Change: func(p *stored.Profile) { p.Name = name }})),
		})
	}
	p.Add(ui.Item("name.more", ui.Become(Name{n.Batch + 1})))
	return p
}
