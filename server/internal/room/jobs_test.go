package room

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// scripted is a match that also wants one job, and panics at a request for a hint.
type scripted struct {
	reducer.Reducer
	job reducer.Job
}

func (s scripted) Needs() reducer.Needs { return reducer.Needs{Jobs: []reducer.Job{s.job}} }

func (s scripted) Decide(c stage.Command, now time.Time) ([]*stored.Event, error) {
	if c.Verb == stage.Hint {
		panic("a planted bug")
	}
	return s.Reducer.Decide(c, now)
}

// watchScripted starts a game whose job calls do, and counts the answers that reach it.
func (r *rig) watchScripted(kind reducer.Kind, do func() error) (_ *eye, answers *atomic.Int32) {
	answers = &atomic.Int32{}
	job := reducer.Job{Name: "job", Kind: kind, Do: func(context.Context, reducer.Mind) (reducer.Answer, error) {
		if err := do(); err != nil {
			return nil, err
		}
		return func(time.Time) []*stored.Event {
			answers.Add(1)
			return nil
		}, nil
	}}
	r.hub.opener.load = func(id string, log []*stored.Event, epoch uint32, now time.Time) (reducer.Reducer, error) {
		match, err := table.Load(nil, id, log, epoch, now)
		return scripted{match, job}, err
	}
	r.must(r.create("game", online(nil)))
	return r.visit("game", "white"), answers
}

func TestAFailedJobIsDoneAgainUntilItSucceedsOnce(t *testing.T) {
	for kind, pauses := range map[reducer.Kind]bool{reducer.Errand: false, reducer.Thought: true, reducer.SpareThought: true} {
		inBubble(t, Options{}, func(r *rig) {
			var attempts atomic.Int32
			white, answers := r.watchScripted(kind, func() error {
				if time.Sleep(time.Millisecond); attempts.Add(1) == 1 {
					panic("a planted bug")
				}
				return nil
			})
			if r.pass(2 * spareRest); white.table().GetPaused() != pauses {
				t.Errorf("kind %d: paused is %v", kind, !pauses)
			}
			r.pass(2 * errandRetry)
			r.must(white.play("e2e4"))
			if r.pass(2 * errandRetry); attempts.Load() != 2 || answers.Load() != 1 {
				t.Errorf("kind %d: %d attempts gave %d answers", kind, attempts.Load(), answers.Load())
			}
		})
	}
}

func TestAnAnswerIsDroppedOnceTheRoomHasReloaded(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		var attempts atomic.Int32
		white, answers := r.watchScripted(reducer.Errand, func() error {
			attempts.Add(1)
			time.Sleep(time.Second)
			return nil
		})
		r.wantRefusal(white.do(stage.Command{Verb: stage.Hint}), pb.Reason_REASON_PAUSED)
		if r.pass(3 * time.Second); attempts.Load() != 2 || answers.Load() != 1 {
			t.Errorf("%d attempts gave %d answers", attempts.Load(), answers.Load())
		}
	})
}
