package rest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/rollroom/rollroom/server/internal/moderation"
)

// Moderation is the routes that do what `rollroom player` and `rollroom reports` do.
type Moderation struct{ Desk *moderation.Desk }

func (m Moderation) register(r routes) {
	op := func(id, method, path, summary string) huma.Operation {
		return huma.Operation{OperationID: id, Method: method, Path: path, Summary: summary, Tags: []string{"Moderation"}}
	}
	keyed(r, op("findPlayers", http.MethodGet, "/players", "Find players by id or by a part of their name"), m.find)
	keyed(r, op("renamePlayer", http.MethodPost, "/players/{id}/rename", "Rename a player"), m.rename)
	keyed(r, op("banPlayer", http.MethodPost, "/players/{id}/ban", "Ban a player, in place of any other ban"), m.ban)
	keyed(r, op("unbanPlayer", http.MethodPost, "/players/{id}/unban", "End a player's ban"), m.unban)
	keyed(r, op("listReports", http.MethodGet, "/reports", "List players' reports, newest first"), m.reports)
	keyed(r, op("closeReport", http.MethodPost, "/reports/{id}/close", "Mark a report as dealt with"), m.closeReport)
	keyed(r, op("listActs", http.MethodGet, "/journal", "List what operators have done, newest first"), m.acts)
}

type playerSearch struct {
	Query string `query:"q" required:"true" maxLength:"200" doc:"A player's id, or a part of their name."`
}

type foundPlayers struct {
	Players []moderation.Player `json:"players" nullable:"false" doc:"Up to 50, the closest first."`
}

func (m Moderation) find(ctx context.Context, in *playerSearch) (*reply[foundPlayers], error) {
	found, err := m.Desk.Find(ctx, in.Query)
	if errors.Is(err, moderation.ErrNotFound) {
		found, err = []moderation.Player{}, nil
	}
	return replyWith(foundPlayers{found}, err)
}

type renaming struct {
	Name string `json:"name,omitempty" maxLength:"200" doc:"Without one, a name is made up."`
}

func (m Moderation) rename(ctx context.Context, in *struct {
	ByID
	Body renaming
}) (*reply[moderation.Player], error) {
	return replyWith(m.Desk.Rename(ctx, moderation.Renaming{Player: in.ID, Name: in.Body.Name}))
}

type banning struct {
	Reason  string `json:"reason" minLength:"1" maxLength:"200" doc:"The player is shown this."`
	Seconds int    `json:"seconds" minimum:"1" maximum:"63072000" doc:"How long it lasts, up to 730 days."`
}

func (m Moderation) ban(ctx context.Context, in *struct {
	ByID
	Body banning
}) (*reply[moderation.Player], error) {
	return replyWith(m.Desk.Ban(ctx, moderation.Banning{Player: in.ID, Reason: in.Body.Reason, For: time.Duration(in.Body.Seconds) * time.Second}))
}

func (m Moderation) unban(ctx context.Context, in *ByID) (*reply[moderation.Player], error) {
	return replyWith(m.Desk.Unban(ctx, in.ID))
}

type reportQuery struct {
	Paging
	All bool `query:"all" doc:"List the closed reports too."`
}

type reportPage struct {
	Reports []moderation.Report `json:"reports" nullable:"false"`
	More
}

func (m Moderation) reports(ctx context.Context, in *reportQuery) (*reply[reportPage], error) {
	all, err := m.Desk.Reports(ctx, in.All)
	if err != nil {
		return nil, err
	}
	page, more, err := pageOf("reports", all, in.Paging, func(r moderation.Report) string { return placeInTime(r.At, r.ID) })
	return replyWith(reportPage{page, more}, err)
}

func (m Moderation) closeReport(ctx context.Context, in *ByID) (*reply[moderation.Report], error) {
	return replyWith(m.Desk.CloseReport(ctx, in.ID))
}

type actQuery struct {
	Paging
	Player string `query:"player" maxLength:"200" doc:"List only what was done about this player."`
}

type actPage struct {
	Acts []moderation.Act `json:"acts" nullable:"false"`
	More
}

func (m Moderation) acts(ctx context.Context, in *actQuery) (*reply[actPage], error) {
	all, err := m.Desk.Acts(ctx, in.Player)
	if err != nil {
		return nil, err
	}
	page, more, err := pageOf("journal", all, in.Paging, func(a moderation.Act) string { return placeInTime(a.At, a.ID) })
	return replyWith(actPage{page, more}, err)
}

// placeInTime puts the newest first.
func placeInTime(at time.Time, id string) string { return fmt.Sprintf("%015d/%s", at.UnixMilli(), id) }
