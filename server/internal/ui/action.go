package ui

import "github.com/rollroom/rollroom/server/internal/room/stage"

// Action is what a key does. It may change the screens, and returns any work
// that the server must do for it.
type Action func(*Context) Effect

// Open opens a screen over the others.
func Open(screen Screen) Action {
	return func(c *Context) Effect { c.Open(screen); return nil }
}

// Become changes the fields of the top screen.
func Become(screen Screen) Action {
	return func(c *Context) Effect { c.Stack.Top().become(screen); return nil }
}

// Close closes the top screen.
func Close(c *Context) Effect { c.Keep(len(c.Stack) - 1); return nil }

// GoHome closes every screen but the first.
func GoHome(c *Context) Effect { c.Keep(1); return nil }

// Do has the server carry out an effect.
func Do(effect Effect) Action { return func(*Context) Effect { return effect } }

// Order gives a command to the game that is showing.
func Order(command stage.Command) Action {
	return func(c *Context) Effect { return c.Game.Order(command) }
}

// Then adds an action for when a's effect has succeeded. That one has no effect of its own.
func (a Action) Then(next Action) Action {
	return func(c *Context) Effect { c.sequel[Done] = next; return a(c) }
}

// Else adds an action for when a's effect is refused, other than for a pause.
func (a Action) Else(next Action) Action {
	return func(c *Context) Effect { c.sequel[Refused] = next; return a(c) }
}

// IfDelayed adds an action for when a's effect is refused for a pause. It must
// leave the screens so that the same key does the same again.
func (a Action) IfDelayed(next Action) Action {
	return func(c *Context) Effect { c.sequel[Delayed] = next; return a(c) }
}

// IfUnfinished adds an action for when a's effect has only the start of a code. The key then counts as accepted.
func (a Action) IfUnfinished(next Action) Action {
	return func(c *Context) Effect { c.sequel[Unfinished] = next; return a(c) }
}

// Focusing puts the focus on a row of the screen that a opens.
func (a Action) Focusing(row string) Action {
	return func(c *Context) Effect {
		effect := a(c)
		c.Stack.Top().Row = row
		return effect
	}
}

// sequel is what follows the effect in hand, for each outcome.
type sequel [Unfinished + 1]Action

// Outcome is how an effect ended.
type Outcome uint8

// The outcomes.
const (
	Done       Outcome = iota
	Refused            // and would be again
	Delayed            // the same key may be sent again
	Unfinished         // its code needs more digits
)

// Foresees reports whether anything is to follow an outcome of the effect in hand.
func (c *Context) Foresees(outcome Outcome) bool { return c.sequel[outcome] != nil }

// Conclude runs what was to follow the effect in hand.
func (c *Context) Conclude(outcome Outcome) {
	next := c.sequel[outcome]
	if c.sequel = (sequel{}); next != nil {
		next(c)
	}
}
