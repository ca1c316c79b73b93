package screens

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// anyControl is the name of the wish for any clock.
const anyControl = "any"

var errClock = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.bad_quick_clock")

// soughtControl returns nil for any clock.
func soughtControl(name string) *pb.TimeControl {
	if name == anyControl {
		return nil
	}
	return controlNamed(name)
}

// seek starts a search, or changes the one that is on, and shows the wait.
func seek(control, variant string) ui.Action {
	return func(c *ui.Context) ui.Effect {
		beginSearch(c, control, variant)
		c.Open(Seeking{Control: control})
		return nil
	}
}

func beginSearch(c *ui.Context, control, variant string) {
	if !c.Search.On() {
		c.Search = ui.Search{Since: c.Now}
	}
	c.Search.Control, c.Search.Variant = control, variant
	c.Redraw()
}

// Seek starts a search from any screen, as a script asks to. A nil control is any clock.
func Seek(c *ui.Context, control *pb.TimeControl, variant string) error {
	name := anyControl
	if control != nil {
		at := slices.IndexFunc(timeControls, func(offered *pb.TimeControl) bool { return sameControl(offered, control) })
		if at < 0 {
			return errClock
		}
		name = controlName(timeControls[at])
	}
	if c.Profile.BannedAt(c.Now) {
		return RefuseBanned(c.Profile.GetBan())
	}
	c.Keep(1)
	seek(name, variant)(c)
	followSearch(c)
	return nil
}

// EndSearch leaves the queue, and closes the screens that are about it.
func EndSearch(c *ui.Context) ui.Effect {
	c.Search = ui.Search{}
	if _, depth := ui.Find[Seeking](c.Stack); depth >= 0 {
		c.Keep(depth)
	}
	followProposal(c)
	c.Redraw()
	return nil
}

// AppendLobbyFeeds appends the feeds of the search, if it is on, and the headcount of the home screen, if that is showing.
func AppendLobbyFeeds(c *ui.Context, feeds []ui.Feed) []ui.Feed {
	if c.Search.On() {
		feeds = append(feeds, ui.Opponent{}, WishesOf(c))
	}
	if len(c.Stack) == 1 {
		feeds = append(feeds, ui.Crowd{})
	}
	return feeds
}

// WishesOf returns what the search is for.
func WishesOf(c *ui.Context) ui.Wishes {
	return ui.Wishes{
		Control: soughtControl(c.Search.Control), Variant: c.Site.Variants.Find(c.Search.Variant),
		AllowsBots: c.Profile.GetSettings().GetAllowBots(), Busy: !ui.Has[Seeking](c.Stack),
	}
}

// followSearch stops the search at any online game, and takes it up again if the opponent lets the player down.
func followSearch(c *ui.Context) {
	switch g, search := c.Game, &c.Search; {
	case search.Control == "":
	case c.Profile.BannedAt(c.Now):
		EndSearch(c)
	case search.On():
		if g != nil && g.Mode() == pb.Mode_MODE_ONLINE && g.Seated() && g.Scene.Result == nil {
			search.Found = g.Scene.ID
			c.Redraw()
		}
	case g == nil || g.Scene.ID != search.Found:
		*search = ui.Search{}
	case partingAfter(c, search.Found).GetLetDown():
		beginSearch(c, search.Control, search.Variant)
	}
	followProposal(c)
}

// partingAfter returns nil unless a game was a quick match that one of its players never played.
func partingAfter(c *ui.Context, game string) *stored.Parting {
	for _, parting := range c.Profile.GetConduct().GetPartings() {
		if parting.GetGame() == game {
			return parting
		}
	}
	return nil
}

// abortNews tells a player at the result of an aborted quick match what follows from it.
func abortNews(c *ui.Context) []text.Text {
	if c.Search.On() && partingAfter(c, c.Game.Scene.ID).GetLetDown() {
		return []text.Text{say("result.let_down")}
	}
	return nil
}

// searchSign is the line beside a board which says that the search goes on.
func searchSign(c *ui.Context) []text.Text {
	if !c.Search.On() {
		return nil
	}
	return []text.Text{say("seeking.sign")}
}

// searchRow leads back to the wait, if the search is on.
func searchRow(c *ui.Context) []ui.Row {
	if !c.Search.On() {
		return nil
	}
	return []ui.Row{ui.Entry("seeking.return", func(c *ui.Context) ui.Effect {
		c.Keep(1)
		c.Open(Seeking{Control: c.Search.Control})
		return nil
	})}
}

// endSearchRow is for the game menu.
func endSearchRow(c *ui.Context) []ui.Row {
	if !c.Search.On() {
		return nil
	}
	return []ui.Row{ui.Item("seeking.stop", func(c *ui.Context) ui.Effect {
		EndSearch(c)
		return playOn(c)
	})}
}
