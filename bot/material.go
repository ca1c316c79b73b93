package bot

import "github.com/rollroom/rollroom/engine"

// worth is in pawns. A king capture is looked for before any turn is priced.
var worth = [...]int{
	engine.Pawn: 1, engine.Knight: 3, engine.Bishop: 3, engine.Rook: 5, engine.Queen: 9, engine.King: 0,
}

// materialLead returns how many pawns' worth side is ahead.
func materialLead(game engine.Game, side engine.Side) (lead int) {
	for square := range engine.Square(64) {
		if piece := game.At(square); piece.Side == side {
			lead += worth[piece.Kind]
		} else {
			lead -= worth[piece.Kind]
		}
	}
	return lead
}

// spoils prices a turn without playing it, which matters when a roll has millions.
type spoils struct {
	prey  [64]int // the worth of the opponent's piece on each square
	pawns uint64  // the mover's pawns, a bit for each square
}

func spoilsOf(game engine.Game) (s spoils) {
	for square := range engine.Square(64) {
		if piece := game.At(square); piece.Side != game.Mover() {
			s.prey[square] = worth[piece.Kind]
		} else if piece.Kind == engine.Pawn {
			s.pawns |= 1 << square
		}
	}
	return s
}

// gain returns the material that a legal turn wins by captures and promotions.
func (s *spoils) gain(turn []engine.Action) (gain int) {
	var cleared uint64 // squares whose first piece has moved or been captured
	for _, action := range turn {
		from, victim := action.From(), action.To()
		unmovedPawn := s.pawns&^cleared&(1<<from) != 0
		if unmovedPawn && from.File() != victim.File() && (s.prey[victim] == 0 || cleared&(1<<victim) != 0) {
			victim = engine.Square(8*from.Rank() + victim.File()) // en passant
		}
		if cleared&(1<<victim) == 0 {
			gain += s.prey[victim]
		}
		cleared |= 1<<from | 1<<victim
		if kind := action.Promotion(); kind != 0 {
			gain += worth[kind] - worth[engine.Pawn]
		}
	}
	return gain
}
