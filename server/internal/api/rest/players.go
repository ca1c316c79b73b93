package rest

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Players is the routes of profiles and the leaderboard.
type Players struct{ Book *player.Book }

func (p Players) register(r routes) {
	tags := []string{"Players"}
	open(r, huma.Operation{OperationID: "getPlayer", Method: http.MethodGet, Path: "/players/{id}", Tags: tags, Summary: "Get a player's profile"}, p.get)
	open(r, huma.Operation{OperationID: "listLeaders", Method: http.MethodGet, Path: "/leaderboard", Tags: tags, Summary: "List the best players, as a TV does"}, p.leaders)
}

type profile struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Picture     string `json:"picture"`
	Rating      int    `json:"rating"`
	Provisional bool   `json:"provisional" doc:"The rating rests on few games."`
	Program     bool   `json:"program,omitempty" doc:"The player says that a program plays for them."`

	LastSeen string          `json:"lastSeen,omitempty" format:"date" doc:"Only with a key."`
	Game     string          `json:"game,omitempty" doc:"The id of their unfinished game. Only with a key."`
	Ban      *moderation.Ban `json:"ban,omitempty" doc:"Only with a key."`
	Record   *tally          `json:"record,omitempty" doc:"Only with a key, as it counts private games too."`
}

type tally struct {
	Wins   uint32 `json:"wins"`
	Draws  uint32 `json:"draws"`
	Losses uint32 `json:"losses"`
}

func (p Players) get(ctx context.Context, in *ByID) (*reply[profile], error) {
	kept, err := p.Book.Get(ctx, in.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, huma.Error404NotFound("No player has that id.")
	} else if err != nil {
		return nil, err
	}
	public := participantOf(player.Occupant(in.ID, kept))
	shown := profile{ID: in.ID, Name: public.Name, Picture: public.Picture, Rating: public.Rating, Provisional: public.Provisional, Program: public.Program}
	if callerOf(ctx).hasKey {
		private := moderation.DescribePlayer(in.ID, kept)
		shown.LastSeen, shown.Game, shown.Ban = private.LastSeen, private.Game, private.Ban
		record := kept.Record()
		shown.Record = &tally{record.GetWins(), record.GetDraws(), record.GetLosses()}
	}
	return replyWith(shown, nil)
}

type leaderPage struct {
	Players []participant `json:"players" nullable:"false" doc:"The best first. Banned players and provisional ratings are left out."`
	More
}

func (p Players) leaders(ctx context.Context, in *Paging) (*reply[leaderPage], error) {
	all, err := p.Book.Leaders(ctx)
	if err != nil {
		return nil, err
	}
	leaders, more, err := pageOf("leaderboard", all, *in, func(leader *stored.Occupant) string {
		return fmt.Sprintf("%020.12f/%s", leader.GetRating().GetValue(), leader.Player())
	})
	page := leaderPage{Players: make([]participant, len(leaders)), More: more}
	for i, leader := range leaders {
		page.Players[i] = participantOf(leader)
	}
	return replyWith(page, err)
}
