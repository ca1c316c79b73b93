package entry_test

import "testing"

func TestOnlyChoice(t *testing.T) {
	run(t, white, true, []script{
		{"rook, rook, knight: the knights wait", knights, "e2", "tick", "[] g1"},
		{"then the rook is picked up", "a1b1", "c3", "tick", "[a1] b1"},
		{"and played", "a1b1", "c3", "tick tick", "plays a1b1"},
		{"and taken back", "b1a1", "b1", "tick tick", "plays b1a1"},
		{"a lone piece with several squares waits", "d1d2 d1d3", "d1", "tick", "[] d1"},
		{"one square, but other pieces can move", "a1b1 h1g1", "a1", "ok tick", "[a1] b1"},
		{"a person's pick-up waits", "a1b1", "a1", "ok tick", "[a1] b1"},
		{"a person may finish", "a1b1", "a1", "tick ok", "plays a1b1"},
		{"an arrow does not take over", "a1b1", "a1", "up tick left tick", "plays a1b1"},
		{"Back stops the pick-up", "a1b1", "a1", "back tick", "[] a1"},
		{"and next opens the menu", "a1b1", "a1", "back back", "menu"},
		{"Back stops the move", "a1b1", "a1", "tick back tick", "[a1] b1"},
		{"and next puts down for good", "a1b1", "a1", "tick back back tick", "[] a1"},
		{"Menu takes over", "a1b1", "a1", "tick menu tick", "[] a1"},
		{"promotions open but are never chosen", promotion, "a7", "tick tick tick", "[a7] a8 queen"},
		{"Back from them takes over", promotion, "a7", "tick tick back tick", "[a7] a8"},
		{"a longer move goes step by step", "a1b2c3", "a1", "tick tick", "[a1 b2] c3"},
		{"a move that may go on is a choice", "a1b2 a1b2c3", "a1", "tick", "[] a1"},
	})
	run(t, white, false, []script{
		{"with the setting off, Back opens the menu at once", "a1b1", "a1", "back", "menu"},
	})
}
