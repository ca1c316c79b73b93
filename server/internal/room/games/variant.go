package games

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine/fairy"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/room/games/fairybot"
)

// variantGame is a position of a fairy game.
type variantGame struct {
	game *fairy.Game
	last fairy.Move // the move that led here
}

// maxCompiled is more than a server offers, to leave room for old games' definitions.
const maxCompiled = 128

// compiled only saves work: a definition means the same to every server.
var compiled = struct {
	sync.Mutex
	byDefinition map[string]*game.Rules
}{byDefinition: map[string]*game.Rules{}}

// fairyRules parses a definition. Its games share the result.
func fairyRules(definition string) (*game.Rules, error) {
	compiled.Lock()
	defer compiled.Unlock()
	if known := compiled.byDefinition[definition]; known != nil {
		return known, nil
	}
	variant, err := fairy.ParseVariant(definition)
	if err != nil {
		return nil, fmt.Errorf("the variant's definition: %w", err)
	}
	if len(compiled.byDefinition) == maxCompiled {
		clear(compiled.byDefinition)
	}
	compiled.byDefinition[definition] = rulesOf(variant)
	return compiled.byDefinition[definition], nil
}

func rulesOf(variant *fairy.Variant) *game.Rules {
	rules := &game.Rules{Name: variant.Name, About: variant.About, Start: func(fen string) (game.Position, error) {
		if fen == "" {
			return &variantGame{game: variant.Start()}, nil
		}
		parsed, err := variant.ParseFEN(fen)
		return &variantGame{game: parsed}, err
	}}
	rules.Files, rules.Ranks = variant.Start().Position().Board().Size()
	for _, kind := range variant.Kinds {
		rules.Pieces = append(rules.Pieces, game.Piece{
			Letter: kind.Letter, Name: kind.Name, Value: kind.Value, About: kind.About, Diagram: kind.Movement.Diagram(),
		})
	}
	return rules
}

func (v *variantGame) String() string { return v.game.FEN() }

// fairySquares is by file, then rank. A square is the same on a board of any size.
var fairySquares = func() (all [maxSide][maxSide]fairy.Square) {
	largest, _ := fairy.NewBoard(maxSide, maxSide)
	for file := range int8(maxSide) {
		for rank := range int8(maxSide) {
			all[file][rank], _ = largest.Square(game.Square{File: file, Rank: rank}.String())
		}
	}
	return all
}()

func (v *variantGame) At(at game.Square) byte {
	if piece := v.game.Position().Board().At(fairySquares[at.File][at.Rank]); piece != 0 {
		return piece.Letter()
	}
	return 0
}

func (v *variantGame) Mover() game.Side {
	if v.game.Position().BlackToMove() {
		return game.Black
	}
	return game.White
}

func (v *variantGame) Result() game.Result {
	switch v.game.Ending() {
	case fairy.Ongoing:
		return game.Result{}
	case fairy.Checkmate:
		return game.Result{Winner: v.Mover().Other(), Ending: game.Checkmate}
	case fairy.RoyalCaptured:
		return game.Result{Winner: v.Mover().Other(), Ending: game.KingCaptured}
	case fairy.Stalemate:
		return game.Result{Ending: game.Stalemate}
	case fairy.Repetition:
		return game.Result{Ending: game.Repetition}
	default:
		return game.Result{Ending: game.NoProgress}
	}
}

func (v *variantGame) checked() string {
	if royal, check := v.game.Position().Check(); check {
		return royal.String()
	}
	return ""
}

func (v *variantGame) mayWin(side pb.Side) bool { return v.game.Position().MayWin(side == Black) }

func (v *variantGame) Play(name string) (game.Position, error) {
	next, move, err := v.game.Play(strings.ToLower(name))
	return &variantGame{game: next, last: move}, err
}

func (v *variantGame) narrate(name string, next game.Position) *pb.Action {
	return v.describe(strings.ToLower(name), next.(*variantGame).last)
}

func (v *variantGame) Chance(side game.Side) float64 {
	chance := 0.5
	if result := v.Result(); result.Ending == game.Ongoing {
		chance = fairybot.Chance(v.game)
	} else if result.Winner != game.Nobody {
		chance = 0
	}
	if side != v.Mover() {
		return 1 - chance
	}
	return chance
}

func (v *variantGame) Plan(level bot.Level, random *rand.Rand, timeUp func() bool) ([]string, error) {
	return []string{fairybot.Choose(level.Nearest(topFairyLevel), v.game, random, timeUp)}, nil
}
