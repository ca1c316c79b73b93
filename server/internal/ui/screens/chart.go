package screens

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Chart]("chart", ui.OverReview, "The chance of winning over a game, to go to a turn by it.")
}

// Chart marks one of the subject's turns on a plot of their chance.
type Chart struct {
	Turn int // the mark is on the turn nearest to this one, or for 0 to the one on the board
}

// Page implements ui.Screen.
func (ch Chart) Page(c *ui.Context) ui.Page {
	study := c.Game.Scene.Study
	p := ui.Page{Title: say("luck.chart")}
	if study.Ledger == nil {
		p.Say(say("worst.waiting"))
		return p
	}
	turns, at := ch.marked(c)
	if len(turns) == 0 {
		p.Say(say("turns.none"))
		return p
	}
	turn, chances := turns[at], make([]byte, len(study.Ledger.Chances))
	for i := range chances {
		chances[i] = byte(study.Ledger.Chance(study.Subject, i))
	}
	p.Plot = chancePlot(chances, int(turn.Number))
	if p.Plot.Pointable = true; study.Subject == games.Black {
		p.Plot.Label = say("chart.black").Wire() // a side as an argument would stay in English
	}

	if study.Ledger.Dice {
		p.Say(say("chart.turn", points(turn.Luck), points(-turn.Loss)))
	} else {
		p.Say(say("chart.turn#choice", points(-turn.Loss)))
	}
	row := turnRow(turn, text.Text{})
	if p.Prompt = say("prompt.chart"); !c.Game.Seated() {
		p.Prompt, row.Choose = say("prompt.chart#watching"), nil
	}
	p.Add(row)
	return p
}

// marked returns the turns that can be marked, and the index of the one that is.
func (ch Chart) marked(c *ui.Context) (turns []review.TurnNote, at int) {
	study, wanted := c.Game.Scene.Study, ch.Turn
	if wanted == 0 {
		wanted = int(c.Game.Scene.Table.GetTurn())
	}
	if study.Ledger != nil {
		turns = slices.DeleteFunc(slices.Clone(study.Turns), func(t review.TurnNote) bool { return int(t.Number) >= len(study.Ledger.Chances) })
	}
	distance := func(i int) int { return max(int(turns[i].Number)-wanted, wanted-int(turns[i].Number)) }
	for i := range turns {
		if distance(i) < distance(at) {
			at = i
		}
	}
	return turns, at
}

// Key implements ui.KeyTaker. Left and Right move the mark.
func (ch Chart) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) {
	by := map[pb.Button]int{pb.Button_BUTTON_LEFT: -1, pb.Button_BUTTON_RIGHT: 1}[key.Button]
	turns, at := ch.marked(c)
	if by == 0 || len(turns) == 0 {
		return nil, false
	}
	return ui.Become(Chart{int(turns[ui.Move(at, by, len(turns), key.Repeat)].Number)})(c), true
}

// Point implements ui.PointTaker. A tap on the plot moves the mark, and one on the row goes there.
func (ch Chart) Point(c *ui.Context, point *pb.Point, _ stage.Revision) ui.Effect {
	p := ch.Page(c)
	switch target := point.GetTarget().(type) {
	case *pb.Point_Plot:
		if values := len(p.Plot.GetValues()); int(target.Plot) < values {
			turn := plottedTurn(int(target.Plot), values-1, len(c.Game.Scene.Study.Ledger.Chances)-1)
			return ui.Become(Chart{max(turn, 1)})(c)
		}
	case *pb.Point_Row:
		if int(target.Row) < len(p.Rows) && p.Rows[target.Row].Choose != nil {
			return p.Rows[target.Row].Choose(c)
		}
	}
	return nil
}
