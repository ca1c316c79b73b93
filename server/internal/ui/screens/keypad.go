package screens

import (
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const codeLength = 6

// keypad collects a code for a screen.
type keypad struct {
	typed string
	with  func(typed string) ui.Screen // the screen with other digits typed
	send  func(code string) ui.Effect
	then  ui.Action // follows a code that was accepted; may be nil
}

func (k keypad) page(title text.Text) ui.Page {
	p := ui.Page{Title: title, Typed: &pb.Typed{Text: k.typed, Length: codeLength}, Columns: 3, Start: digitRow(5)}
	p.Say(say("keypad.body"))
	erase := ui.Become(k.with(k.typed[:max(len(k.typed)-1, 0)]))
	if k.typed != "" {
		p.Back, p.Prompt = erase, say("prompt.keypad")
	}
	digit := func(n int) ui.Row { return ui.Item(digitRow(n), k.add(n)) }
	for n := 1; n <= 9; n++ {
		p.Add(digit(n))
	}
	p.Add(ui.Item("key.delete", erase), digit(0), ui.Item("key.cancel", ui.Close))
	return p
}

func digitRow(digit int) string { return "key." + strconv.Itoa(digit) }

// key takes a remote's number keys.
func (k keypad) key(c *ui.Context, key ui.Key) (ui.Effect, bool) {
	if key.Button < pb.Button_BUTTON_DIGIT_0 || key.Button > pb.Button_BUTTON_DIGIT_9 {
		return nil, false
	}
	digit := int(key.Button - pb.Button_BUTTON_DIGIT_0)
	return k.add(digit).Focusing(digitRow(digit))(c), true
}

// add types a digit, and the last one sends the code. That one is not kept, so
// that the same key can be sent again after a pause.
func (k keypad) add(digit int) ui.Action {
	code := k.typed + strconv.Itoa(digit)
	if len(code) < codeLength {
		return ui.Become(k.with(code))
	}
	return ui.Do(k.send(code)).Then(k.then).Else(ui.Become(k.with("")))
}
