package room

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/trainer"
)

// coach has a review's turns analysed, one at a time, when no game needs the pool.
func (r *room) coach(review *trainer.Review) {
	question, open := review.Question()
	if !open || r.coaching {
		return
	}
	r.coaching = true
	r.hub.spawn(func() {
		var analysis trainer.Analysis
		err := r.hub.bots.spare(r.hub.ctx, func(random *rand.Rand, timeUp func() bool) (err error) {
			analysis, err = question.Answer(random, timeUp)
			return err
		})
		r.mu.Lock()
		defer r.mu.Unlock()
		r.coaching = false
		if err != nil && r.hub.ctx.Err() == nil {
			r.pause(fmt.Errorf("analysis: %w", err))
		}
		r.updateLocked(func(t Reducer, _ time.Time) {
			current := t.(*trainer.Review) // perhaps a later load, of the same game
			if err == nil {
				current.Learn(question, analysis)
				r.coach(current)
			}
		})
	})
}
