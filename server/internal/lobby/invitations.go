package lobby

import (
	"cmp"
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// inviteLife is how long after a game's creation its invitation is shown.
const inviteLife = 10 * time.Minute

// Invite offers a game's open seat to the player whom its host invited.
func (l *Lobby) Invite(ctx context.Context, game stage.Summary, createdAt time.Time) error {
	expires := createdAt.Add(inviteLife)
	if !expires.After(time.Now()) {
		return l.Withdraw(ctx, game)
	}
	host := cmp.Or(game.White, game.Black)
	return l.players.Invite(ctx, game.Invited, &stored.Invite{
		Game: game.ID, Host: host.Player(), From: host.GetName(), Variant: game.Setup.GetVariant().GetName(), ExpiresUnixMs: expires.UnixMilli(),
	})
}

// Withdraw takes back a game's invitation, if it has one.
func (l *Lobby) Withdraw(ctx context.Context, game stage.Summary) error {
	if game.Invited == "" {
		return nil
	}
	return l.players.Uninvite(ctx, game.Invited, game.ID)
}
