package cursor

import (
	"strings"
	"testing"
)

var (
	white   = Board{Files: 8, Ranks: 8}
	black   = Board{Files: 8, Ranks: 8, Flipped: true}
	nowhere = Square{-1, -1}
)

func sq(name string) Square {
	square, ok := ParseSquare(name)
	if !ok {
		panic("bad square " + name)
	}
	return square
}

func squares(names string) (all []Square) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, sq(name))
	}
	return all
}

func TestSquareNames(t *testing.T) {
	for square, want := range map[Square]string{{}: "a1", {4, 1}: "e2", {0, 9}: "a10", {11, 11}: "l12", {12, 0}: "-", {0, -1}: "-"} {
		if got := square.String(); got != want {
			t.Errorf("%#v is %q, want %q", square, got, want)
		}
	}
	for i := range maxSquares {
		want := Square{int8(i / maxSide), int8(i % maxSide)}
		if got, ok := ParseSquare(want.String()); !ok || got != want {
			t.Errorf("%v parses as %v, %v", want, got, ok)
		}
	}
	for _, bad := range []string{"", "-", "a", "a0", "a01", "a+1", "a13", "m1", "A1", "e2 ", "e2e4", "é2"} {
		if got, ok := ParseSquare(bad); ok {
			t.Errorf("%q parses as %v", bad, got)
		}
	}
}

func TestSeed(t *testing.T) {
	for board, want := range map[Board]string{white: "e2", black: "e7", {12, 12, true}: "g11", {5, 6, false}: "c2", {1, 1, true}: "a1"} {
		if got := board.Seed(); got != sq(want) {
			t.Errorf("%+v: seed %v, want %s", board, got, want)
		}
	}
}
