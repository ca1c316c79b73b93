package coaching

import (
	"cmp"
	"context"
	"slices"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/analysis"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// leastLoss is what a turn must give away to be practised, in thousandths.
	leastLoss       = 50
	mistakesPerGame = 3
	// fileEvery is how many appraisals a search that is interrupted can lose.
	fileEvery = 16
)

// Search goes through a player's games, newest first, and lists their worst turns until there
// are enough. It thinks only while no bot waits, and another call goes on where this one stopped.
// A game that cannot be read now is left for that call, and holds up no other.
func (c *Coach) Search(ctx context.Context, player string) (failure error) {
	profile, err := c.Players.Get(ctx, player)
	if err != nil {
		return err
	}
	for _, game := range profile.GetHistory() {
		if game.GetSearched() || !profile.WantsSearch() || ctx.Err() != nil {
			continue
		}
		mistakes, err := c.mistakesIn(ctx, game, player)
		if err != nil && !gone(err) {
			failure = err
			continue
		}
		profile, err = c.Players.Change(ctx, player, func(p *stored.Profile) {
			if entry := p.InHistory(game.GetGame()); entry != nil && !entry.GetSearched() { // else another device was first
				entry.Searched = true
				p.EnsurePractice().Add(mistakes)
			}
		})
		if err != nil {
			return err
		}
	}
	return failure
}

func (c *Coach) mistakesIn(ctx context.Context, entry *stored.Finished, player string) (mistakes []*stored.Mistake, _ error) {
	script, expires, err := c.Find(ctx, entry.GetGame(), player)
	if err != nil {
		return nil, err
	}
	game, err := replay.Of(c.Rules, script)
	if err != nil {
		return nil, err
	}
	var own []int
	for i, turn := range game.Turns[:min(len(game.Turns), analysis.MaxTurns)] {
		if !turn.Blocked && !turn.Partial && (entry.BothSides() || turn.Rolled.Mover() == entry.GetSide()) {
			own = append(own, i+1)
		}
	}
	appraisals, err := c.appraise(ctx, entry.GetGame(), expires, game, own)
	for _, appraisal := range appraisals {
		if loss := appraisal.GetBest() - appraisal.GetPlayed(); loss >= leastLoss && slices.Contains(own, int(appraisal.GetTurn())) {
			mistakes = append(mistakes, &stored.Mistake{Game: entry.GetGame(), Turn: appraisal.GetTurn(), Loss: loss})
		}
	}
	slices.SortStableFunc(mistakes, func(a, b *stored.Mistake) int { return cmp.Compare(b.GetLoss(), a.GetLoss()) })
	return mistakes[:min(len(mistakes), mistakesPerGame)], err
}

// appraise adds the turns with some numbers to a game's analysis, and returns all of that.
func (c *Coach) appraise(ctx context.Context, id string, expires int64, game *replay.Replay, numbers []int) ([]*stored.Appraisal, error) {
	kept, err := c.read(ctx, id)
	if err != nil {
		return nil, err
	}
	lacking := slices.DeleteFunc(slices.Clone(numbers), func(number int) bool { return ofTurn(kept, uint32(number)) != nil })
	for batch := range slices.Chunk(lacking, fileEvery) {
		found := make([]*stored.Appraisal, len(batch))
		for i, number := range batch {
			err := c.Rooms.SpareThought(ctx, func(mind reducer.Mind) (err error) {
				found[i], err = analysis.Appraise(number, game.Turns[number-1], mind)
				return err
			})
			if err != nil {
				return nil, err
			}
		}
		if kept, err = c.File(ctx, id, expires, found); err != nil {
			return nil, err
		}
	}
	return kept, nil
}
