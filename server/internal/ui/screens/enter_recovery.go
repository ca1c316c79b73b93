package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[EnterRecovery]("enter_recovery", ui.InMenus|ui.Private, "A keypad for a recovery code.")
}

// EnterRecovery brings back a player whose devices are gone.
type EnterRecovery struct{ Typed string }

// Page implements ui.Screen.
func (e EnterRecovery) Page(*ui.Context) ui.Page {
	return e.keypad().longPage(say("enter_recovery.title"), say("enter_recovery.body"))
}

// Key implements ui.KeyTaker.
func (e EnterRecovery) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) {
	return e.keypad().key(c, key)
}

func (e EnterRecovery) keypad() keypad {
	return keypad{
		typed:  e.Typed,
		with:   func(typed string) ui.Screen { return EnterRecovery{typed} },
		send:   func(code string) ui.Effect { return ui.Recover{Code: code} },
		length: stored.RecoveryDigits,
	}
}
