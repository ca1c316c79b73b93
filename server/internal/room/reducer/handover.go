package reducer

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Handover is all that a running reducer knows beyond its log. A load that hears it
// carries on under the same revisions. It has ages and no dates, as two nodes' clocks may differ.
type Handover struct {
	stage.Place
	Audience int
	Seats    [2]SeatHandover // a review uses the first

	Thinking *stored.Thinking // as in Unstored
	Hold     time.Duration    // how much longer the clocks wait for a mover who is away
	StepAge  time.Duration    // since the last step of play

	Plan        []string // the rest of a bot's turn, or of a hinted one
	HintAskedAt uint32
	Chances     []byte // as charted so far
	Reloaded    bool   // the game has been through a fault
	Started     bool   // the lobby knows of its start
}

// SeatHandover is one seat's part of a Handover.
type SeatHandover struct {
	Inputs           Inputs
	Presence         stage.Presence
	Connected, Known bool
	Overdue          bool          // away for long enough that the win can be claimed
	Age              time.Duration // since the attendance changed
	TimeGivenBack    pb.Side

	Said    stage.Phrase
	SaidAge time.Duration
	Phrases int
}
