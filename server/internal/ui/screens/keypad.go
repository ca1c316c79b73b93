package screens

import (
	"slices"
	"strconv"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	codeLength = stage.ShortCodeLength
	// A code for a player is shown and typed in groups of this many digits.
	groupLength = 5
)

// keypad collects a code for a screen.
type keypad struct {
	typed string
	with  func(typed string) ui.Screen // the screen with other digits typed
	send  func(code string) ui.Effect
	then  ui.Action // follows a code that was accepted; may be nil

	length int // of a code for a player; any other tells its own
}

// grouped puts spaces in a long code.
func grouped(code string) string { return inGroupsOf(groupLength, code) }

// spaced does so for a code that tells its own length, unless it is short.
func spaced(code string) string {
	if len(code) <= codeLength {
		return code
	}
	return inGroupsOf(3, code)
}

func inGroupsOf(length int, code string) string {
	var groups []string
	for group := range slices.Chunk([]byte(code), length) {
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
	if len(k.typed) < codeLength {
		p.Say(say("keypad.body"))
	} else { // twelve boxes would not fit
		p.Typed = &pb.Typed{Text: k.typed[codeLength:], Length: uint32(stage.CodeLength(k.typed) - codeLength)}
		p.Say(say("keypad.rest", inGroupsOf(3, k.typed[:codeLength])))
	}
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
// that the same key can be sent again after a pause. A player's code that is refused
// stays, so that it can be mended. Any other is tried at six digits, whatever its length.
func (k keypad) add(digit int) ui.Action {
	code := k.typed + strconv.Itoa(digit)
	keep, send := ui.Become(k.with(code)), ui.Do(k.send(code)).Then(k.then)
	switch {
	case len(code) < k.length:
		return keep
	case k.length > 0:
		return send
	case len(code) != codeLength && len(code) < stage.CodeLength(code):
		return keep
	default:
		return send.Else(ui.Become(k.with(""))).IfUnfinished(keep)
	}
}
