package archive

import (
	"cmp"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

// Summary is how a game ended, and where the trainer would stop on the way.
type Summary struct {
	Final  string        `json:"final"`
	Result string        `json:"result"`
	Stops  []replay.Stop `json:"stops"`
}

// Summary checks a game as [File.Game] does, and plays it only once. With no subject, the stops are the stronger side's.
func (f *File) Summary(index int, subject pb.Side) (*Summary, error) {
	game, foreign, err := f.decode(index)
	if err != nil {
		return nil, err
	}
	script := game.Script()
	subject = cmp.Or(subject, replay.Stronger(script))
	if foreign != nil && len(foreign.Turns) > 0 { // with no turn, its end may have dice that the record leaves out
		first, partial := games.White+pb.Side(foreign.Start.Mover()), len(foreign.Final.Actions(nil)) > 0
		return &Summary{foreign.Final.DFEN(), replay.Score(script.GetResult()), replay.StopsOf(script, first, partial, subject)}, nil
	}
	played, err := game.Replay(f.library)
	if err != nil {
		return nil, err
	}
	return &Summary{played.Final.Notation(), replay.Score(played.Result), played.Stops(subject)}, nil
}
