package table

import (
	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// focus is the mover's cursor and piece in hand.
type focus struct {
	match   *match
	surface *stage.Surface
}

// current returns the focus as it is now. A bot has none.
func (f *focus) current() stage.Focus {
	if !f.personChoosing() {
		return stage.Focus{Count: f.surface.Stamp.Focus}
	}
	return f.surface.Focus()
}

func (f *focus) personChoosing() bool { return f.surface.Entry != nil && !f.match.mover().isBot() }

// board returns the board as the mover sees it.
func (f *focus) board() cursor.Board {
	board := f.match.game.Size()
	board.Flipped = f.match.game.Mover() == games.Black && (!f.match.hotSeat() || f.match.mover().TurnBoard)
	return board
}

// placeCursor starts the entry of the mover's next action, if there is one.
func (f *focus) placeCursor() {
	f.surface.Entry = nil
	moves := f.match.game.Moves()
	if len(moves) == 0 {
		return
	}
	board := f.board()
	previous := board.Seed()
	if at := f.match.mover().cursor; at != nil {
		previous = *at
	}
	f.surface.Entry = entry.New(board, moves, previous)
}

// leaveCursor remembers where an action ended. Two on one remote share a cursor.
func (f *focus) leaveCursor(name string) {
	square, _ := cursor.ParseSquare(name)
	f.match.mover().cursor = &square
	if f.match.hotSeat() {
		f.match.seat(games.Other(f.match.game.Mover())).cursor = &square
	}
}

// orient follows the mover's settings. They are not stored, so when they first
// arrive the cursor is placed again, as it would have been with them.
func (f *focus) orient(first bool) {
	switch {
	case f.surface.Entry == nil:
	case first:
		f.placeCursor()
	default:
		f.surface.Entry.Turn(f.board())
	}
}

func (f *focus) checkChoosing(side pb.Side) error {
	switch {
	case f.match.underWay() && (side != f.match.game.Mover() || side != f.match.awaited()):
		return stage.ErrNotYourTurn
	case f.surface.Entry == nil:
		return stage.ErrNotNow
	default:
		return nil
	}
}

func (f *focus) mayChoose(side pb.Side) bool { return f.checkChoosing(side) == nil }

func (f *focus) arrow(side pb.Side, direction cursor.Direction, repeat bool) error {
	if err := f.checkChoosing(side); err != nil {
		return err
	}
	f.surface.Arrow(direction, repeat)
	return nil
}

func (f *focus) back(side pb.Side) error {
	if err := f.checkChoosing(side); err != nil {
		return err
	}
	f.surface.Entry.Back(f.autoPlays())
	f.surface.ChoiceChanged()
	return nil
}

func (f *focus) menu(side pb.Side) {
	if f.mayChoose(side) {
		f.surface.Entry.Menu()
		f.surface.ChoiceChanged()
	}
}

func (f *focus) restore(side pb.Side, seen stage.Revision, focus stage.Focus) error {
	if !f.mayChoose(side) {
		return nil
	}
	return f.surface.Restore(seen, focus)
}
