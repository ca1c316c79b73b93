package room

import (
	"context"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	errandPatience = 5 * time.Second
	errandRetry    = time.Second
)

// jobState is where the latest job of one name stands.
type jobState struct {
	version            uint32
	running, succeeded bool
}

// startJobs begins the jobs that the reducer needs. It runs one of each name at a
// time, so the limit on rooms also bounds the queue for the bot pool.
func (r *room) startJobs() {
	t := r.tenure
	for _, job := range t.reducer.Needs().Jobs {
		if last := t.jobs[job.Name]; last.running || last.succeeded && last.version == job.Version {
			continue
		}
		if t.jobs == nil {
			t.jobs = map[string]jobState{}
		}
		t.jobs[job.Name] = jobState{version: job.Version, running: true}
		r.hub.tasks.spawn(func() { r.work(t, job) })
	}
}

// work does a job for a tenure, and then starts whichever are wanted next.
func (r *room) work(t *tenure, job reducer.Job) {
	ctx := r.hub.tasks.ctx
	answer, err := r.hub.do(ctx, job)
	if ctx.Err() != nil || !r.deliver(t, job, answer, err) {
		return
	}
	if err != nil {
		level := zap.WarnLevel
		if _, refused := text.RefusalOf(err); refused {
			level = zap.DebugLevel
		}
		r.log().Log(level, "an errand failed, and will be tried again", zap.String("job", job.Name), zap.Error(err))
		if !wait.For(ctx, errandRetry) {
			return
		}
	}
	r.mu.Lock()
	defer r.unlock()
	t.jobs[job.Name] = jobState{version: job.Version, succeeded: err == nil}
	_ = r.run(func(reducer.Reducer, time.Time) ([]*stored.Event, error) {
		r.startJobs()
		return nil, nil
	})
}

// deliver gives a job's outcome to the tenure that asked, and reports whether that still runs.
// A later one asks for its own, as the log may have lost what the job was about.
func (r *room) deliver(t *tenure, job reducer.Job, answer reducer.Answer, failure error) bool {
	r.mu.Lock()
	defer r.unlock()
	switch {
	case r.tenure != t:
	case failure != nil && job.Kind != reducer.Errand:
		r.pause(fmt.Errorf("%s: %w", job.Name, failure))
	case answer != nil:
		_ = r.run(func(_ reducer.Reducer, now time.Time) ([]*stored.Event, error) {
			if r.tenure != t { // it was reloaded while this waited for a commit
				return nil, nil
			}
			return answer(now), nil
		})
	}
	return !t.paused && !r.closed
}

// SpareThought thinks on the bot pool for someone who has no room, as a reducer.SpareThought does. It may call think again.
func (h *Hub) SpareThought(ctx context.Context, think func(reducer.Mind) error) error {
	_, err := h.do(ctx, reducer.Job{Kind: reducer.SpareThought, Do: func(_ context.Context, mind reducer.Mind) (reducer.Answer, error) {
		return nil, think(mind)
	}})
	return err
}

// do runs a job where its kind belongs.
func (h *Hub) do(ctx context.Context, job reducer.Job) (answer reducer.Answer, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	think := func(mind reducer.Mind) (err error) {
		answer, err = job.Do(ctx, mind)
		return err
	}
	switch job.Kind {
	case reducer.Thought:
		err = h.bots.urgent(ctx, think)
	case reducer.SpareThought:
		err = h.bots.spare(ctx, think)
	case reducer.Errand:
		ctx, cancel := context.WithTimeout(ctx, errandPatience)
		defer cancel()
		answer, err = job.Do(ctx, reducer.Mind{})
	}
	return answer, err
}
