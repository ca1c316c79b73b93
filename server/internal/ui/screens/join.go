package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() { ui.Register[JoinCode]("join", ui.InMenus, "A keypad for the code of a game to play in.") }

// JoinCode takes a seat by a code.
type JoinCode struct{ Typed string }

// Page implements ui.Screen.
func (j JoinCode) Page(*ui.Context) ui.Page { return j.keypad().page(say("join.title")) }

// Key implements ui.KeyTaker.
func (j JoinCode) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) { return j.keypad().key(c, key) }

func (j JoinCode) keypad() keypad {
	return keypad{
		typed: j.Typed,
		with:  func(typed string) ui.Screen { return JoinCode{typed} },
		send:  func(code string) ui.Effect { return ui.Join{Code: code} },
	}
}
