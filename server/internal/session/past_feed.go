package session

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/ui"
)

// readPast feeds ui.PastTurns from the game's log, so that its room, wherever it is, does no work.
func readPast(s *Session, feed ui.PastTurns) feedFunc {
	return func(ctx context.Context) (time.Duration, error) {
		turns, err := s.host.Imports.Turns(ctx, feed.Game, feed.First, feed.Last)
		if err != nil {
			return 0, err
		}
		s.update(func(c *ui.Context) {
			if c.Game != nil && c.Game.Scene.ID == feed.Game {
				c.Game.Past = turns
				c.Redraw()
			}
		})
		return 0, nil
	}
}
