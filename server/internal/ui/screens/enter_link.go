package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[EnterLink]("enter_link", ui.InMenus|ui.Private, "A keypad for the code that another device shows for its player.")
}

// EnterLink asks for a player of another device.
type EnterLink struct{ Typed string }

// Page implements ui.Screen.
func (e EnterLink) Page(*ui.Context) ui.Page {
	return e.keypad().longPage(say("enter_link.title"), say("enter_link.body"))
}

// Key implements ui.KeyTaker.
func (e EnterLink) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) { return e.keypad().key(c, key) }

func (e EnterLink) keypad() keypad {
	return keypad{
		typed:  e.Typed,
		with:   func(typed string) ui.Screen { return EnterLink{typed} },
		send:   func(code string) ui.Effect { return ui.AskForPlayer{Code: code} },
		length: stored.LinkDigits,
	}
}
