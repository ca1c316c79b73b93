// Package coaching keeps the analyses of games, finds a player's mistakes in them, and sets exercises.
package coaching

import (
	"context"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	format = 1
	// maxAnalysisBytes holds analysis.MaxTurns of Dice Chess three times over.
	maxAnalysisBytes = 128 << 10
)

// Desk implements trainer.Desk. It is safe for concurrent use.
type Desk struct {
	Store   store.Store
	Players *player.Book
}

// File stores those of found whose turns the analysis lacks. It stores nothing once the game has
// expired or the analysis is full, replaces a damaged one, and leaves that of a later release alone.
func (d Desk) File(ctx context.Context, game string, expires int64, found []*stored.Appraisal) (kept []*stored.Appraisal, _ error) {
	var keep time.Duration
	if expires != 0 {
		if keep = time.Until(time.UnixMilli(expires)); keep < time.Second {
			found = nil
		}
	}
	if len(found) == 0 {
		return d.read(ctx, game)
	}
	err := store.Update(ctx, d.Store, stored.AnalysisKey(game), keep, func(old []byte) ([]byte, error) {
		analysis := decode(old)
		if analysis == nil {
			kept = nil
			return old, nil
		}
		kept = analysis.GetTurns()
		for _, appraisal := range found {
			if ofTurn(analysis.GetTurns(), appraisal.GetTurn()) == nil {
				analysis.Turns = append(analysis.Turns, appraisal)
			}
		}
		if proto.Size(analysis) > maxAnalysisBytes {
			return old, nil
		}
		kept = analysis.GetTurns()
		return proto.Marshal(analysis)
	})
	return kept, err
}

func (d Desk) read(ctx context.Context, game string) ([]*stored.Appraisal, error) {
	value, err := d.Store.Get(ctx, stored.AnalysisKey(game))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	return decode(value).GetTurns(), nil
}

// decode returns an empty analysis for one that is absent or damaged, and nil for one of a later format.
func decode(value []byte) *stored.Analysis {
	analysis := &stored.Analysis{}
	switch err := proto.Unmarshal(value, analysis); {
	case err != nil || analysis.GetFormat() == 0:
		return &stored.Analysis{Format: format}
	case analysis.GetFormat() > format:
		return nil
	default:
		return analysis
	}
}

func ofTurn(appraisals []*stored.Appraisal, turn uint32) *stored.Appraisal {
	if at := slices.IndexFunc(appraisals, func(a *stored.Appraisal) bool { return a.GetTurn() == turn }); at >= 0 {
		return appraisals[at]
	}
	return nil
}

// Tried takes a mistake that is solved off the player's list, and sends any other to its end.
// Of a day's puzzle only the first try counts.
func (d Desk) Tried(ctx context.Context, player string, exercise *stored.Exercise, solved bool, at time.Time) error {
	_, err := d.Players.Change(ctx, player, func(p *stored.Profile) {
		practice := p.EnsurePractice()
		if exercise.GetDay() > practice.GetPuzzleDay() {
			practice.PuzzleDay, practice.PuzzleSolved = exercise.GetDay(), solved
		}
		mistake := practice.Mistake(exercise.GetGame(), exercise.GetAppraisal().GetTurn())
		if solved {
			practice.Drop(mistake)
		} else if mistake != nil {
			mistake.TriedUnixMs = max(mistake.GetTriedUnixMs(), at.UnixMilli())
		}
	})
	if errors.Is(err, store.ErrNotFound) { // the player has been deleted
		return nil
	}
	return err
}
