package tournament

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// LateResults is how long past its end an arena with games in play waits for the results
	// of any that ended in time, as their node may have died. An outage starts it again.
	LateResults = 10 * time.Second

	// tick is the longest that a running tournament's job rests. Any change wakes it sooner.
	tick = time.Second
	// creationPatience is how long a tournament may be listed without having been stored.
	creationPatience = time.Minute
	// atOnce is how many games or profiles a step works on at a time.
	atOnce = 32
)

// wakeAll finds the tournaments whose node died between a change and its wake.
func (s *Service) wakeAll(ctx context.Context, _ string) (time.Duration, error) {
	heads, err := s.directory.all(ctx)
	for _, head := range heads {
		s.wake(head.GetId())
	}
	return 0, err
}

// step is that of a tournament's job.
func (s *Service) step(ctx context.Context, id string) (again time.Duration, err error) {
	r := s.runs.take(id)
	t, err := s.ledger.readLatest(ctx, id)
	if err != nil {
		if r.stop(); errors.Is(err, ErrNotFound) {
			return s.unlist(ctx, id)
		}
		return 0, err
	}
	if r == nil {
		r = &run{since: time.Now(), attendance: attendance{watch: s.config.Watch, arrived: func() { s.wake(id) }}, told: map[string]telling{}}
	}
	defer s.runs.park(id, r)
	if !proto.Equal(r.listed, t.GetHead()) && !t.GetSettled() {
		if err := s.directory.put(ctx, t.GetHead()); err != nil {
			return 0, err
		}
		r.listed = t.GetHead()
	}
	switch {
	case t.GetHead().Over():
		return 0, s.settle(ctx, t)
	case t.GetHead().GetState() == stored.TournamentUpcoming:
		return s.await(ctx, t.GetHead())
	default:
		return s.advance(ctx, r, t.Tournament)
	}
}

// unlist clears up after a creation that was cut short.
func (s *Service) unlist(ctx context.Context, id string) (again time.Duration, err error) {
	heads, err := s.directory.all(ctx)
	for _, head := range heads {
		if head.GetId() != id {
			continue
		}
		if time.Since(time.UnixMilli(head.GetCreatedUnixMs())) < creationPatience {
			return tick, nil
		}
		return 0, errors.Join(s.config.Lobby.ReleaseTournamentCode(ctx, id, head.GetCode()), s.directory.remove(ctx, id))
	}
	return 0, err
}

// await starts a tournament at its time, or cancels one that has waited too long.
func (s *Service) await(ctx context.Context, head *stored.TournamentHead) (again time.Duration, err error) {
	starts, scheduled := head.StartsAt(), head.GetStartsUnixMs() != 0
	givesUp := time.UnixMilli(max(head.GetStartsUnixMs(), head.GetCreatedUnixMs())).Add(StartPatience)
	if left := time.Until(starts); scheduled && left > 0 {
		return left, nil
	}
	t, err := s.ledger.change(ctx, head.GetId(), func(t *stored.Tournament) error {
		now := time.Now()
		switch {
		case t.GetHead().GetState() != stored.TournamentUpcoming:
		case now.After(givesUp):
			return rules.Cancel(t, now)
		case scheduled && t.GetHead().GetFormat() == stored.Arena:
			return rules.Start(t, starts) // so that it ends when it was said to
		case scheduled && len(t.GetEntrants()) >= 2:
			return rules.Start(t, now)
		}
		return nil
	})
	if t.GetHead().GetState() != stored.TournamentUpcoming && err == nil {
		s.wake(head.GetId())
	}
	return max(time.Until(givesUp), tick), err
}

// advance pairs the players of a running tournament and starts their games, or finishes it.
func (s *Service) advance(ctx context.Context, r *run, t *stored.Tournament) (again time.Duration, err error) {
	id, ends := t.GetHead().GetId(), t.GetHead().EndsAt()
	if left := time.Until(ends); !ends.IsZero() && left <= 0 {
		if len(t.GetPlaying()) > 0 && min(-left, time.Since(r.since)) < LateResults {
			return tick, nil
		}
		return tick, s.change(ctx, id, func(t *stored.Tournament) error {
			rules.Finish(t, time.Now())
			return nil
		})
	}
	if t, err = s.pair(ctx, r, t); err != nil {
		return 0, err
	}
	if t.GetHead().Over() {
		s.wake(id)
	}
	return tick, errors.Join(s.startGames(ctx, r, t), s.ledger.turnPage(ctx, t))
}

// settle does all that follows a tournament's end.
func (s *Service) settle(ctx context.Context, t *standings.Snapshot) error {
	id := t.GetHead().GetId()
	if t.GetSettled() {
		return s.directory.remove(ctx, id)
	}
	if err := s.config.Lobby.ReleaseTournamentCode(ctx, id, t.GetHead().GetCode()); err != nil {
		return err
	}
	err := each(t.GetEntrants(), func(entrant *stored.Entrant) error { return s.release(ctx, id, entrant.GetPlayer()) })
	if err != nil {
		return err
	}
	for _, hook := range s.endHooks {
		if err := hook(ctx, t); err != nil {
			return err
		}
	}
	return s.change(ctx, id, func(t *stored.Tournament) error {
		t.Settled = true
		return nil
	})
}

// each does some work on all the items, several at a time, and returns the first error.
func each[T any](items []T, work func(T) error) error {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, item := range items {
		group.Go(func() error { return work(item) })
	}
	return group.Wait()
}
