package table

import (
	"time"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/rules"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Focus is the mover's cursor and piece in hand. Both are empty unless a person
// is choosing an action.
type Focus struct {
	Count  uint32 // Revision.Focus
	Cursor string
	InHand string
	Option int // the focused option, from 1; 0 when none is being chosen
}

// Focus returns the focus as it is now.
func (t *Table) Focus() Focus {
	focus := Focus{Count: t.stamp.Focus}
	if !t.personChoosing() {
		return focus
	}
	focus.Cursor = t.entry.Cursor().String()
	if path := t.entry.Path(); len(path) > 0 {
		focus.InHand = path[0].String()
	}
	if options, focused := t.entry.Options(); len(options) > 0 {
		focus.Option = focused + 1
	}
	return focus
}

func (t *Table) personChoosing() bool { return t.entry != nil && !t.mover().isBot() }

// board returns the board as the mover sees it.
func (t *Table) board() cursor.Board {
	board := t.game.Size()
	board.Flipped = t.game.Mover() == rules.Black && (!t.hotSeat() || t.mover().TurnBoard)
	return board
}

// placeCursor starts the entry of the mover's next action, if there is one.
func (t *Table) placeCursor() {
	t.entry = nil
	moves := t.game.Moves()
	if len(moves) == 0 {
		return
	}
	board := t.board()
	previous := board.Seed()
	if at := t.mover().cursor; at != nil {
		previous = *at
	}
	t.entry = entry.New(board, moves, previous)
}

// leaveCursor remembers where an action ended. Two on one remote share a cursor.
func (t *Table) leaveCursor(name string) {
	square, _ := cursor.ParseSquare(name)
	t.mover().cursor = &square
	if t.hotSeat() {
		t.seat(rules.Other(t.game.Mover())).cursor = &square
	}
}

// orient follows the mover's settings. They are not stored, so when they first
// arrive the cursor is placed again, as it would have been with them.
func (t *Table) orient(first bool) {
	switch {
	case t.entry == nil:
	case first:
		t.placeCursor()
	default:
		t.entry.Turn(t.board())
	}
}

func (t *Table) checkChoosing(side pb.Side) error {
	switch {
	case t.underWay() && (side != t.game.Mover() || side != t.awaited()):
		return ErrNotYourTurn
	case t.entry == nil:
		return ErrNotNow
	default:
		return nil
	}
}

func (t *Table) mayChoose(side pb.Side) bool { return t.checkChoosing(side) == nil }

func (t *Table) arrow(side pb.Side, direction cursor.Direction, repeat bool) error {
	if err := t.checkChoosing(side); err != nil {
		return err
	}
	if !t.entry.Arrow(direction, repeat) {
		return nil
	}
	t.stamp.Focus++
	t.change = max(t.change, FocusChanged)
	if options, _ := t.entry.Options(); len(options) > 0 {
		t.change = SceneChanged
	}
	return nil
}

// choose is OK on the cursor's square or the focused option.
func (t *Table) choose(side pb.Side) ([]*stored.Event, error) {
	if err := t.checkChoosing(side); err != nil {
		return nil, err
	}
	if move, ok := t.entry.Completes(); ok {
		return t.act(move.Name)
	}
	t.entry.OK()
	t.choiceChanged()
	return nil, nil
}

// point moves the focus to what was clicked and chooses it. A click anywhere
// else puts the piece down.
func (t *Table) point(side pb.Side, c Command, now time.Time) ([]*stored.Event, error) {
	if t.entry == nil {
		return t.ok(side, now)
	}
	if err := t.checkChoosing(side); err != nil {
		return nil, err
	}
	var hit bool
	if c.Verb == PointOption {
		hit = t.entry.PointOption(c.Option)
	} else if square, ok := cursor.ParseSquare(c.Text); ok {
		hit = t.entry.Point(square)
	} else {
		return nil, phrase.ErrMalformed
	}
	if !hit {
		return nil, t.back(side)
	}
	return t.choose(side)
}

func (t *Table) back(side pb.Side) error {
	if err := t.checkChoosing(side); err != nil {
		return err
	}
	t.entry.Back(t.autoPlays())
	t.choiceChanged()
	return nil
}

func (t *Table) menu(side pb.Side) {
	if t.mayChoose(side) {
		t.entry.Menu()
		t.choiceChanged()
	}
}

// choiceChanged follows every change to the choices on offer.
func (t *Table) choiceChanged() {
	t.stamp.Focus++
	t.stamp.Context++
	t.change = SceneChanged
}

// restore puts back the focus that a mover last saw in an earlier epoch, so
// that the keys pressed since then still mean what they did.
func (t *Table) restore(side pb.Side, seen Revision, focus Focus) error {
	if seen.Epoch == t.stamp.Epoch || !t.mayChoose(side) || t.stamp.Stale(seen, true) {
		return nil
	}
	at, ok := cursor.ParseSquare(focus.Cursor)
	var path []cursor.Square
	if inHand, held := cursor.ParseSquare(focus.InHand); held {
		path = append(path, inHand)
	}
	if !ok || !t.entry.Restore(path, at, focus.Option-1) {
		return ErrNotNow
	}
	t.choiceChanged()
	return nil
}

// Inherit carries over the focus and input numbers from an earlier load of the
// same table, if nothing has been stored since.
func (t *Table) Inherit(earlier *Table) {
	if earlier.stamp.Position != t.stamp.Position {
		return
	}
	if t.restore(t.game.Mover(), earlier.stamp.Revision, earlier.Focus()) != nil {
		return
	}
	for i, s := range earlier.seats {
		t.seats[i].run, t.seats[i].seq = s.run, s.seq
	}
}
