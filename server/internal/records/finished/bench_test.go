package finished_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"go.uber.org/zap"
	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/store/stores"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/pgtest"
)

const (
	million = 1_000_000
	// Each of the players has about 100 games, but for the first, who is in every tenth.
	players = 20_000
)

func nthGame(n int) played {
	game := played{ms: int64(n), white: fmt.Sprint(n % players), black: fmt.Sprint((n%players + 1 + n/players) % players), listed: n%2 == 0}
	if n%10 == 5 && game.black != "0" {
		game.white = "0"
	}
	return game
}

// fill copies in a million games with short logs. The indexes are built afterwards, which is quicker.
func fill(b *testing.B, db *pgtest.Database) {
	conn, err := pgx.Connect(b.Context(), db.URL)
	must(b, err)
	defer conn.Close(b.Context())
	rows, _ := conn.Query(b.Context(), `SELECT indexdef FROM pg_indexes WHERE indexname ~ '^rollroom_.*_(by_end|public)$'`)
	indexes, err := pgx.CollectRows(rows, pgx.RowTo[string])
	must(b, err)
	db.Exec(`DROP INDEX rollroom_games_by_end, rollroom_games_public, rollroom_seats_by_end, rollroom_seats_public`)
	_, err = conn.Exec(b.Context(), `SET session_replication_role = replica`) // skips the check of the foreign key
	must(b, err)
	_, err = conn.CopyFrom(b.Context(), pgx.Identifier{"rollroom_games"}, []string{"id", "ended_at", "public", "aborted", "entry", "log"},
		pgx.CopyFromSlice(million, func(n int) ([]any, error) {
			game := nthGame(n).game()
			game.Entry.Id = lobby.IDOf(fmt.Sprint(n))
			entry, _ := proto.Marshal(game.Entry)
			log, err := proto.Marshal(&stored.Log{Events: game.Log})
			return []any{game.Entry.GetId(), game.Entry.EndedAt(), game.Entry.Public(), false, entry, log}, err
		}))
	must(b, err)
	_, err = conn.CopyFrom(b.Context(), pgx.Identifier{"rollroom_seats"}, []string{"id", "player", "ended_at", "public", "aborted"},
		pgx.CopyFromSlice(2*million, func(n int) ([]any, error) {
			game := nthGame(n / 2)
			endedAt := yesterday.Add(time.Duration(game.ms) * time.Millisecond)
			return []any{lobby.IDOf(fmt.Sprint(n / 2)), []string{game.white, game.black}[n%2], endedAt, game.listed, false}, nil
		}))
	must(b, err)
	for _, sql := range append(indexes, "ANALYZE") {
		db.Exec(sql)
	}
}

func liveMiB() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc) / (1 << 20)
}

// BenchmarkAMillionGames reads as a node does: through its store, on the embedded file, and then PostgreSQL.
func BenchmarkAMillionGames(b *testing.B) {
	db := pgtest.New(b)
	archive := openPostgres(b, db)
	must(b, archive.Migrate(b.Context()))
	fill(b, db)
	s, _, err := stores.Open(b.Context(), b.TempDir(), "", zap.NewNop())
	must(b, err)
	defer s.Close()
	games := finished.New(s, finished.Options{Archive: archive})

	for name, player := range map[string]func() int{"any player": func() int { return rand.N(players) }, "100,000 games": func() int { return 0 }} {
		b.Run("page/"+name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				after := finished.Cursor{UnixMs: yesterday.UnixMilli() + million/2 + rand.N[int64](million/2), ID: idOf("a")}
				began := time.Now()
				page, err := games.List(b.Context(), finished.Query{Players: []string{fmt.Sprint(player())}, Counted: true, After: after, Limit: 20})
				times = append(times, time.Since(began))
				must(b, err)
				equal(b, "the page's length", len(page.Games), 20)
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
	b.Run("export", func(b *testing.B) {
		for b.Loop() {
			var count int
			var heaps []float64
			must(b, games.Each(b.Context(), finished.Query{Logs: true}, func(finished.Game) error {
				if count++; count%(million/20) == 1 {
					heaps = append(heaps, liveMiB())
				}
				return nil
			}))
			equal(b, "the games exported", count, million)
			b.ReportMetric(heaps[0], "first-MiB")
			b.ReportMetric(slices.Max(heaps), "peak-MiB")
		}
	})
}
