package fairy

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// generalMoves is appendMoves with no shortcut, and no castling.
func generalMoves(m *Movement, b *Board, from Square) []Move {
	w := walker{Movement: m, board: b, from: from, piece: b.cells[from], target: noSquare}
	for i := range w.reached {
		w.reached[i] = ^uint64(0)
	}
	for _, l := range m.legs {
		if w.mayStart(l) {
			w.follow(l, from, progress{unloadOn: noSquare, slid: 1, initial: l.initial})
		}
	}
	return w.moves
}

// crowdedBoard has a piece on from, and often an enemy that can be taken en passant.
func crowdedBoard(random *rand.Rand) (board *Board, from Square) {
	board = must(NewBoard(2+random.IntN(11), 2+random.IntN(11)))
	anywhere := func() Square { return squareAt(random.IntN(board.files), random.IntN(board.ranks)) }
	for range 1 + random.IntN(board.files*board.ranks) {
		from = anywhere()
		_ = board.Put(from, "XXKxxk"[random.IntN(6)], random.IntN(2) == 0)
	}
	if victim := anywhere(); board.At(victim) != 0 {
		board.AllowEnPassant(victim, anywhere(), anywhere(), anywhere(), anywhere())
	}
	return board, from
}

func TestShortcutsAgreeWithTheGeneralWalk(t *testing.T) {
	pieces := strings.Fields("Q RN NN W3F2 mRcB ceQ eN kK dR U cU jR nD fW* iRcN ucK RW yafsF cafyafK nN nZ nN0 oR oNN opQ ogQ onD qN qK oqW zB zR ozF tQ tpR tceF")
	for _, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/pieces.txt")))), "\n")[1:] {
		pieces = append(pieces, strings.Fields(line)[0])
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, xbetza := range slices.Compact(pieces) {
		movement := must(ParseMovement(xbetza))
		for range 200 {
			board, from := crowdedBoard(random)
			want := generalMoves(movement, board, from)
			if got := slices.DeleteFunc(movement.appendMoves(nil, board, from), Move.Castling); !slices.Equal(got, want) {
				t.Fatalf("%s on %s of %v: got %v, want %v", xbetza, from, board, got, want)
			}
			foe := func(s Square) bool { return board.At(s).Black() != board.At(from).Black() }
			want = slices.DeleteFunc(want, func(m Move) bool { return !slices.ContainsFunc(board.Captures(m), foe) })
			if got := movement.appendTaking(nil, board, from); !slices.Equal(got, want) {
				t.Fatalf("%s on %s of %v: got the captures %v, want %v", xbetza, from, board, got, want)
			}
			for target := range board.Pieces() {
				taken := slices.ContainsFunc(want, func(m Move) bool { return slices.Contains(board.Captures(m), target) })
				if foe(target) && movement.takes(board, from, target) != taken {
					t.Fatalf("%s on %s of %v: taking %s should be %t", xbetza, from, board, target, taken)
				}
			}
		}
	}
}
