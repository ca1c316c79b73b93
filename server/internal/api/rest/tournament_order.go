package rest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/danielgtaylor/huma/v2"

	"github.com/rollroom/rollroom/server/internal/api/receipts"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/stored"
)

type tournamentOrder struct {
	Name    string `json:"name,omitempty" maxLength:"60" doc:"One line. Without one, screens show its format."`
	Format  string `json:"format" enum:"arena,knockout"`
	Seconds uint32 `json:"seconds,omitempty" maximum:"43200" doc:"How long an arena lasts. A knockout takes as long as it needs."`
	GameSettings
	StartsAt time.Time         `json:"startsAt,omitzero" required:"false" doc:"Up to 31 days ahead. Without it, the tournament starts now."`
	Private  bool              `json:"private,omitempty" doc:"Keep it off home screens and keyless lists, so that only its code enters it."`
	Repeat   tournament.Repeat `json:"repeat,omitempty" enum:"hourly,daily,weekly" doc:"Hold it again and again, counting from startsAt."`
	TimeZone string            `json:"timeZone,omitempty" maxLength:"64" doc:"The IANA zone whose clocks a repeat keeps to. The default is UTC."`
}

type createdTournament struct {
	TournamentHead
	Schedule string `json:"schedule,omitempty" doc:"The id of the schedule that repeats it."`
}

func (t Tournaments) create(ctx context.Context, in *struct {
	Repeatable
	Body tournamentOrder
}) (*reply[createdTournament], error) {
	var setup *stored.Setup
	return replyWith(receipts.Request[createdTournament]{
		Route: "tournaments", Key: in.Key, Body: in.Body,
		Check: func() (err error) {
			setup, err = in.Body.setup(t.Variants, t.Lobby)
			return cmp.Or(in.Body.check(), in.Body.checkRepeat(), err)
		},
		Create: func(seed string, _ bool) (createdTournament, error) {
			return t.hold(ctx, in.Body, lobby.IDOf("tournament/"+seed), setup)
		},
	}.Once(ctx, t.Receipts))
}

func (o tournamentOrder) check() error {
	switch {
	case strings.ContainsFunc(o.Name, unicode.IsControl):
		return invalid("body.name", "a name is one line, with no control characters")
	case o.Format == "arena" && o.Seconds == 0:
		return invalid("body.seconds", "an arena needs a length")
	case time.Until(o.StartsAt) > tournament.MaxNotice:
		return invalid("body.startsAt", fmt.Sprintf("a tournament must start within %.0f days", tournament.MaxNotice.Hours()/24))
	}
	return nil
}

func (o tournamentOrder) checkRepeat() error {
	switch _, err := tournament.Zone(o.TimeZone); {
	case err != nil:
		return invalid("body.timeZone", err.Error())
	case o.Repeat == "" && o.TimeZone != "":
		return invalid("body.timeZone", "only a repeat has a time zone; startsAt has its own offset")
	case o.Repeat != "" && o.duration() > o.Repeat.Period():
		return invalid("body.seconds", "an arena must end before it is held again")
	}
	return nil
}

func (o tournamentOrder) duration() time.Duration { return time.Duration(o.Seconds) * time.Second }

// hold creates what a checked order asks for, unless it exists.
func (t Tournaments) hold(ctx context.Context, o tournamentOrder, id string, setup *stored.Setup) (created createdTournament, err error) {
	now := time.Now()
	plan := tournament.Plan{
		ID: id, Name: o.Name, Format: stored.Arena, StartsAt: now, Duration: o.duration(), Setup: setup, Host: tournament.Operator, Public: !o.Private,
	}
	if o.Format == "knockout" {
		plan.Format = stored.Knockout
	}
	if !o.StartsAt.IsZero() {
		plan.StartsAt = o.StartsAt
	}
	var held *standings.Snapshot
	if o.Repeat == "" {
		held, err = t.Service.Create(ctx, plan)
	} else {
		zone, _ := tournament.Zone(o.TimeZone) // it has been checked
		when := tournament.Recurrence{Repeat: o.Repeat, From: plan.StartsAt.In(zone)}
		if plan.StartsAt.Before(now) {
			plan.StartsAt = when.After(now)
		}
		held, err = t.Service.Schedules().Add(ctx, plan, when)
		created.Schedule = id
	}
	if errors.Is(err, tournament.ErrSchedulesFull) || errors.Is(err, tournament.ErrServerFull) {
		return created, huma.Error409Conflict(err.Error())
	} else if err != nil {
		return created, err
	}
	created.TournamentHead = headOf(held.GetHead(), callerOf(ctx))
	return created, nil
}
