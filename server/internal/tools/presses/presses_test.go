package presses

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/server/internal/tools/arena"
)

var (
	chessboard = cursor.Board{Files: 8, Ranks: 8}
	walking    = Strategy{Piece: Phase{Step, Stay}, Destination: Phase{Step, Stay}}
	unrepaired = Strategy{Piece: Phase{Cone, Sticky}, Destination: Phase{Cone, Likely}, Cycle: true}
)

func squares(names string) (all []cursor.Square) {
	for name := range strings.FieldsSeq(names) {
		square, _ := cursor.ParseSquare(name)
		all = append(all, square)
	}
	return all
}

func randomPlayer(t *testing.T) arena.Player {
	easy, err := arena.ParseEntrant("easy", arena.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return easy.New()
}

func TestWhereEachRuleJumps(t *testing.T) {
	for _, c := range []struct {
		rule           Rule
		cycle, flipped bool
		candidates     string // the cursor is on the first
		arrow          cursor.Direction
		want           string
	}{
		{Cone, false, false, "d2 b3 g5 d8", cursor.Up, "g5"},
		{Axis, false, false, "d2 b3 g5 d8", cursor.Up, "b3"},
		{Axis, false, false, "d2 b3 d6", cursor.Up, "d6"},
		{Nearest, false, false, "d2 b3 d6", cursor.Up, "b3"},
		{Nearest, false, true, "d7 b7 e7", cursor.Left, "e7"},
		{Axis, false, false, "f2 b2 d2", cursor.Right, "f2"},
		{Axis, true, false, "f2 b2 d2", cursor.Right, "b2"},
		{Cone, false, false, "f2 b2 d2", cursor.Right, "f2"},
		{Cone, true, false, "c2 a2 b1 d1 d3", cursor.Down, "b1"}, // the product repairs this one
	} {
		board, candidates := chessboard, squares(c.candidates)
		board.Flipped = c.flipped
		if got := newArrows(board, candidates, c.rule, c.cycle).targets(candidates[0])[c.arrow]; got.String() != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAStrandedSquareIsRecordedAndWalkedTo(t *testing.T) {
	c := choice{candidates: squares("a2 b1 c2 d1 d3"), wanted: squares("d1")[0], arrows: map[geometry]*arrows{}}
	var cost Cost
	if n := c.walk(chessboard, Phase{Cone, Stay}, true, squares("a2")[0], &cost); n != 4 || cost != (Cost{Unreachable: 1, Stranding: 1}) {
		t.Errorf("got %d and %+v", n, cost)
	}
}

func TestTurnsCountedByHand(t *testing.T) {
	const opening = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 "
	for _, c := range []struct {
		dfen, turn string
		strategy   Strategy
		want       Cost
	}{
		{opening + "RRN", "b1c3 a1b1 b1a1", walking, Cost{Piece: 4 + 4, Destination: 3 + 1 + 1, OK: 6}},
		{opening + "RRN", "b1c3 a1b1 b1a1", Strategy{Repair: true}, Cost{Piece: 1, Destination: 1, OK: 6}},
		{opening + "RRN", "b1c3 a1b1 b1a1", Strategy{Repair: true, Auto: true}, Cost{Piece: 1, Destination: 1, OK: 2}},
		{opening + "PKK", "e2e4 e1e2 e2e1", unrepaired, Cost{Destination: 1, OK: 6}},
		{"7k/P7/8/8/8/8/8/7K w - - 0 1 P", "a7a8q", Strategy{Repair: true, Auto: true}, Cost{OK: 1}},
	} {
		game, err := engine.ParseDFEN(c.dfen)
		if err != nil {
			t.Fatal(err)
		}
		var turn []engine.Action
		for word := range strings.FieldsSeq(c.turn) {
			action, _ := engine.ParseAction(word)
			turn = append(turn, action)
		}
		var got Cost
		(&replay{visit: func(a *action) { got.add(a.cost(c.strategy)) }}).turn(game, turn)
		if got != c.want {
			t.Errorf("%s under %+v: got %+v, want %+v", c.turn, c.strategy, got, c.want)
		}
	}
}

// This ties the evaluator's own placements and routes to the product's.
func TestTheModelOfOurCursorCostsWhatTheProductDoes(t *testing.T) {
	repaired := func(board cursor.Board, c choice) bool {
		product, plain := cursor.NewMap(board, c.candidates), newArrows(board, c.candidates, Cone, true)
		return slices.ContainsFunc(c.candidates, func(from cursor.Square) bool {
			return slices.ContainsFunc(directions[:], func(d cursor.Direction) bool { return product.Jump(from, d, false) != plain.targets(from)[d] })
		})
	}
	player, compared := randomPlayer(t), 0
	for deal := range uint64(20) {
		r := replay{visit: func(a *action) {
			if repaired(a.board, a.piece) || repaired(a.board, a.destinations) {
				return
			}
			compared++
			if model, product := a.cost(unrepaired), a.cost(Strategy{Repair: true}); model != product {
				t.Fatalf("deal %d, %s: the model counts %+v, the product %+v", deal, a.played.Name, model, product)
			}
		}}
		if _, err := arena.Play(t.Context(), player, player, 1, deal, r.turn); err != nil {
			t.Fatal(err)
		}
	}
	if compared < 1000 {
		t.Errorf("only %d actions were compared", compared)
	}
}

func TestTheMarginAgreesWithLeavingOutEachGame(t *testing.T) {
	const games = 16
	var (
		result         *Result
		presses, turns [games + 1]float64 // of the first n games
	)
	for n := 1; n <= games; n++ {
		study := Study{Player: randomPlayer(t), Games: n, Seed: 1, Strategies: []Strategy{walking}}
		var err error
		if result, err = study.Run(t.Context(), func(int) {}); err != nil {
			t.Fatal(err)
		}
		presses[n], turns[n] = float64(result.Rows[0].Cost.Total()), float64(result.Turns)
	}
	var squares float64
	for n := range games {
		without := (presses[games] - presses[n+1] + presses[n]) / (turns[games] - turns[n+1] + turns[n])
		shift := without - presses[games]/turns[games]
		squares += shift * shift
	}
	jackknife := 1.96 * math.Sqrt(squares*(games-1)/games)
	if margin := result.Margin(result.Rows[0]); math.Abs(margin/jackknife-1) > 0.15 {
		t.Errorf("the margin is %v, and the jackknife's %v", margin, jackknife)
	}
}
