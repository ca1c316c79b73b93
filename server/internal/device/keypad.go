package device

import (
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const codeLength = 6

// keypad collects a code in its layer's subject.
func (d *Device) keypad(l *layer) page {
	digit := func(n int) row {
		text := strconv.Itoa(n)
		return row{label: say("key."+text, text), choose: func() Effect { return d.typeDigit(n) }}
	}
	erase := func() Effect {
		l.subject = l.subject[:max(len(l.subject)-1, 0)]
		return nil
	}
	p := page{
		title:   say("join.title", "Join a game"),
		body:    []*pb.Text{say("keypad.body", "Enter the six digits shown on the other TV.")},
		typed:   &pb.Typed{Text: l.subject, Length: codeLength},
		columns: 3,
		start:   "key.5",
	}
	if l.name == watchCodeScreen {
		p.title = say("watch_code.title", "Watch a game")
	}
	if l.subject != "" {
		p.back, p.prompt = erase, say("prompt.keypad", "OK: choose · Back: delete a digit")
	}
	for n := 1; n <= 9; n++ {
		p.rows = append(p.rows, digit(n))
	}
	p.rows = append(p.rows,
		row{label: say("key.delete", "Delete"), choose: erase},
		digit(0),
		row{label: say("key.cancel", "Cancel"), choose: d.closes},
	)
	return p
}

// typeDigit adds a digit, and the last one sends the code. That one is not
// kept, so that the same key can be sent again after a pause.
func (d *Device) typeDigit(n int) Effect {
	l := d.top()
	code := l.subject + strconv.Itoa(n)
	switch {
	case len(code) < codeLength:
		l.subject = code
		return nil
	case l.name == watchCodeScreen:
		return Watch{Game: code}
	default:
		return Join{Code: code}
	}
}

// seatsTaken's subject is the code that was tried.
func (d *Device) seatsTaken(l *layer) page {
	return page{
		title: say("seats_taken.title", "That game already has two players"),
		rows: []row{
			{label: say("seats_taken.watch", "Watch it"), choose: does(Watch{Game: l.subject})},
			{label: say("seats_taken.home", "Home"), choose: d.goesHome},
		},
	}
}
