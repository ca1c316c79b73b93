package screens

import (
	"strconv"
	"strings"

	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() { ui.Register[Turns]("turns", ui.OverReview, "A review's turns, to go to one.") }

var guessMarks = map[review.Verdict]text.Text{review.Right: say("turns.right"), review.Better: say("turns.better"), review.Wrong: say("turns.wrong")}

// Turns starts on the turn that is showing.
type Turns struct{}

// Page implements ui.Screen.
func (Turns) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("turns.title")}
	for _, turn := range c.Game.Scene.Study.Turns {
		row := turnRow(turn, guessMarks[turn.Verdict])
		if p.Add(row); turn.Number <= c.Game.Scene.Table.GetTurn() {
			p.Start = row.Key
		}
	}
	if len(p.Rows) == 0 {
		p.Say(say("turns.none"))
	}
	return p
}

func turnRow(turn review.TurnNote, value text.Text) ui.Row {
	label := say("turns.move", turn.Number)
	if turn.Dice != "" {
		label = say("turns.turn", turn.Number, strings.Join(strings.Split(turn.Dice, ""), " "))
	}
	jump := orderAndPlayOn(stage.Command{Verb: stage.Jump, Option: int(turn.Number)})
	return ui.Row{Key: strconv.Itoa(int(turn.Number)), Label: label, Value: value, Choose: jump}
}
