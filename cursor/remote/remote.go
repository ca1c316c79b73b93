// Package remote turns the raw key events of one input source into presses.
//
// It remembers which keys are down, so that a held arrow is told from a new press
// and an OK that went down on one screen cannot confirm something on the next.
package remote

// Button is a key of the remote. The arrows have the values of cursor.Direction.
type Button uint8

// The buttons.
const (
	Up Button = iota
	Down
	Left
	Right
	OK
	Back
	Menu
)

// Phase is what happened to a button.
type Phase uint8

// The phases.
const (
	Pressed  Phase = iota // it went down, or is reported down again
	Repeated              // it is still down
	Released              // it came up
	Tapped                // a whole press: Pressed, then Released
)

// Remote is the keys of one input source. In the zero value none is down and the
// app is in the foreground. It is not safe for concurrent use.
type Remote struct {
	held    uint8 // a bit for each Button
	armed   bool
	blurred bool
}

// Key records an event and reports whether the button takes effect now and, for
// an arrow, whether as the repeat of a held key.
//
// Arrows fire while down. OK fires on release, if it was armed. Back and Menu
// fire on any release, because Vega reports nothing else for Back. Nothing fires
// while blurred. Unknown buttons and phases are ignored.
func (r *Remote) Key(b Button, p Phase) (fired, repeat bool) {
	if b > Menu {
		return false, false
	}
	switch p {
	case Pressed, Repeated:
		return r.down(b, p == Repeated || r.Held(b))
	case Released:
		return r.up(b), false
	case Tapped:
		fired, repeat = r.down(b, r.Held(b))
		return r.up(b) || fired, repeat
	default:
		return false, false
	}
}

func (r *Remote) down(b Button, again bool) (fired, repeat bool) {
	r.held |= 1 << b
	if b == OK && !again && !r.blurred {
		r.armed = true
	}
	fired = b <= Right && !r.blurred
	return fired, fired && again
}

func (r *Remote) up(b Button) (fired bool) {
	r.held &^= 1 << b
	if b == OK {
		fired, r.armed = r.armed, false
		return fired
	}
	return b > OK && !r.blurred
}

// Held reports whether b went down and no release has been seen since.
func (r *Remote) Held(b Button) bool { return r.held&(1<<b) != 0 }

// Armed reports whether OK is down and will fire on release: the time to draw it pressed.
func (r *Remote) Armed() bool { return r.armed }

// Cancel discards an OK that is down. Call it when what OK would do changes.
// Keys stay held until they are released.
func (r *Remote) Cancel() { r.armed = false }

// SetBlurred records that the app left or regained the foreground. Leaving it cancels OK.
func (r *Remote) SetBlurred(blurred bool) {
	r.blurred = blurred
	if blurred {
		r.Cancel()
	}
}

// Blurred reports whether the app is out of the foreground.
func (r *Remote) Blurred() bool { return r.blurred }

// Restore replaces the held keys with those that a returning client reports.
// Armed counts only if OK is among them and the app is in the foreground.
func (r *Remote) Restore(held []Button, armed bool) {
	r.held = 0
	for _, b := range held {
		if b <= Menu {
			r.held |= 1 << b
		}
	}
	r.armed = armed && r.Held(OK) && !r.blurred
}
