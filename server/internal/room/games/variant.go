package games

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/internal/fairy"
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
const maxCompiled = 512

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
	switch v.game.Outcome() {
	case fairy.Undecided:
		return game.Result{}
	case fairy.Won:
		return game.Result{Winner: v.Mover(), Ending: game.ByRule}
	case fairy.Lost:
		return game.Result{Winner: v.Mover().Other(), Ending: game.ByRule}
	default:
		return game.Result{Ending: game.ByRule}
	}
}

var fairyEndings = [...]pb.Ending{
	fairy.Checkmate:      pb.Ending_ENDING_CHECKMATE,
	fairy.RoyalCaptured:  pb.Ending_ENDING_KING_CAPTURED,
	fairy.Stalemate:      pb.Ending_ENDING_STALEMATE,
	fairy.Repetition:     pb.Ending_ENDING_REPETITION,
	fairy.NoProgress:     pb.Ending_ENDING_NO_PROGRESS,
	fairy.GoalReached:    pb.Ending_ENDING_GOAL_REACHED,
	fairy.Extinct:        pb.Ending_ENDING_EXTINCTION,
	fairy.ChecksGiven:    pb.Ending_ENDING_CHECKS_GIVEN,
	fairy.PerpetualCheck: pb.Ending_ENDING_PERPETUAL_CHECK,
	fairy.LinedUp:        pb.Ending_ENDING_BY_RULE,
}

func (v *variantGame) ending() pb.Ending {
	switch ending, lost := v.game.Ending(), v.game.Outcome() == fairy.Lost; {
	case ending == fairy.Checkmate && !lost:
		return pb.Ending_ENDING_BY_RULE
	case ending == fairy.Stalemate && lost:
		return pb.Ending_ENDING_NO_MOVES
	default:
		return fairyEndings[ending]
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

func (v *variantGame) narrate(name string, next game.Position) Action {
	return v.describe(strings.ToLower(name), next.(*variantGame).last)
}

func (v *variantGame) Chance(side game.Side) float64 {
	chance := 0.5
	if result := v.Result(); result.Ending == game.Ongoing {
		chance = fairybot.QuickChance(v.game)
	} else if result.Winner == v.Mover() {
		chance = 1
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
