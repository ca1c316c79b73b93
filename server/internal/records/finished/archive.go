// Package finished keeps the games that are over. They enter the node's store, and
// stay there unless the server has an archive apart from it, to which they then move.
package finished

import (
	"context"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// ErrNotFound says that an archive has no such game.
var ErrNotFound = errors.New("there is no such finished game")

// Game is a finished game. Log is nil where only the entry was asked for.
type Game struct {
	Entry *stored.Entry
	Log   []*stored.Event
}

// Archive is a place for finished games. It is safe for concurrent use, and any call may be repeated.
type Archive interface {
	// Put adds a game, or replaces the one with its id. It is durable once Put has succeeded.
	Put(ctx context.Context, game Game) error
	// Get returns a game with its log, or ErrNotFound.
	Get(ctx context.Context, id string) (Game, error)
	// List returns the games that a query selects, newest first. It returns fewer than the limit only at the end.
	List(ctx context.Context, query Query) ([]Game, error)
	// Remove deletes a game, if it is there.
	Remove(ctx context.Context, id string) error
	// Expire deletes up to limit games that ended before a time, and reports whether more may be left.
	Expire(ctx context.Context, before time.Time, limit int) (more bool, _ error)
}

// Query selects games. The zero value selects all, but for its limit.
type Query struct {
	// Players, if there are any, selects the games of any of them: one player's id and former ids.
	Players []string
	// Public selects the games that anyone may find, and Counted those that were not aborted.
	Public, Counted bool
	// After selects the games that come after it in a list.
	After Cursor
	Limit int
	// Logs asks for each game's log too.
	Logs bool
}

// Page is part of a list.
type Page struct {
	Games []Game
	// Next is where the list goes on, or zero at its end. A page can be short, or empty, before that.
	Next Cursor
}

// worthKeeping is false for a lesson, and for a game that never had two players.
func worthKeeping(game stage.Summary) bool {
	return game.Result != nil && game.Setup.GetLesson() == 0 && game.White != nil && game.Black != nil
}

func entryOf(game stage.Summary, settled *stored.Settled) *stored.Entry {
	entry := proto.CloneOf(&stored.Entry{
		Id: game.ID, UnixMs: game.EndedAt.UnixMilli(), Setup: game.Setup, White: game.White, Black: game.Black,
		Result: game.Result, Points: game.Points, Turns: game.Turn, Settled: settled,
	})
	if variant := entry.GetSetup().GetVariant(); variant != nil {
		variant.Definition = ""
	}
	return entry
}
