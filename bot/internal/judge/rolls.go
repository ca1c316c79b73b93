package judge

import "github.com/rollroom/rollroom/engine"

// OrderedRolls is how many ways three dice can fall.
const OrderedRolls = 6 * 6 * 6

// Roll is three dice in any order, and the number of such orders.
type Roll struct {
	Dice [3]engine.Kind
	Ways int
}

// Rolls lists the 56 distinct rolls.
var Rolls = func() (rolls [56]Roll) {
	i := 0
	for a := engine.Pawn; a <= engine.King; a++ {
		for b := a; b <= engine.King; b++ {
			for c := b; c <= engine.King; c++ {
				ways := 6
				if a == c {
					ways = 1
				} else if a == b || b == c {
					ways = 3
				}
				rolls[i] = Roll{[3]engine.Kind{a, b, c}, ways}
				i++
			}
		}
	}
	return rolls
}()

// rollSet has a bit for each of Rolls.
type rollSet uint64

const anyDie = kinds

// holding gives the rolls that hold three dice, and byWays those with so many orders.
var holding, byWays = func() (holding [kinds + 1][kinds + 1][kinds + 1]rollSet, byWays [7]rollSet) {
	for i, roll := range Rolls {
		byWays[roll.Ways] |= 1 << i
		for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
			a, b, c := roll.Dice[order[0]]-1, roll.Dice[order[1]]-1, roll.Dice[order[2]]-1
			holding[a][b][c] |= 1 << i
			holding[a][b][anyDie] |= 1 << i
			holding[a][anyDie][anyDie] |= 1 << i
		}
	}
	return holding, byWays
}()

// ways returns how many of the ordered rolls are in the set.
func (s rollSet) ways() int {
	return count(uint64(s&byWays[1])) + 3*count(uint64(s&byWays[3])) + 6*count(uint64(s&byWays[6]))
}
