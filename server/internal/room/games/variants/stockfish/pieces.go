package stockfish

import (
	"fmt"
	"strings"
)

// pieceType is a key that gives a piece a letter.
type pieceType struct {
	key, name, betza string
	pawns            float64 // its worth on 8x8, or 0 to have that estimated
}

const customPieces = 25

// pieceTypes is in the order in which a section's pieces take their letters.
var pieceTypes = func() []pieceType {
	types := []pieceType{
		{"pawn", "Pawn", "fmWfcF", 1}, {"knight", "Knight", "N", 3}, {"bishop", "Bishop", "B", 3.2},
		{"rook", "Rook", "R", 5}, {"queen", "Queen", "Q", 9}, {"fers", "Ferz", "F", 1.6},
		{"alfil", "Alfil", "A", 1.2}, {"fersAlfil", "Ferz-alfil", "FA", 0}, {"silver", "Silver", "FfW", 0},
		{"aiwok", "Ai-wok", "RNF", 0}, {"bers", "Dragon King", "RF", 0}, {"archbishop", "Archbishop", "BN", 8.2},
		{"chancellor", "Chancellor", "RN", 8.8}, {"amazon", "Amazon", "QN", 0}, {"knibis", "Knibis", "mNcB", 0},
		{"biskni", "Biskni", "mBcN", 0}, {"kniroo", "Kniroo", "mNcR", 0}, {"rookni", "Rookni", "mRcN", 0},
		{"shogiPawn", "Shogi Pawn", "fW", 0}, {"lance", "Lance", "fR", 0}, {"shogiKnight", "Shogi Knight", "fN", 0},
		{"gold", "Gold", "WfF", 0}, {"dragonHorse", "Dragon Horse", "BW", 0}, {"clobber", "Clobber", "cW", 1},
		{"breakthrough", "Pawn", "fmWfF", 1}, {"immobile", "Stone", "", 0}, {"cannon", "Cannon", "mRcpR", 0},
		{"janggiCannon", "Janggi Cannon", "pR", 0}, {"soldier", "Soldier", "fsW", 0}, {"horse", "Horse", "nN", 0},
		{"elephant", "Elephant", "nA", 0}, {"janggiElephant", "Janggi Elephant", "nZ", 0}, {"banner", "Banner", "RcpRnN", 0},
		{"wazir", "Wazir", "W", 0}, {"commoner", "Commoner", "K", 3}, {"centaur", "Centaur", "KN", 0},
	}
	for i := range customPieces {
		types = append(types, pieceType{key: fmt.Sprint("customPiece", i+1)})
	}
	return append(types, pieceType{"king", "King", "K", 3})
}()

// otherNames are for custom pieces that have a usual name.
var otherNames = map[string]string{"C": "Camel", "L": "Camel", "Z": "Zebra", "J": "Zebra", "D": "Dabbaba", "NN": "Nightrider", "gQ": "Grasshopper", "NC": "Wildebeest"}

func (t pieceType) custom() bool { return t.name == "" }

func (t pieceType) regionKey(side int) string {
	return "mobilityRegion" + colours[side] + strings.ToUpper(t.key[:1]) + t.key[1:]
}
