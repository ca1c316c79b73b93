package screens

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Friends]("friends", ui.InMenus, "The player's friends, to challenge or to watch.")
}

// Friends lists requests, then friends, with those who are there first.
type Friends struct{}

// Feed implements ui.Fed.
func (Friends) Feed(*ui.Context) ui.Feed { return ui.FriendsOnline{} }

// Page implements ui.Screen. The first row is harmless, as the focus goes there when its own row has gone.
func (Friends) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("friends.title")}
	p.Add(ui.Entry("friends.add", ui.Open(AddFriend{})))
	p.Add(requestRows(c)...)
	online := ui.Read(c, ui.FriendsOnline{})
	rank := func(f *stored.Friend) int {
		switch game, here := online[f.GetPlayer()]; {
		case !here:
			return 2
		case game != "":
			return 1
		default:
			return 0
		}
	}
	friends := byName(c.Profile.FriendsWith(stored.Bond_BOND_MUTUAL))
	slices.SortStableFunc(friends, func(a, b *stored.Friend) int { return cmp.Compare(rank(a), rank(b)) })
	for _, friend := range friends {
		p.Add(friendRow(c, friend))
	}
	if len(friends) == 0 {
		p.Say(say("friends.none"))
	}
	if len(friends) > 0 || len(c.Profile.FriendsWith(stored.Bond_BOND_SENT)) > 0 {
		p.Add(ui.Entry("friends.manage", ui.Open(ManageFriends{})))
	}
	if len(c.Profile.GetBlocked()) > 0 {
		p.Add(ui.Entry("friends.blocked", ui.Open(Blocked{})))
	}
	return p
}

func friendRow(c *ui.Context, friend *stored.Friend) ui.Row {
	player := friend.GetPlayer()
	row := ui.Row{Key: player, Label: listedName(friend.GetName())}
	game, here := ui.Read(c, ui.FriendsOnline{})[player]
	wins, losses := friend.GetWins(), friend.GetLosses()
	switch invite := inviteFrom(c, player); {
	case invite != nil:
		row.Value, row.Detail, row.Choose = say("friends.invites"), say("friends.accept", wins, losses), ui.Do(ui.Join{Game: invite.GetGame()})
	case game != "":
		row.Value, row.Detail, row.Choose = say("friends.playing"), say("friends.watch", wins, losses), ui.Do(ui.Watch{Game: game})
	case here:
		row.Value, row.Detail, row.Choose = say("friends.online"), say("friends.challenge", wins, losses), challenge(c, player)
	default:
		row.Value, row.Detail, row.Choose = say("friends.offline"), say("friends.tally", wins, losses), ui.Open(Person{player})
	}
	return row
}

// requestRows lead to the players who have asked to be the viewer's friend.
func requestRows(c *ui.Context) (rows []ui.Row) {
	for _, request := range c.Profile.FriendsWith(stored.Bond_BOND_RECEIVED) {
		rows = append(rows, ui.Row{
			Key: request.GetPlayer(), Label: listedName(request.GetName()), Value: say("friends.asks"), Choose: ui.Open(Person{request.GetPlayer()}),
		})
	}
	return rows
}

// friendsRow opens Friends, and counts the requests that wait there.
func friendsRow(c *ui.Context) ui.Row {
	row := ui.Entry("friend.friends", ui.Open(Friends{}))
	if waiting := len(c.Profile.FriendsWith(stored.Bond_BOND_RECEIVED)); waiting > 0 {
		row.Value = say("friends.requests", waiting)
	}
	return row
}

func byName(friends []*stored.Friend) []*stored.Friend {
	slices.SortFunc(friends, func(a, b *stored.Friend) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.GetName()), strings.ToLower(b.GetName())), cmp.Compare(a.GetPlayer(), b.GetPlayer()))
	})
	return friends
}

func listedName(name string) text.Text { return say("friends.name", clip(name, nameBytes)) }

func scoreOf(friend *stored.Friend) text.Text {
	return say("friends.score", friend.GetWins(), friend.GetLosses(), friend.GetDraws())
}
