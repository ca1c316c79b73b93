package player

import (
	"context"
	"errors"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Invite puts an invitation on a player's home screen, in place of any but a newer one.
func (b *Book) Invite(ctx context.Context, player string, invite *stored.Invite) error {
	return b.replaceInvite(ctx, player, invite, func(held *stored.Invite) bool {
		return held.GetGame() != invite.GetGame() && held.GetExpiresUnixMs() <= invite.GetExpiresUnixMs()
	})
}

// Uninvite takes the invitation to a game off a player's home screen, if it is there.
func (b *Book) Uninvite(ctx context.Context, player, game string) error {
	return b.replaceInvite(ctx, player, nil, func(held *stored.Invite) bool { return held.GetGame() == game })
}

// replaceInvite reads first, so that a repeat writes nothing and nudges nobody.
func (b *Book) replaceInvite(ctx context.Context, player string, next *stored.Invite, replaces func(held *stored.Invite) bool) error {
	profile, err := b.Get(ctx, player)
	if err == nil && replaces(profile.GetInvite()) {
		_, err = b.Change(ctx, player, func(p *stored.Profile) {
			if replaces(p.GetInvite()) {
				p.Invite = next
			}
		})
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil // the inviter is not told who has deleted their data
	}
	return err
}
