package finished

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// DefaultKeep is how long a game is kept after its end, unless the options say otherwise.
	DefaultKeep = 90 * 24 * time.Hour
	// ForEver is the Options.Keep that lets no game expire.
	ForEver time.Duration = -1
	// MaxPage is the most games on a page.
	MaxPage = 200
)

// Options say where finished games go, and for how long.
type Options struct {
	// Archive is where games move to. With nil they stay in the store.
	Archive Archive
	// Keep is how long a game is kept after its end. Zero means DefaultKeep, and a negative value for ever.
	Keep time.Duration
	// ConfirmedKeep repeats a Keep that is meant to be shorter than before. See SafeKeep.
	ConfirmedKeep time.Duration
}

// Games is every finished game of a server, wherever it is at the moment. What it
// returns names no deleted player, and has not expired. It is safe for concurrent use.
type Games struct {
	shelf      Shelf
	far        Archive       // nil if games stay on the shelf
	keep       time.Duration // zero is for ever
	tombstones player.Tombstones
	wakeMover  func()
}

// New returns the finished games of the server on a store.
func New(s store.Store, options Options) *Games {
	g := &Games{far: options.Archive, keep: max(options.Wanted(), 0), tombstones: player.TombstonesIn(s), wakeMover: func() {}}
	g.shelf = ShelfIn(s, g.LogRetention())
	return g
}

// LogRetention returns how long the store must keep a finished game's log. One that is to move must not expire first.
func (g *Games) LogRetention() time.Duration {
	if g.far != nil {
		return 0
	}
	return g.keep
}

// Expiry returns when a game that ended at a time expires, or the zero time if none does.
func (g *Games) Expiry(ended time.Time) time.Time {
	if g.keep == 0 {
		return time.Time{}
	}
	return ended.Add(g.keep)
}

// archives returns the places to look, in the order in which a game passes through them, so that none is missed.
func (g *Games) archives() []Archive {
	if g.far == nil {
		return []Archive{g.shelf}
	}
	return []Archive{g.shelf, g.far}
}

func (g *Games) expired(entry *stored.Entry) bool {
	return g.keep > 0 && time.Since(entry.EndedAt()) > g.keep
}

// Enter is the lobby.Hook that lists a game. It writes only to the store, so no result waits for the archive.
func (g *Games) Enter(ctx context.Context, game stage.Summary, settled *stored.Settled) error {
	if !worthKeeping(game) {
		return nil
	}
	defer g.wakeMover()
	return g.shelf.Put(ctx, Game{Entry: entryOf(game, settled)})
}

// Get returns a game with its log, or ErrNotFound.
func (g *Games) Get(ctx context.Context, id string) (Game, error) {
	if !lobby.IsID(id) {
		return Game{}, ErrNotFound
	}
	for _, archive := range g.archives() {
		if game, err := archive.Get(ctx, id); err == nil {
			return g.showOne(ctx, game)
		} else if !errors.Is(err, ErrNotFound) {
			return Game{}, err
		}
	}
	return Game{}, ErrNotFound
}

func (g *Games) showOne(ctx context.Context, game Game) (Game, error) {
	shown, err := g.redact(ctx, []Game{game})
	if len(shown) == 0 || g.expired(game.Entry) {
		return Game{}, cmp.Or(err, ErrNotFound)
	}
	return shown[0], nil
}

// List returns a page of games, newest first. A limit that is not from 1 to MaxPage
// means MaxPage. It fails while the archive is out of reach, and so never leaves a game out.
func (g *Games) List(ctx context.Context, query Query) (page Page, err error) {
	if query.Limit < 1 || query.Limit > MaxPage {
		query.Limit = MaxPage
	}
	query.Limit++ // to learn whether there are more
	var games []Game
	for _, archive := range g.archives() {
		more, err := archive.List(ctx, query)
		if err != nil {
			return Page{}, err
		}
		games = merge(games, more, query.Limit)
	}
	games = slices.DeleteFunc(games, func(game Game) bool { return g.expired(game.Entry) })
	if len(games) == query.Limit {
		games = games[:len(games)-1]
		page.Next = CursorOf(games[len(games)-1].Entry)
	}
	page.Games, err = g.redact(ctx, games)
	return page, err
}

// Each passes visit every game that a query selects, newest first, and stops at its
// first error. It holds one page at a time, and no connection while visit runs.
func (g *Games) Each(ctx context.Context, query Query, visit func(Game) error) error {
	for {
		page, err := g.List(ctx, query)
		if err != nil {
			return err
		}
		for _, game := range page.Games {
			if err := visit(game); err != nil {
				return err
			}
		}
		if query.After = page.Next; page.Next.IsZero() {
			return nil
		}
	}
}

// redact takes the deleted players out of games, and returns those that are still somebody's.
func (g *Games) redact(ctx context.Context, games []Game) (left []Game, _ error) {
	entries := make([]*stored.Entry, len(games))
	for i, game := range games {
		entries[i] = game.Entry
	}
	entries, err := g.tombstones.RedactEntries(ctx, entries)
	if err != nil {
		return nil, err
	}
	for _, game := range games {
		if !slices.Contains(entries, game.Entry) {
			continue
		}
		if err := g.tombstones.Redact(ctx, game.Log); err == nil {
			left = append(left, game)
		} else if !errors.Is(err, text.ErrNoGame) {
			return nil, err
		}
	}
	return left, nil
}

// Forget rewrites the games of a player, given by their ids, whose tombstones are raised, so that they no
// longer name the player, and deletes those that were nobody else's. A log that is still in
// the store cannot be rewritten. After an error, another call goes on from where this one stopped.
func (g *Games) Forget(ctx context.Context, ids ...string) error {
	if len(ids) == 0 { // which would select every game
		return nil
	}
	for _, archive := range g.archives() {
		query := Query{Players: ids, Limit: moveBatch, Logs: true}
		for more := true; more; {
			games, err := archive.List(ctx, query)
			if err != nil {
				return err
			}
			for _, game := range games {
				if err := g.putRedacted(ctx, archive, game); err != nil {
					return err
				}
				query.After = CursorOf(game.Entry)
			}
			more = len(games) == query.Limit
		}
	}
	return nil
}

// moveBatch is how many games are rewritten, moved or deleted at a time.
const moveBatch = 32

// putRedacted puts in an archive what deleted players have left of a game. It looks
// for them again afterwards, since an erasure that ran meanwhile has missed this write.
func (g *Games) putRedacted(ctx context.Context, archive Archive, game Game) error {
	for written := (*stored.Entry)(nil); ; written = proto.CloneOf(game.Entry) {
		switch left, err := g.redact(ctx, []Game{game}); {
		case err != nil:
			return err
		case len(left) == 0:
			if err := store.Delete(ctx, g.shelf.store, stored.AnalysisKey(game.Entry.GetId())); err != nil {
				return err
			}
			return archive.Remove(ctx, game.Entry.GetId())
		case proto.Equal(written, game.Entry):
			return nil
		}
		if err := archive.Put(ctx, game); err != nil {
			return err
		}
	}
}

// Backlog returns how many games are waiting to be committed to the archive. It is zero if games stay in the store.
func (g *Games) Backlog(ctx context.Context) (int, error) {
	if g.far == nil {
		return 0, nil
	}
	return g.shelf.store.Size(ctx, allIndex)
}

// Moving reports whether games move to an archive apart from the store.
func (g *Games) Moving() bool { return g.far != nil }
