package engine

// Outcome says whether the rules have ended a game, and how.
type Outcome uint8

// A side wins by capturing the king.
const (
	Ongoing Outcome = iota
	WhiteWins
	BlackWins
	Drawn
)

// Between turns, reaching either of these draws the game.
const (
	drawingClock = 100
	drawingTurns = 5000
)

// Outcome returns how the game stands. A draw shows only between turns, so a
// mover whose clock passes the limit can still reset it or win.
func (g Game) Outcome() Outcome {
	turnsPlayed := 2*(g.move-1) + int(g.board.mover)
	switch {
	case g.board.pieces(Black, King) == 0:
		return WhiteWins
	case g.board.pieces(White, King) == 0:
		return BlackWins
	case !g.Rolled() && (g.board.clock >= drawingClock || turnsPlayed >= drawingTurns):
		return Drawn
	default:
		return Ongoing
	}
}
