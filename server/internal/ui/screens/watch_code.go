package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[WatchCode]("watch_code", ui.InMenus, "A keypad for the code of a game to watch.")
}

// WatchCode enters a game as a spectator.
type WatchCode struct{ Typed string }

// Page implements ui.Screen.
func (w WatchCode) Page(*ui.Context) ui.Page { return w.keypad().page(say("watch_code.title")) }

// Key implements ui.KeyTaker.
func (w WatchCode) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) { return w.keypad().key(c, key) }

func (w WatchCode) keypad() keypad {
	return keypad{
		typed: w.Typed,
		with:  func(typed string) ui.Screen { return WatchCode{typed} },
		send:  func(code string) ui.Effect { return ui.Watch{Game: code} },
	}
}
