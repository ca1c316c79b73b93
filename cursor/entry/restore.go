package entry

import (
	"slices"

	"github.com/rollroom/rollroom/cursor"
)

// Restore puts back a focus read from [Entry.Path], [Entry.Cursor] and
// [Entry.Options]; option is -1 if none is open. It reports false and changes
// nothing unless a person could have reached that focus.
//
// Nothing says who chose a restored path, so one that differs from the present
// path leaves the move to the person.
func (e *Entry) Restore(path []cursor.Square, at cursor.Square, option int) bool {
	for i, square := range path {
		if _, goesOn := e.moves.after(path[:i], square); !goesOn {
			return false
		}
	}
	if !e.canFocus(path, at) {
		return false
	}
	var options []string
	if option != -1 {
		if options = e.optionsAt(path, at); option < 0 || option >= len(options) {
			return false
		}
	}
	if !slices.Equal(path, e.path) {
		e.path, e.automatic = slices.Clone(path), false
		e.offer()
	}
	e.at, e.options, e.option = at, options, option
	return true
}
