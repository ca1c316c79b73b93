package games

import (
	"slices"
	"strings"

	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/game"
)

// PawnValue is the unit of material.
const PawnValue = 100

// Facts are what a complete turn leaves its player, by the rules alone. An added game has only Material.
type Facts struct {
	// Loses says that the opponent has a move that wins, in a game without dice.
	Loses bool
	// Danger is how many of 216 rolls would take the player's king, and Threat the opponent's.
	Danger, Threat int
	// Faces is how many faces of a die show a piece of the player's that could move.
	Faces int
	// Material is the player's less the opponent's.
	Material int
	// Exposed is the piece whose capture by the opponent's next action would cost most, and Exposure how much.
	Exposed  *pb.Capture
	Exposure int
}

// FactsAfter needs a game whose turn is complete and has not passed.
func FactsAfter(done Game) Facts {
	mover, t := done.Mover(), done.(*turn)
	facts := Facts{Danger: done.Danger(mover), Threat: done.Danger(Other(mover)), Material: t.material(mover)}
	next, err := done.Pass()
	if err != nil || next.Result() != nil {
		return facts
	}
	switch t.at.(type) {
	case *diceChess:
		for _, rolled := range triples(next) {
			facts.weighCaptures(rolled.(*turn))
		}
		facts.Faces = usableFaces(next)
	case *variantGame:
		facts.weighCaptures(next.(*turn))
		facts.Loses = slices.ContainsFunc(next.Moves(), func(move entry.Move) bool {
			after, err := t.at.Play(move.Name)
			return err == nil && pb.Side(after.Result().Winner) == Other(mover)
		})
	}
	return facts
}

// triples returns a game after each roll of three equal dice.
func triples(game Game) (all []Game) {
	for face := byte(1); face <= 6; face++ {
		if rolled, err := game.Roll([]byte{face, face, face}); err == nil {
			all = append(all, rolled)
		}
	}
	return all
}

// usableFaces counts for the side that has just passed the dice, as if it were to roll again.
func usableFaces(passed Game) int {
	side := map[pb.Side]string{White: "b", Black: "w"}[passed.Mover()]
	again, err := DiceChess(strings.Fields(passed.Notation())[0] + " " + side + " - -")
	if err != nil {
		return 0
	}
	return len(slices.DeleteFunc(triples(again), func(rolled Game) bool { return len(rolled.Moves()) == 0 }))
}

// weighCaptures allows for a recapture only without dice, where one can be counted on.
func (f *Facts) weighCaptures(opponent *turn) {
	for _, move := range opponent.Moves() {
		if move.Capture == 0 {
			continue
		}
		after, action, err := opponent.Play(move.Name)
		if err != nil || len(action.GetCaptures()) == 0 {
			continue
		}
		victim, attacker := action.GetCaptures()[0], action.GetSlides()[0]
		cost := opponent.value(victim.GetPiece()[0])
		if !opponent.HasDice() && takesOn(after.(*turn).at, attacker.GetTo()) {
			cost -= opponent.value(attacker.GetPiece()[0])
		}
		if cost > f.Exposure {
			f.Exposed, f.Exposure = victim, cost
		}
	}
}

func takesOn(at game.Position, square string) bool {
	return slices.ContainsFunc(at.Moves(), func(move entry.Move) bool {
		return move.Capture > 0 && move.Steps[len(move.Steps)-1].Square.String() == square
	})
}

func (t *turn) material(side pb.Side) (sum int) {
	for _, row := range t.Board().GetRows() {
		for _, letter := range []byte(row) {
			if white := letter < 'a'; white == (side == White) {
				sum += t.value(letter)
			} else {
				sum -= t.value(letter)
			}
		}
	}
	return sum
}

// diceChessValues leave out the king, whose danger is counted in rolls.
var diceChessValues = []game.Piece{
	{Letter: 'P', Value: PawnValue}, {Letter: 'N', Value: 3 * PawnValue}, {Letter: 'B', Value: 3 * PawnValue},
	{Letter: 'R', Value: 5 * PawnValue}, {Letter: 'Q', Value: 9 * PawnValue},
}

// value takes either side's letter, and is 0 for an empty square.
func (t *turn) value(letter byte) int {
	pieces := t.rules.Pieces
	if t.rules == &diceChessRules {
		pieces = diceChessValues
	}
	for _, piece := range pieces {
		if letter == piece.Letter || letter == piece.Letter+'a'-'A' {
			return piece.Value
		}
	}
	return 0
}
