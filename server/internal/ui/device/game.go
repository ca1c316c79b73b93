package device

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Enter shows a game in place of whatever was showing. If no input asked for
// it, keys that were meant for the screens before are stale.
func (d *Device) Enter(scene *stage.Scene, focus stage.Focus, asked bool, now time.Time) {
	d.Update(now, func(c *ui.Context) {
		summoned := scene.Setup.GetTournament() != "" && scene.Plays(c.Player) // no screen has brought it on
		if from := c.Stack.Highest(ui.UnderWatched); from >= 0 && !scene.Plays(c.Player) && scene.Study == nil {
			c.Keep(from + 1)
		} else if under := c.Stack.Depth(ui.UnderBoard); under >= 0 && !asked && !summoned {
			c.Keep(under + 1)
		} else {
			c.Keep(1)
			c.Stack.Top().Row = ""
		}
		c.Open(screens.Board{})
		c.Stack.Top().Unasked = !asked
		c.Game = &ui.Game{Scene: scene, Focus: focus, Player: c.Player}
		c.Notify(text.Text{})
		c.Follow()
	})
}

// Leave stops showing the game.
func (d *Device) Leave(now time.Time) {
	if board := d.c.Stack.Depth(ui.AtTable); board >= 0 {
		d.Update(now, func(c *ui.Context) { c.Keep(board) })
	}
}

// Scene returns the table that is showing, or nil.
func (d *Device) Scene() *stage.Scene {
	if d.c.Game == nil {
		return nil
	}
	return d.c.Game.Scene
}

// Playing returns the id of the match under way in which the viewer has a seat, or "". A lesson is none.
func (d *Device) Playing() string {
	g := d.c.Game
	if g == nil || !g.Seated() || g.Reviewing() || g.Scene.Result != nil || g.Phase() == pb.Phase_PHASE_WAITING || g.Scene.Setup.GetLesson() != 0 {
		return ""
	}
	return g.Scene.ID
}

// Show takes what a room shows. It ignores any game but the one entered.
func (d *Device) Show(scene *stage.Scene, focus stage.Focus, now time.Time) {
	g := d.c.Game
	switch d.c.Now = now; {
	case g == nil || scene.ID != g.Scene.ID:
	case scene == g.Scene:
		d.moveFocus(focus)
	default:
		before := g.Scene.Stamp
		g.Scene, g.Focus = scene, focus
		if d.c.Stack.OnBoard() && g.Seated() && contextChanged(before, scene.Stamp) {
			d.sources.cancelOK(nil)
		}
		d.c.Follow()
		d.c.Redraw()
		d.settle()
	}
}

// moveFocus sends no more than the focus, unless the guide beside the board changes with it.
func (d *Device) moveFocus(focus stage.Focus) {
	g := d.c.Game
	before, guidedBefore := g.Focus, g.Guided()
	switch g.Focus = focus; {
	case focus == before || !d.c.SeesFocus():
	case g.Guided() != guidedBefore:
		d.sources.mark(stage.SceneChanged)
	default:
		d.sources.mark(stage.FocusChanged)
	}
}

func contextChanged(before, after stage.Stamp) bool {
	if before.Epoch != after.Epoch { // a recovery alone changes nothing
		return before.MeaningAt != after.MeaningAt
	}
	return before.Context != after.Context
}
