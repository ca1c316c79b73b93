package tournament

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// longestSleep bounds the harm of a clock that is set, which timers do not notice.
	longestSleep = time.Hour
	// refusedPause is how long a schedule waits when there is no room for its tournament.
	refusedPause = time.Minute
)

// step is the coordinator's. One schedule's failure holds up no other.
func (s Schedules) step(ctx context.Context, _ string) (again time.Duration, _ error) {
	all, err := s.read(ctx)
	if len(all) == 0 {
		return 0, err
	}
	again = longestSleep
	for _, schedule := range all {
		wait, failure := s.tend(ctx, schedule)
		if _, refused := text.RefusalOf(failure); refused {
			wait, failure = refusedPause, nil
		}
		again, err = min(again, max(wait, time.Millisecond)), cmp.Or(err, failure)
	}
	return again, err
}

// tend sees that a schedule has a tournament to come, and returns how long that is off.
// The times that passed while no node ran are left out.
func (s Schedules) tend(ctx context.Context, schedule *stored.Schedule) (time.Duration, error) {
	zone, err := Zone(schedule.GetTimeZone())
	if err != nil {
		return 0, err
	}
	if now := time.Now(); !schedule.GetEnded() && schedule.GetDueUnixMs() <= now.UnixMilli() {
		due := Recurrence{Repeat(schedule.GetRepeat()), time.UnixMilli(schedule.GetFromUnixMs()).In(zone)}.After(now).UnixMilli()
		schedule, err = s.change(ctx, schedule.GetId(), func(kept *stored.Schedule) {
			if !kept.GetEnded() && kept.GetDueUnixMs() < due {
				kept.DueUnixMs, kept.Next = due, ""
			}
		})
	}
	switch {
	case err != nil:
	case schedule.GetEnded():
		return 0, s.retire(ctx, schedule)
	case schedule.GetNext() == "":
		err = s.createNext(ctx, schedule)
	}
	return time.Until(time.UnixMilli(schedule.GetDueUnixMs())), err
}

func (s Schedules) createNext(ctx context.Context, schedule *stored.Schedule) error {
	plan := Plan{
		ID: nextID(schedule), Name: schedule.GetName(), Format: schedule.GetFormat(), StartsAt: time.UnixMilli(schedule.GetDueUnixMs()),
		Duration: time.Duration(schedule.GetSeconds()) * time.Second, Setup: schedule.GetSetup(), Host: Operator, Public: schedule.GetPublic(),
	}
	if _, err := s.service.Create(ctx, plan); err != nil {
		return err
	}
	kept, err := s.change(ctx, schedule.GetId(), func(kept *stored.Schedule) {
		if kept.GetDueUnixMs() == schedule.GetDueUnixMs() {
			kept.Next = plan.ID
		}
	})
	if errors.Is(err, ErrNoSchedule) || kept.GetEnded() { // it was ended meanwhile, perhaps before this one existed
		return s.callOff(ctx, plan.ID)
	}
	return err
}
