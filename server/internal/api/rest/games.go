package rest

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Games is the routes that list finished games.
type Games struct {
	Finished *finished.Games
	Players  *player.Book
}

func (g Games) register(r routes) {
	tags := []string{"Games"}
	open(r, huma.Operation{
		OperationID: "listGames", Method: http.MethodGet, Path: "/games", Tags: tags, Summary: "List finished games, newest first",
		Description: "Without a key, a player must be named, and only public games are listed.",
	}, g.list)
	open(r, huma.Operation{
		OperationID: "getGame", Method: http.MethodGet, Path: "/games/{id}", Tags: tags, Summary: "Get a finished game",
		Description: "Without a key, a private game is not found.",
	}, g.get)
}

// FinishedGame is a game as a list shows it. An export embeds it.
type FinishedGame struct {
	ID      string      `json:"id"`
	EndedAt time.Time   `json:"endedAt"`
	White   participant `json:"white"`
	Black   participant `json:"black"`
	Terms
	Result        string         `json:"result" enum:"1-0,0-1,1/2-1/2,*" doc:"An aborted game has *."`
	Termination   string         `json:"termination" doc:"Why it ended, as in its record: king_captured, resign, timeout and so on."`
	Turns         uint32         `json:"turns"`
	Points        uint32         `json:"points,omitempty" doc:"The value of the doubling cube."`
	RatingChanges *ratingChanges `json:"ratingChanges,omitempty" doc:"What a rated game added to the ratings with which the players sat down."`
	URL           string         `json:"url" doc:"The link to its record, which has every roll and move. For a chess variant without dice, add /game.pgn to get PGN."`
}

type ratingChanges struct {
	White int32 `json:"white"`
	Black int32 `json:"black"`
}

func finishedGameOf(entry *stored.Entry, baseURL string) FinishedGame {
	game := FinishedGame{
		ID: entry.GetId(), EndedAt: entry.EndedAt(), White: participantOf(entry.GetWhite()), Black: participantOf(entry.GetBlack()),
		Terms: termsOf(entry.GetSetup()), Result: replay.Score(entry.GetResult()), Termination: archive.Termination(entry.GetResult()),
		Turns: entry.GetTurns(), Points: entry.GetPoints(), URL: baseURL + "/games/" + entry.GetId(),
	}
	if _, white, rated := entry.Rating(pb.Side_SIDE_WHITE); rated {
		game.RatingChanges = &ratingChanges{white, entry.GetSettled().GetBlackChange()}
	}
	return game
}

type gameQuery struct {
	Paging
	Player string `query:"player" maxLength:"200" pattern:"^[!-~]*$" patternDescription:"a player's id" doc:"List only this player's games."`
}

type gamePage struct {
	Games []FinishedGame `json:"games" nullable:"false"`
	More
}

func (g Games) list(ctx context.Context, in *gameQuery) (*reply[gamePage], error) {
	who := callerOf(ctx)
	if in.Player == "" && !who.hasKey {
		return nil, unauthorized("Without an API key, name a player: ?player=ID.")
	}
	after, err := finished.ParseCursor(in.Cursor)
	if err != nil {
		return nil, errCursor
	}
	ids, err := g.idsOf(ctx, in.Player)
	if err != nil {
		return nil, err
	}
	found, err := g.Finished.List(ctx, finished.Query{Players: ids, Public: !who.hasKey, After: after, Limit: in.Limit})
	page := gamePage{Games: []FinishedGame{}, More: More{found.Next.String()}}
	for _, game := range found.Games {
		if !who.hasKey && withheld(game.Entry) {
			continue
		}
		// Until a deletion has been carried through, the player's id still finds games that no longer name them.
		if ids == nil || slices.ContainsFunc(game.Entry.Players(), func(id string) bool { return slices.Contains(ids, id) }) {
			page.Games = append(page.Games, finishedGameOf(game.Entry, who.baseURL))
		}
	}
	return replyWith(page, err)
}

// withheld reports whether a broadcast delay still keeps a game's end from spectators.
func withheld(entry *stored.Entry) bool {
	return entry.GetSetup().Withholds(entry.EndedAt(), time.Now())
}

// idsOf returns the ids under which a player's games are kept, or nil for no player. Games can outlast a profile.
func (g Games) idsOf(ctx context.Context, id string) ([]string, error) {
	if id == "" {
		return nil, nil
	}
	kept, err := g.Players.Get(ctx, id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	return append([]string{id}, kept.GetFormerIds()...), nil
}

func (g Games) get(ctx context.Context, in *ByID) (*reply[FinishedGame], error) {
	who := callerOf(ctx)
	game, err := g.Finished.Get(ctx, in.ID)
	if errors.Is(err, finished.ErrNotFound) || err == nil && !who.hasKey && (!game.Entry.Public() || withheld(game.Entry)) {
		return nil, huma.Error404NotFound("No finished game has that id.")
	}
	return replyWith(finishedGameOf(game.Entry, who.baseURL), err)
}
