package entry_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/cursor/entry"
)

const mixed = promotion + " e2e3 e2e4^ d4d5x1 d4d5d6x2 d4d5d4x1 h1"

func TestRestoreAcceptsEveryFocusReached(t *testing.T) {
	keys := strings.Fields("up down left right =right ok ok ok ok back menu @a7 @a8 @d4 @d5 @e2 @h1")
	random, legal := rand.New(rand.NewPCG(1, 2)), moves(mixed)
	e := entry.New(white, legal, white.Seed())
	for range 3000 {
		press(t, e, keys[random.IntN(len(keys))], false)
		_, option := e.Options()
		restored := entry.New(white, legal, white.Seed())
		if !restored.Restore(e.Path(), e.Cursor(), option) || focus(restored) != focus(e) {
			t.Fatalf("%s came back as %s", focus(e), focus(restored))
		}
		want, _ := e.Completes()
		if got, _ := restored.Completes(); got.Name != want.Name || !reflect.DeepEqual(restored.Choices(), e.Choices()) {
			t.Fatalf("%s came back with other choices", focus(e))
		}
	}
}

func TestRestoreRefusesAnyOther(t *testing.T) {
	for _, c := range []struct {
		path, at string
		option   int
	}{
		{"", "e4", -1}, {"", "l12", -1}, {"b2", "e2", -1}, {"e2", "e5", -1}, {"e2", "e2", -1},
		{"e2e4", "e4", -1}, {"d4d5d5", "d5", -1}, {"e2", "e4", 0}, {"", "a7", 0}, {"a7", "a8", 4}, {"a7", "a8", -2},
	} {
		e := entry.New(white, moves(mixed), sq("e2"))
		e.OK()
		if e.Restore(squares(c.path), sq(c.at), c.option) || focus(e) != "[e2] e4" {
			t.Errorf("%+v was accepted or left %s", c, focus(e))
		}
	}
}

func TestARestoredPieceWaitsForThePerson(t *testing.T) {
	e := entry.New(white, moves("a1b1"), sq("a1"))
	if !e.Restore(nil, sq("a1"), -1) || !e.AutoPending() {
		t.Error("an unchanged focus stopped the automatic press")
	}
	if !e.Restore(squares("a1"), sq("b1"), -1) || e.AutoPending() {
		t.Error("a restored piece would play itself")
	}
}
