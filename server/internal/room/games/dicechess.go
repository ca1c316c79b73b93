package games

import (
	"math/rand/v2"
	"strings"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/game"
)

// diceChessRules list no pieces, which tells a client that they are the usual ones.
var diceChessRules = game.Rules{Name: "Dice Chess", Files: 8, Ranks: 8, Start: startDiceChess}

type diceChess struct{ game engine.Game }

var _ game.Dice = (*diceChess)(nil)

// DiceChess starts from a DFEN, or from the usual array when it is empty.
func DiceChess(dfen string) (Game, error) { return start(&diceChessRules, dfen) }

func startDiceChess(dfen string) (game.Position, error) {
	if dfen == "" {
		return &diceChess{engine.NewGame()}, nil
	}
	parsed, err := engine.ParseDFEN(dfen)
	return &diceChess{parsed}, err
}

func engineSide(side game.Side) engine.Side { return engine.Side(side - game.White) }

func (d *diceChess) String() string   { return d.game.DFEN() }
func (d *diceChess) Mover() game.Side { return game.White + game.Side(d.game.Mover()) }
func (d *diceChess) NeedsRoll() bool  { return !d.game.Rolled() }

func (d *diceChess) At(at game.Square) byte {
	if piece := d.game.At(square(int(at.File), int(at.Rank))); piece.Kind != 0 {
		return piece.Letter()
	}
	return 0
}

func (d *diceChess) Result() game.Result {
	switch d.game.Outcome() {
	case engine.WhiteWins:
		return game.Result{Winner: game.White, Ending: game.KingCaptured}
	case engine.BlackWins:
		return game.Result{Winner: game.Black, Ending: game.KingCaptured}
	case engine.Drawn:
		return game.Result{Ending: game.NoProgress}
	default:
		return game.Result{}
	}
}

func (d *diceChess) Roll(faces [diceInRoll]byte) (game.Position, error) {
	next := *d
	return &next, next.game.Roll([diceInRoll]engine.Kind{engine.Kind(faces[0]), engine.Kind(faces[1]), engine.Kind(faces[2])})
}

func (d *diceChess) Dice() []game.Die {
	dice := make([]game.Die, 0, diceInRoll)
	for _, die := range d.game.Dice() {
		dice = append(dice, game.Die{Face: engine.Piece{Kind: die.Kind}.Letter(), Spent: die.Spent, Playable: die.Playable})
	}
	return dice
}

func (d *diceChess) Play(name string) (game.Position, error) {
	action, err := engine.ParseAction(strings.ToLower(name))
	if err != nil {
		return nil, err
	}
	next := *d
	return &next, next.game.Play(action)
}

func (d *diceChess) narrate(name string, _ game.Position) Action {
	action, _ := engine.ParseAction(strings.ToLower(name)) // it has been played
	return d.describe(action)
}

func (d *diceChess) EndTurn() (game.Position, error) {
	next := *d
	return &next, next.game.EndTurn()
}

func (d *diceChess) danger(side pb.Side) int {
	return d.game.Danger(engineSide(game.Side(side).Other()))
}

func (d *diceChess) Chance(side game.Side) float64 { return bot.Advantage(d.game, engineSide(side)) }

func (d *diceChess) Plan(level bot.Level, random *rand.Rand, timeUp func() bool) (names []string, _ error) {
	for _, action := range bot.Choose(level, d.game, random, timeUp) {
		names = append(names, action.String())
	}
	return names, nil
}
