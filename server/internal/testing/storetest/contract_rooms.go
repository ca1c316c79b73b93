package storetest

import (
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

func checkCreate(t *testing.T, s Subject) {
	ctx := t.Context()
	for range 2 {
		must(t, s.Create(ctx, "room", 1, Entries("a", "b"), time.Hour))
	}
	wantError(t, s.Create(ctx, "room", 2, Entries("a", "b"), time.Hour), store.ErrExists)
	wantError(t, s.Create(ctx, "room", 1, Entries("other"), time.Hour), store.ErrExists)
	WantLog(t, s, "room", "a", "b")

	must(t, s.Create(ctx, "empty", 0, nil, time.Hour))
	wantError(t, s.Create(ctx, "empty", 1, nil, time.Hour), store.ErrExists)
	WantLog(t, s, "empty")
}

func checkAppend(t *testing.T, s Subject) {
	ctx := t.Context()
	add := func(position int, texts ...string) error {
		return s.Append(ctx, "room", 1, position, Entries(texts...), time.Hour)
	}
	wantError(t, add(0, "a"), store.ErrNotFound)
	must(t, s.Create(ctx, "room", 1, Entries("a"), time.Hour))
	must(t, add(1, "b", "c"))
	must(t, add(1, "b", "c"))
	must(t, add(3, "d"))
	must(t, add(1, "b", "c"))

	wantError(t, add(1, "b", "x"), store.ErrConflict)
	wantError(t, add(3, "d", "e"), store.ErrConflict)
	wantError(t, add(5, "e"), store.ErrConflict)
	wantError(t, add(5), store.ErrConflict)
	wantError(t, add(-1, "1"), store.ErrConflict)
	WantLog(t, s, "room", "a", "b", "c", "d")
}

func checkClaim(t *testing.T, s Subject) {
	ctx := t.Context()
	_, err := s.Claim(ctx, "room", 0, 1)
	wantError(t, err, store.ErrNotFound)
	_, err = s.Holder(ctx, "room")
	wantError(t, err, store.ErrNotFound)
	must(t, s.Create(ctx, "room", 7, Entries("a"), time.Hour))
	must(t, s.Append(ctx, "room", 7, 1, Entries("b"), time.Hour))

	// Epochs are random, so a lower one fences a higher one as well.
	for _, step := range [][2]store.Lease{{7, math.MaxUint64}, {math.MaxUint64, 3}, {math.MaxUint64, 3}} {
		log, err := s.Claim(ctx, "room", step[0], step[1])
		must(t, err)
		wantEntries(t, log, "a", "b")
		if lease, err := s.Holder(ctx, "room"); lease != step[1] {
			t.Fatalf("the holder is %d (%v), want %d", lease, err, step[1])
		}
	}
	_, err = s.Claim(ctx, "room", 7, 8)
	wantError(t, err, store.ErrFenced)
	wantError(t, s.Append(ctx, "room", math.MaxUint64, 2, Entries("x"), time.Hour), store.ErrFenced)
	wantError(t, s.Append(ctx, "room", 7, 1, Entries("b"), time.Hour), store.ErrFenced)
	must(t, s.Append(ctx, "room", 3, 2, Entries("c"), time.Hour))
	WantLog(t, s, "room", "a", "b", "c")
}

func checkAppendRace(t *testing.T, s Subject) {
	must(t, s.Create(t.Context(), "room", 1, nil, time.Hour))
	answers := race(func(writer int) error {
		return s.Append(t.Context(), "room", 1, 0, Entries(strconv.Itoa(writer), "end"), time.Hour)
	})
	winner := slices.Index(answers, nil)
	WantLog(t, s, "room", strconv.Itoa(winner), "end")
	for _, err := range slices.Delete(answers, winner, winner+1) {
		wantError(t, err, store.ErrConflict)
	}
}

// checkLongLog writes more entries than a Lua call can take as arguments.
func checkLongLog(t *testing.T, s Subject) {
	texts := []string{"", "\x00\xff\r\n"}
	for i := range 9000 {
		texts = append(texts, strconv.Itoa(i))
	}
	for range 2 {
		must(t, s.Create(t.Context(), "room", 1, Entries(texts...), time.Hour))
	}
	WantLog(t, s, "room", texts...)
}

func checkRoomRetention(t *testing.T, s Subject) {
	ctx := t.Context()
	for _, room := range []string{"claimed", "renewed", "kept"} {
		must(t, s.Create(ctx, room, 1, Entries("a"), time.Hour))
	}
	s.Age(50 * time.Minute)
	_, err := s.Claim(ctx, "claimed", 1, 2)
	must(t, err)
	wantError(t, s.Append(ctx, "claimed", 1, 1, Entries("b"), time.Hour), store.ErrFenced)
	must(t, s.Append(ctx, "renewed", 1, 1, Entries("b"), time.Hour))
	must(t, s.Append(ctx, "kept", 1, 1, nil, 0))

	s.Age(50 * time.Minute)
	WantLog(t, s, "renewed", "a", "b")
	_, err = s.Claim(ctx, "claimed", 1, 2)
	wantError(t, err, store.ErrNotFound)

	s.Age(11 * time.Minute)
	WantLog(t, s, "kept", "a")
	_, err = s.Read(ctx, "renewed")
	wantError(t, err, store.ErrNotFound)
	wantError(t, s.Append(ctx, "renewed", 1, 2, Entries("c"), time.Hour), store.ErrNotFound)
	must(t, s.Create(ctx, "renewed", 5, Entries("new"), time.Hour))
	WantLog(t, s, "renewed", "new")
}
