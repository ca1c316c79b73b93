package entry

import "github.com/rollroom/rollroom/cursor"

// Completes returns the move that OK would complete now. It changes nothing.
// Where only one move ends on the cursor, its option is not asked for unless it is to be confirmed.
func (e *Entry) Completes() (Move, bool) {
	path := e.pathToCursor()
	skip := 0
	if e.choosingOption() {
		skip = e.option
	} else if count, goesOn := e.moves.after(path, e.at); count != 1 || goesOn || e.moves.asks(path, e.at) {
		return Move{}, false
	}
	for _, m := range e.moves.all {
		if e.moves.leadsTo(m, path, e.at) {
			if skip == 0 {
				return e.moves.unpack(m), true
			}
			skip--
		}
	}
	return Move{}, false
}

// OK is a person's press that completes no move: it picks up the piece under the
// cursor, steps on, or opens the options. It leaves the rest of the move to the person.
func (e *Entry) OK() {
	e.automatic = false
	e.advance()
}

func (e *Entry) advance() {
	if e.choosingOption() {
		return
	}
	path := e.pathToCursor()
	switch _, goesOn := e.moves.after(path, e.at); {
	case goesOn:
		path = append(path, e.at)
		e.path = path
		e.offer()
		e.at = e.landing()
	case e.moves.asks(path, e.at):
		e.path = path
		e.offer()
		e.options, e.option = e.optionsAt(path, e.at), 0
	}
}

// pathToCursor is the path that OK would extend: none if the cursor was pointed
// at another movable piece.
func (e *Entry) pathToCursor() []cursor.Square {
	if e.arrows.Contains(e.at) {
		return e.path
	}
	return nil
}

// Back does the first that applies: it stops a pending automatic press, closes
// the options, or undoes the last square and returns the cursor to it. False means
// that there was nothing to undo, and the caller opens its menu. In every case it
// leaves the rest of the move to the person.
func (e *Entry) Back(autoEnabled bool) (handled bool) {
	handled = e.CanBack(autoEnabled)
	switch {
	case autoEnabled && e.AutoPending():
	case e.choosingOption():
		e.options = nil
	default:
		e.keep(len(e.path) - 1)
	}
	e.automatic = false
	return handled
}

// CanBack returns what [Entry.Back] would, and changes nothing.
func (e *Entry) CanBack(autoEnabled bool) bool {
	return autoEnabled && e.AutoPending() || e.choosingOption() || len(e.path) > 0
}

// Menu closes any options, puts the piece down and leaves the move to the person.
func (e *Entry) Menu() {
	e.automatic, e.options = false, nil
	e.keep(0)
}

// keep undoes all but the first squares of the path, if it has more.
func (e *Entry) keep(count int) {
	if count >= 0 && count < len(e.path) {
		e.at, e.path = e.path[count], e.path[:count]
		e.offer()
	}
}
