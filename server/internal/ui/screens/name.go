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
	for i, name := range suggestedNames(c.Player, n.Batch) {
		p.Add(ui.Row{
			Key:    strconv.Itoa(i),
			Label:  say("name.suggestion", name),
			Choose: askFirst(typed, replaceName, rename(name)),
		})
	}
	p.Add(ui.Item("name.more", ui.Become(Name{n.Batch + 1})), ui.Item("name.type", ui.Open(Keyboard{})))
	return p
}

func rename(name string) ui.Action {
	return ui.Do(ui.Save{Change: func(p *stored.Profile) { p.Name = name }})
}

func suggestedNames(seed string, batch int) (suggested []string) {
	first := crc32.ChecksumIEEE([]byte(seed))/2 + uint32(batch*suggestions)
	for i := range uint32(suggestions) {
		suggested = append(suggested, names.Generate(first+i))
	}
	return suggested
}
