package rest

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
)

// Schedules is the routes that list and end what repeats tournaments.
type Schedules struct{ Schedules tournament.Schedules }

func (s Schedules) register(r routes) {
	tags := []string{"Tournaments"}
	keyed(r, huma.Operation{OperationID: "listSchedules", Method: http.MethodGet, Path: "/schedules", Tags: tags, Summary: "List all the schedules"}, s.list)
	keyed(r, huma.Operation{
		OperationID: "endSchedule", Method: http.MethodDelete, Path: "/schedules/{id}", Tags: tags,
		Summary: "End a schedule, and cancel its tournament that has not yet started",
	}, s.end)
}

type schedule struct {
	ID       string    `json:"id"`
	Name     string    `json:"name,omitempty"`
	Format   string    `json:"format" enum:"arena,knockout"`
	Repeat   string    `json:"repeat" enum:"hourly,daily,weekly"`
	TimeZone string    `json:"timeZone"`
	StartsAt time.Time `json:"startsAt" doc:"When its next tournament starts."`
	Next     string    `json:"tournament,omitempty" doc:"That tournament's id, once it has been created."`
}

type scheduleList struct {
	Schedules []schedule `json:"schedules" nullable:"false"`
}

func (s Schedules) list(ctx context.Context, _ *struct{}) (*reply[scheduleList], error) {
	all, err := s.Schedules.All(ctx)
	list := scheduleList{make([]schedule, len(all))}
	for i, kept := range all {
		list.Schedules[i] = schedule{
			ID: kept.GetId(), Name: kept.GetName(), Format: kept.GetFormat().Word(), Repeat: kept.GetRepeat(), TimeZone: kept.GetTimeZone(),
			StartsAt: time.UnixMilli(kept.GetDueUnixMs()).UTC(), Next: kept.GetNext(),
		}
	}
	return replyWith(list, err)
}

func (s Schedules) end(ctx context.Context, in *ByID) (*struct{}, error) {
	err := s.Schedules.End(ctx, in.ID)
	if errors.Is(err, tournament.ErrNoSchedule) {
		err = huma.Error404NotFound("No schedule has that id.")
	}
	return &struct{}{}, err
}
