package finished

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Shelf is the Archive in a node's store. A game's log stays where its room wrote
// it, and the shelf adds an entry and its places in the indexes. The entry is the
// truth: a place that it does not bear out is removed by whoever next reads it.
type Shelf struct {
	store store.Store
	keep  time.Duration
}

// ShelfIn returns the archive in a store. A log that it has to write is kept for keep, or for ever if that is zero.
func ShelfIn(s store.Store, keep time.Duration) Shelf { return Shelf{s, keep} }

const allIndex = "games/all"

func entryKey(id string) string { return "finished/" + id }

// indexOf names the index of one player's games, or with no player of everyone's.
func indexOf(player string, public bool) string {
	index := allIndex
	if public {
		index = "games/public"
	}
	if player != "" {
		index += "/" + player
	}
	return index
}

// indexesOf returns the indexes that list an entry, other than allIndex.
func indexesOf(entry *stored.Entry) (indexes []string) {
	for _, player := range entry.Players() {
		indexes = append(indexes, indexOf(player, false))
	}
	if entry.Public() {
		for _, player := range append(entry.Players(), "") {
			indexes = append(indexes, indexOf(player, true))
		}
	}
	return indexes
}

// Put implements Archive. A log that is in the store already stays as it is.
func (s Shelf) Put(ctx context.Context, game Game) error {
	if game.Log != nil {
		if err := s.putLog(ctx, game, 0, s.keep); err != nil {
			return err
		}
	}
	id, indexes := game.Entry.GetId(), indexesOf(game.Entry)
	value, err := proto.Marshal(game.Entry)
	if err != nil {
		return err
	}
	former, err := s.replace(ctx, id, value)
	if err == nil {
		err = s.unrank(ctx, id, slices.DeleteFunc(former, func(index string) bool { return slices.Contains(indexes, index) })...)
	}
	for _, index := range append(indexes, allIndex) { // which comes last, as the mover takes what is in it
		if err == nil {
			err = s.store.Rank(ctx, index, id, float64(game.Entry.GetUnixMs()), math.MaxInt32)
		}
	}
	return err
}

// replace sets or deletes a game's entry, and returns the indexes of the one that it had.
func (s Shelf) replace(ctx context.Context, id string, value []byte) (former []string, _ error) {
	err := store.Update(ctx, s.store, entryKey(id), 0, func(old []byte) ([]byte, error) {
		former = indexesOf(decodeEntry(old))
		return value, nil
	})
	return former, err
}

func (s Shelf) putLog(ctx context.Context, game Game, lease store.Lease, keep time.Duration) error {
	log, err := room.Encode(game.Log)
	if err != nil {
		return err
	}
	if err := s.store.Create(ctx, game.Entry.GetId(), lease, log, keep); !errors.Is(err, store.ErrExists) {
		return err
	}
	return nil
}

// decodeEntry returns nil for a value that is absent or damaged.
func decodeEntry(value []byte) *stored.Entry {
	entry := &stored.Entry{}
	if proto.Unmarshal(value, entry) != nil || entry.GetWhite() == nil || entry.GetBlack() == nil {
		return nil
	}
	return entry
}

// Get implements Archive.
func (s Shelf) Get(ctx context.Context, id string) (game Game, err error) {
	if game.Entry, err = s.entry(ctx, id); err == nil {
		game.Log, err = s.log(ctx, id)
	}
	return game, err
}

func (s Shelf) entry(ctx context.Context, id string) (*stored.Entry, error) {
	value, err := s.store.Get(ctx, entryKey(id))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	if entry := decodeEntry(value); entry != nil {
		return entry, nil
	}
	return nil, ErrNotFound
}

// log takes a damaged log for a missing one, so that it holds up no other game.
func (s Shelf) log(ctx context.Context, id string) ([]*stored.Event, error) {
	entries, err := s.store.Read(ctx, id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	if log, _ := room.Decode(entries); len(log) > 0 {
		return log, nil
	}
	return nil, ErrNotFound
}

// List implements Archive.
func (s Shelf) List(ctx context.Context, query Query) ([]Game, error) {
	players := query.Players
	if len(players) == 0 {
		players = []string{""}
	} else if slices.Contains(players, "") {
		players = slices.DeleteFunc(slices.Clone(players), func(id string) bool { return id == "" })
	}
	var games []Game
	for _, player := range players {
		more, err := s.walk(ctx, indexOf(player, query.Public), query)
		if err != nil {
			return nil, err
		}
		games = merge(games, more, query.Limit)
	}
	return games, nil
}

// walk reads one index, and takes out of it the games that do not belong there.
func (s Shelf) walk(ctx context.Context, index string, query Query) (games []Game, _ error) {
	from := query.After.Bound()
	mark := store.Ranked{Member: from.ID, Score: float64(from.UnixMs)}
	for len(games) < query.Limit {
		members, err := s.store.Below(ctx, index, mark, query.Limit-len(games))
		if err != nil || len(members) == 0 {
			return games, err
		}
		for _, mark = range members {
			var game Game
			if game.Entry, err = s.entry(ctx, mark.Member); err == nil && query.Logs {
				game.Log, err = s.log(ctx, mark.Member)
			}
			switch {
			case errors.Is(err, ErrNotFound):
				err = errors.Join(s.unlist(ctx, mark.Member), s.unrank(ctx, mark.Member, index))
			case err != nil:
			case index != allIndex && !slices.Contains(indexesOf(game.Entry), index):
				err = s.unrank(ctx, mark.Member, index)
			case !query.Counted || !game.Entry.Aborted():
				games = append(games, game)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return games, nil
}

// merge returns the first games of two lists, each once. One that is in both is taken from a.
func merge(a, b []Game, limit int) []Game {
	order := func(a, b Game) int { return CursorOf(a.Entry).compare(CursorOf(b.Entry)) }
	games := slices.SortedStableFunc(slices.Values(append(a, b...)), order)
	games = slices.CompactFunc(games, func(a, b Game) bool { return order(a, b) == 0 })
	return games[:min(len(games), limit)]
}

// Remove implements Archive.
func (s Shelf) Remove(ctx context.Context, id string) error {
	if err := store.DropLog(ctx, s.store, id); err != nil {
		return err
	}
	return s.unlist(ctx, id)
}

// unlist removes all of a game but its log. Its place in allIndex goes last, so that one cut short is done again.
func (s Shelf) unlist(ctx context.Context, id string) error {
	former, err := s.replace(ctx, id, nil)
	if err != nil {
		return err
	}
	return s.unrank(ctx, id, append(former, allIndex)...)
}

func (s Shelf) unrank(ctx context.Context, id string, indexes ...string) error {
	for _, index := range indexes {
		if err := s.store.Unrank(ctx, index, id); err != nil {
			return err
		}
	}
	return nil
}

// Expire implements Archive.
func (s Shelf) Expire(ctx context.Context, before time.Time, limit int) (more bool, _ error) {
	members, err := s.store.Below(ctx, allIndex, store.Ranked{Score: float64(before.UnixMilli())}, limit)
	for _, member := range members {
		if err == nil {
			err = s.Remove(ctx, member.Member)
		}
	}
	return len(members) == limit, err
}
