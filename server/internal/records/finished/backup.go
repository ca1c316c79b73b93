package finished

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
)

// Dump passes each game of an archive to visit as an item of a backup. It holds one page at a time.
func Dump(ctx context.Context, archive Archive, visit func(store.Item) error) error {
	query := Query{Limit: MaxPage, Logs: true}
	for more := true; more; {
		games, err := archive.List(ctx, query)
		if err != nil {
			return fmt.Errorf("read the archive: %w", err)
		}
		for _, game := range games {
			entry, badEntry := proto.Marshal(game.Entry)
			log, badLog := room.Encode(game.Log)
			if err := errors.Join(badEntry, badLog); err != nil {
				return err
			}
			if err := visit(store.Item{Kind: store.GameKind, Name: game.Entry.GetId(), Value: entry, Log: log}); err != nil {
				return err
			}
			query.After = CursorOf(game.Entry)
		}
		more = len(games) == query.Limit
	}
	return nil
}

// Restore puts a game of a Dump in the archive, or with none in the store, unless it is
// there already. It leaves out the players whom the store knows to have been deleted.
func (g *Games) Restore(ctx context.Context, item store.Item) error {
	log, err := room.Decode(item.Log)
	game := Game{Entry: decodeEntry(item.Value), Log: log}
	if err != nil || len(log) == 0 || game.Entry.GetId() != item.Name {
		return fmt.Errorf("the game %.40q cannot be read", item.Name)
	}
	archives := g.archives()
	home := archives[len(archives)-1]
	if _, err := home.Get(ctx, item.Name); !errors.Is(err, ErrNotFound) {
		return err
	}
	return g.putRedacted(ctx, home, game)
}
