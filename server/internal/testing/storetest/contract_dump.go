package storetest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

func checkDump(t *testing.T, s Subject) {
	ctx := t.Context()
	must(t, s.Create(ctx, "a {room}", 1, Entries("a", "b"), 3*time.Hour))
	must(t, s.Create(ctx, "gone", 1, nil, time.Minute))
	must(t, s.Swap(ctx, "kept", nil, []byte("v"), 0))
	must(t, s.Swap(ctx, "gone", nil, []byte("v"), time.Minute))
	must(t, s.Rank(ctx, "index", "low", 1, 9))
	must(t, s.Rank(ctx, "index", "high", 2, 9))
	s.Age(time.Hour)

	var items []string
	must(t, s.Dump(ctx, func(item store.Item) error {
		left := max(time.Until(item.Expires).Round(time.Hour), 0)
		items = append(items, fmt.Sprintf("%s %s %v %q %q %v", item.Kind, item.Name, left, item.Log, item.Value, item.Members))
		return nil
	}))
	slices.Sort(items)
	want := []string{`index index 0s [] "" [{high 2} {low 1}]`, `room a {room} 2h0m0s ["a" "b"] "" []`, `value kept 0s [] "v" []`}
	if !slices.Equal(items, want) {
		t.Fatalf("the dump is %q", items)
	}
	wantError(t, s.Dump(ctx, func(store.Item) error { return ErrDown }), ErrDown)
}
