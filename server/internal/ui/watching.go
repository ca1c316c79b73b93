package ui

import "github.com/rollroom/rollroom/server/internal/room/stage"

// The feeds of spectators' screens.
type (
	// WallGames gives the boards of a wall: of the best public games, unless a field says otherwise.
	WallGames struct {
		gives[Wall]
		Friends    bool
		Tournament string // its id
	}
	// Followed enters a player's public games, one after another.
	Followed struct {
		gives[Followee]
		Player string
	}
)

// WallPlaces is how many boards a wall can have.
const WallPlaces = 9

// Wall is what a wall shows.
type Wall struct {
	// Places has the zero Glance where there is no game.
	Places [WallPlaces]stage.Glance
	// Tournament is the name of the wall's, if it has one, and Leaders are the first in its standings.
	Tournament string
	Leaders    []Leader
}

// Leader is a line of the standings beside a wall.
type Leader struct {
	Name         string
	Place, Score int
}

// Followee is the player whom a viewer follows.
type Followee struct {
	Name string
	Gone bool // there is no such player
}
