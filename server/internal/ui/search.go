package ui

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Search is a device's search for a quick match, which goes on under whatever screens
// are open. It is in the client's bookmark, so never trust it. The zero value is none.
type Search struct {
	Control string // the name of a clock, or of any
	Variant string // its id, or empty for Dice Chess
	// Found is the game that it has led to. It starts again if the opponent never plays that.
	Found string
	Since time.Time
}

// On reports whether the player is in the queue.
func (s Search) On() bool { return s.Control != "" && s.Found == "" }

// The feeds of a quick match.
type (
	// Opponent keeps the player in the queue, says how that stands, and enters the game.
	Opponent struct{ gives[Standing] }
	// Wishes tell Opponent what to look for. The player keeps their place when they change.
	Wishes struct {
		givesNothing
		Control    *pb.TimeControl // nil for any clock
		Variant    *stored.Variant
		AllowsBots bool
		Busy       bool // the player is at something else, and must be asked first
	}
	// Seekers gives how many wait for each game and clock.
	Seekers struct{ gives[[]*stored.SeekCount] }
	// Crowd gives how many are on the server, and is zero until that is known.
	Crowd struct{ gives[Headcount] }
)

// Headcount is how many players are online and how many games are in play, to two significant digits.
type Headcount struct{ Players, Games int }

// Standing is how a search stands.
type Standing struct {
	Proposal Proposal // zero if there is none
	// The player is not paired before HeldUntil: for leaving a proposal unanswered if Missed, and else for aborting.
	HeldUntil time.Time
	Missed    bool
	// First is set if the player goes before the others.
	First bool
}

// Proposal is a game that starts if both players accept it by the deadline.
type Proposal struct {
	ID       string
	Opponent *stored.Occupant
	Control  *pb.TimeControl
	Rated    bool
	Deadline time.Time
	Accepted bool // by this player
}

// Answer is the effect that accepts or declines a proposal.
type Answer struct {
	Proposal string
	Accept   bool
}
