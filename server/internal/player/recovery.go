package player

import (
	"context"
	"errors"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Recovery brings a player to a device by a code alone, for when no device of theirs is left to confirm.
type Recovery struct{ devices *Devices }

// Recovery returns the way to recover these devices' players.
func (d *Devices) Recovery() Recovery { return Recovery{d} }

// recoveryKey leads from a code's hash to a player. Only the profile says whether it still counts.
// It never expires, as it must outlast any absence that the profile does.
func recoveryKey(hash string) string { return "recovery/" + hash }

// Issue returns a new code. It counts once its hash is in the player's profile.
func (r Recovery) Issue(ctx context.Context, player string) (code, hash string, _ error) {
	code = randomDigits(stored.RecoveryDigits)
	return code, digest(code), r.devices.store.Swap(ctx, recoveryKey(digest(code)), nil, []byte(player), 0)
}

// Discard deletes what leads to a player from a hash that their profile no longer holds.
func (r Recovery) Discard(ctx context.Context, player, hash string) error {
	if hash == "" {
		return nil
	}
	if err := r.devices.store.Swap(ctx, recoveryKey(hash), []byte(player), nil, 0); !errors.Is(err, store.ErrConflict) {
		return err
	}
	return nil
}

// Redeem uses a code up, and makes its player the one playing on a device; else ErrWrongCode.
// If it is cut short, the same device can do it again.
func (r Recovery) Redeem(ctx context.Context, device, code string) error {
	hash := digest(code)
	player, err := r.devices.store.Get(ctx, recoveryKey(hash))
	if err == nil {
		err = r.devices.addIf(ctx, device, string(player), func(p *stored.Profile) bool {
			valid := p.GetRecoveryHash() == hash
			if valid {
				p.RecoveryHash = ""
			}
			return valid
		})
	}
	if errors.Is(err, ErrNotHere) {
		return ErrWrongCode
	} else if err != nil {
		return orWrongCode(err)
	}
	_ = r.Discard(ctx, string(player), hash) // what is left leads nowhere
	return nil
}
