package table

import (
	"time"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Focus returns the focus as it is now. A bot has none.
func (t *Table) Focus() stage.Focus {
	if !t.personChoosing() {
		return stage.Focus{Count: t.Stamp.Focus}
	}
	return t.Surface.Focus()
}

func (t *Table) personChoosing() bool { return t.Entry != nil && !t.mover().isBot() }

// board returns the board as the mover sees it.
func (t *Table) board() cursor.Board {
	board := t.game.Size()
	board.Flipped = t.game.Mover() == games.Black && (!t.hotSeat() || t.mover().TurnBoard)
	return board
}

// placeCursor starts the entry of the mover's next action, if there is one.
func (t *Table) placeCursor() {
	t.Entry = nil
	moves := t.game.Moves()
	if len(moves) == 0 {
		return
	}
	board := t.board()
	previous := board.Seed()
	if at := t.mover().cursor; at != nil {
		previous = *at
	}
	t.Entry = entry.New(board, moves, previous)
}

// leaveCursor remembers where an action ended. Two on one remote share a cursor.
func (t *Table) leaveCursor(name string) {
	square, _ := cursor.ParseSquare(name)
	t.mover().cursor = &square
	if t.hotSeat() {
		t.seat(games.Other(t.game.Mover())).cursor = &square
	}
}

// orient follows the mover's settings. They are not stored, so when they first
// arrive the cursor is placed again, as it would have been with them.
func (t *Table) orient(first bool) {
	switch {
	case t.Entry == nil:
	case first:
		t.placeCursor()
	default:
		t.Entry.Turn(t.board())
	}
}

func (t *Table) checkChoosing(side pb.Side) error {
	switch {
	case t.underWay() && (side != t.game.Mover() || side != t.awaited()):
		return stage.ErrNotYourTurn
	case t.Entry == nil:
		return stage.ErrNotNow
	default:
		return nil
	}
}

func (t *Table) mayChoose(side pb.Side) bool { return t.checkChoosing(side) == nil }

func (t *Table) arrow(side pb.Side, direction cursor.Direction, repeat bool) error {
	if err := t.checkChoosing(side); err != nil {
		return err
	}
	t.Arrow(direction, repeat)
	return nil
}

func (t *Table) choose(side pb.Side) ([]*stored.Event, error) {
	if err := t.checkChoosing(side); err != nil {
		return nil, err
	}
	if move := t.Choose(); move != "" {
		return t.act(move)
	}
	return nil, nil
}

// point moves the focus to what was clicked and chooses it. A click anywhere
// else puts the piece down.
func (t *Table) point(side pb.Side, c stage.Command, now time.Time) ([]*stored.Event, error) {
	if t.Entry == nil {
		return t.ok(side, now)
	}
	if err := t.checkChoosing(side); err != nil {
		return nil, err
	}
	if hit, err := t.Aim(c); err != nil {
		return nil, err
	} else if !hit {
		return nil, t.back(side)
	}
	return t.choose(side)
}

func (t *Table) back(side pb.Side) error {
	if err := t.checkChoosing(side); err != nil {
		return err
	}
	t.Entry.Back(t.autoPlays())
	t.ChoiceChanged()
	return nil
}

func (t *Table) menu(side pb.Side) {
	if t.mayChoose(side) {
		t.Entry.Menu()
		t.ChoiceChanged()
	}
}

func (t *Table) restore(side pb.Side, seen stage.Revision, focus stage.Focus) error {
	if !t.mayChoose(side) {
		return nil
	}
	return t.Restore(seen, focus)
}

// Inherit carries over the focus and input numbers from an earlier load of the
// same table, if nothing has been stored since.
func (t *Table) Inherit(earlier *Table) {
	if earlier.Stamp.Position != t.Stamp.Position || earlier.lastPlay != t.lastPlay {
		return
	}
	if t.restore(t.game.Mover(), earlier.Stamp.Revision, earlier.Focus()) != nil {
		return
	}
	for i, s := range earlier.seats {
		t.seats[i].run, t.seats[i].seq = s.run, s.seq
	}
}
