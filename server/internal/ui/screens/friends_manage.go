package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[ManageFriends]("manage_friends", ui.InMenus, "Friends and the requests that were sent, to remove or to block.")
}

// ManageFriends leads to a Person for each, which Friends does only for those who are away.
type ManageFriends struct{}

// Page implements ui.Screen.
func (ManageFriends) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("friends.manage")}
	for _, bond := range [...]stored.Bond{stored.Bond_BOND_SENT, stored.Bond_BOND_MUTUAL} {
		for _, friend := range byName(c.Profile.FriendsWith(bond)) {
			row := ui.Row{Key: friend.GetPlayer(), Label: listedName(friend.GetName()), Choose: ui.Open(Person{friend.GetPlayer()})}
			if bond == stored.Bond_BOND_SENT {
				row.Value = say("friends.asked")
			}
			p.Add(row)
		}
	}
	if len(p.Rows) == 0 {
		p.Say(say("friends.none"))
	}
	return p
}
