package storetest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

func checkSwap(t *testing.T, s Subject) {
	a, b, c := []byte("a"), []byte("b"), []byte("c")
	for _, step := range []struct {
		old, next []byte
		err       error
		value     []byte
	}{
		{a, b, store.ErrConflict, nil},
		{nil, a, nil, a},
		{nil, a, nil, a},
		{nil, b, store.ErrConflict, a},
		{a, b, nil, b},
		{a, b, nil, b},
		{a, c, store.ErrConflict, b},
		{a, nil, store.ErrConflict, b},
		{b, nil, nil, nil},
		{b, nil, nil, nil},
	} {
		wantError(t, s.Swap(t.Context(), "key", step.old, step.next, time.Hour), step.err)
		wantValue(t, s, "key", step.value)
	}
}

func checkEmptyValue(t *testing.T, s Subject) {
	ctx, empty := t.Context(), []byte{}
	wantError(t, s.Swap(ctx, "key", empty, []byte("a"), time.Hour), store.ErrConflict)
	must(t, s.Swap(ctx, "key", nil, empty, time.Hour))
	wantValue(t, s, "key", empty)
	wantError(t, s.Swap(ctx, "key", nil, []byte("a"), time.Hour), store.ErrConflict)
}

func checkUpdateRace(t *testing.T, s Subject) {
	answers := race(func(writer int) error {
		return store.Update(t.Context(), s, "key", time.Hour, func(old []byte) ([]byte, error) {
			return append(old, byte(writer)), nil
		})
	})
	must(t, errors.Join(answers...))
	value, err := s.Get(t.Context(), "key")
	must(t, err)
	if len(value) != len(answers) {
		t.Fatalf("%d writers left %v", len(answers), value)
	}
}

func checkValueRetention(t *testing.T, s Subject) {
	ctx, a := t.Context(), []byte("a")
	for _, key := range []string{"left", "renewed", "kept"} {
		must(t, s.Swap(ctx, key, nil, a, time.Hour))
	}
	s.Age(50 * time.Minute)
	must(t, s.Swap(ctx, "renewed", a, a, time.Hour))
	must(t, s.Swap(ctx, "kept", a, a, 0))

	s.Age(50 * time.Minute)
	wantValue(t, s, "left", nil)
	wantValue(t, s, "renewed", a)
	must(t, s.Swap(ctx, "left", nil, []byte("b"), time.Hour))

	s.Age(11 * time.Minute)
	wantValue(t, s, "renewed", nil)
	wantValue(t, s, "kept", a)
}

func checkNames(t *testing.T, s Subject) {
	ctx := t.Context()
	names := []string{"", "a", "a}", "a%7D", "{a}:b", "a b", "a+b", "*", "\x00\xff\r\n", "кімната", string(make([]byte, 1024))}
	for _, name := range names {
		must(t, s.Create(ctx, name, 1, Entries(name), time.Hour))
		must(t, s.Swap(ctx, name, nil, []byte(name), time.Hour))
		must(t, s.Rank(ctx, name, name, 1, 10))
	}
	for _, name := range names {
		WantLog(t, s, name, name)
		wantValue(t, s, name, []byte(name))
		wantTop(t, s, name, 0, 10, fmt.Sprintf("[{%s 1}]", name))
	}
}

func checkOrder(t *testing.T, s Subject) {
	ctx := t.Context()
	for member, score := range map[string]float64{"a": 2, "b": 2, "c": -1.5, "d": 0, "e": 1<<53 - 1, "f": math.Inf(-1), "g": -20} {
		must(t, s.Rank(ctx, "index", member, score, 10))
	}
	if s.Rank(ctx, "index", "a", math.NaN(), 10) == nil {
		t.Fatal("NaN was taken as a score")
	}
	wantTop(t, s, "index", 0, 10, "[{e 9.007199254740991e+15} {b 2} {a 2} {d 0} {c -1.5} {g -20} {f -Inf}]")
	wantTop(t, s, "index", 2, 2, "[{a 2} {d 0}]")
	wantTop(t, s, "index", 6, math.MaxInt, "[{f -Inf}]")
	wantTop(t, s, "index", 7, 1, "[]")
	wantTop(t, s, "index", 0, 0, "[]")
	wantTop(t, s, "index", -1, 1, "[]")
	wantTop(t, s, "absent", 0, 1, "[]")

	for mark, want := range map[store.Ranked]string{
		{Score: 1e16}:           "[{e 9.007199254740991e+15} {b 2}]",
		{Member: "c", Score: 2}: "[{b 2} {a 2}]",
		{Member: "b", Score: 2}: "[{a 2} {d 0}]",
		{Score: 2}:              "[{d 0} {c -1.5}]",
		{Score: -20}:            "[{f -Inf}]",
		{Score: math.Inf(-1)}:   "[]",
	} {
		if below, err := s.Below(t.Context(), "index", mark, 2); err != nil || fmt.Sprint(below) != want {
			t.Errorf("Below(%v) = %v, %v, want %s", mark, below, err, want)
		}
	}
	for index, want := range map[string]int{"index": 7, "absent": 0} {
		if size, err := s.Size(t.Context(), index); err != nil || size != want {
			t.Errorf("Size(%s) = %d, %v, want %d", index, size, err, want)
		}
	}
}

func checkTrim(t *testing.T, s Subject) {
	ctx := t.Context()
	for i, member := range []string{"a", "b", "c", "d", "b"} {
		must(t, s.Rank(ctx, "index", member, float64(i), 3))
	}
	must(t, s.Rank(ctx, "index", "low", -1, 3))
	wantTop(t, s, "index", 0, 10, "[{b 4} {d 3} {c 2}]")
	for range 2 {
		must(t, s.Unrank(ctx, "index", "d"))
	}
	wantTop(t, s, "index", 0, 10, "[{b 4} {c 2}]")
	must(t, s.Rank(ctx, "index", "e", 9, 1))
	wantTop(t, s, "index", 0, 10, "[{e 9}]")
	for range 2 {
		must(t, s.Unrank(ctx, "index", "e"))
	}
	wantTop(t, s, "index", 0, 10, "[]")
}

func checkEnding(t *testing.T, s Subject) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	wantError(t, s.Swap(cancelled, "key", nil, []byte("a"), time.Hour), context.Canceled)
	wantValue(t, s, "key", nil)

	must(t, s.Ping(t.Context()))
	must(t, s.Close())
	if s.Ping(t.Context()) == nil || s.Create(t.Context(), "room", 1, nil, time.Hour) == nil {
		t.Fatal("a closed store still answers")
	}
}
