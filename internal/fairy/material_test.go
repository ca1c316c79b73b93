package fairy

import (
	"fmt"
	"testing"
)

// withKing defines a game with the pieces of chess and a few more.
func withKing(moves, win string) string {
	definition := fmt.Sprintf("name = Test\nwin = %s\nstart = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\n", win)
	for _, kind := range [][2]string{
		{"K", moves}, {"Q", "Q"}, {"R", "R"}, {"B", "B"}, {"N", "N"}, {"P", "ifmnDfmWfceF\npromotes = Q R B N"},
		{"A", "BN"}, {"C", "RN"}, {"F", "F"}, {"W", "W"}, {"L", "C"}, {"O", "mRcpR"}, {"M", "K"}, {"S", "fmWfcF\npromotes = F"},
	} {
		definition += fmt.Sprintf("[%s]\nname = %[1]s\nmoves = %s\n", kind[0], kind[1])
	}
	return definition
}

func TestMaterialThatCannotMate(t *testing.T) {
	chess := withKing("KisO2", "mate")
	for _, c := range []struct {
		name, rank5, rank4 string // Black's pieces and White's; a4 and b5 are light squares
		mayWin             bool
	}{
		{"a bare king", "1q5p", "8", false},
		{"a pawn", "8", "P7", true},
		{"a rook", "8", "R7", true},
		{"a queen", "8", "1Q6", true},

		{"a knight", "8", "N7", false},
		{"a knight against queens", "1qq5", "N7", false},
		{"a knight against a rook", "1r6", "N7", true},
		{"a knight against a queen and a rook", "1rq5", "N7", true},
		{"a knight against a bishop", "1b6", "N7", true},
		{"a knight against a knight", "1n6", "N7", true},
		{"a knight against a pawn", "1p6", "N7", true},
		{"two knights", "8", "NN6", true},
		{"a knight and a bishop", "8", "NB6", true},

		{"a bishop", "8", "2B5", false},
		{"a bishop against a rook and a queen", "1rq5", "2B5", false},
		{"a bishop against one of its colour", "1b6", "2B5", false},
		{"a bishop against one of the other", "2b5", "2B5", true},
		{"a bishop against a knight", "1n6", "2B5", true},
		{"a bishop against a pawn", "1p6", "2B5", true},
		{"bishops of one colour", "1br5", "2B1B1B1", false},
		{"bishops of both colours", "8", "1BB5", true},

		{"an archbishop", "8", "1A6", true},
		{"a commoner", "8", "M7", true},
		{"a wazir", "8", "W7", false},
		{"a cannon", "8", "O7", false},
		{"a pawn that becomes a ferz", "8", "S7", false},
		{"a ferz and a camel of one colour", "8", "F1L5", false},
		{"a camel against a rook", "1r6", "2L5", true},
		{"a bishop against a chancellor", "1c6", "2B5", false},
		{"a bishop against an archbishop", "1a6", "2B5", true},
		{"a knight against a chancellor", "1c6", "N7", true},
	} {
		game := after(t, chess, fmt.Sprintf("3k4/8/8/%s/%s/8/7K/8 w - -", c.rank5, c.rank4), "")
		if got := game.Position().MayWin(false); got != c.mayWin {
			t.Errorf("%s may win: %v", c.name, got)
		}
	}
}

func TestWhatABareRoyalPieceMayWin(t *testing.T) {
	for _, c := range []struct {
		moves, win string
		mayWin     bool
	}{
		{"K", "mate", false},
		{"KN", "mate", false},
		{"K", "capture", true},
		{"KafsW", "mate", true}, // a piece can block its leap one way and not the other
	} {
		game := after(t, withKing(c.moves, c.win), "4k3/8/8/8/8/8/8/Q3K3 w - -", "")
		if got := game.Position().MayWin(true); got != c.mayWin {
			t.Errorf("%s, where %s wins: %v", c.moves, c.win, got)
		}
	}
}

// A stored game may go on from such a position, so it must not end by itself.
func TestLackOfMaterialAloneEndsNoGame(t *testing.T) {
	if got := after(t, withKing("K", "mate"), "4k3/8/8/8/8/8/8/N3K3 w - -", "a1b3").Ending(); got != Ongoing {
		t.Errorf("the ending is %v", got)
	}
}

func BenchmarkMayWinWithALoneCannon(b *testing.B) {
	position := must(must(ParseVariant(withKing("K", "mate"))).ParseFEN("4k3/8/8/8/8/8/8/O3K3 w - -")).Position()
	for b.Loop() {
		position.MayWin(false)
	}
}
