package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Announce tells a player what has just changed in their profile. It opens no
// screen, so it takes no key from what they are doing.
func Announce(c *ui.Context, before *stored.Profile) {
	for _, news := range [...]func(*ui.Context, *stored.Profile) text.Text{renamingNews, invitationNews, withdrawalNews, friendNews, importNews} {
		if notice := news(c, before); !notice.IsZero() {
			c.Notify(notice)
			return
		}
	}
}

func renamingNews(c *ui.Context, before *stored.Profile) text.Text {
	if c.Profile.GetRenamedUnixMs() != before.GetRenamedUnixMs() {
		return say("notice.renamed", clip(c.Profile.GetName(), nameBytes))
	}
	return text.Text{}
}

func invitationNews(c *ui.Context, before *stored.Profile) text.Text {
	for _, invite := range openInvites(c) {
		switch name := clip(invite.GetFrom(), nameBytes); {
		case before.InviteTo(invite.GetGame()) != nil:
		case invite.GetArranged():
			return arrangementNews(c)
		case c.Game != nil && c.Game.Scene.Result == nil:
			return say("notice.invited#in_game", clip(invite.GetFrom(), pairedNameBytes))
		case ui.IsTop[Home](c.Stack) || ui.IsTop[Invitations](c.Stack):
			return say("notice.invited#here", name)
		default:
			return say("notice.invited", name)
		}
	}
	return text.Text{}
}

func arrangementNews(c *ui.Context) text.Text {
	switch {
	case c.Game != nil && c.Game.Scene.Result == nil:
		return say("notice.invited#arranged_in_game")
	case ui.IsTop[Home](c.Stack) || ui.IsTop[Invitations](c.Stack):
		return say("notice.invited#arranged_here")
	default:
		return say("notice.invited#arranged")
	}
}

func withdrawalNews(c *ui.Context, before *stored.Profile) text.Text {
	if c.Game != nil && c.Notice().ID() != "notice.invited" { // a game is disturbed only to take a notice back
		return text.Text{}
	}
	for _, was := range before.Invites() {
		gone := c.Profile.InviteTo(was.GetGame()) == nil && was.GetExpiresUnixMs() > c.Now.UnixMilli()
		if gone && c.Profile.GetGame() != was.GetGame() && !c.Profile.Blocks(was.GetHost()) {
			if was.GetArranged() {
				return say("notice.invitation_withdrawn#arranged")
			}
			return say("notice.invitation_withdrawn", clip(was.GetFrom(), nameBytes))
		}
	}
	return text.Text{}
}

// friendNews is not told during a game. A friendship that ends is never told.
func friendNews(c *ui.Context, before *stored.Profile) text.Text {
	if c.Game != nil && c.Game.Scene.Result == nil {
		return text.Text{}
	}
	bonds := map[string]stored.Bond{}
	for _, friend := range before.GetFriends() {
		bonds[friend.GetPlayer()] = friend.GetBond()
	}
	for _, friend := range c.Profile.GetFriends() {
		switch name := clip(friend.GetName(), nameBytes); friend.GetBond() {
		case bonds[friend.GetPlayer()]:
		case stored.Bond_BOND_SENT:
			return say("notice.request_sent", name)
		case stored.Bond_BOND_RECEIVED:
			return say("notice.request_received", name)
		case stored.Bond_BOND_MUTUAL:
			return say("notice.new_friend", name)
		}
	}
	return text.Text{}
}

func importNews(c *ui.Context, before *stored.Profile) text.Text {
	if c.Game == nil && importArrived(before, c.Profile) && !ui.IsTop[Import](c.Stack) {
		return say("notice.imported")
	}
	return text.Text{}
}
