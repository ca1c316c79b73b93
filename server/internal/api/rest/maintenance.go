package rest

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/rollroom/rollroom/server/internal/moderation"
)

// Maintenance is the routes of the announcement that every screen shows.
type Maintenance struct{ Announcements moderation.Announcements }

func (m Maintenance) register(r routes) {
	op := func(id, method, summary string) huma.Operation {
		return huma.Operation{OperationID: id, Method: method, Path: "/maintenance", Summary: summary, Tags: []string{"Maintenance"}}
	}
	keyed(r, op("announceMaintenance", http.MethodPut, "Show a message on every screen, in place of any other"), m.announce)
	keyed(r, op("getMaintenance", http.MethodGet, "Read the message that is showing"), m.get)
	keyed(r, op("withdrawMaintenance", http.MethodDelete, "Take the message down"), m.withdraw)
}

type announcing struct {
	Message string `json:"message" minLength:"1" maxLength:"80" doc:"Plain text of at most 160 bytes, shown as it is."`
	Seconds int    `json:"seconds,omitempty" minimum:"1" maximum:"2592000" doc:"How long it shows, up to 30 days. Without this it shows until it is withdrawn."`
}

type announcement struct {
	Message string    `json:"message,omitempty" doc:"It is left out if nothing is announced."`
	Since   time.Time `json:"since,omitzero" required:"false"`
	Until   time.Time `json:"until,omitzero" required:"false"`
}

func (m Maintenance) announce(ctx context.Context, in *struct{ Body announcing }) (*reply[announcement], error) {
	made, err := m.Announcements.Make(ctx, in.Body.Message, time.Duration(in.Body.Seconds)*time.Second)
	if errors.Is(err, moderation.ErrInvalid) { // the schema has checked the time
		err = invalid("body.message", err.Error())
	}
	return replyWith(announcement(made), err)
}

func (m Maintenance) get(ctx context.Context, _ *struct{}) (*reply[announcement], error) {
	standing, err := m.Announcements.Standing(ctx)
	return replyWith(announcement(standing), err)
}

func (m Maintenance) withdraw(ctx context.Context, _ *struct{}) (*struct{}, error) {
	return nil, m.Announcements.Withdraw(ctx)
}
