package games

import "testing"

// BenchmarkAction does what a table does with its game for one action of Dice Chess.
func BenchmarkAction(b *testing.B) {
	first, _ := DiceChess("")
	rolled, _ := first.Roll([]byte{1, 1, 2})
	for b.Loop() {
		next, _, err := rolled.Play("e2e4")
		if err != nil {
			b.Fatal(err)
		}
		_, _, _, _, _ = next.Result(), next.Moves(), next.Dice(), next.Board(), next.Notation()
	}
}
