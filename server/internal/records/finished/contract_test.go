package finished_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"go.uber.org/zap"
	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/store/stores"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/pgtest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// sample is newest first. The games d, c and b ended in the same millisecond.
var sample = []played{
	{letter: "a", ms: 9, white: "ann", black: "bob", listed: true},
	{letter: "d", ms: 5, white: "cat", black: "ann"},
	{letter: "c", ms: 5, white: "bob", black: "cat", listed: true},
	{letter: "b", ms: 5, white: "ann", black: "bob", listed: true, aborted: true},
	{letter: "f", ms: 2, white: "ann", black: "ann"},
	{letter: "e", ms: 1, white: "cat", black: "ann", listed: true},
}

func TestContract(t *testing.T) {
	shelf := func(t *testing.T, dataDir, redisURL string) finished.Archive {
		s, _, err := stores.Open(t.Context(), dataDir, redisURL, zap.NewNop())
		must(t, err)
		t.Cleanup(func() { s.Close() })
		return finished.ShelfIn(s, 0)
	}
	for kind, open := range map[string]func(*testing.T) finished.Archive{
		"file":     func(t *testing.T) finished.Archive { return shelf(t, t.TempDir(), "") },
		"redis":    func(t *testing.T) finished.Archive { return shelf(t, "", storetest.Redis(t)) },
		"postgres": func(t *testing.T) finished.Archive { return openPostgres(t, pgtest.New(t)) },
	} {
		for clause, check := range map[string]func(*testing.T, finished.Archive){
			"a game comes back whole":    checkGet,
			"queries select and page":    checkQueries,
			"a cursor outlasts its game": checkCursor,
			"a put replaces":             checkReplace,
			"old games expire":           checkExpire,
		} {
			t.Run(kind+"/"+clause, func(t *testing.T) {
				archive := open(t)
				for _, p := range append(sample, sample[:2]...) { // a put can be repeated
					must(t, archive.Put(t.Context(), p.game()))
				}
				check(t, archive)
			})
		}
	}
}

// listed pages through a query's games.
func listed(t *testing.T, archive finished.Archive, query finished.Query) (all string) {
	t.Helper()
	for query.Limit = max(query.Limit, 1); ; {
		games, err := archive.List(t.Context(), query)
		must(t, err)
		if all += letters(games); len(games) != query.Limit {
			return all
		}
		query.After = finished.CursorOf(games[len(games)-1].Entry)
	}
}

func whole(got, want finished.Game) bool {
	return proto.Equal(got.Entry, want.Entry) && proto.Equal(&stored.Log{Events: got.Log}, &stored.Log{Events: want.Log})
}

func checkGet(t *testing.T, archive finished.Archive) {
	game, err := archive.Get(t.Context(), idOf("a"))
	must(t, err)
	equal(t, "it is whole", whole(game, sample[0].game()), true)
	for logs, want := range map[bool]finished.Game{true: sample[0].game(), false: {Entry: sample[0].game().Entry}} {
		games, err := archive.List(t.Context(), finished.Query{Limit: 1, Logs: logs})
		must(t, err)
		equal(t, fmt.Sprint("it is listed as asked with logs ", logs), whole(games[0], want), true)
	}
	_, err = archive.Get(t.Context(), idOf("z"))
	equal(t, "another is not found", errors.Is(err, finished.ErrNotFound), true)
}

func checkQueries(t *testing.T, archive finished.Archive) {
	for want, query := range map[string]finished.Query{
		"adcbfe": {},
		"ace":    {Public: true},
		"adcfe":  {Counted: true},
		"adbfe":  {Players: []string{"ann"}},
		"adfe":   {Players: []string{"ann"}, Counted: true},
		"ae":     {Players: []string{"ann"}, Public: true},
		"adcbe":  {Players: []string{"bob", "cat"}},
		"":       {Players: []string{"dan", ""}},
	} {
		for _, query.Limit = range []int{1, 2, 10} {
			equal(t, fmt.Sprintf("%+v", query), listed(t, archive, query), want)
		}
	}
}

func checkCursor(t *testing.T, archive finished.Archive) {
	after, err := finished.ParseCursor(finished.CursorOf(sample[2].game().Entry).String())
	must(t, err)
	for range 2 {
		must(t, archive.Remove(t.Context(), idOf("c")))
	}
	must(t, archive.Put(t.Context(), played{letter: "g", ms: 20, white: "ann", black: "bob"}.game()))
	equal(t, "the rest", listed(t, archive, finished.Query{After: after}), "bfe")
	equal(t, "a player's games", listed(t, archive, finished.Query{Players: []string{"bob"}}), "gab")
}

func checkReplace(t *testing.T, archive finished.Archive) {
	game := sample[0].game()
	game.Entry.Black = &stored.Occupant{Name: "Nobody"}
	must(t, archive.Put(t.Context(), game))
	equal(t, "the games of who has gone", listed(t, archive, finished.Query{Players: []string{"bob"}}), "cb")
	equal(t, "the public ones", listed(t, archive, finished.Query{Players: []string{"bob"}, Public: true}), "c")
	got, err := archive.Get(t.Context(), idOf("a"))
	must(t, err)
	equal(t, "the name", got.Entry.GetBlack().GetName(), "Nobody")
}

func checkExpire(t *testing.T, archive finished.Archive) {
	for _, want := range []bool{true, true, false} {
		more, err := archive.Expire(t.Context(), yesterday.Add(5*time.Millisecond), 1)
		must(t, err)
		equal(t, "there may be more", more, want)
	}
	equal(t, "what is left", listed(t, archive, finished.Query{}), "adcb")
	equal(t, "of one player", listed(t, archive, finished.Query{Players: []string{"ann"}}), "adb")
	_, err := archive.Get(t.Context(), idOf("e"))
	equal(t, "an expired game is not found", errors.Is(err, finished.ErrNotFound), true)
}

func TestACursorThatNoListGaveIsRefused(t *testing.T) {
	for _, text := range []string{"!", "MTIz", finished.Cursor{UnixMs: -1, ID: idOf("a")}.String(), finished.Cursor{UnixMs: 1 << 60, ID: idOf("a")}.String()} {
		_, err := finished.ParseCursor(text)
		equal(t, text, err, finished.ErrCursor)
	}
}
