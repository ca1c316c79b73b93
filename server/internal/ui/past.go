package ui

import (
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// PastTurns reads some turns of the game that is showing into its Past.
type PastTurns struct {
	givesNothing
	Game        string
	First, Last uint32
}

// MayLookBack reports whether the viewer is watching a match that has an earlier turn.
func (g *Game) MayLookBack() bool { return g.Scene.Turn > 0 && !g.Seated() && !g.Reviewing() }

// LookingBack returns the turn that a spectator has stepped back to, where 0 is the start.
// It is before the scene's, whatever a bookmark says, and so never within a broadcast delay.
func (c *Context) LookingBack() (turn uint32, ok bool) {
	place := c.Stack[c.Stack.Depth(AtTable)].Page
	if place <= 0 || !c.Game.MayLookBack() {
		return 0, false
	}
	return min(uint32(place), c.Game.Scene.Turn) - 1, true
}

// PastTable returns the play of that turn, or of the nearest while it is being read. It is nil in the present.
func (c *Context) PastTable() *stage.Turn {
	turn, ok := c.LookingBack()
	past := c.Game.Past
	if !ok || len(past) == 0 {
		return nil
	}
	return past[min(max(int(turn)-int(past[0].GetTurn()), 0), len(past)-1)]
}

// Shown returns the scene to draw, or nil outside a game.
func (c *Context) Shown() *stage.Scene {
	if c.Game == nil {
		return nil
	}
	if play := c.PastTable(); play != nil {
		return c.Game.Scene.Showing(play)
	}
	return c.Game.Scene
}
