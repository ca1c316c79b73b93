package stage

import (
	"errors"
	"strings"
)

var errOtherHistory = errors.New("the log is not the one that was handed over")

// Place is where a surface stands, for another load of the same log to go on from.
type Place struct {
	Stamp Stamp
	Focus Focus
	// Automatic says that the next change would come without a key.
	Automatic bool
}

// Place returns where the surface stands now.
func (s *Surface) Place() Place {
	return Place{Stamp: s.Stamp, Focus: s.Focus(), Automatic: s.Entry != nil && s.Entry.AutoPending()}
}

// GoOnFrom puts a surface that has just been loaded in an earlier load's place, epoch
// and all, so that every key means what it did there. After an error it keeps its own epoch.
func (s *Surface) GoOnFrom(place Place) error {
	if place.Stamp.Position != s.Stamp.Position {
		return errOtherHistory
	}
	if s.Entry != nil {
		if !place.Automatic {
			s.Entry.Menu()
		}
		for range strings.FieldsSeq(place.Focus.InHand + " " + place.Focus.Via) {
			s.Entry.AutoOK()
		}
		if !s.refocus(place.Focus) {
			return errOtherHistory
		}
	}
	s.Stamp = place.Stamp
	s.Redraw()
	return nil
}
