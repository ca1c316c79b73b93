package cursor

import "testing"

func TestCentral(t *testing.T) {
	for _, c := range []struct {
		why        string
		board      Board
		candidates string
		near       Square
		want       string
	}{
		{"cycling ties a row of three", white, "b2 d2 e2", nowhere, "b2"},
		{"nearness breaks the tie", white, "b2 d2 e2", sq("e1"), "e2"},
		{"near g1", white, "c3 f3", sq("g1"), "f3"},
		{"near b1", white, "c3 f3", sq("b1"), "c3"},
		{"fewest presses beat nearness", white, "a1 a2 a8", sq("a8"), "a2"},
		{"higher wins", white, "e3 e4", nowhere, "e4"},
		{"higher as displayed", black, "e3 e4", nowhere, "e3"},
		{"left as displayed", black, "b2 d2 e2", nowhere, "e2"},
		{"only the stranded square reaches all unrepaired", white, "b1 d1 a2 c2 d3", sq("c2"), "d1"},
	} {
		if got, ok := NewMap(c.board, squares(c.candidates)).Central(c.near); !ok || got != sq(c.want) {
			t.Errorf("%s: %v, %v, want %s", c.why, got, ok, c.want)
		}
	}
	if got, ok := NewMap(white, nil).Central(sq("e2")); ok {
		t.Errorf("the centre of nothing is %v", got)
	}
}

func TestLanding(t *testing.T) {
	for _, c := range []struct{ why, candidates, likely, near, want string }{
		{"the likely square", "e3 e4", "e4", "e2", "e4"},
		{"nothing likely", "e3 e4", "", "e2", "e3"},
		{"nothing likely, with a1 a candidate", "a1 a2 a3", "", "a4", "a2"},
		{"likely squares are compared by themselves", "a2 a3 a4 a5 a6", "a2 a5", "a1", "a2"},
		{"it would need a repair to reach d1", "b1 d1 a2 c2 d3", "d3", "d4", "d1"},
		{"not a candidate", "e3 e4", "h8", "e2", "e3"},
	} {
		if got, ok := NewMap(white, squares(c.candidates)).Landing(squares(c.likely), sq(c.near)); !ok || got != sq(c.want) {
			t.Errorf("%s: %v, %v, want %s", c.why, got, ok, c.want)
		}
	}
}
