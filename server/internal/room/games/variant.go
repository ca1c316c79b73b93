package games

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/engine/fairy"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games/fairybot"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// variantGame is a fairy game, in which a turn is one move.
type variantGame struct {
	game  *fairy.Game
	moved bool // the move has been made, and the turn has not passed
}

func startVariant(variant *stored.Variant, fen string) (Game, error) {
	rules, err := Compile(variant)
	if err != nil {
		return nil, fmt.Errorf("the variant's definition: %w", err)
	}
	game := rules.Start()
	if fen != "" {
		if game, err = rules.ParseFEN(fen); err != nil {
			return nil, err
		}
	}
	return &variantGame{game: game}, nil
}

// maxCompiled is more than a server offers, to leave room for old games' definitions.
const maxCompiled = 128

var compiled = struct {
	sync.Mutex
	byDefinition map[string]*fairy.Variant
}{byDefinition: map[string]*fairy.Variant{}}

// Compile parses a definition. Its games share the result.
func Compile(variant *stored.Variant) (*fairy.Variant, error) {
	compiled.Lock()
	defer compiled.Unlock()
	if known := compiled.byDefinition[variant.GetDefinition()]; known != nil {
		return known, nil
	}
	rules, err := fairy.ParseVariant(variant.GetDefinition())
	if err != nil {
		return nil, err
	}
	if len(compiled.byDefinition) == maxCompiled {
		clear(compiled.byDefinition)
	}
	compiled.byDefinition[variant.GetDefinition()] = rules
	return rules, nil
}

func (v *variantGame) Notation() string   { return v.game.FEN() }
func (v *variantGame) NeedsRoll() bool    { return false }
func (v *variantGame) Dice() []*pb.Die    { return nil }
func (v *variantGame) Danger(pb.Side) int { return 0 }

func (v *variantGame) Roll([]byte) (Game, error) { return nil, errors.New("this game has no dice") }

func (v *variantGame) Size() cursor.Board {
	files, ranks := v.game.Position().Board().Size()
	return cursor.Board{Files: int8(files), Ranks: int8(ranks)}
}

func (v *variantGame) Board() *pb.Board {
	position := v.game.Position()
	files, ranks := position.Board().Size()
	cells := []byte(strings.Repeat(".", files*ranks))
	for square, piece := range position.Board().Pieces() {
		cells[(ranks-1-square.Rank())*files+square.File()] = piece.Letter()
	}
	board := &pb.Board{Files: uint32(files), Ranks: uint32(ranks)}
	for rank := range ranks {
		board.Rows = append(board.Rows, string(cells[rank*files:][:files]))
	}
	for _, kind := range position.Variant().Kinds {
		board.Pieces = append(board.Pieces, &pb.PieceName{Letter: string(kind.Letter), Name: kind.Name})
	}
	if royal, check := position.Check(); check {
		board.Check = royal.String()
	}
	return board
}

// next returns the side that the position is waiting for.
func (v *variantGame) next() pb.Side {
	if v.game.Position().BlackToMove() {
		return Black
	}
	return White
}

func (v *variantGame) Mover() pb.Side {
	if v.moved {
		return Other(v.next())
	}
	return v.next()
}

func (v *variantGame) Result() *pb.Result {
	switch v.game.Ending() {
	case fairy.Ongoing:
		return nil
	case fairy.Checkmate:
		return &pb.Result{Winner: Other(v.next()), Ending: pb.Ending_ENDING_CHECKMATE}
	case fairy.RoyalCaptured:
		return &pb.Result{Winner: Other(v.next()), Ending: pb.Ending_ENDING_KING_CAPTURED}
	case fairy.Stalemate:
		return &pb.Result{Ending: pb.Ending_ENDING_STALEMATE}
	case fairy.Repetition:
		return &pb.Result{Ending: pb.Ending_ENDING_REPETITION}
	default:
		return &pb.Result{Ending: pb.Ending_ENDING_NO_PROGRESS}
	}
}

func (v *variantGame) MayWin(side pb.Side) bool { return v.game.Position().MayWin(side == Black) }

func (v *variantGame) Play(name string) (Game, *pb.Action, error) {
	if v.moved {
		return nil, nil, errors.New("a turn has one move")
	}
	name = strings.ToLower(name)
	next, move, err := v.game.Play(name)
	if err != nil {
		return nil, nil, err
	}
	return &variantGame{game: next, moved: true}, v.describe(name, move), nil
}

func (v *variantGame) Pass() (Game, error) {
	if !v.moved {
		return nil, errors.New("the turn has had no move")
	}
	return &variantGame{game: v.game}, nil
}

func (v *variantGame) Chance(side pb.Side) float64 {
	chance := 0.5
	if result := v.Result(); result == nil {
		chance = fairybot.Chance(v.game.Position())
	} else if result.GetWinner() != Nobody {
		chance = 0
	}
	if side != v.next() {
		return 1 - chance
	}
	return chance
}

func (v *variantGame) Plan(level string, random *rand.Rand, timeUp func() bool) ([]string, error) {
	parsed, err := bot.ParseLevel(level)
	if err != nil || v.moved || v.game.Ending() != fairy.Ongoing {
		return nil, err
	}
	return []string{fairybot.Choose(parsed, v.game, random, timeUp)}, nil
}
