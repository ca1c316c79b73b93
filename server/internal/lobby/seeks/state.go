package seeks

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Wishes say what a seeker will play, and with whom.
type Wishes struct {
	Control    *pb.TimeControl // nil for any clock
	Variant    *stored.Variant // nil for Dice Chess
	Bot        bool            // the seeker is one, and meets only people who allow that
	AllowsBots bool
	Busy       bool // the seeker is playing a bot or watching, so both must confirm
}

func (w Wishes) stored() *stored.Wishes {
	return &stored.Wishes{Control: w.Control, Variant: w.Variant, Bot: w.Bot, AllowsBots: w.AllowsBots, Busy: w.Busy}
}

// State is how a search stands. With no game, proposal or hold, the seeker is just waiting.
type State struct {
	// Since is when the seeker took their place.
	Since time.Time
	// Game is set once there is one to enter. The search is then over.
	Game     string
	Proposal *Proposal
	// Held says why the seeker is not paired before HeldUntil. Nobody is notified when that time comes.
	Held      Hold
	HeldUntil time.Time
	// First is set if the seeker goes before the others, as their last opponent did not play.
	First bool
}

// Hold is a reason to keep a seeker waiting.
type Hold uint8

// The reasons for a hold.
const (
	NotHeld       Hold = iota
	HeldForAborts      // the seeker aborted a quick match, or never rolled
	HeldForMiss        // the seeker left a proposal unanswered
)

// Proposal is a game that starts if both accept it by the deadline.
type Proposal struct {
	// ID names it to Accept and Decline.
	ID       string
	Opponent *stored.Occupant
	Control  *pb.TimeControl
	Rated    bool
	Deadline time.Time
	// Accepted is set once this seeker has.
	Accepted bool
}

func stateOf(t *stored.Ticket, now time.Time) State {
	state := State{Since: time.UnixMilli(t.GetSinceUnixMs()), First: t.GetFirst()}
	switch pairing := t.GetPairing(); {
	case started(t):
		state.Game = pairing.GetGame()
	case pairing.GetDeadlineUnixMs() != 0:
		state.Proposal = &Proposal{
			ID: pairing.GetGame(), Opponent: opponent(t), Control: pairing.GetSetup().GetTimeControl(), Rated: pairing.GetSetup().GetRated(),
			Deadline: time.UnixMilli(pairing.GetDeadlineUnixMs()), Accepted: t.GetAccepted(),
		}
	case heldUntil(t) > now.UnixMilli():
		state.Held, state.HeldUntil = HeldForAborts, time.UnixMilli(heldUntil(t))
		if t.GetMissedUnixMs() > t.GetHeldUnixMs() {
			state.Held = HeldForMiss
		}
	}
	return state
}
