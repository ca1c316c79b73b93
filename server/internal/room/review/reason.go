package review

// NoticeableLoss is the least, in points of chance, by which a turn counts as worse than the best.
const NoticeableLoss = 2

// Reason is why a turn is worse than the best. Its fault says which fields count.
type Reason struct {
	Fault         Fault
	Own, Best     int
	Piece, Square string
}

// Fault is a kind of reason. The numbers cross between nodes: add new ones at the end.
type Fault uint8

// The faults.
const (
	AsGood        Fault = iota
	Weaker              // and no single fact explains it
	MissesWin           // on this turn
	AllowsWin           // on the next move
	ExposesKing         // to Own rolls of 216, against Best
	ThreatensLess       // the opponent's king with Own rolls, against Best
	LessMaterial        // by Best pawns
	ExposesPiece        // Piece, on Square
	FreesLess           // Own faces of a die can move something, against Best
)
