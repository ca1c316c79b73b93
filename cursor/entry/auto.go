package entry

// AutoPending reports whether OK may press itself now, were the setting on: all
// moves share their squares, the person has not pressed OK, Back or Menu, and no
// option is waiting to be chosen.
func (e *Entry) AutoPending() bool { return e.automatic && !e.choosingOption() }

// AutoOK is an automatic press that completes no move; ask [Entry.Completes] first.
// It does nothing unless [Entry.AutoPending], so a press that comes late is harmless.
func (e *Entry) AutoOK() {
	if e.AutoPending() {
		e.advance()
	}
}

// onlyChoice reports whether there are moves and they differ in their option at most.
func (l *moveList) onlyChoice() bool {
	if len(l.all) == 0 {
		return false
	}
	first := l.all[0]
	squares := l.squares[:first.length]
	for _, m := range l.all[1:] {
		if m.length != first.length || !l.follows(m, squares) {
			return false
		}
	}
	return true
}
