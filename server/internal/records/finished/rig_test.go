package finished_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/records/postgres"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/pgtest"
)

var yesterday = time.Now().Add(-24 * time.Hour).Truncate(time.Second)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func openPostgres(t testing.TB, db *pgtest.Database) *postgres.Archive {
	archive, err := postgres.Open(db.URL)
	must(t, err)
	t.Cleanup(archive.Close)
	return archive
}

// idOf makes a game's id of one letter.
func idOf(letter string) string { return strings.Repeat(letter, 20) }

// played describes a game that ended some milliseconds after yesterday.
type played struct {
	letter          string
	ms              int64
	white, black    string
	listed, aborted bool
}

func (p played) game() finished.Game {
	seat := func(id string) *stored.Occupant { return &stored.Occupant{Device: id, Name: "Player " + id} }
	entry := &stored.Entry{
		Id: idOf(p.letter), UnixMs: yesterday.UnixMilli() + p.ms, White: seat(p.white), Black: seat(p.black),
		Setup:   &stored.Setup{Mode: pb.Mode_MODE_ONLINE, Listed: p.listed},
		Result:  &pb.Result{Winner: pb.Side_SIDE_WHITE, Ending: pb.Ending_ENDING_RESIGNED},
		Settled: &stored.Settled{},
	}
	if p.aborted {
		entry.Result = &pb.Result{Ending: pb.Ending_ENDING_ABORTED}
	}
	log := table.Opening(stage.Draft{Setup: entry.GetSetup(), White: seat(p.white), Black: seat(p.black)}, make([]byte, 32), "123456", yesterday)
	return finished.Game{Entry: entry, Log: append(log,
		&stored.Event{UnixMs: entry.GetUnixMs(), Kind: &stored.Event_Ended{Ended: entry.GetResult()}},
		&stored.Event{UnixMs: entry.GetUnixMs(), Kind: &stored.Event_Settled{Settled: entry.GetSettled()}},
	)}
}

// letters names some games by a letter each.
func letters(games []finished.Game) (text string) {
	for _, game := range games {
		text += fmt.Sprintf("%.1s", game.Entry.GetId())
	}
	return text
}
