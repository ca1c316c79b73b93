// Package record reads the turn lists that Dice Chess tools exchange, and checks
// them by replaying them through the engine.
package record

import "github.com/rollroom/rollroom/engine"

// MaxBytes is the size of the largest record that [Read] accepts.
const MaxBytes = 8 << 20

// Record is a game as its file tells it. Only [Record.Replay] shows whether it
// keeps to the rules.
type Record struct {
	start   engine.Game
	turns   []turn
	ratings [2]float64     // by side; 0 when unknown
	result  engine.Outcome // Ongoing when the file states none
	final   string         // the last position, if the file states it
}

// turn is a roll and what was played on it.
type turn struct {
	roll    [3]engine.Kind
	actions []engine.Action
	mover   *engine.Side // nil unless the file says whose turn it is
	after   string       // the position that the turn leaves, if the file states it
}

// Subject returns the side to study when the viewer has not chosen one: the
// higher rated, or White on a tie.
func (r *Record) Subject() engine.Side {
	if r.ratings[engine.Black] > r.ratings[engine.White] {
		return engine.Black
	}
	return engine.White
}

var results = [...]string{
	engine.Ongoing: "*", engine.WhiteWins: "1-0", engine.BlackWins: "0-1", engine.Drawn: "1/2-1/2",
}
