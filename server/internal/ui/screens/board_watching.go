package screens

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// turnsAtOnce is how many earlier turns are read, and held, for one spectator.
	turnsAtOnce = 16
	// maxPlotted keeps a long game's plot within a frame.
	maxPlotted = 48
)

// describeWatching adds what only a spectator is shown.
func describeWatching(c *ui.Context, p *ui.Page) {
	g := c.Game
	if overWall(c) {
		p.Prompt = say("prompt.watch#wall")
	} else if g.MayLookBack() {
		p.Prompt = say("prompt.watch#turns")
	}
	marked := -1
	if play := c.PastTable(); play != nil {
		*p = ui.Page{Title: say("past.turn", play.GetTurn(), g.Scene.Turn), Prompt: say("prompt.past"), Start: ui.NoRow}
		if marked = int(play.GetTurn()); marked == 0 {
			p.Title = say("past.start")
		}
	}
	if marked >= 0 || g.Scene.Result != nil || g.Scene.Setup.GetVariant() == nil { // else the guide to the pieces has its place
		p.Plot = chancePlot(g.Scene.Chances, marked)
	}
	if setup := g.Scene.Setup; g.Scene.Result == nil {
		if setup.BroadcastDelay() > 0 {
			p.Say(say("watching.delayed", delayText(setup.GetBroadcastDelaySeconds())))
		}
		if setup.Competitive() {
			p.Say(say("watching.held_back"))
		}
	}
}

// OnlyWatching reports whether the board says nothing that is the viewer's own, or that
// changes with time. Such spectators share one view, so a new line of that kind belongs here too.
func OnlyWatching(c *ui.Context) bool {
	g := c.Game
	if !c.Stack.OnBoard() || g.Seated() || g.Reviewing() || g.Scene.Result != nil {
		return false
	}
	_, inPast := c.LookingBack()
	return !inPast && !overWall(c) && !c.Search.On() && countdown(g) == nil && c.Notice().IsZero() && c.Announcement().Text.IsZero()
}

// chancePlot returns nil until there is a line to draw. Of a long game it takes
// evenly spaced turns, and the marked one, if any, in place of its nearest.
func chancePlot(chances []byte, marked int) *pb.Plot {
	if len(chances) < 2 {
		return nil
	}
	plot := &pb.Plot{Label: say("watching.chance").Wire(), High: 100, Unit: "%", Baseline: new(int32(50))}
	lastTurn, lastPoint := len(chances)-1, min(len(chances), maxPlotted)-1
	plot.Values = make([]int32, lastPoint+1)
	for point := range plot.Values {
		plot.Values[point] = int32(chances[plottedTurn(point, lastPoint, lastTurn)])
	}
	if marked >= 0 && marked <= lastTurn {
		point := (marked*lastPoint + lastTurn/2) / lastTurn
		plot.Values[point], plot.Marked = int32(chances[marked]), new(uint32(point))
	}
	return plot
}

func plottedTurn(point, lastPoint, lastTurn int) int {
	return (point*lastTurn + lastPoint/2) / lastPoint
}

// lookBack takes a spectator's key, if it is one that moves among the turns.
func lookBack(c *ui.Context, button pb.Button) (taken bool) {
	present := c.Game.Scene.Turn
	turn, inPast := c.LookingBack()
	if !inPast {
		turn = present
	}
	switch {
	case button == pb.Button_BUTTON_LEFT:
		turn = max(turn, 1) - 1
	case button == pb.Button_BUTTON_RIGHT:
		turn++
	case button == pb.Button_BUTTON_UP:
		turn = 0
	case button == pb.Button_BUTTON_DOWN || button == pb.Button_BUTTON_BACK && inPast:
		turn = present
	default:
		return false
	}
	board := Board{}
	if turn < present {
		board.Past = int(turn) + 1
	}
	ui.Become(board)(c)
	c.Redraw()
	return true
}

// lookBackRow is for a client that has no arrows beside the board.
func lookBackRow(g *ui.Game) []ui.Row {
	if !g.MayLookBack() {
		return nil
	}
	return []ui.Row{ui.Item("menu.look_back", func(c *ui.Context) ui.Effect {
		c.Uncover()
		lookBack(c, pb.Button_BUTTON_LEFT)
		return nil
	})}
}

func pastTurns(g *ui.Game, turn uint32) ui.Feed {
	first := turn / turnsAtOnce * turnsAtOnce
	return ui.PastTurns{Game: g.Scene.ID, First: first, Last: min(first+turnsAtOnce, g.Scene.Turn) - 1}
}

func delayOption(c *ui.Context) ui.Row {
	choices := []choice[uint32]{{0, say("value.off")}}
	for _, seconds := range []uint32{15, 30, 60, 120, 300, uint32(stored.MaxBroadcastDelay / time.Second)} {
		choices = append(choices, choice[uint32]{seconds, delayText(seconds)})
	}
	return setting(c, "option.delay", func(s *stored.Settings) *uint32 { return &s.Setup.BroadcastDelaySeconds }, choices)
}

func delayText(seconds uint32) text.Text {
	if seconds%60 == 0 {
		return say("delay.minutes", int(seconds/60))
	}
	return say("delay.seconds", int(seconds))
}
