package games

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/server/game"
)

// The limits that package game states.
const (
	maxTextBytes     = 256
	maxMoves         = 1024
	maxSteps         = 32
	maxMoveNameBytes = 64
)

// check returns how a position breaks the contract of package game, if it does.
func (s *snapshot) check() error {
	over := s.result.Ending != game.Ongoing
	switch {
	case s.text == "" || !fits(s.text, maxTextBytes):
		return fmt.Errorf("a position's text has 1 to %d bytes of UTF-8", maxTextBytes)
	case s.mover != game.White && s.mover != game.Black:
		return errors.New("the mover is neither White nor Black")
	case !validResult(s.result):
		return fmt.Errorf("the winner does not suit the ending in %+v", s.result)
	case (over || s.needsRoll) && len(s.moves) > 0:
		return errors.New("there are moves after the end, or before the roll")
	case !over && !s.hasDice && len(s.moves) == 0:
		return errors.New("there is neither a move nor a result")
	case !(s.whiteChance >= 0 && s.whiteChance <= 1):
		return fmt.Errorf("the chance %v is not from 0 to 1", s.whiteChance)
	case len(s.dice) > diceInRoll || s.needsRoll && len(s.dice) > 0 || slices.ContainsFunc(s.dice, s.strangeDie):
		return errors.New("up to three dice show after the roll, each with a digit or a piece's letter")
	}
	for _, letter := range s.cells {
		if letter != 0 && s.of.nameOf(letter) == "" {
			return fmt.Errorf("the letter %q is not among the pieces", letter)
		}
	}
	return s.checkMoves()
}

func (s *snapshot) strangeDie(die game.Die) bool {
	return (die.Face < '0' || die.Face > '9') && s.of.nameOf(die.Face) == ""
}

func validResult(result game.Result) bool {
	switch result.Ending {
	case game.ByRule:
		return result.Winner <= game.Black
	case game.NoMoves, game.KingCaptured, game.Checkmate:
		return result.Winner == game.White || result.Winner == game.Black
	default:
		return result.Winner == game.Nobody && int(result.Ending) < len(endings)
	}
}

func (s *snapshot) checkMoves() error {
	if len(s.moves) > maxMoves {
		return fmt.Errorf("there are more than %d moves", maxMoves)
	}
	board, names := cursor.Board{Files: int8(s.of.Files), Ranks: int8(s.of.Ranks)}, map[string]bool{}
	for _, move := range s.moves {
		if move.Name == "" || !fits(move.Name, maxMoveNameBytes) || names[move.Name] {
			return fmt.Errorf("the move %.64q needs a name of its own, of 1 to %d bytes", move.Name, maxMoveNameBytes)
		}
		names[move.Name] = true
		if len(move.Steps) == 0 || len(move.Steps) > maxSteps {
			return fmt.Errorf("the move %q needs 1 to %d steps", move.Name, maxSteps)
		}
		for i, step := range move.Steps {
			finalOption := i > 0 && i == len(move.Steps)-1 && fits(step.Option, maxNameBytes)
			if !board.Contains(step.Square) || step.Option != "" && !finalOption {
				return fmt.Errorf("step %d of the move %q is neither a square of the board nor a final option of up to %d bytes", i+1, move.Name, maxNameBytes)
			}
		}
	}
	// In this order, a move that starts others comes just before one of them.
	sorted := slices.SortedFunc(slices.Values(s.moves), func(a, b game.Move) int { return slices.CompareFunc(a.Steps, b.Steps, compareSteps) })
	for i := 1; i < len(sorted); i++ {
		if short, long := sorted[i-1], sorted[i]; len(short.Steps) <= len(long.Steps) && slices.Equal(short.Steps, long.Steps[:len(short.Steps)]) {
			return fmt.Errorf("the steps of %q are the start of those of %q", short.Name, long.Name)
		}
	}
	return nil
}

func compareSteps(a, b game.Step) int {
	return cmp.Or(cmp.Compare(a.Square.File, b.Square.File), cmp.Compare(a.Square.Rank, b.Square.Rank), cmp.Compare(a.Option, b.Option))
}

func (s *snapshot) checkFollows(earlier *snapshot, mover game.Side, needsRoll bool) error {
	switch {
	case s.hasDice != earlier.hasDice:
		return errors.New("only some positions have dice")
	case s.mover != mover:
		return errors.New("the wrong side is to move")
	case s.needsRoll != needsRoll && s.result.Ending == game.Ongoing:
		return errors.New("a roll is needed at the start of a turn, and only then")
	default:
		return nil
	}
}

// checkPlan runs the game's code, so it belongs inside a guarded call.
func (s *snapshot) checkPlan(plan []string) (err error) {
	at := s.raw
	for _, name := range plan {
		if at.Mover() != s.mover || !slices.ContainsFunc(at.Moves(), named(name)) {
			return fmt.Errorf("its move %.64q is not legal", name)
		}
		if at, err = at.Play(name); err != nil {
			return err
		}
	}
	if at.Mover() == s.mover && len(at.Moves()) > 0 {
		return errors.New("its plan does not complete the turn")
	}
	return nil
}
