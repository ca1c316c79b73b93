package stage

import (
	"slices"
	"strings"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Change says how much of what viewers see is out of date.
type Change uint8

// The changes, from least to most.
const (
	Unchanged Change = iota
	FocusChanged
	SceneChanged
)

// Focus is the mover's cursor and piece in hand. Both are empty unless a person
// is choosing an action.
type Focus struct {
	Count  uint32 // Revision.Focus
	Cursor string
	InHand string
	Via    string // the squares chosen since, with spaces between
	Option int    // the focused option, from 1; 0 when none is being chosen
}

// Surface is where keys meet a reducer: the entry of an action, and the revision
// that stamps each change. A match and a review have one each.
type Surface struct {
	Stamp  Stamp
	Entry  *entry.Entry // nil unless there is an action to choose
	change Change
}

// Position returns the length of the log.
func (s *Surface) Position() int { return int(s.Stamp.Position) }

// TakeChange returns what has changed since it was last called.
func (s *Surface) TakeChange() Change {
	change := s.change
	s.change = Unchanged
	return change
}

// Redraw records a change that leaves keys meaning what they did.
func (s *Surface) Redraw() { s.change = SceneChanged }

// MeaningChanged makes the keys from before the latest event stale.
func (s *Surface) MeaningChanged() {
	s.Stamp.MeaningAt = s.Stamp.Position
	s.Stamp.Context++
}

// ChoiceChanged follows every change to the choices on offer.
func (s *Surface) ChoiceChanged() {
	s.Stamp.Focus++
	s.Stamp.Context++
	s.Redraw()
}

// ChangedByItself is ChoiceChanged where no key asked for it, so that an OK on its way is stale.
func (s *Surface) ChangedByItself() {
	s.ChoiceChanged()
	s.Stamp.AutoAt = s.Stamp.Focus
}

// Focus returns the focus as it is now.
func (s *Surface) Focus() Focus {
	focus := Focus{Count: s.Stamp.Focus}
	if s.Entry == nil {
		return focus
	}
	focus.Cursor = s.Entry.Cursor().String()
	if path := s.Entry.Path(); len(path) > 0 {
		focus.InHand = path[0].String()
		for _, square := range path[1:] {
			focus.Via = strings.TrimPrefix(focus.Via+" "+square.String(), " ")
		}
	}
	if options, focused := s.Entry.Options(); len(options) > 0 {
		focus.Option = focused + 1
	}
	return focus
}

// The methods below need an Entry.

// Arrow moves the cursor, or the focus among options.
func (s *Surface) Arrow(direction cursor.Direction, repeat bool) {
	if !s.Entry.Arrow(direction, repeat) {
		return
	}
	s.Stamp.Focus++
	s.change = max(s.change, FocusChanged)
	if options, _ := s.Entry.Options(); len(options) > 0 {
		s.Redraw()
	}
}

// Choose is OK on the cursor's square or the focused option. It returns the
// name of the move that this completes, if any, and leaves that to be played.
func (s *Surface) Choose() (move string) {
	if move, ok := s.Entry.Completes(); ok {
		return move.Name
	}
	s.Entry.OK()
	s.ChoiceChanged()
	return ""
}

// Aim moves the focus to what a command points at, and reports whether that is a choice.
func (s *Surface) Aim(c Command) (hit bool, err error) {
	if c.Verb == PointOption {
		return s.Entry.PointOption(c.Option), nil
	}
	square, ok := cursor.ParseSquare(c.Text)
	if !ok {
		return false, text.ErrMalformed
	}
	return s.Entry.Point(square), nil
}

// Restore puts back the focus that a mover last saw in an earlier epoch, so
// that the keys pressed since then still mean what they did.
func (s *Surface) Restore(seen Revision, focus Focus) error {
	if seen.Epoch == s.Stamp.Epoch || s.Stamp.Stale(seen, true) {
		return nil
	}
	if !s.refocus(focus) {
		return ErrNotNow
	}
	s.ChoiceChanged()
	return nil
}

// refocus reports false, and changes nothing, unless keys could have reached the focus.
func (s *Surface) refocus(focus Focus) bool {
	at, ok := cursor.ParseSquare(focus.Cursor)
	var path []cursor.Square
	for name := range strings.FieldsSeq(focus.InHand + " " + focus.Via) {
		square, valid := cursor.ParseSquare(name)
		path, ok = append(path, square), ok && valid
	}
	return ok && s.Entry.Restore(path, at, focus.Option-1)
}

// maxSteered is the most choices whose arrow targets fit in a frame. Dice Chess has fewer.
const maxSteered = 32

// ShowChoices puts the entry's squares and options in a scene.
func (s *Surface) ShowChoices(scene *Scene) {
	choices := s.Entry.Choices()
	inHand := len(s.Entry.Path()) > 0
	const directions = 4
	// A few blocks cost less to make, and to collect, than four objects for each choice.
	indexes, plain, steered := make([]uint32, 0, 2*directions*len(choices)), make([]pb.Choice, len(choices)), make([]pb.Choice, len(choices))
	targets := func(from cursor.Square, repeat bool) []uint32 {
		for d := range cursor.Direction(directions) {
			to := s.Entry.Target(from, d, repeat)
			indexes = append(indexes, uint32(slices.IndexFunc(choices, func(c entry.Choice) bool { return c.Square == to })))
		}
		return slices.Clip(indexes[len(indexes)-directions:])
	}
	scene.Choices, scene.Steering = make([]*pb.Choice, len(choices)), make([]*pb.Choice, len(choices))
	for i, choice := range choices {
		square, mark := choice.Square.String(), markOf(choice, inHand)
		plain[i] = pb.Choice{Square: square, Mark: mark}
		steered[i] = pb.Choice{Square: square, Mark: mark, Press: targets(choice.Square, false), Repeat: targets(choice.Square, true)}
		scene.Choices[i], scene.Steering[i] = &plain[i], &steered[i]
	}
	if scene.Options, _ = s.Entry.Options(); len(scene.Options) > 0 || len(choices) > maxSteered {
		scene.Steering = scene.Choices // the arrows are choosing an option, or their targets would not fit
	}
}

func markOf(choice entry.Choice, inHand bool) pb.Mark {
	switch {
	case !inHand:
		return pb.Mark_MARK_PIECE
	case !choice.Final:
		return pb.Mark_MARK_STEP
	case choice.Castling:
		return pb.Mark_MARK_CASTLING
	case choice.Capture:
		return pb.Mark_MARK_CAPTURE
	case choice.First:
		return pb.Mark_MARK_FIRST_MOVE
	default:
		return pb.Mark_MARK_MOVE
	}
}
