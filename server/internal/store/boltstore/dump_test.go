package boltstore

import (
	"reflect"
	"strconv"
	"testing"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// Each write ends while the dump waits, and together they outgrow the file's mapping.
func TestADumpShowsOneMomentAndHoldsUpNoWrite(t *testing.T) {
	ctx, s := t.Context(), stocked(t, t.TempDir())
	want, step := contents(t, s), 0
	got := contentsWhile(t, s, func() {
		step++
		name := strconv.Itoa(step * 7 % 24)
		log, err := s.Read(ctx, name)
		must(t, err)
		must(t, s.Append(ctx, name, 1, len(log), [][]byte{make([]byte, 50_000)}, 0))
		must(t, s.Create(ctx, "new"+strconv.Itoa(step), 1, storetest.Entries("later"), 0))
		must(t, store.Update(ctx, s, name, 0, func([]byte) ([]byte, error) { return [][]byte{nil, []byte("later")}[step%2], nil }))
		must(t, s.Rank(ctx, "ratings", name, 1, 0))
		must(t, s.Rank(ctx, "later", name, 1, 100))
	})
	if len(want) != 24+24+1 || !reflect.DeepEqual(got, want) {
		t.Errorf("the dump differs from the store at its start: %d items and %d", len(got), len(want))
	}
	if len(s.snapshots) > 0 {
		t.Error("writes go on saving items for a dump that has ended")
	}
}
