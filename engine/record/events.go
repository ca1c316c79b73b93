package record

import (
	"fmt"
	"sort"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

type eventKind uint8

const (
	otherEvent eventKind = iota
	doubleOffer
	doubleAccept
	doubleDecline
)

var eventKinds = jsonfile.Spell(map[eventKind]string{
	doubleOffer:   "double_offer double_offered",
	doubleAccept:  "double_accept double_accepted",
	doubleDecline: "double_decline double_declined",
})

func (r *Record) readEvents(events jsonfile.Field) error {
	if events.Value != nil && !events.IsList() {
		return fmt.Errorf("%q must be a list", events.Name())
	}
	count := 0
	for event := range events.Entries() {
		if count++; count > maxEntries {
			return tooMany(events.Name(), maxEntries)
		}
		if err := r.addEvent(event); err != nil {
			return fmt.Errorf("event %d: %w", count, err)
		}
	}
	return nil
}

// addEvent keeps the answers to doubles. An accepted one belongs before the
// offerer's first roll from the event's turn on.
func (r *Record) addEvent(event jsonfile.Value) error {
	var kind stated[eventKind]
	var actor stated[engine.Side]
	var turn stated[int]
	err := readFields(event, eventFields, func(m meaning, f jsonfile.Field) error {
		text, err := looseOf(f.Value)
		if err != nil {
			return err
		}
		switch side, isSide := sides[text.lower()]; {
		case m == numberOfTurn:
			return turn.set(f.Name(), int(text.number()))
		case m == moverOfTurn && isSide:
			return actor.set(f.Name(), side)
		case m == typeOfEvent && eventKinds.Meaning(text.lower()) != otherEvent:
			return kind.set(f.Name(), eventKinds.Meaning(text.lower()))
		default:
			return nil
		}
	})
	r.Doubling = r.Doubling || kind.value != otherEvent
	switch kind.value {
	case doubleDecline:
		r.Termination = doubleDeclined
	case doubleAccept:
		at := sort.Search(len(r.Turns), func(i int) bool { return r.Turns[i].number >= turn.value })
		if actor.field != "" && actor.value == r.moverOf(at) {
			at++
		}
		if at < len(r.Turns) {
			r.Turns[at].Doubled = true
		}
	default:
	}
	return err
}
