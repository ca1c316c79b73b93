package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// MaxSchedules leaves each room for a running and an upcoming tournament in the operator's share.
const MaxSchedules = 32

const schedulesKey = "schedules"

var scheduleJob = coordinator.Job{Kind: "schedules"}

// Why a schedule cannot be added or ended.
var (
	ErrSchedulesFull = fmt.Errorf("a server has at most %d schedules", MaxSchedules)
	ErrNoSchedule    = errors.New("no schedule has that id")
)

// Schedules hold the operator's tournaments at set hours. Each creates its next tournament when
// the last one's time has come. That one's id follows from its time, so it is created only once.
type Schedules struct{ service *Service }

// Schedules returns the server's schedules.
func (s *Service) Schedules() Schedules { return Schedules{s} }

// Add creates a plan's tournament, and a schedule of the same id that repeats it. The plan
// must have an id, and the call can be repeated.
func (s Schedules) Add(ctx context.Context, plan Plan, when Recurrence) (*standings.Snapshot, error) {
	hasRoom := func(all []*stored.Schedule) bool { return len(all) < MaxSchedules || indexOf(all, plan.ID) >= 0 }
	if all, err := s.read(ctx); err != nil {
		return nil, err
	} else if !hasRoom(all) {
		return nil, ErrSchedulesFull
	}
	first, err := s.service.Create(ctx, plan)
	if err != nil {
		return nil, err
	}
	defer s.service.config.Jobs.Wake(scheduleJob) // a write that failed may yet have happened
	err = s.update(ctx, func(all []*stored.Schedule) ([]*stored.Schedule, error) {
		if !hasRoom(all) {
			return nil, ErrSchedulesFull
		} else if indexOf(all, plan.ID) >= 0 {
			return all, nil
		}
		return append(all, &stored.Schedule{
			Id: plan.ID, Repeat: string(when.Repeat), TimeZone: when.From.Location().String(), FromUnixMs: when.From.UnixMilli(),
			Name: plan.Name, Format: plan.Format, Seconds: first.GetHead().GetSeconds(), Setup: first.GetSetup(), Public: plan.Public,
			DueUnixMs: first.GetHead().GetStartsUnixMs(), Next: plan.ID,
		}), nil
	})
	if errors.Is(err, ErrSchedulesFull) {
		err = errors.Join(err, s.service.Cancel(ctx, plan.ID, Operator))
	}
	return first, err
}

// All returns the schedules, the oldest first.
func (s Schedules) All(ctx context.Context) ([]*stored.Schedule, error) {
	all, err := s.read(ctx)
	return slices.DeleteFunc(all, (*stored.Schedule).GetEnded), err
}

// End removes a schedule, and cancels its tournament that has not yet started.
func (s Schedules) End(ctx context.Context, id string) error {
	defer s.service.config.Jobs.Wake(scheduleJob) // which finishes what is cut short here
	ended, err := s.change(ctx, id, func(schedule *stored.Schedule) { schedule.Ended = true })
	if err != nil {
		return err
	}
	return s.retire(ctx, ended)
}

func (s Schedules) retire(ctx context.Context, schedule *stored.Schedule) error {
	if err := s.callOff(ctx, nextID(schedule)); err != nil {
		return err
	}
	return s.update(ctx, func(all []*stored.Schedule) ([]*stored.Schedule, error) {
		return slices.DeleteFunc(all, func(other *stored.Schedule) bool { return other.GetId() == schedule.GetId() }), nil
	})
}

// callOff cancels a tournament, if it exists and has not started.
func (s Schedules) callOff(ctx context.Context, id string) error {
	t, err := s.service.ledger.readLatest(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil || t.GetHead().GetState() != stored.TournamentUpcoming {
		return err
	}
	return s.service.Cancel(ctx, id, Operator)
}

// nextID returns the id that a schedule's next tournament has, or will have.
func nextID(schedule *stored.Schedule) string {
	if schedule.GetNext() != "" {
		return schedule.GetNext()
	}
	return lobby.IDOf(fmt.Sprint("schedule/", schedule.GetId(), "/", schedule.GetDueUnixMs()))
}

func (s Schedules) read(ctx context.Context) ([]*stored.Schedule, error) {
	value, err := s.service.config.Store.Get(ctx, schedulesKey)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	list := &stored.ScheduleList{}
	err = proto.Unmarshal(value, list)
	return list.GetSchedules(), err
}

// change returns a schedule as it has stored it, or ErrNoSchedule.
func (s Schedules) change(ctx context.Context, id string, change func(*stored.Schedule)) (changed *stored.Schedule, _ error) {
	err := s.update(ctx, func(all []*stored.Schedule) ([]*stored.Schedule, error) {
		at := indexOf(all, id)
		if at < 0 {
			return nil, ErrNoSchedule
		}
		changed = all[at]
		change(changed)
		return all, nil
	})
	return changed, err
}

func (s Schedules) update(ctx context.Context, change func([]*stored.Schedule) ([]*stored.Schedule, error)) error {
	return store.Update(ctx, s.service.config.Store, schedulesKey, 0, func(old []byte) (_ []byte, err error) {
		list := &stored.ScheduleList{}
		if err = proto.Unmarshal(old, list); err != nil {
			return nil, err
		}
		if list.Schedules, err = change(list.GetSchedules()); err != nil || len(list.GetSchedules()) == 0 {
			return nil, err
		}
		return proto.Marshal(list)
	})
}

func indexOf(all []*stored.Schedule, id string) int {
	return slices.IndexFunc(all, func(schedule *stored.Schedule) bool { return schedule.GetId() == id })
}
