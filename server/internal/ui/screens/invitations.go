package screens

import (
	"slices"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Invitations]("invitations", ui.InMenus|overGame, "The challenges that wait, to accept or to decline.")
}

// Invitations never opens by itself.
type Invitations struct{}

// Page implements ui.Screen. The first row is harmless, as the focus goes there when its own row has gone.
func (Invitations) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("invitations.title")}
	p.Add(ui.Item("invitations.later", ui.Close))
	invites := openInvites(c)
	if len(invites) == 0 {
		p.Say(say("invitations.none"))
	} else if c.Game.Committed() {
		p.Say(say("invitations.busy"))
	}
	for _, invite := range invites {
		game, name := invite.GetGame(), clip(invite.GetFrom(), pairedNameBytes)
		if !c.Game.Committed() {
			p.Add(ui.Row{Key: game, Label: say("invitations.accept", name), Detail: gameName(invite.GetVariant()), Choose: ui.Do(ui.Join{Game: game})})
		}
		p.Add(ui.Row{Key: "-" + game, Label: say("invitations.decline", name), Choose: ui.Do(ui.TurnDown{Game: game}).Then(closeIfAnswered)})
	}
	return p
}

func closeIfAnswered(c *ui.Context) ui.Effect {
	if ui.IsTop[Invitations](c.Stack) && len(openInvites(c)) == 0 {
		ui.Close(c)
	}
	c.Notify(say("notice.you_turned_down"))
	return nil
}

func openInvites(c *ui.Context) []*stored.Invite {
	return slices.DeleteFunc(c.Profile.Invites(), func(i *stored.Invite) bool { return i.GetExpiresUnixMs() <= c.Now.UnixMilli() })
}

// inviteFrom returns a player's open invitation, or nil.
func inviteFrom(c *ui.Context, player string) *stored.Invite {
	for _, invite := range openInvites(c) {
		if invite.GetHost() == player {
			return invite
		}
	}
	return nil
}

// invitationsRow opens Invitations, if any waits.
func invitationsRow(c *ui.Context) []ui.Row {
	waiting := len(openInvites(c))
	if waiting == 0 {
		return nil
	}
	return []ui.Row{{Label: say("invitations.open", waiting), Choose: ui.Open(Invitations{})}}
}

// homeInvitationRow accepts a lone invitation with one press.
func homeInvitationRow(c *ui.Context) []ui.Row {
	invites := openInvites(c)
	if len(invites) != 1 {
		return invitationsRow(c)
	}
	detail := say("home.invite.detail", gameName(invites[0].GetVariant()))
	if invites[0].GetArranged() {
		detail = say("home.invite.detail#arranged", gameName(invites[0].GetVariant()))
	}
	return []ui.Row{{
		Label:  say("home.invite", invites[0].GetFrom()),
		Value:  say("home.invite.decline"),
		Detail: detail,
		Choose: ui.Do(ui.Join{Game: invites[0].GetGame()}),
		Step:   func(int) ui.Action { return ui.Open(Invitations{}).Focusing("-" + invites[0].GetGame()) },
	}}
}

// challenge invites a player to Dice Chess, with the options of the viewer's last game with a friend.
func challenge(c *ui.Context, player string) ui.Action {
	create := onlineGame(c, nil)
	create.Invite = player
	return ui.Do(create)
}
