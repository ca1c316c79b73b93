package tournament

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// pageSize is how many ended games leave a tournament's value at a time. No knockout has so many.
const pageSize = 200

func pageKey(id string, page int) string { return fmt.Sprint(key(id), "/games/", page) }

// Ended returns how many of a tournament's games have ended.
func Ended(t *standings.Snapshot) int { return int(t.GetPages())*pageSize + len(t.GetPlayed()) }

// turnPage moves the oldest ended games to a value of their own, if they fill one and spectators have seen them.
// Whoever does so writes the same page, as games are only added behind them.
func (l *ledger) turnPage(ctx context.Context, t *stored.Tournament) error {
	if rules.Aired(t, time.Now()) < pageSize {
		return nil
	}
	value, err := proto.Marshal(&stored.TournamentPage{Games: t.GetPlayed()[:pageSize]})
	if err != nil {
		return err
	}
	id, page, keep := t.GetHead().GetId(), t.GetPages(), l.keep
	if keep > 0 {
		keep += 2 * MaxDuration // so that it outlasts the tournament
	}
	if err := l.store.Swap(ctx, pageKey(id, int(page)), nil, value, keep); err != nil {
		return err
	}
	_, err = l.change(ctx, id, func(t *stored.Tournament) error {
		if t.GetPages() == page {
			t.Pages, t.Played = page+1, t.Played[pageSize:]
		}
		return nil
	})
	return err
}

func (l *ledger) games(ctx context.Context, t *standings.Snapshot, offset, count int) (games []standings.Game, _ error) {
	for offset >= 0 && offset < Ended(t) && len(games) < count {
		number := min(offset/pageSize, int(t.GetPages()))
		page := &stored.TournamentPage{Games: t.GetPlayed()}
		if number < int(t.GetPages()) {
			value, err := l.store.Get(ctx, pageKey(t.GetHead().GetId(), number))
			if err != nil {
				return nil, err
			}
			if err := proto.Unmarshal(value, page); err != nil {
				return nil, err
			}
		}
		rest := page.GetGames()[offset-number*pageSize:]
		for _, game := range rest[:min(len(rest), count-len(games))] {
			games = append(games, t.Game(game))
		}
		offset += len(rest)
	}
	return games, nil
}
