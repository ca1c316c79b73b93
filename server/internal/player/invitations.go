package player

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// maxInvites may wait for one player. One more takes the place of the oldest.
const maxInvites = 5

// Invite adds to a player's invitations, in place of an older one from the same
// host. One from a blocked host is dropped, and the host cannot tell.
func (b *Book) Invite(ctx context.Context, player string, invite *stored.Invite) error {
	return b.changeInvites(ctx, player, func(p *stored.Profile) {
		invites := p.Invites()
		switch at := slices.IndexFunc(invites, func(held *stored.Invite) bool { return sameHost(held, invite) }); {
		case p.Blocks(invite.GetHost()) || p.InviteTo(invite.GetGame()) != nil:
			return
		case at >= 0 && invites[at].GetExpiresUnixMs() > invite.GetExpiresUnixMs():
			return
		case at >= 0:
			invites = slices.Delete(invites, at, at+1)
		}
		invites = slices.Insert(invites, 0, invite)
		slices.SortStableFunc(invites, func(x, y *stored.Invite) int { return cmp.Compare(y.GetExpiresUnixMs(), x.GetExpiresUnixMs()) })
		p.SetInvites(invites[:min(len(invites), maxInvites)])
	})
}

// sameHost is false of arranged games, which have none.
func sameHost(a, b *stored.Invite) bool {
	return !a.GetArranged() && !b.GetArranged() && a.GetHost() == b.GetHost()
}

// Uninvite takes back a player's invitation to a game, if it is there.
func (b *Book) Uninvite(ctx context.Context, player, game string) error {
	return b.changeInvites(ctx, player, func(p *stored.Profile) { p.DropInvite(game) })
}

// changeInvites tries the change on a copy first, so that a repeat writes nothing and nudges nobody.
func (b *Book) changeInvites(ctx context.Context, player string, change func(*stored.Profile)) error {
	profile, err := b.Get(ctx, player)
	if err == nil {
		before := profile.Invites()
		if change(profile); !slices.Equal(before, profile.Invites()) {
			_, err = b.Change(ctx, player, change)
		}
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil // the inviter is not told who has deleted their data
	}
	return err
}
