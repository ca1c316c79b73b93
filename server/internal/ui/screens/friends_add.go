package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[AddFriend]("add_friend", ui.InMenus, "The player's friend code, and the way to enter another's.")
	ui.Register[FriendCode]("friend_code", ui.InMenus, "A keypad for a friend code.")
}

// AddFriend shows a code for as long as it is open, and the requests that come of it.
type AddFriend struct{}

// Feed implements ui.Fed.
func (AddFriend) Feed(*ui.Context) ui.Feed { return ui.FriendCode{} }

// Page implements ui.Screen.
func (AddFriend) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("friends.add")}
	if code := ui.Read(c, ui.FriendCode{}); code != "" {
		p.Title = say("add_friend.code", spaced(code))
		p.Say(say("add_friend.body"))
	}
	p.Add(ui.Entry("add_friend.enter", ui.Open(FriendCode{})))
	p.Add(requestRows(c)...)
	p.Add(ui.Item("add_friend.done", ui.Close))
	return p
}

// FriendCode sends a request to the owner of a code.
type FriendCode struct{ Typed string }

// Page implements ui.Screen.
func (f FriendCode) Page(*ui.Context) ui.Page { return f.keypad().page(say("add_friend.enter")) }

// Key implements ui.KeyTaker.
func (f FriendCode) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) { return f.keypad().key(c, key) }

func (f FriendCode) keypad() keypad {
	return keypad{
		typed: f.Typed,
		with:  func(typed string) ui.Screen { return FriendCode{typed} },
		send:  func(code string) ui.Effect { return ui.Befriend{Code: code} },
		then:  backToFriends,
	}
}

func backToFriends(c *ui.Context) ui.Effect {
	_, depth := ui.Find[Friends](c.Stack)
	c.Keep(depth + 1)
	if c.Notice().IsZero() { // else it tells of the request
		c.Notify(say("notice.already_listed"))
	}
	return nil
}
