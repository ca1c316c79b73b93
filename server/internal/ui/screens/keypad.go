package screens

import (
	"slices"
	"strconv"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	codeLength = 6
	// A longer code is shown and typed in groups of this many digits.
	groupLength = 5
)

// keypad collects a code for a screen.
type keypad struct {
	typed string
	with  func(typed string) ui.Screen // the screen with other digits typed
	send  func(code string) ui.Effect
	then  ui.Action // follows a code that was accepted; may be nil

	length int // of a code that is longer than a game's
}

// grouped puts spaces in a long code.
func grouped(code string) string {
	var groups []string
	for group := range slices.Chunk([]byte(code), groupLength) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, " ")
}

// longPage has boxes only for the group that is being typed.
func (k keypad) longPage(title, body text.Text) ui.Page {
	p, whole := k.page(title), len(k.typed)/groupLength*groupLength
	p.Body, p.Typed = []text.Text{body}, &pb.Typed{Text: k.typed[whole:], Length: groupLength}
	if whole > 0 {
		p.Say(say("keypad.so_far", grouped(k.typed[:whole])))
	}
	return p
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
// that the same key can be sent again after a pause. A long code that is refused
// stays, so that it can be mended.
func (k keypad) add(digit int) ui.Action {
	code := k.typed + strconv.Itoa(digit)
	switch {
	case len(code) < max(k.length, codeLength):
		return ui.Become(k.with(code))
	case k.length > 0:
		return ui.Do(k.send(code)).Then(k.then)
	default:
		return ui.Do(k.send(code)).Then(k.then).Else(ui.Become(k.with("")))
	}
}
