package engine

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

var (
	errOver       = errors.New("the game is over")
	errNotRolled  = errors.New("the dice have not been rolled")
	errRolled     = errors.New("the dice have already been rolled")
	errUnfinished = errors.New("the turn is not finished: another die can be played")
)

// Game is a position and the turn in progress. It is a plain value: a copy is
// independent of the original, and two can be compared with ==. A method that
// fails leaves the game as it was. Start from [NewGame] or [ParseDFEN].
type Game struct {
	board   position
	move    int     // the move number, raised after Black's turn
	roll    [3]Kind // zero before the roll; a DFEN may fill fewer than three
	unspent pool
	usable  pool // the unspent dice that are worth searching
	spare   int  // how many usable dice a full turn leaves over
}

var usualArray = func() Game {
	game, err := ParseDFEN("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
	if err != nil {
		panic(err)
	}
	return game
}()

// NewGame returns the usual array, with White to roll.
func NewGame() Game { return usualArray }

// Mover returns the side whose turn it is. After a king capture that is the winner.
func (g Game) Mover() Side { return g.board.mover }

// At returns the piece on a square.
func (g Game) At(s Square) Piece { return g.board.at(s) }

// Rolled reports whether the mover has rolled. It holds until [Game.EndTurn].
func (g Game) Rolled() bool { return g.roll[0] != 0 }

// Roll starts the mover's turn with these dice.
func (g *Game) Roll(dice [3]Kind) error {
	if g.Outcome() != Ongoing {
		return errOver
	}
	if g.Rolled() {
		return errRolled
	}
	for _, kind := range dice {
		if kind < Pawn || kind > King {
			return fmt.Errorf("a die shows 1 to 6, not %d", kind)
		}
	}
	g.startTurn(dice)
	return nil
}

func (g *Game) startTurn(roll [3]Kind) {
	g.roll = roll
	for i, kind := range roll {
		if kind != 0 {
			g.unspent |= dieAt(i, kind)
		}
	}
	g.usable = g.board.usable(g.unspent)
	g.spare = g.board.fewestLeft(g.usable)
}

// acting reports whether the mover has an action to play.
func (g *Game) acting() bool { return g.usable.count() > g.spare }

// Dice returns the current roll in the order rolled, or nil before the roll.
func (g Game) Dice() []Die {
	if !g.Rolled() {
		return nil
	}
	playable := g.board.playable(g.usable, g.spare)
	dice := make([]Die, 0, len(g.roll))
	for i, kind := range g.roll {
		if die := dieAt(i, kind); kind != 0 {
			dice = append(dice, Die{Kind: kind, Spent: g.unspent&die == 0, Playable: playable&die != 0})
		}
	}
	return dice
}

// Actions appends to dst the actions that may be played next: those that
// continue a turn which was legal at the roll. There are none before the roll,
// on a pass, once the turn is complete, or when the game is over.
func (g Game) Actions(dst []Action) []Action {
	var buffer actionBuffer
	for _, a := range g.board.actions(buffer[:0], g.usable) {
		if g.board.allows(a, g.usable, g.spare) {
			dst = append(dst, a)
		}
	}
	return dst
}

// Turns yields every legal way to finish the turn, and nothing when
// [Game.Actions] is empty. There can be millions. The slice is overwritten by
// the next turn: clone it to keep it, and do not change it.
func (g Game) Turns() iter.Seq[[]Action] {
	return func(yield func([]Action) bool) {
		g.board.walk(make([]Action, 0, len(g.roll)), g.usable, g.spare, yield)
	}
}

// Play carries out one of [Game.Actions]. For any other action, the error says
// which rule forbids it.
func (g *Game) Play(a Action) error {
	if err := g.judge(a); err != nil {
		return fmt.Errorf("%v is not legal: %w", a, err)
	}
	wins := g.board.capturesKing(a)
	spent := g.usable &^ g.board.play(a, g.usable)
	g.unspent &^= spent
	g.usable &^= spent
	if wins {
		g.usable, g.spare = 0, 0
	}
	return nil
}

func (g *Game) judge(a Action) error {
	piece := g.board.at(a.From())
	switch {
	case g.Outcome() != Ongoing:
		return errOver
	case !g.Rolled():
		return errNotRolled
	case piece.Kind == 0 || piece.Side != g.Mover():
		return fmt.Errorf("%v has no piece on %v", g.Mover(), a.From())
	case !g.usable.has(piece.Kind):
		return fmt.Errorf("no unspent die shows a %v", piece.Kind)
	}

	destination := g.board.destinations(piece.Kind, a.From(), g.usable) & a.To().bit()
	var buffer [4]Action
	spellings := g.board.appendActions(buffer[:0], piece.Kind, a.From(), destination)
	switch {
	case destination == 0 && g.board.castles(a):
		return errors.New("castling needs the right, an empty path, a king die and a rook die")
	case destination == 0:
		return fmt.Errorf("the %v on %v cannot move to %v", piece.Kind, a.From(), a.To())
	case !slices.Contains(spellings, a) && a.Promotion() == 0:
		return errors.New("the pawn must promote to q, r, b or n")
	case !slices.Contains(spellings, a):
		return errors.New("only a pawn that reaches the last rank without capturing the king promotes")
	case !g.board.allows(a, g.usable, g.spare):
		return errors.New("a turn must spend as many dice as it can, or capture the king")
	}
	return nil
}

// EndTurn hands the dice to the other side after a complete turn or a pass, and
// may thereby draw the game. A turn that captures the king is never ended.
func (g *Game) EndTurn() error {
	switch {
	case g.Outcome() != Ongoing:
		return errOver
	case !g.Rolled():
		return errNotRolled
	case g.acting():
		return errUnfinished
	}
	if g.Mover() == Black {
		g.move++
	}
	g.board.handTo(g.Mover().Other())
	*g = Game{board: g.board, move: g.move}
	return nil
}
