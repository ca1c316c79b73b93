package ui

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Feeds about tournaments.
type (
	// NextTournament gives the player's own, or else the first public one, or nil.
	NextTournament struct{ gives[*stored.TournamentHead] }
	// Tournaments gives the player's own and the public ones, in the order in which to list them.
	Tournaments struct {
		gives[[]*stored.TournamentHead]
	}
	// OneTournament gives a tournament as it changes, or nil if there is no such thing.
	OneTournament struct {
		gives[*standings.Snapshot]
		ID string
	}
	// TournamentGames gives one page of a tournament's ended games, the oldest first.
	TournamentGames struct {
		gives[GamesPage]
		ID   string
		Page int // from 0
	}
	// Escort takes an entrant to each of their games, and from its result to the standings.
	Escort struct {
		givesNothing
		Tournament, Game string // as in the profile
		// The game that is showing, so that the feed starts again when that changes or ends.
		Showing string
		Over    bool
	}
)

// GamesPage is up to RowsPerPage games of a longer list.
type GamesPage struct {
	Games []standings.Game
	Total int
}

// TournamentEffect is an effect that concerns a tournament.
type TournamentEffect interface{ isTournamentEffect() }

type (
	// HostTournament creates a tournament and shows it. It is public if its games are listed.
	HostTournament struct {
		Format stored.TournamentFormat
		Length time.Duration // of an arena
		Setup  *stored.Setup
	}
	// EnterTournament joins one, or ends the player's pause in it.
	EnterTournament struct{ ID string }
	// PauseTournament stops the player being paired.
	PauseTournament struct{ ID string }
	// LeaveTournament takes the player out of one.
	LeaveTournament struct{ ID string }
	// StartTournament is for its host.
	StartTournament struct{ ID string }
	// CancelTournament is for its host.
	CancelTournament struct{ ID string }
)

func (HostTournament) isTournamentEffect()   {}
func (EnterTournament) isTournamentEffect()  {}
func (PauseTournament) isTournamentEffect()  {}
func (LeaveTournament) isTournamentEffect()  {}
func (StartTournament) isTournamentEffect()  {}
func (CancelTournament) isTournamentEffect() {}
