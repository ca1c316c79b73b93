package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[ConfirmLink]("confirm_link", ui.InMenus|ui.Private, "Asks before adding the player to the device that entered the code.")
}

// ConfirmLink stands for as long as the other device waits.
type ConfirmLink struct{ Asker string }

// Page implements ui.Screen. The safe answer has the focus.
func (q ConfirmLink) Page(*ui.Context) ui.Page {
	number := deviceNumber(q.Asker)
	p := ui.Page{Title: say("confirm_link.title", number), Back: q.answer(false)}
	p.Say(say("confirm_link.body", number))
	p.Add(ui.Item("confirm.no#link", p.Back), ui.Danger("confirm.yes#link", q.answer(true)))
	return p
}

func (q ConfirmLink) answer(yes bool) ui.Action {
	leave := func(c *ui.Context) ui.Effect {
		if _, depth := ui.Find[LinkOffer](c.Stack); depth >= 0 {
			c.Keep(depth)
		}
		return nil
	}
	return ui.Do(ui.AnswerLink{Asker: q.Asker, Yes: yes}).Else(leave).Then(func(c *ui.Context) ui.Effect {
		if yes {
			c.Notify(say("notice.linked", deviceNumber(q.Asker)))
		}
		return leave(c)
	})
}

// Follow implements ui.Follower.
func (q ConfirmLink) Follow(c *ui.Context) {
	if askingDevice(c) != q.Asker && ui.IsTop[ConfirmLink](c.Stack) {
		ui.Close(c)
	}
}
