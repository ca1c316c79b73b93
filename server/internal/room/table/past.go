package table

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Past returns the table as each of a log's turns left it, from first to last or as far as
// the log goes. Turn 0 is the start.
func Past(library games.Library, log []*stored.Event, first, last uint32) ([]*stage.Turn, error) {
	var turns []*stage.Turn
	t := newTable(library, "")
	keep := func(turn uint32) {
		play := &stage.Turn{Table: t.painter.play(), Spoken: t.match.history.spoken}
		play.Turn = turn
		turns = append(turns[:turn-first], play)
	}
	for _, event := range log {
		started := !t.match.startedAt.IsZero()
		if err := t.Apply(event, time.Time{}); err != nil {
			return nil, err
		}
		if t.match.startedAt.IsZero() {
			continue
		}
		if !started && first == 0 {
			keep(0)
		}
		if turn := t.match.history.turn; turn > last {
			break
		} else if turn >= max(first, 1) {
			keep(turn)
		}
	}
	return turns, nil
}
