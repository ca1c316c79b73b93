package screens

import (
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Rules]("rules", ui.InMenus, "The rules of Dice Chess, a topic to a page.") }

var ruleTopics = []struct {
	name       string
	paragraphs int
}{{"goal", 2}, {"dice", 3}, {"most", 3}, {"special", 3}, {"endings", 2}, {"cube", 2}, {"fair", 2}}

// Rules turns its pages with Left and Right.
type Rules struct{ Topic int }

// Page implements ui.Screen.
func (r Rules) Page(*ui.Context) ui.Page {
	at, count := r.Topic%len(ruleTopics), len(ruleTopics)
	key := "rules." + ruleTopics[at].name
	p := ui.Page{Title: say(key), Number: &pb.Page{Number: uint32(at + 1), Count: uint32(count)}, Prompt: say("prompt.pages")}
	for i := range ruleTopics[at].paragraphs {
		p.Say(say(key + "." + strconv.Itoa(i+1)))
	}
	row := ui.Item("rules.next", nil)
	if at == count-1 {
		row = ui.Item("rules.done", ui.Close)
	}
	row.Step = func(by int) ui.Action { return ui.Become(Rules{ui.Move(at, by, count, true)}) }
	p.Add(row)
	return p
}
