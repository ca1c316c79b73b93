package finished_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/pgtest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// storeOfRelease1 has some games' logs and nothing else.
func storeOfRelease1(t *testing.T, games ...played) store.Store {
	s := &storetest.Memory{}
	for _, p := range games {
		log, err := room.Encode(p.game().Log)
		must(t, err)
		must(t, s.Create(t.Context(), idOf(p.letter), store.LeaseOf(1, 1), log, 89*24*time.Hour))
	}
	return s
}

// left returns what a store will still hold of games in a second, each with whether it ever expires.
func left(t *testing.T, s store.Store) string {
	items := map[string]bool{}
	must(t, s.Dump(t.Context(), func(item store.Item) error {
		dropped := !item.Expires.IsZero() && time.Until(item.Expires) < time.Second
		if empty := item.Kind == store.IndexKind && len(item.Members) == 0; !dropped && !empty && item.Name != "games/surveyed" {
			items[item.Name] = !item.Expires.IsZero()
		}
		return nil
	}))
	return fmt.Sprint(items)
}

func all(t *testing.T, games *finished.Games, query finished.Query) (found []finished.Game) {
	t.Helper()
	must(t, games.Each(t.Context(), query, func(game finished.Game) error {
		found = append(found, game)
		return nil
	}))
	return found
}

// fuse lets a node make only so many more writes, to its store and its archive together.
type fuse struct{ writesLeft atomic.Int64 }

func (f *fuse) write(do func() error) error {
	if f.writesLeft.Add(-1) < 0 {
		return storetest.ErrDown
	}
	return do()
}

type fusedArchive struct {
	finished.Archive
	*fuse
}

func (f fusedArchive) Put(ctx context.Context, game finished.Game) error {
	return f.write(func() error { return f.Archive.Put(ctx, game) })
}

type fusedStore struct {
	store.Store
	*fuse
}

func (f fusedStore) Claim(ctx context.Context, room string, held, next store.Lease) (log [][]byte, _ error) {
	err := f.write(func() (err error) {
		log, err = f.Store.Claim(ctx, room, held, next)
		return err
	})
	return log, err
}

func (f fusedStore) Append(ctx context.Context, room string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	return f.write(func() error { return f.Store.Append(ctx, room, lease, position, entries, keep) })
}

func (f fusedStore) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	return f.write(func() error { return f.Store.Swap(ctx, key, old, next, keep) })
}

func (f fusedStore) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	return f.write(func() error { return f.Store.Rank(ctx, index, member, score, limit) })
}

func (f fusedStore) Unrank(ctx context.Context, index, member string) error {
	return f.write(func() error { return f.Store.Unrank(ctx, index, member) })
}

func TestAKillAfterAnyWriteNeitherLosesNorDoublesAGame(t *testing.T) {
	archive, want := openPostgres(t, pgtest.New(t)), sample[0].game()
	for writes, killed := 0, true; killed; writes++ {
		must(t, archive.Remove(t.Context(), want.Entry.GetId()))
		s, node := storeOfRelease1(t, sample[0]), &fuse{}
		node.writesLeft.Store(int64(writes))
		err := finished.New(fusedStore{s, node}, finished.Options{Archive: fusedArchive{archive, node}}).CatchUp(t.Context(), false)
		if killed = errors.Is(err, storetest.ErrDown); !killed {
			must(t, err)
			equal(t, "a whole move has its many writes", writes > 15, true)
		}

		at, games := fmt.Sprint("after ", writes, " writes, "), finished.New(s, finished.Options{Archive: archive})
		log, err := games.Logs().Read(t.Context(), want.Entry.GetId())
		must(t, err)
		equal(t, at+"the log's length", len(log), len(want.Log))
		equal(t, at+"it is listed at most once", len(all(t, games, finished.Query{})) <= 1, true)

		must(t, games.CatchUp(t.Context(), false))
		equal(t, at+"the store", left(t, s), "map[]")
		for _, query := range []finished.Query{{Logs: true}, {Logs: true, Players: []string{"bob"}, Public: true}} {
			found := all(t, games, query)
			equal(t, at+"it is there once and whole", len(found) == 1 && whole(found[0], want), true)
		}
	}
}

func TestTheBacklogWaitsWhilePostgresIsDownAndDoesNotExpire(t *testing.T) {
	db, s := pgtest.New(t), storeOfRelease1(t, sample[4])
	games := finished.New(s, finished.Options{Archive: openPostgres(t, db)})
	backlog := func() int {
		count, err := games.Backlog(t.Context())
		must(t, err)
		return count
	}
	db.SetDown(true)
	equal(t, "the move fails", games.CatchUp(t.Context(), false) != nil, true)
	equal(t, "the backlog", backlog(), 1)
	equal(t, "the store", left(t, s), fmt.Sprintf("map[%s:false finished/%[1]s:false games/all:false games/all/ann:false]", idOf("f")))
	_, err := games.Get(t.Context(), idOf("f"))
	must(t, err)

	db.SetDown(false)
	must(t, games.CatchUp(t.Context(), false))
	equal(t, "the backlog afterwards", backlog(), 0)
	equal(t, "the store afterwards", left(t, s), "map[]")
}

func TestLogsStayWhileRelease1RunsAndItsLastGamesAreFound(t *testing.T) {
	s := storeOfRelease1(t, sample[0])
	games := finished.New(s, finished.Options{Archive: openPostgres(t, pgtest.New(t))})
	must(t, games.CatchUp(t.Context(), true))
	equal(t, "the store", left(t, s), fmt.Sprintf("map[%s:false games/leaving:false]", idOf("a")))

	log, err := room.Encode(sample[1].game().Log)
	must(t, err)
	must(t, s.Create(t.Context(), idOf("d"), store.LeaseOf(1, 1), log, time.Hour))
	must(t, games.CatchUp(t.Context(), false))
	equal(t, "the games", letters(all(t, games, finished.Query{})), "ad")
	equal(t, "the store afterwards", left(t, s), "map[]")
}

// meddling is an archive during whose puts a room appends to a log.
type meddling struct {
	finished.Archive
	meddle func()
}

func (m meddling) Put(ctx context.Context, game finished.Game) error {
	defer m.meddle()
	return m.Archive.Put(ctx, game)
}

func TestALogThatGrowsDuringItsMoveStays(t *testing.T) {
	s, length := storeOfRelease1(t, sample[0]), len(sample[0].game().Log)
	offer, err := room.Encode([]*stored.Event{{UnixMs: 1}})
	must(t, err)
	games := finished.New(s, finished.Options{Archive: meddling{finished.ShelfIn(&storetest.Memory{}, 0), func() {
		if s.Append(t.Context(), idOf("a"), store.LeaseOf(1, 1), length, offer, 0) == nil {
			length++
		}
	}}})
	must(t, games.CatchUp(t.Context(), false))
	equal(t, "the store", left(t, s), fmt.Sprintf("map[%s:false games/leaving:false]", idOf("a")))
}

func TestAListRunsThroughTheStoreAndTheArchiveAsOne(t *testing.T) {
	s, archive := &storetest.Memory{}, openPostgres(t, pgtest.New(t))
	for i, p := range sample {
		if i%2 == 0 {
			must(t, archive.Put(t.Context(), p.game()))
		}
		if i != 4 {
			must(t, finished.ShelfIn(s, 0).Put(t.Context(), p.game()))
		}
	}
	games := finished.New(s, finished.Options{Archive: archive})
	for limit := range 8 {
		equal(t, fmt.Sprint("in pages of ", limit), letters(all(t, games, finished.Query{Limit: limit})), "adcbfe")
	}
}

func TestForgettingAPlayerRewritesTheArchive(t *testing.T) {
	db, s := pgtest.New(t), storeOfRelease1(t, sample...)
	games := finished.New(s, finished.Options{Archive: openPostgres(t, db)})
	must(t, games.CatchUp(t.Context(), false))
	must(t, player.TombstonesIn(s).Raise(t.Context(), "ann"))
	equal(t, "the games that are shown", letters(all(t, games, finished.Query{})), "adcbe")
	must(t, games.Forget(t.Context(), "ann"))
	equal(t, "the rows", db.Count("SELECT count(*) FROM rollroom_games"), 5)
	equal(t, "those that name her", db.Count("SELECT count(*) FROM rollroom_games WHERE position('ann' IN entry || log) > 0"), 0)
	equal(t, "her seats", db.Count("SELECT count(*) FROM rollroom_seats WHERE player = 'ann'"), 0)
}

// overtaken is an archive whose first write is overtaken by something else.
type overtaken struct {
	finished.Archive
	by func()
}

func (o *overtaken) Put(ctx context.Context, game finished.Game) error {
	if by := o.by; by != nil {
		o.by = nil
		by()
	}
	return o.Archive.Put(ctx, game)
}

func TestAMoveThatAnErasureOvertakesLeavesNoName(t *testing.T) {
	db, s := pgtest.New(t), storeOfRelease1(t, played{letter: "a", white: "ann", black: "bob"})
	far := &overtaken{Archive: openPostgres(t, db)}
	games := finished.New(s, finished.Options{Archive: far})
	far.by = func() {
		must(t, player.TombstonesIn(s).Raise(t.Context(), "ann"))
		must(t, games.Forget(t.Context(), "ann"))
	}
	must(t, games.CatchUp(t.Context(), true)) // beside release 1, a game is written only once
	equal(t, "the rows", db.Count("SELECT count(*) FROM rollroom_games"), 1)
	equal(t, "those that name her", db.Count("SELECT count(*) FROM rollroom_games WHERE position('ann' IN entry || log) > 0"), 0)
}
