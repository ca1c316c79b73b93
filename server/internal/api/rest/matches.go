package rest

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/api/receipts"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

var errNoMatch = huma.Error404NotFound("No match has that id.")

// Matches is the routes that arrange games, follow them and end them.
type Matches struct {
	Lobby    *lobby.Lobby
	Variants variants.List
	Receipts receipts.Book
	// Look and Abort reach a game wherever its room is.
	Look  func(ctx context.Context, id string) (archive.Standing, error)
	Abort func(ctx context.Context, id string) error
}

func (m Matches) register(r routes) {
	op := func(id, method, path, summary string) huma.Operation {
		return huma.Operation{OperationID: id, Method: method, Path: path, Summary: summary, Tags: []string{"Matches"}}
	}
	create := op("createMatch", http.MethodPost, "/matches", "Arrange a match, with a code and a link for each seat")
	create.DefaultStatus = http.StatusCreated
	keyed(r, create, m.create)
	keyed(r, op("getMatch", http.MethodGet, "/matches/{id}", "Say how a match, or any other game, stands"), m.get)
	keyed(r, op("abortMatch", http.MethodPost, "/matches/{id}/abort", "End a match, or any other game, with no winner"), m.abort)
}

type matchOrder struct {
	GameSettings
	White seatOrder `json:"white,omitzero" required:"false"`
	Black seatOrder `json:"black,omitzero" required:"false"`
}

type seatOrder struct {
	Player string `json:"player,omitempty" maxLength:"200" doc:"The id of the only player who may take the seat, whose TVs are told."`
}

type match struct {
	ID    string `json:"id" doc:"The game's id."`
	State string `json:"state" enum:"waiting,playing,finished"`
	GameSettings
	White       matchSeat `json:"white"`
	Black       matchSeat `json:"black"`
	Watch       matchLink `json:"watch,omitzero" required:"false" doc:"For spectators."`
	CreatedAt   time.Time `json:"createdAt"`
	ExpiresAt   time.Time `json:"expiresAt,omitzero" required:"false" doc:"When it is aborted if it is still waiting."`
	Result      string    `json:"result,omitempty" enum:"1-0,0-1,1/2-1/2,*" doc:"Once it is finished. An aborted game has *."`
	Termination string    `json:"termination,omitempty" doc:"How it ended, as in its record."`
}

// matchLink is empty once the game is over, as its code may then pass to another.
type matchLink struct {
	Code string `json:"code,omitempty" doc:"Six digits, or 9 or 12 on a busy server."`
	URL  string `json:"url,omitempty"`
}

type matchSeat struct {
	Code   string `json:"code,omitempty" doc:"The digits that take this seat. It is left out once the game is over."`
	URL    string `json:"url,omitempty" doc:"A link that does the same."`
	Player string `json:"player,omitempty" doc:"The id of the player who has the seat, or for whom it is kept."`
	Seated bool   `json:"seated"`
}

func (m Matches) create(ctx context.Context, in *struct {
	Repeatable
	Body *matchOrder
}) (*reply[match], error) {
	order := cmp.Or(in.Body, &matchOrder{})
	arrangement := lobby.Arrangement{White: order.White.Player, Black: order.Black.Player}
	return replyWith(receipts.Request[match]{
		Route: "matches", Key: in.Key, Body: order,
		Check: func() (err error) {
			if arrangement.Setup, err = order.setup(m.Variants, m.Lobby); err != nil {
				return err
			}
			return m.checkPlayers(ctx, order)
		},
		Create: func(seed string, again bool) (match, error) {
			arrangement.Seed = seed
			return m.arrange(ctx, arrangement, again)
		},
	}.Once(ctx, m.Receipts))
}

func (m Matches) checkPlayers(ctx context.Context, order *matchOrder) error {
	if order.White.Player != "" && order.White == order.Black {
		return invalid("body.black.player", "one player cannot have both seats")
	}
	return cmp.Or(m.checkPlayer(ctx, "body.white.player", order.White.Player), m.checkPlayer(ctx, "body.black.player", order.Black.Player))
}

func (m Matches) checkPlayer(ctx context.Context, location, player string) error {
	if player == "" {
		return nil
	}
	err := m.Lobby.CheckPlayer(ctx, player)
	if errors.Is(err, lobby.ErrNoPlayer) || errors.Is(err, lobby.ErrBanned) {
		return invalid(location, err.Error())
	}
	return err
}

// arrange looks for the match of an earlier attempt, which the lobby would not know of
// once it has moved to the archive. A first attempt works while the archive is down.
func (m Matches) arrange(ctx context.Context, arrangement lobby.Arrangement, again bool) (match, error) {
	if again {
		if found, err := m.describe(ctx, arrangement.Game()); !errors.Is(err, errNoMatch) {
			return found, err
		}
	}
	if err := m.Lobby.Arrange(ctx, arrangement); err != nil {
		return match{}, err
	}
	return m.describe(ctx, arrangement.Game())
}

func (m Matches) get(ctx context.Context, in *ByID) (*reply[match], error) {
	return replyWith(m.describe(ctx, in.ID))
}

// abort can be repeated. It refuses only a game that has ended in another way.
func (m Matches) abort(ctx context.Context, in *ByID) (*reply[match], error) {
	game, err := m.look(ctx, in.ID)
	if err == nil && game.Result == nil {
		if err = m.Abort(ctx, in.ID); err == nil || errors.Is(err, stage.ErrNotNow) { // it has just ended
			game, err = m.look(ctx, in.ID)
		}
	}
	if err != nil {
		return nil, err
	}
	if game.Result.GetEnding() != pb.Ending_ENDING_ABORTED {
		return nil, huma.Error409Conflict("The game is already over, and its result stands.")
	}
	return replyWith(matchOf(game, callerOf(ctx).baseURL), nil)
}

func (m Matches) look(ctx context.Context, id string) (archive.Standing, error) {
	game, err := m.Look(ctx, id)
	if errors.Is(err, archive.ErrNotFound) {
		err = errNoMatch
	}
	return game, err
}

func (m Matches) describe(ctx context.Context, id string) (match, error) {
	game, err := m.look(ctx, id)
	if err != nil {
		return match{}, err
	}
	return matchOf(game, callerOf(ctx).baseURL), nil
}

func matchOf(game archive.Standing, baseURL string) match {
	described := match{
		ID: game.ID, State: "playing", GameSettings: settingsOf(game.Setup), CreatedAt: game.CreatedAt.UTC(),
		White: seatOf(game, games.White, baseURL), Black: seatOf(game, games.Black, baseURL),
		Watch: matchLink{game.SpectatorCode(), baseURL + "/?watch=" + game.ID},
	}
	switch {
	case game.Result != nil:
		described.State, described.Watch = "finished", matchLink{}
		described.Result, described.Termination = replay.Score(game.Result), game.Termination
	case game.White == nil || game.Black == nil:
		described.State, described.ExpiresAt = "waiting", described.CreatedAt.Add(stage.OpenSeatPatience)
	}
	return described
}

func seatOf(game archive.Standing, side pb.Side, baseURL string) matchSeat {
	booked, occupant := game.Booking.Seat(side), game.Occupant(side)
	seat := matchSeat{Player: booked.GetPlayer(), Seated: occupant != nil}
	if seat.Seated {
		seat.Player = occupant.Owner()
	}
	if booked != nil && game.Result == nil {
		seat.Code, seat.URL = booked.GetCode(), baseURL+"/?join="+booked.GetCode()
	}
	return seat
}
