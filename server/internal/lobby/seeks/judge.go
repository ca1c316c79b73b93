package seeks

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Judge is the lobby's result hook for a quick match that one side never played.
// The other is let down in any case. An operator's abort names no side.
func (q *Queue) Judge(ctx context.Context, game stage.Summary, _ *stored.Settled) error {
	idle := game.Result.GetNeverPlayed()
	if idle == games.Nobody || len(game.Setup.GetSoughtOn()) == 0 {
		return nil
	}
	atFault, err := q.atFault(ctx, game)
	if err != nil {
		return err
	}
	for _, side := range games.Sides {
		entry := &stored.Parting{Game: game.ID, UnixMs: game.EndedAt.UnixMilli(), LetDown: side != idle}
		if atFault {
			entry.Opponent = new(fingerprint(game.Occupant(games.Other(side))))
		}
		_, err := q.Players.Change(ctx, game.Occupant(side).Player(), func(p *stored.Profile) { part(p, entry) })
		if err != nil && !errors.Is(err, store.ErrNotFound) { // or the player has deleted their data
			return err
		}
	}
	return nil
}

// atFault reports whether the side that never played had a fair chance to: neither
// the room nor the node of either player has had an outage.
func (q *Queue) atFault(ctx context.Context, game stage.Summary) (bool, error) {
	if !game.HadChance {
		return false, nil
	}
	for _, node := range game.Setup.GetSoughtOn() {
		if alive, err := q.Members.Alive(ctx, store.Node(node)); !alive {
			return false, err
		}
	}
	return true, nil
}

// part enters an aborted game in a profile, unless it is there.
func part(p *stored.Profile, entry *stored.Parting) {
	if parting(p, entry.GetGame()) != nil {
		return
	}
	if p.GetConduct() == nil {
		p.Conduct = &stored.Conduct{}
	}
	c := p.GetConduct()
	c.Partings = last(append(c.Partings, entry), maxPartings)
	if entry.Opponent != nil && !entry.GetLetDown() {
		since := max(time.UnixMilli(entry.GetUnixMs()).Sub(time.UnixMilli(c.GetStruckUnixMs())), 0)
		c.Strikes, c.StruckUnixMs = 1+c.GetStrikes()*math.Exp2(-since.Hours()/strikeHalfLife.Hours()), entry.GetUnixMs()
	}
}
