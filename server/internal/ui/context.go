package ui

import (
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/player/pictures"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// okGuard is how long a screen that opened by itself ignores OK, which was
// probably meant for what it covered.
const okGuard = 700 * time.Millisecond

// Context is all that a device's screens can see and change.
type Context struct {
	Viewer
	Site   *Site // shared with other devices
	Now    time.Time
	Stack  Stack
	Game   *Game // nil unless the board is in the stack
	Search Search

	notices    notices
	changes    Changes
	sequel     sequel
	fed        map[Feed]any
	invitation *pb.Invitation // the last one made, as a QR code is slow to make
}

// Viewer is who sits at the device. Nobody may change the records.
type Viewer struct {
	Player  string // the id that seats and histories hold
	Profile *stored.Profile
	Phones  []*stored.Phone // paired with the device
	Device  string          // its id
	Others  int             // how many more players it has
}

// SeveralDevices reports whether the player is on another device too.
func (v Viewer) SeveralDevices() bool { return len(v.Profile.GetDevices()) > 1 }

// Picture returns the id of the player's picture.
func (v Viewer) Picture() string { return pictures.Of(v.Player, v.Profile.GetPicture()) }

// Reviews returns the reviews that the player can resume, newest first.
func (v Viewer) Reviews() []*stored.OpenReview {
	if latest := v.Profile.GetReview(); latest != nil {
		return slices.Concat([]*stored.OpenReview{latest}, v.Profile.GetEarlierReviews())
	}
	return v.Profile.GetEarlierReviews()
}

// Site is what screens need to know of their server.
type Site struct {
	BaseURL  string // the start of links
	Variants variants.List
	Games    games.Library
	Names    names.Policy
	About    About
	// Languages may be nil, for the shipped ones.
	Languages text.Languages
}

// About is the server's version and who runs it. All but the version may be empty.
type About struct{ Version, Operator, Contact, PrivacyURL string }

// Changes says what the screens have done.
type Changes struct {
	Looks bool // they must be drawn again
	Stack bool // one has opened or closed
}

// TakeChanges returns what has changed since it was last called.
func (c *Context) TakeChanges() Changes {
	changes := c.changes
	c.changes = Changes{}
	return changes
}

// Redraw has the screens drawn again.
func (c *Context) Redraw() { c.changes.Looks = true }

// Open opens a screen over the others.
func (c *Context) Open(screen Screen) {
	c.Stack = append(c.Stack, Layer{OpenedAt: c.Now})
	c.Stack.Top().become(screen)
	c.changes = Changes{Looks: true, Stack: true}
}

// Interrupt opens a screen that no key asked for.
func (c *Context) Interrupt(screen Screen) {
	c.Open(screen)
	c.Stack.Top().Unasked = true
}

// OpenUnderBoard puts a screen just under the board, in place of all but the lowest screens, and closes those over it.
func (c *Context) OpenUnderBoard(keep int, screen Screen) {
	board := c.Stack[c.Stack.Depth(AtTable)]
	c.Stack = c.Stack[:keep]
	c.Open(screen)
	c.Stack = append(c.Stack, board)
}

// Keep closes all but the lowest screens. The home screen never closes.
func (c *Context) Keep(layers int) {
	if layers = max(layers, 1); layers >= len(c.Stack) {
		return
	}
	c.Stack = c.Stack[:layers]
	c.changes = Changes{Looks: true, Stack: true}
	if c.Stack.Depth(AtTable) < 0 {
		c.Game = nil
	}
}

// Uncover closes the screens over the board, if it is open.
func (c *Context) Uncover() {
	if depth := c.Stack.Depth(AtTable); depth >= 0 {
		c.Keep(depth + 1)
	}
}

// Follow lets each open screen act on a change to the game or the player.
func (c *Context) Follow() {
	for i := 0; i < len(c.Stack); i++ { // the stack changes on the way
		if screen, ok := c.Stack[i].Screen.(Follower); ok {
			screen.Follow(c)
		}
	}
}

// Guarded reports whether the top screen is a dialog too new to take an OK.
func (c *Context) Guarded() bool {
	return c.Stack.Top().Unasked && !c.Stack.OnBoard() && c.JustOpened()
}

// JustOpened reports whether the top screen is too new to have been read.
func (c *Context) JustOpened() bool { return c.Now.Sub(c.Stack.Top().OpenedAt) < okGuard }

// SeesFocus reports whether the mover's cursor is drawn on this device.
func (c *Context) SeesFocus() bool {
	return c.Stack.OnBoard() && (c.Game.OnTurn() || !c.Game.Scene.Setup.GetHideCursor() && c.PastTable() == nil)
}
