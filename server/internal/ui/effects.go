package ui

import (
	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Effect is work that a key needs done: a *stage.Command for the game that is
// showing, or one of the types below. The session carries it out.
type Effect any

type (
	// Create starts a game and enters it.
	Create struct {
		Setup   *stored.Setup
		Side    pb.Side // unspecified draws lots
		Bot     bot.Level
		Invite  string // a player to offer the other seat to
		Partner string // with two on one remote, another of the device's players to play Black
	}
	// Join takes a seat in the game with a code, or else with an id.
	Join struct{ Code, Game string }
	// Watch enters the game with that code or id.
	Watch struct{ Game string }
	// Review opens a finished or imported game in the trainer.
	Review struct {
		Game    string
		Subject pb.Side // unspecified is the higher rated
		Resume  bool    // go on with an earlier review of that game, if there is one
	}
	// Practise enters an exercise: today's puzzle, or else the player's next mistake.
	Practise struct {
		Puzzle bool
		After  review.Exercise // the mistake that they have just tried, if any
	}
	// DeleteImport deletes one of the player's imported games.
	DeleteImport struct{ ID string }
	// Report tells the operator about another player.
	Report struct{ Player, Name, Game, Reason string }
	// Save changes the player's profile. Change may run more than once.
	Save struct{ Change func(*stored.Profile) }
	// Befriend asks a player, or else the owner of a code, to be a friend, or accepts their request.
	Befriend struct{ Player, Code string }
	// Unfriend ends a friendship, or declines or withdraws a request for one.
	Unfriend struct{ Player string }
	// Block keeps a player away.
	Block struct{ Player, Name string }
	// TurnDown declines the invitation to a game.
	TurnDown struct{ Game string }
	// Unpair disconnects the device's phones.
	Unpair struct{}
	// Forget deletes the player and the device.
	Forget struct{}
)
