package account

import (
	"context"
	"iter"
	"slices"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Histories reads the games for which a player's profile no longer has room.
type Histories struct {
	Games   *finished.Games
	Players *player.Book
}

// Older yields the games that come after a profile's own, newest first, as the player
// saw them. With a game as after, it starts after that one. An error is the last thing yielded.
func (h Histories) Older(ctx context.Context, id string, profile *stored.Profile, after *stored.Finished) iter.Seq2[*stored.Finished, error] {
	from := finished.Cursor{UnixMs: after.GetUnixMs(), ID: after.GetGame()}
	if after == nil { // a profile and the archive may differ on the order within a millisecond
		from.UnixMs = profile.OldestInHistory().GetUnixMs() + 1
	}
	return h.from(ctx, id, profile, from)
}

func (h Histories) from(ctx context.Context, id string, profile *stored.Profile, from finished.Cursor) iter.Seq2[*stored.Finished, error] {
	ids := slices.Concat([]string{id}, profile.GetFormerIds())
	return func(yield func(*stored.Finished, error) bool) {
		query := finished.Query{Players: ids, Counted: true, After: from, Limit: stored.MaxHistory + 2}
		for more := profile.OldestInHistory() != nil; more; more = !query.After.IsZero() {
			page, err := h.Games.List(ctx, query)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, game := range page.Games {
				own := game.Entry.SeenFrom(game.Entry.SideOf(ids...))
				if own != nil && profile.InHistory(own.GetGame()) == nil && !yield(own, nil) {
					return
				}
			}
			query.After = page.Next
		}
	}
}

// CompleteRecord adds to a player's record the games that release 1 dropped from their
// history without counting them, as far as those are kept. It writes only if it finds any.
func (h Histories) CompleteRecord(ctx context.Context, id string, profile *stored.Profile) error {
	since := profile.CountedSince()
	var missed *stored.Tally
	for game, err := range h.from(ctx, id, profile, finished.Cursor{UnixMs: since}) {
		if err != nil {
			return err
		}
		missed = missed.With(game)
	}
	if missed == nil {
		return nil
	}
	_, err := h.Players.Change(ctx, id, func(p *stored.Profile) {
		if p.CountedSince() == since { // else another device has done it
			p.EarlierGames = p.GetEarlierGames().Plus(missed)
		}
	})
	return err
}
