package review

import pb "github.com/rollroom/rollroom/proto/rollroom/v1"

// Ledger splits a game into luck and skill. Its numbers are points of the chance of winning.
type Ledger struct {
	// Chances are White's, at the start and after each turn.
	Chances      []byte
	White, Black Share
	// Dice says that luck has been measured.
	Dice   bool
	Winner pb.Side
}

// Share is one side's part of a ledger.
type Share struct {
	Luck int // what its rolls gave, as against average ones
	Loss int // what its choices gave away
}

// Balance is a ledger from one side's point of view. Start and the three causes add up to End.
type Balance struct{ Start, Luck, Skill, Unexplained, End int }

// Chance returns a side's chance after a turn, or for 0 at the start.
func (l *Ledger) Chance(side pb.Side, turn int) int {
	if side == pb.Side_SIDE_BLACK {
		return 100 - int(l.Chances[turn])
	}
	return int(l.Chances[turn])
}

// Balance needs a ledger of at least one turn.
func (l *Ledger) Balance(side pb.Side) Balance {
	own, other := l.White, l.Black
	if side == pb.Side_SIDE_BLACK {
		own, other = other, own
	}
	b := Balance{Start: l.Chance(side, 0), Luck: own.Luck - other.Luck, Skill: other.Loss - own.Loss, End: l.Chance(side, len(l.Chances)-1)}
	b.Unexplained = b.End - b.Start - b.Luck - b.Skill
	return b
}
