package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[RecoveryCode]("recovery_code", ui.InMenus|ui.Private, "Makes a recovery code, and shows it once.")
}

// RecoveryCode shows a new code until it closes. Nothing else ever holds it.
type RecoveryCode struct{}

// Feed implements ui.Fed.
func (RecoveryCode) Feed(*ui.Context) ui.Feed { return ui.NewRecoveryCode{} }

// Page implements ui.Screen.
func (RecoveryCode) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("recovery_code.title")}
	create := ui.Do(ui.MakeRecoveryCode{})
	switch code := ui.Read(c, ui.NewRecoveryCode{}); {
	case code != "":
		p.Title = say("recovery_code.code", grouped(code))
		if c.Stack.Top().Row == ui.NoRow {
			p.Prompt = say("prompt.recovery_code")
		}
		p.Say(say("recovery_code.write"))
		p.Add(ui.Item("recovery_code.done", ui.Close))
	case c.Profile.GetRecoveryHash() != "":
		p.Say(say("recovery_code.has"))
		p.Add(ui.Item("recovery_code.make#again", askFirst(true, replaceRecovery, create.Then(unfocus))))
	default:
		p.Say(say("recovery_code.body"))
		p.Add(ui.Item("recovery_code.make#first", create.Then(unfocus)))
	}
	return p
}

// unfocus keeps a second OK from closing a code unread.
func unfocus(c *ui.Context) ui.Effect {
	c.Stack.Top().Row = ui.NoRow
	return nil
}
