package rest

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// Live is the route that lists the games in play.
type Live struct {
	// Page is the cluster's LivePage.
	Page func(ctx context.Context, below string, count int, private bool) (games []stage.Summary, whole bool)
}

func (l Live) register(r routes) {
	open(r, huma.Operation{
		OperationID: "listLiveGames", Method: http.MethodGet, Path: "/live", Tags: []string{"Games"},
		Summary:     "List the games in play",
		Description: "Without a key, these are the public games whose players are both connected. They come in the order of their ids.",
	}, l.list)
}

// liveGame has no code, as one may take a seat.
type liveGame struct {
	ID    string      `json:"id"`
	White participant `json:"white"`
	Black participant `json:"black"`
	Terms
	Turn       uint32 `json:"turn"`
	Spectators int    `json:"spectators"`
	Watch      string `json:"watch" doc:"The link that watches it."`
	Embed      string `json:"embed" doc:"The address of its board, for a frame or a streaming program."`
}

type livePage struct {
	Games []liveGame `json:"games" nullable:"false"`
	More
	Partial bool `json:"partial,omitempty" doc:"A node did not answer, so its games are missing."`
}

func (l Live) list(ctx context.Context, in *Paging) (*reply[livePage], error) {
	below, err := in.place("live")
	if err != nil {
		return nil, err
	}
	who := callerOf(ctx)
	games, whole := l.Page(ctx, below, in.Limit+1, who.hasKey)
	page := livePage{Games: []liveGame{}, Partial: !whole}
	if len(games) > in.Limit {
		games = games[:in.Limit]
		page.More = moreAfter("live", games[in.Limit-1].ID)
	}
	for _, game := range games {
		page.Games = append(page.Games, liveGame{
			ID: game.ID, White: participantOf(game.White), Black: participantOf(game.Black), Terms: termsOf(game.Setup),
			Turn: game.Turn, Spectators: game.Audience, Watch: who.baseURL + "/?watch=" + game.ID, Embed: who.baseURL + "/embed/" + game.ID,
		})
	}
	return replyWith(page, nil)
}
