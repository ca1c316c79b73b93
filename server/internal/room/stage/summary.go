package stage

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Draft describes a game that is about to be created. A nil occupant leaves its seat open.
type Draft struct {
	Setup        *stored.Setup
	White, Black *stored.Occupant
	// WatchCode only watches. A game with no open seat needs none, as its code can do no more.
	WatchCode string
	// Invited is the player who is offered the open seat, if any is.
	Invited string
	// Booking says who may sit where, in a match that the operator has arranged. It is nil for any other.
	Booking *stored.Booking
}

// Summary is what the rest of the server needs to know of a game.
type Summary struct {
	Draft
	ID       string
	Code     string
	Audience int
	Turn     uint32
	Points   uint32     // the cube's value; 0 without doubling
	Result   *pb.Result // nil until it is over
	EndedAt  time.Time
	Absent   []string // the players of a finished game who are not at the table
	// HadChance is set if the side that Result names as never having played came to
	// the table, and the room has not been paused, moved or loaded again.
	HadChance bool
	Hinted    bool // a player has acted after seeing a hint
}

// Occupant returns who sits at side, or nil.
func (d Draft) Occupant(side pb.Side) *stored.Occupant {
	if side == pb.Side_SIDE_BLACK {
		return d.Black
	}
	return d.White
}
