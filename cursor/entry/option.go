package entry

import "github.com/rollroom/rollroom/cursor"

// Options returns the open options, in the order of their moves, and the index of
// the one in focus. With none open it returns nil and -1. A move without an option
// that shares its squares with others is listed by its name.
func (e *Entry) Options() (names []string, focused int) {
	if !e.choosingOption() {
		return nil, -1
	}
	return e.options, e.option
}

// PointOption focuses an option that a mouse or finger chose, so that the caller
// can go on as for OK. It reports false if no such option is open.
func (e *Entry) PointOption(index int) bool {
	if index < 0 || index >= len(e.options) {
		return false
	}
	e.option = index
	return true
}

func (e *Entry) choosingOption() bool { return len(e.options) > 0 }

// optionsAt returns the options that OK on a square would open, if any.
func (e *Entry) optionsAt(path []cursor.Square, square cursor.Square) []string {
	if !e.moves.asks(path, square) {
		return nil
	}
	var names []string
	for _, m := range e.moves.all {
		if e.moves.leadsTo(m, path, square) {
			names = append(names, e.moves.label(m))
		}
	}
	return names
}

// stepOption treats the options like a row of the board: a new press cycles past
// the end, and a held key stops there.
func (e *Entry) stepOption(d cursor.Direction, repeat bool) (moved bool) {
	next := e.option
	switch d {
	case cursor.Down, cursor.Right:
		next++
	case cursor.Up, cursor.Left:
		next--
	default:
		return false
	}
	if !repeat {
		next = (next + len(e.options)) % len(e.options)
	}
	return e.PointOption(next)
}
