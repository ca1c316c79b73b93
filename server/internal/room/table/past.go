package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Past returns the table as each of a log's turns left it, from first to last or as far as
// the log goes. Turn 0 is the start. Only the play is set: the board, the dice and the cube.
func Past(library games.Library, log []*stored.Event, first, last uint32) ([]*pb.Table, error) {
	var turns []*pb.Table
	keep := func(turn uint32, play *pb.Table) {
		play.Turn = turn
		turns = append(turns[:turn-first], play)
	}
	t := newTable(library, "")
	for _, event := range log {
		started := !t.match.startedAt.IsZero()
		if err := t.Apply(event, time.Time{}); err != nil {
			return nil, err
		}
		if t.match.startedAt.IsZero() {
			continue
		}
		if !started && first == 0 {
			keep(0, t.painter.play())
		}
		if turn := t.match.history.turn; turn > last {
			break
		} else if turn >= max(first, 1) {
			keep(turn, t.painter.play())
		}
	}
	return turns, nil
}
