package ui

import (
	"slices"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// StretchLength is how many games a device holds at once: whole pages, and as many as a profile does.
const StretchLength = stored.MaxHistory

// OlderGames is a feed that gives one stretch of the player's history, or nil while that is on its way.
// Stretch 0 is the profile's own, so for that it only tells what follows.
type OlderGames struct {
	gives[*Stretch]
	Stretch int
}

// Stretch is a part of a player's history.
type Stretch struct {
	Games []*stored.Finished // newest first
	More  bool               // older ones follow
	Away  bool               // the archive cannot be read just now
}

// Finished returns a game of the player's with that id, from the profile or from the stretch in sight, or nil.
func (c *Context) Finished(id string) *stored.Finished {
	games := c.Profile.GetHistory()
	for _, value := range c.fed {
		if stretch, ok := value.(*Stretch); ok && stretch != nil {
			games = slices.Concat(games, stretch.Games)
		}
	}
	for _, game := range games {
		if game.GetGame() == id {
			return game
		}
	}
	return nil
}
