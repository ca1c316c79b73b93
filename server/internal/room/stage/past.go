package stage

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Turn is the part of a picture that belongs to one turn.
type Turn struct {
	*pb.Table // has only the play: the board, the dice and the cube
	Spoken    []text.Text
}

// Showing returns a copy of the scene whose table has the play of an earlier turn.
// The players and their clocks stay as they are now.
func (s *Scene) Showing(play *Turn) *Scene {
	past, now := *s, s.Table
	past.Choosing = Choosing{}
	past.Picture = Picture{Spoken: play.Spoken, Table: &pb.Table{
		Phase: play.GetPhase(), Board: play.GetBoard(), Mover: play.GetMover(), Turn: play.GetTurn(), Position: play.GetPosition(),
		Dice: play.GetDice(), DiceSide: play.GetDiceSide(), LastActions: play.GetLastActions(), ActionCount: play.GetActionCount(),
		Cube: play.GetCube(),

		Game: now.GetGame(), Mode: now.GetMode(), White: now.GetWhite(), Black: now.GetBlack(), Paused: now.GetPaused(),
		TimeControl: now.GetTimeControl(), Rated: now.GetRated(), Audience: now.GetAudience(), Commitment: now.GetCommitment(),
		Code: now.GetCode(), Variant: now.GetVariant(), BroadcastDelaySeconds: now.GetBroadcastDelaySeconds(),
	}}
	past.Encode()
	return &past
}
