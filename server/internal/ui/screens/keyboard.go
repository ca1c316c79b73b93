package screens

import (
	"strings"

	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Keyboard]("keyboard", ui.InMenus, "Types a name: first a group of letters, then the letter.")
}

// Keyboard names the player, or over NewPlayer a new one. A grid has only twelve
// places, so each character is chosen in two steps.
type Keyboard struct {
	Typed string // with typedSpace for each space, which a bookmark cannot hold
	Group int    // the one that is open, from 1
}

const typedSpace = "_"

// keyGroup is up to three lines of three keys.
type keyGroup struct{ lower, upper, others string }

var keyGroups = []keyGroup{
	{"abc", "ABC", "123"}, {"def", "DEF", "456"}, {"ghi", "GHI", "789"},
	{"jkl", "JKL", "0-'"}, {"mno", "MNO", ""}, {"pqr", "PQR", ""},
	{"stu", "STU", ""}, {"vwx", "VWX", ""}, {"yz.", "YZ!", ""},
}

// Page implements ui.Screen.
func (k Keyboard) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("keyboard.title"), Columns: 3}
	if k.Typed != "" {
		p.Title = say("keyboard.typed", k.name())
	}
	p.Say(say("keyboard.body"))
	if k.Group >= 1 && k.Group <= len(keyGroups) {
		k.addKeys(&p, keyGroups[k.Group-1])
	} else {
		k.addGroups(&p, ui.Has[NewPlayer](c.Stack))
	}
	return p
}

func (k Keyboard) name() string { return strings.ReplaceAll(k.Typed, typedSpace, " ") }

func (k Keyboard) startsWord() bool { return k.Typed == "" || strings.HasSuffix(k.Typed, typedSpace) }

// cases puts capitals first at the start of a word.
func (k Keyboard) cases(group keyGroup) (likely, other string) {
	if k.startsWord() {
		return group.upper, group.lower
	}
	return group.lower, group.upper
}

func (k Keyboard) addGroups(p *ui.Page, forNewPlayer bool) {
	p.Start = keyGroups[len(keyGroups)/2].lower
	for i, group := range keyGroups {
		likely, _ := k.cases(group)
		row := ui.Row{
			Key: group.lower, Label: say("keyboard.group.*", likely).Member(group.lower),
			Choose: ui.Become(Keyboard{k.Typed, i + 1}).Focusing(likely[1:2]),
		}
		if group.others != "" {
			row.Value = say("keyboard.others", group.others)
		}
		p.Add(row)
	}
	erase, space := ui.Become(Keyboard{Typed: k.Typed[:max(len(k.Typed)-1, 0)]}), k.add(typedSpace)
	if k.startsWord() {
		space = ui.Become(k)
	}
	if k.Typed != "" {
		p.Back, p.Prompt = erase, say("prompt.keyboard")
	}
	p.Add(ui.Item("key.delete", erase), ui.Item("keyboard.space", space), ui.Item("keyboard.done", k.done(forNewPlayer)))
}

func (k Keyboard) addKeys(p *ui.Page, group keyGroup) {
	likely, other := k.cases(group)
	for _, character := range likely + other + group.others {
		key := string(character)
		p.Add(ui.Row{Key: key, Label: say("keyboard.key.*", key).Member(key), Choose: k.add(key).Focusing(group.lower)})
	}
	p.Back = ui.Become(Keyboard{Typed: k.Typed}).Focusing(group.lower)
}

func (k Keyboard) add(key string) ui.Action {
	return func(c *ui.Context) ui.Effect {
		if len(k.Typed) >= names.MaxLength {
			c.Notify(say("keyboard.full"))
			key = ""
		}
		return ui.Become(Keyboard{Typed: k.Typed + key})(c)
	}
}

// done keeps a name that is refused, so that it can be mended.
func (k Keyboard) done(forNewPlayer bool) ui.Action {
	return func(c *ui.Context) ui.Effect {
		switch name, err := c.Site.Names.Check(k.name()); {
		case err != nil:
			refusal, _ := text.RefusalOf(err)
			c.Notify(text.Worded(refusal.GetText()))
			return nil
		case forNewPlayer:
			return ui.CreatePlayer{Name: name}
		default:
			return rename(name).Then(ui.Close)(c)
		}
	}
}
