package entry_test

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
)

func TestWaiting(t *testing.T) {
	run(t, white, false, []script{
		{"the seed can move", opening, "e2", "", "[] e2"},
		{"the nearer knight", knights, "e2", "", "[] g1"},
		{"after b2b3, the bishop", "c1a3 c1b2", "b3", "", "[] c1"},
		{"after d2d4, the nearer of two", "c1d2 c1e3 d1d2 d1d3", "d4", "", "[] d1"},
		{"sticky beats central", "a1b1 a2b2 a3b3", "a3", "", "[] a3"},
		{"otherwise central", "a1b1 a2b2 a3b3", "a4", "", "[] a2"},
		{"nothing can move", "", "d5", "up ok tick", "[] d5"},
	})
}

func TestLanding(t *testing.T) {
	run(t, white, false, []script{
		{"the double step", opening, "e2", "ok", "[e2] e4"},
		{"and Down from it", opening, "e2", "ok down", "[e2] e3"},
		{"no hint: the nearer", "e2e3 e2e4", "e2", "ok", "[e2] e3"},
		{"a capture beats the double step", "e2e3 e2e4^ e2d3x3", "e2", "ok", "[e2] d3"},
		{"in any order", "e2d3x3 e2e4^ e2e3", "e2", "ok", "[e2] d3"},
		{"en passant", "e5e6 e5d6x1", "e5", "ok", "[e5] d6"},
		{"the king beats the queen", "a1h1x9 a1b1 a1a2 a1a8x100", "a1", "ok", "[a1] a8"},
		{"equal captures: the nearer", "d4d8x3 d4d5 d4d6 d4d7 d4c4x3", "d4", "ok", "[d4] c4"},
		{"another piece's capture", "e2e3 e2e4 d1h5x9", "e2", "ok", "[e2] e3"},
		{"a capture that strands d1", "h8b1 h8d1 h8a2 h8c2 h8d3x9", "h8", "ok", "[h8] d1"},
	})
}

func TestConfirmAndCancel(t *testing.T) {
	run(t, white, false, []script{
		{"one destination takes two presses", "a1b1", "a1", "ok ok", "plays a1b1"},
		{"arrows keep to destinations", opening, "e2", "ok left right up", "[e2] e4"},
		{"destinations cycle", knights, "g1", "ok right right", "[g1] f3"},
		{"Back puts down", opening, "e2", "left ok down back", "[] d2"},
		{"then opens the menu", opening, "e2", "ok back back", "menu"},
		{"Menu puts down", opening, "e2", "ok menu", "[] e2"},
		{"pointing plays", opening, "e2", "@b2 ok @b3 ok", "plays b2b3"},
		{"pointing at another piece", opening, "e2", "ok @b2 ok", "[b2] b4"},
		{"arrows lead back from it", opening, "e2", "ok @b2 right", "[e2] e3"},
		{"pointing at nothing", opening, "e2", "@a2", "refused [] e2"},
		{"pointing at the piece in hand", opening, "e2", "ok @e2", "refused [e2] e4"},
		{"pointing at another's destination", opening, "e2", "ok @d4", "refused [e2] e4"},
	})
}

func TestHoldingAlongThePawns(t *testing.T) {
	const pawns = "a2a3 b2b3 c2c3 d2d3 e2e3 f2f3 g2g3 h2h3"
	const hold = "right =right =right =right =right =right =right =right =right =right "
	run(t, white, false, []script{
		{"a hold walks", pawns, "e2", "right =right", "[] g2"},
		{"and stops", pawns, "e2", hold, "[] h2"},
		{"a new press cycles", pawns, "e2", hold + "right", "[] a2"},
		{"but only once", pawns, "e2", hold + hold, "[] h2"},
		{"to the left too", pawns, "b2", "left =left =left left", "[] h2"},
	})
}

func TestOptions(t *testing.T) {
	run(t, white, false, []script{
		{"the square does not settle it", promotion, "a7", "ok ok", "[a7] a8 queen"},
		{"Down and Right step on", promotion, "a7", "ok ok down right ok", "plays a7a8=bishop"},
		{"Up and Left step back", promotion, "a7", "ok ok down down down up left", "[a7] a8 rook"},
		{"a new press cycles", promotion, "a7", "ok ok up", "[a7] a8 knight"},
		{"a held key stops", promotion, "a7", "ok ok down =down =down =down", "[a7] a8 knight"},
		{"Back keeps the pawn", promotion, "a7", "ok ok down back", "[a7] a8"},
		{"they reopen on the first", promotion, "a7", "ok ok down back ok", "[a7] a8 queen"},
		{"Menu puts it down", promotion, "a7", "ok ok menu", "[] a7"},
		{"pointing closes them", promotion + " h2h3", "a7", "ok ok @h2 ok", "[h2] h3"},
		{"one legal promotion is not asked", "a7a8=queen", "a7", "ok ok", "plays a7a8=queen"},
		{"a move without an option", "a7a8=queen a7a8", "a7", "ok ok down", "[a7] a8 a7a8"},
	})

	e := entry.New(white, moves(promotion), sq("a7"))
	if e.OK(); e.PointOption(0) {
		t.Error("pointed at an option before they opened")
	}
	if e.OK(); !e.PointOption(3) || e.PointOption(4) || e.PointOption(-1) || focus(e) != "[a7] a8 knight" {
		t.Errorf("pointing left %s", focus(e))
	}
}

func TestLongerMoves(t *testing.T) {
	const lion = "j10k11x1 j10k11l12x6 j10k11j10x1 j10i10"
	run(t, cursor.Board{Files: 12, Ranks: 12}, false, []script{
		{"lands on the way to the best capture", lion, "a1", "ok ok", "[j10 k11] l12"},
		{"goes on", lion, "a1", "ok ok ok", "plays j10k11l12x6"},
		{"stops by choosing the square again", lion, "a1", "ok ok down ok", "plays j10k11x1"},
		{"returns to its start", lion, "a1", "ok ok @j10 ok", "plays j10k11j10x1"},
		{"Back undoes one square", lion, "a1", "ok ok back", "[j10] k11"},
		{"and then puts down", lion, "a1", "ok ok back back", "[] j10"},
		{"squares are never skipped", "a1b2c3", "a1", "ok ok", "[a1 b2] c3"},
		{"an option ends it", "a1b2c3=x a1b2c3=y", "a1", "ok ok ok down ok", "plays a1b2c3=y"},
		{"a move of one square", "a1 b1", "b1", "ok", "plays b1"},
	})
}

func TestChoices(t *testing.T) {
	for _, c := range []struct{ moves, want string }{
		{promotion, "[{a8 true false false false}]"},
		{"e1g1O e1f1 e1d2x1 a1a2", "[{d2 true true false false} {f1 true false false false} {g1 true false true false}]"},
		{"e1e2e3x1", "[{e2 false false false false}]"},
	} {
		e := entry.New(white, moves(c.moves), sq(c.moves))
		if e.OK(); fmt.Sprint(e.Choices()) != c.want {
			t.Errorf("%s: %v, want %s", c.moves, e.Choices(), c.want)
		}
	}
	pieces := entry.New(white, moves("e2e4 b2b3 d2d4 b2b4"), sq("e2")).Choices()
	if want := []entry.Choice{{Square: sq("b2")}, {Square: sq("d2")}, {Square: sq("e2")}}; !reflect.DeepEqual(pieces, want) {
		t.Errorf("pieces %v, want %v", pieces, want)
	}
}

func TestCompletesReturnsTheMoveAsGiven(t *testing.T) {
	for _, want := range moves("e2e4^ e1g1O b7a8x5=queen") {
		e := entry.New(white, []entry.Move{want}, white.Seed())
		e.OK()
		before := focus(e)
		if got, _ := e.Completes(); !reflect.DeepEqual(got, want) || focus(e) != before {
			t.Errorf("completes %+v at %s, want %+v at %s", got, focus(e), want, before)
		}
	}
}

func TestTurnKeepsTheFocus(t *testing.T) {
	e := entry.New(white, moves(opening), sq("e2"))
	e.OK()
	e.Turn(black)
	if kept, next := focus(e), press(t, e, "up", false); kept != "[e2] e4" || next != "[e2] e3" {
		t.Errorf("at %s, then %s", kept, next)
	}
}

func TestNewRefusesMalformedMoves(t *testing.T) {
	for _, steps := range [][]entry.Step{nil, {{Option: "x"}}, {{}, {Option: "x"}, {}}, {{}, {Square: sq("i9")}}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("accepted %v", steps)
				}
			}()
			entry.New(white, []entry.Move{{Steps: steps}}, sq("a1"))
		}()
	}
}

func TestArrowsDoNotAllocate(t *testing.T) {
	e := entry.New(white, moves(promotion+" a7b8 h2h3"), sq("a7"))
	for _, stage := range []string{"@a7", "@a8", "@a8"} {
		n := testing.AllocsPerRun(10, func() {
			e.Arrow(cursor.Right, false)
			e.Arrow(cursor.Left, true)
			e.Path()
			e.Choices()
			e.Options()
		})
		if n != 0 {
			t.Errorf("%v allocations at %s", n, focus(e))
		}
		press(t, e, stage, false)
		e.OK()
	}
}

func TestAnEntryIsSmall(t *testing.T) {
	var text string
	for i := range 40 {
		text += fmt.Sprintf("%c1%c%d ", 'a'+i%8, 'a'+i%8, 2+i/8)
	}
	liveBytes := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	legal, entries := moves(text), make([]*entry.Entry, 1000)
	before := liveBytes()
	for i := range entries {
		entries[i] = entry.New(white, legal, white.Seed())
	}
	if each := (liveBytes() - before) / len(entries); each > 2048 {
		t.Errorf("an entry of 40 moves keeps %d bytes", each)
	}
	runtime.KeepAlive(entries)
}

func BenchmarkArrow(b *testing.B) {
	e := entry.New(white, moves(opening), white.Seed())
	for b.Loop() {
		e.Arrow(cursor.Right, false)
	}
}

func BenchmarkNewAndPickUp(b *testing.B) {
	legal := moves(opening + " " + knights)
	for b.Loop() {
		entry.New(white, legal, cursor.Square{}).OK()
	}
}
