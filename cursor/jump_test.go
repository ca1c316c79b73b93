package cursor

import (
	"fmt"
	"testing"
)

func TestJump(t *testing.T) {
	for _, c := range []struct {
		why              string
		board            Board
		candidates, from string
		arrow            Direction
		press, repeat    string
	}{
		{"next on the left", white, "b2 d2 e2", "d2", Left, "b2", "b2"},
		{"next on the right", white, "b2 d2 e2", "d2", Right, "e2", "e2"},
		{"only a new press cycles", white, "b2 d2 e2", "e2", Right, "b2", "e2"},
		{"the cone beats a nearer square", white, "d2 b3 d6", "d2", Up, "d6", "d6"},
		{"the diagonal is in the cone", white, "d2 f4 d6", "d2", Up, "f4", "f4"},
		{"off the cone, aside counts double", white, "a1 e2 d3", "a1", Up, "d3", "d3"},
		{"tie in the cone: less aside", white, "a8 d4 a3", "a8", Down, "a3", "a3"},
		{"tie off the cone: less aside", white, "a8 f7 e5", "a8", Down, "e5", "e5"},
		{"tie: higher", white, "d4 e3 e5", "d4", Right, "e5", "e5"},
		{"tie: further left", white, "d4 c5 e5", "d4", Up, "c5", "c5"},
		{"flipped tie: higher", black, "d4 e3 e5", "d4", Left, "e3", "e3"},
		{"flipped tie: further left", black, "d4 c5 e5", "d4", Down, "e5", "e5"},
		{"left as displayed", black, "b7 d7 e7", "d7", Left, "e7", "e7"},
		{"sparse row cycles right", white, "b2 d2 f2", "f2", Right, "b2", "f2"},
		{"sparse row cycles left", white, "b2 d2 f2", "b2", Left, "f2", "b2"},
		{"anything ahead beats cycling", white, "b2 d2 f2 g8", "f2", Right, "g8", "g8"},
		{"flipped row cycles right", black, "b7 d7 f7", "b7", Right, "f7", "b7"},
		{"flipped row cycles left", black, "b7 d7 f7", "f7", Left, "b7", "f7"},
		{"cycling keeps to the row", white, "b3 f2", "f2", Right, "f2", "f2"},
		{"a file does not cycle up", white, "e3 e4", "e4", Up, "e4", "e4"},
		{"a file does not cycle down", white, "e3 e4", "e3", Down, "e3", "e3"},
		{"alone, up", white, "f2", "f2", Up, "f2", "f2"},
		{"alone, down", white, "f2", "f2", Down, "f2", "f2"},
		{"alone, left", white, "f2", "f2", Left, "f2", "f2"},
		{"alone, right", white, "f2", "f2", Right, "f2", "f2"},
		{"from outside the set", white, "e3 e4", "b1", Right, "e3", "e3"},
		{"no candidates", white, "", "b1", Up, "b1", "b1"},
		{"not an arrow", white, "b2 d2", "b2", 4, "b2", "b2"},
		{"across the largest board", largest, "a1 l12", "a1", Up, "l12", "l12"},
		{"round the largest board", largest, "a12 b12 l12", "l12", Right, "a12", "l12"},
	} {
		m := NewMap(c.board, squares(c.candidates))
		press, repeat := m.Jump(sq(c.from), c.arrow, false), m.Jump(sq(c.from), c.arrow, true)
		if press != sq(c.press) || repeat != sq(c.repeat) {
			t.Errorf("%s: press %v and repeat %v, want %s and %s", c.why, press, repeat, c.press, c.repeat)
		}
	}
}

func TestRoute(t *testing.T) {
	for _, c := range []struct{ candidates, from, to, want string }{
		{"b2 d2 e2", "d2", "d2", "[] true"},
		{"b2 d2 e2", "e2", "b2", "[right] true"},
		{"a1 b2", "a1", "b2", "[up] true"},
		{"a1 b2", "b2", "a1", "[down] true"},
		{"a2 b2 c2 d2", "a2", "c2", "[left left] true"},
		{"a1 a2 b1 b2", "a1", "b2", "[up left] true"},
		{"b1 d1 a2 c2 d3", "b1", "d1", "[right down] true"},
		{"b2 d2", "b2", "h8", "[] false"},
		{"b2 d2", "h8", "b2", "[] false"},
	} {
		route, ok := NewMap(white, squares(c.candidates)).Route(sq(c.from), sq(c.to))
		if got := fmt.Sprintf("%v %v", route, ok); got != c.want {
			t.Errorf("%s to %s among %s: %s, want %s", c.from, c.to, c.candidates, got, c.want)
		}
	}
}

func TestNewMapRefusesWhatDoesNotFit(t *testing.T) {
	for board, square := range map[Board]Square{white: sq("i1"), black: nowhere, {13, 8, false}: {}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("mapped %#v on %+v", square, board)
				}
			}()
			NewMap(board, []Square{square})
		}()
	}
}

func TestJumpAndNameDoNotAllocate(t *testing.T) {
	m, at, name := NewMap(largest, squares("a10 l12")), sq("a10"), ""
	if n := testing.AllocsPerRun(10, func() { name = m.Jump(at, Up, false).String() }); n != 0 || name != "l12" {
		t.Errorf("%v allocations to reach %s", n, name)
	}
}
