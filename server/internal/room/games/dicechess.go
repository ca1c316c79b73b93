package games

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/engine"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

type diceChess struct{ game engine.Game }

// DiceChess starts from a DFEN, or from the usual array when it is empty.
func DiceChess(dfen string) (Game, error) {
	if dfen == "" {
		return &diceChess{engine.NewGame()}, nil
	}
	game, err := engine.ParseDFEN(dfen)
	if err != nil {
		return nil, err
	}
	return &diceChess{game}, nil
}

func engineSide(side pb.Side) engine.Side { return engine.Side(side - White) }

func (d *diceChess) Size() cursor.Board { return cursor.Board{Files: 8, Ranks: 8} }
func (d *diceChess) Notation() string   { return d.game.DFEN() }
func (d *diceChess) Mover() pb.Side     { return White + pb.Side(d.game.Mover()) }
func (d *diceChess) NeedsRoll() bool    { return !d.game.Rolled() }

func (d *diceChess) Board() *pb.Board {
	board := &pb.Board{Files: 8, Ranks: 8}
	for rank := 7; rank >= 0; rank-- {
		row := []byte("........")
		for file := range row {
			if piece := d.game.At(square(file, rank)); piece.Kind != 0 {
				row[file] = piece.Letter()
			}
		}
		board.Rows = append(board.Rows, string(row))
	}
	return board
}

func (d *diceChess) Result() *pb.Result {
	switch d.game.Outcome() {
	case engine.WhiteWins:
		return &pb.Result{Winner: White, Ending: pb.Ending_ENDING_KING_CAPTURED}
	case engine.BlackWins:
		return &pb.Result{Winner: Black, Ending: pb.Ending_ENDING_KING_CAPTURED}
	case engine.Drawn:
		return &pb.Result{Ending: pb.Ending_ENDING_NO_PROGRESS}
	default:
		return nil
	}
}

// MayWin is always true: even a bare king can capture the other.
func (d *diceChess) MayWin(pb.Side) bool { return true }

func (d *diceChess) Roll(faces []byte) (Game, error) {
	var dice [3]engine.Kind
	if len(faces) != len(dice) {
		return nil, fmt.Errorf("a roll has %d dice, not %d", len(dice), len(faces))
	}
	for i, face := range faces {
		dice[i] = engine.Kind(face)
	}
	next := *d
	return &next, next.game.Roll(dice)
}

func (d *diceChess) Dice() []*pb.Die {
	var dice []*pb.Die
	for _, die := range d.game.Dice() {
		dice = append(dice, &pb.Die{Piece: letter(engine.Piece{Kind: die.Kind}), Spent: die.Spent, Playable: die.Playable})
	}
	return dice
}

func (d *diceChess) Play(name string) (Game, *pb.Action, error) {
	action, err := engine.ParseAction(strings.ToLower(name))
	if err != nil {
		return nil, nil, err
	}
	next := *d
	if err := next.game.Play(action); err != nil {
		return nil, nil, err
	}
	return &next, d.describe(action), nil
}

func (d *diceChess) Pass() (Game, error) {
	next := *d
	return &next, next.game.EndTurn()
}

func (d *diceChess) Danger(side pb.Side) int { return d.game.Danger(engineSide(Other(side))) }

func (d *diceChess) Chance(side pb.Side) float64 { return bot.Advantage(d.game, engineSide(side)) }

func (d *diceChess) Plan(level string, random *rand.Rand, timeUp func() bool) ([]string, error) {
	parsed, err := bot.ParseLevel(level)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, action := range bot.Choose(parsed, d.game, random, timeUp) {
		names = append(names, action.String())
	}
	return names, nil
}
