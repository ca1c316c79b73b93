// Package stage is what passes between a room and its viewers, whatever the room
// runs: commands on the way in, and scenes on the way out.
package stage

import (
	"time"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Verb is what a command asks for.
type Verb uint8

// The verbs up to Play act on the board as their sender saw it, and can be stale.
// Their numbers cross between nodes of different releases: add new ones at the end.
const (
	Arrow       Verb = iota + 1 // Direction, Repeat
	Back                        // undoes one choice
	OK                          // rolls, chooses or hands over
	PointSquare                 // Text
	PointOption                 // Option
	Play                        // Text

	Menu    // the game menu has opened
	Restore // Focus: where the client's cursor was before a recovery
	Sit     // Occupant
	Seed    // Text, Commitment
	Resign
	Claim
	Offer   // Kind
	Accept  // Kind
	Decline // Kind
	Discard // the player has started another game
	Abort   // the operator's; it needs no seat
	Hint

	// For a review.
	Step   // Option: 1 for the next stop, -1 for the one before
	Jump   // Option: the number of a turn
	Switch // study the other side

	Say      // Option: a Phrase
	TurnDown // the invited player's; it needs no seat
	SitAt    // Occupant; Option: the side whose code the player has
)

// Command is what one player asks of a table. Its verb says which fields count.
type Command struct {
	Verb     Verb
	Player   string
	Run, Seq uint32 // the input behind it; zero when there is none
	Seen     Revision
	Lag      time.Duration

	Direction  cursor.Direction
	Repeat     bool
	Option     int
	Text       string
	Commitment string
	Kind       pb.OfferKind
	Focus      Focus
	Occupant   *stored.Occupant
}

// Refusals of commands.
var (
	ErrSpectator   = text.Refuse(pb.Reason_REASON_NOT_YOUR_TURN, "refusal.spectator")
	ErrNotYourTurn = text.Refuse(pb.Reason_REASON_NOT_YOUR_TURN, "refusal.not_your_turn")
	ErrNotNow      = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.not_now")
	ErrIllegal     = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.illegal_action")
	ErrSeatsTaken  = text.Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.seats_taken")
)

// The kinds of offer.
const (
	Draw    = pb.OfferKind_OFFER_KIND_DRAW
	Double  = pb.OfferKind_OFFER_KIND_DOUBLE
	Rematch = pb.OfferKind_OFFER_KIND_REMATCH
)

// Presence is how a connected player attends a table. It is not stored.
type Presence struct {
	Attentive bool // the board is on top, and the app in the foreground
	AutoPlay  bool
	AutoRoll  bool
	TurnBoard bool
}
