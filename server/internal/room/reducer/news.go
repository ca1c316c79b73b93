package reducer

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// News is what a room tells its reducer, other than commands and events.
type News interface{ isNews() }

type (
	// Alarm asks to be told back at a time. Its other fields are the reducer's, to
	// recognise an alarm that has been overtaken. The zero Alarm asks for nothing.
	Alarm struct {
		At             time.Time
		Kind           uint8
		Side           pb.Side
		Epoch, Context uint32
	}
	// Attending says that a player or spectator is connected, and how.
	Attending struct {
		Player   string
		Presence stage.Presence
	}
	// Dropped says that a player has no connection left.
	Dropped struct{ Player string }
	// Expected says that a player has no connection left because their node is stopping, and will be back at once.
	Expected struct{ Player string }
	// Audience is how many are watching.
	Audience int
	// Interrupted follows the load of a game whose clock was running. It has the
	// records of that clock, the most trusted first. Any may be nil.
	Interrupted []*stored.Thinking
	// Inherited is what the room's previous load held when it was paused.
	Inherited Unstored
	// Strained says whether the node needs its cores for the players, so that work which nobody waits for should stop.
	Strained bool
	// Stopping says that the node is shutting down, so clocks must stop.
	Stopping struct{}
)

func (Alarm) isNews()       {}
func (Attending) isNews()   {}
func (Dropped) isNews()     {}
func (Expected) isNews()    {}
func (Handover) isNews()    {}
func (Audience) isNews()    {}
func (Interrupted) isNews() {}
func (Inherited) isNews()   {}
func (Strained) isNews()    {}
func (Stopping) isNews()    {}
