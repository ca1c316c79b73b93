// Package stored is the schema of all that the server keeps, generated from proto/rollroom/stored.
package stored

import (
	"cmp"
	"slices"
)

// NoPlayer is an id that no player has.
const NoPlayer = "-"

// Player returns the id of the player in a seat, which is empty for a bot or an
// open seat. The field keeps the name that it had when each device was one player.
func (x *Occupant) Player() string { return x.GetDevice() }

// Level returns the name of a bot's level, which is empty for anyone else.
func (x *Occupant) Level() string { return cmp.Or(x.GetExactBot(), x.GetBot()) }

// Owner returns the id of the player in whose history the seat's game belongs.
func (x *Occupant) Owner() string { return cmp.Or(x.GetCredited(), x.Player()) }

// Players returns the ids that a seat holds: none, its player's, or its owner's too.
func (x *Occupant) Players() []string {
	return slices.DeleteFunc([]string{x.Player(), x.GetCredited()}, func(id string) bool { return id == "" || id == NoPlayer })
}
