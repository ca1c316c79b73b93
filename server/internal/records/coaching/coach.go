package coaching

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/records/imports"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/trainer"
	"github.com/rollroom/rollroom/server/internal/room/trainer/puzzles"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// ErrNoMistake says that a player has none to practise.
var ErrNoMistake = errors.New("there is no mistake to practise")

// Coach finds what a player can study. It is safe for concurrent use.
type Coach struct {
	Desk
	Imports  *imports.Library
	Finished *finished.Games
	Rooms    *room.Hub // whose bot pool does the thinking
	Rules    games.Library
}

// Find returns a finished or imported game as a player may see it, and when it expires,
// in Unix milliseconds or 0 for never. Its errors are those of package archive.
func (c *Coach) Find(ctx context.Context, id, player string) (_ *stored.Script, expires int64, _ error) {
	game, err := c.Imports.Find(ctx, id, player)
	if err != nil {
		return nil, 0, err
	}
	until, err := c.Imports.Expiry(ctx, id, player)
	if errors.Is(err, archive.ErrNotFound) {
		until, err = c.Finished.Expiry(game.EndedAt.Time), nil
	}
	if !until.IsZero() {
		expires = until.UnixMilli()
	}
	return game.Script(), expires, err
}

// gone reports whether an error of Find is for good.
func gone(err error) bool {
	return errors.Is(err, archive.ErrNotFound) || errors.Is(err, archive.ErrUnfinished) || errors.Is(err, games.ErrMissing)
}

// Puzzle returns the opening of a room in which a player solves the puzzle of the day.
func (c *Coach) Puzzle(player string, now time.Time) ([]*stored.Event, error) {
	script, exercise, err := puzzles.Of(stored.Day(now))
	if err != nil {
		return nil, err
	}
	return trainer.Exercise(c.Rules, script, exercise, player, now)
}

// NextMistake returns the opening of a room in which a player solves their next mistake, other than a
// turn of a game, or ErrNoMistake. On the way it drops those whose games or analyses have gone.
func (c *Coach) NextMistake(ctx context.Context, player, notGame string, notTurn uint32) ([]*stored.Event, error) {
	profile, err := c.Players.Get(ctx, player)
	for err == nil {
		mistake := profile.GetPractice().Next(notGame, notTurn)
		if mistake == nil {
			return nil, ErrNoMistake
		}
		if opening, err := c.pose(ctx, player, mistake); !gone(err) {
			return opening, err
		}
		profile, err = c.Players.Change(ctx, player, func(p *stored.Profile) {
			p.EnsurePractice().Drop(p.GetPractice().Mistake(mistake.GetGame(), mistake.GetTurn()))
		})
	}
	return nil, err
}

func (c *Coach) pose(ctx context.Context, player string, mistake *stored.Mistake) ([]*stored.Event, error) {
	game, err := c.Imports.Find(ctx, mistake.GetGame(), player)
	if err != nil {
		return nil, err
	}
	appraisals, err := c.read(ctx, mistake.GetGame())
	if err != nil {
		return nil, err
	}
	script, appraisal := game.Script(), ofTurn(appraisals, mistake.GetTurn())
	if appraisal == nil || int(appraisal.GetTurn()) > len(script.GetTurns()) {
		return nil, archive.ErrNotFound
	}
	exercise := &stored.Exercise{Game: mistake.GetGame(), Appraisal: appraisal, Played: slices.Clone(script.GetTurns()[appraisal.GetTurn()-1].GetActions())}
	opening, err := trainer.Exercise(c.Rules, script, exercise, player, time.Now())
	if err != nil { // it does not replay, and never will
		return nil, errors.Join(archive.ErrNotFound, err)
	}
	return opening, nil
}
