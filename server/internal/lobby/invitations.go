package lobby

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// inviteLife is how long after a game's creation its invitation is shown.
const inviteLife = 10 * time.Minute

// Invite offers a game's open seat to the player whom its host invited, or its
// booked seats to the players whom they name.
func (l *Lobby) Invite(ctx context.Context, game stage.Summary, createdAt time.Time) error {
	if game.Booking != nil {
		return l.inviteBooked(ctx, game, createdAt.Add(stage.OpenSeatPatience))
	}
	expires := createdAt.Add(inviteLife)
	if !expires.After(time.Now()) {
		return l.Withdraw(ctx, game)
	}
	host := cmp.Or(game.White, game.Black)
	return l.players.Invite(ctx, game.Invited, &stored.Invite{
		Game: game.ID, Host: host.Player(), From: host.GetName(), Variant: game.Setup.GetVariant().GetName(), ExpiresUnixMs: expires.UnixMilli(),
	})
}

func (l *Lobby) inviteBooked(ctx context.Context, game stage.Summary, expires time.Time) error {
	for _, side := range games.Sides {
		player := game.Booking.Seat(side).GetPlayer()
		if player == "" || game.Occupant(side) != nil {
			continue
		}
		opponent, err := l.nameOf(ctx, game.Booking.Seat(games.Other(side)).GetPlayer())
		if err != nil {
			return err
		}
		err = l.players.Invite(ctx, player, &stored.Invite{
			Game: game.ID, Arranged: true, From: opponent, Variant: game.Setup.GetVariant().GetName(), ExpiresUnixMs: expires.UnixMilli(),
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// nameOf has a word for nobody in particular too.
func (l *Lobby) nameOf(ctx context.Context, player string) (string, error) {
	if player != "" {
		if profile, err := l.players.Get(ctx, player); !errors.Is(err, store.ErrNotFound) {
			return profile.GetName(), err
		}
	}
	return text.New("seat.guest").String(), nil
}

// Withdraw takes back a game's invitations, if it has any.
func (l *Lobby) Withdraw(ctx context.Context, game stage.Summary) (err error) {
	for _, player := range append(game.Booking.Players(), game.Invited) {
		if player != "" {
			err = errors.Join(err, l.players.Uninvite(ctx, player, game.ID))
		}
	}
	return err
}
