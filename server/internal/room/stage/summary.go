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
}
