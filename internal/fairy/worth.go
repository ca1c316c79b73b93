package fairy

import "math/rand/v2"

const (
	// crowding is the share of a trial board's squares that each side fills.
	crowding = 0.15
	// A piece is tried up to mostTrials times, or fewer if that would pass trialSteps.
	mostTrials, trialSteps = 1024, 300_000
	// promotionWorth is added for a piece that can promote.
	promotionWorth = 30
)

// worth estimates a piece's value in hundredths of a pawn, from how many squares it
// commands on crowded boards like the empty one given. The boards are always the same.
func (m *Movement) worth(empty Board, promotes bool) int {
	random := rand.New(rand.NewPCG(1, 1))
	trials, area := min(mostTrials, trialSteps/max(m.steps, 1)), empty.files*empty.ranks
	var moves []Move
	var places, victims int
	for range trials {
		const friend, foe = Piece(1), 1 | blackBit
		board, from := empty, random.IntN(area)
		square := func(i int) Square { return squareAt(i%empty.files, i/empty.files) }
		for i := range area {
			if lot := random.Float64(); lot < crowding || i == from {
				board.set(square(i), friend)
			} else if lot < 2*crowding {
				board.set(square(i), foe)
			}
		}
		moves = m.appendMoves(moves[:0], &board, square(from))
		reached, taken := board.commanded(moves)
		places, victims = places+reached, victims+taken
	}
	// Taking on a square counts twice as much as going there. The curve is fitted to
	// the orthodox pieces. The conversions keep every processor's rounding the same.
	commands := (float64(places)/(1-2*crowding) + float64(2*victims)/crowding) / float64(3*trials)
	worth := int(commands * (50 + float64(1.1*commands)))
	if promotes {
		worth += promotionWorth
	}
	return min(max(worth, 50), 100*maxValue)
}

// commanded counts the empty squares that White's moves reach without taking, and the enemies that they take.
func (b *Board) commanded(moves []Move) (places, victims int) {
	var seen squareSet
	for _, m := range moves {
		if !b.takesFoe(m) && b.cells[m.to] == 0 && !seen.has(m.to) {
			seen.add(m.to)
			places++
		}
		for _, s := range b.Captures(m) {
			if b.black.has(s) && !seen.has(s) {
				seen.add(s)
				victims++
			}
		}
	}
	return places, victims
}
