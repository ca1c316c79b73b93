package games

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/game"
)

// position is a [game.Position] with an evaluation and a bot. A guard supplies
// both to a game that has none.
type position interface {
	game.Position
	game.Evaluator
	game.Planner
	// narrate tells a client how to animate and speak a move that led to next.
	narrate(name string, next game.Position) Action
}

// What only chess has.
type (
	checks interface {
		// checked returns the square of a king in check, or "".
		checked() string
		mayWin(side pb.Side) bool
	}
	dangers interface{ danger(side pb.Side) int }
	// goals tells apart the endings that a [game.Result] calls ByRule.
	goals interface{ ending() pb.Ending }
)

var endings = [...]pb.Ending{
	game.ByRule:       pb.Ending_ENDING_BY_RULE,
	game.NoMoves:      pb.Ending_ENDING_NO_MOVES,
	game.KingCaptured: pb.Ending_ENDING_KING_CAPTURED,
	game.Checkmate:    pb.Ending_ENDING_CHECKMATE,
	game.Stalemate:    pb.Ending_ENDING_STALEMATE,
	game.Repetition:   pb.Ending_ENDING_REPETITION,
	game.NoProgress:   pb.Ending_ENDING_NO_PROGRESS,
}

// turn is the one implementation of Game: any position, in the protocol's terms.
type turn struct {
	rules *game.Rules
	at    position
	moved bool // without dice: the move has been made, and the turn has not passed
}

func start(rules *game.Rules, text string) (Game, error) {
	return (&turn{rules: rules}).reach(rules.Start(text))
}

func (t *turn) reach(next game.Position, err error) (Game, error) {
	if err != nil {
		return nil, err
	}
	return &turn{rules: t.rules, at: next.(position)}, nil
}

func (t *turn) Notation() string { return t.at.String() }

func (t *turn) Size() cursor.Board {
	return cursor.Board{Files: int8(t.rules.Files), Ranks: int8(t.rules.Ranks)}
}

// boardOf has only the squares.
func boardOf(rules *game.Rules, at game.Position) *pb.Board {
	files, ranks := rules.Files, rules.Ranks
	cells := make([]byte, 0, maxSide*maxSide)
	for rank := ranks - 1; rank >= 0; rank-- {
		for file := range files {
			cells = append(cells, max(at.At(game.Square{File: int8(file), Rank: int8(rank)}), '.')) // letters sort after the dot
		}
	}
	board, all := &pb.Board{Files: uint32(files), Ranks: uint32(ranks), Rows: make([]string, ranks)}, string(cells)
	for row := range board.Rows {
		board.Rows[row] = all[row*files:][:files]
	}
	return board
}

func pieceNames(rules *game.Rules) (names []*pb.PieceName) {
	for _, piece := range rules.Pieces {
		names = append(names, &pb.PieceName{Letter: string(piece.Letter), Name: piece.Name})
	}
	return names
}

func (t *turn) Board() *pb.Board {
	board := boardOf(t.rules, t.at)
	if at, ok := t.at.(*variantGame); ok {
		outlineOf(t.rules).annotate(board, at.game.Position())
	} else {
		board.Pieces = pieceNames(t.rules)
	}
	if chess, ok := t.at.(checks); ok {
		board.Check = chess.checked()
	}
	return board
}

func (t *turn) Mover() pb.Side {
	if t.moved {
		return pb.Side(t.at.Mover().Other())
	}
	return pb.Side(t.at.Mover())
}

func (t *turn) Result() *pb.Result {
	result := t.at.Result()
	if result.Ending == game.Ongoing {
		return nil
	}
	if chess, ok := t.at.(goals); ok {
		return &pb.Result{Winner: pb.Side(result.Winner), Ending: chess.ending()}
	}
	return &pb.Result{Winner: pb.Side(result.Winner), Ending: endings[result.Ending]}
}

func (t *turn) MayWin(side pb.Side) bool {
	chess, ok := t.at.(checks)
	return !ok || chess.mayWin(side)
}

func (t *turn) HasDice() bool {
	_, ok := t.at.(game.Dice)
	return ok
}

func (t *turn) NeedsRoll() bool {
	dice, ok := t.at.(game.Dice)
	return ok && dice.NeedsRoll()
}

func (t *turn) Roll(faces []byte) (Game, error) {
	dice, ok := t.at.(game.Dice)
	if !ok {
		return nil, errors.New("this game has no dice")
	}
	if len(faces) != diceInRoll {
		return nil, fmt.Errorf("a roll has %d dice, not %d", diceInRoll, len(faces))
	}
	return t.reach(dice.Roll([diceInRoll]byte(faces)))
}

func (t *turn) Dice() (shown []*pb.Die) {
	if dice, ok := t.at.(game.Dice); ok {
		for _, die := range dice.Dice() {
			shown = append(shown, &pb.Die{Piece: string(die.Face), Spent: die.Spent, Playable: die.Playable})
		}
	}
	return shown
}

func (t *turn) Moves() []entry.Move {
	if t.moved {
		return nil
	}
	return t.at.Moves()
}

func (t *turn) Play(name string) (Game, Action, error) {
	next, err := t.After(name)
	if err != nil {
		return nil, Action{}, err
	}
	return next, t.at.narrate(name, next.(*turn).at), nil
}

func (t *turn) After(name string) (Game, error) {
	if t.moved {
		return nil, errors.New("a turn has one move")
	}
	next, err := t.at.Play(name)
	if err != nil {
		return nil, err
	}
	return &turn{rules: t.rules, at: next.(position), moved: !t.HasDice()}, nil
}

func (t *turn) Pass() (Game, error) {
	if dice, ok := t.at.(game.Dice); ok {
		return t.reach(dice.EndTurn())
	}
	if !t.moved {
		return nil, errors.New("the turn has had no move")
	}
	return t.reach(t.at, nil)
}

func (t *turn) Danger(side pb.Side) int {
	if chess, ok := t.at.(dangers); ok {
		return chess.danger(side)
	}
	return 0
}

func (t *turn) Chance(side pb.Side) float64 { return t.at.Chance(game.Side(side)) }

func (t *turn) Plan(level string, random *rand.Rand, timeUp func() bool) ([]string, error) {
	parsed, err := bot.ParseLevel(level)
	if err != nil || t.moved || t.at.Result().Ending != game.Ongoing {
		return nil, err
	}
	return t.at.Plan(parsed, random, timeUp)
}
