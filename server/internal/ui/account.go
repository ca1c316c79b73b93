package ui

import "github.com/rollroom/rollroom/server/internal/stored"

// Carry is an effect: it moves the history of one of the device's own players into the account that is signed in.
type Carry struct{ Player string }

// The feeds of the screens about a player's data.
type (
	// DownloadSecret gives a secret that leads to all the player's data.
	DownloadSecret struct{ gives[string] }
	// Guests gives the device's own players who have finished a game, and are not banned.
	Guests struct{ gives[[]Guest] }
	// RedactedProfile takes the names of deleted players out of the profile.
	RedactedProfile struct{ givesNothing }
)

// Guest is a player with no account.
type Guest struct {
	*stored.Occupant
	Games int
}
