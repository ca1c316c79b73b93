package player

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/rollroom/rollroom/server/internal/player/ladder"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// AccountID returns the id of the player that a credential's subject is. It takes the
// half of the hash that DeviceID leaves, or the subject would do as that player's token.
func AccountID(subject string) string {
	sum := sha256.Sum256([]byte(subject))
	return hex.EncodeToString(sum[16:])
}

// Host returns the record of a device on which an account signs in, or store.ErrNotFound.
// The record never lists the account, and outlasts the device's own players.
func (d *Devices) Host(ctx context.Context, device string) (*stored.Device, error) {
	return d.Update(ctx, device, func(*stored.Device) {})
}

// SignIn notes an account's visit on a device. It returns store.ErrNotFound if the account has no profile.
func (b *Book) SignIn(ctx context.Context, account, device string) (*stored.Profile, error) {
	return b.Update(ctx, account, func(p *stored.Profile) {
		p.SeenDay = today()
		attach(p, device, account)
	})
}

// OpenAccount makes the profile of an account, unless it has one, and reports whether
// it had been deleted. An empty name is made up.
func (b *Book) OpenAccount(ctx context.Context, account, name string) (wasDeleted bool, err error) {
	if wasDeleted, err = TombstonesIn(b.store).noteReturn(ctx, account); err != nil {
		return false, err
	}
	profile := newProfile()
	profile.Name, profile.Account, profile.NoDevice = cmp.Or(name, profile.GetName()), true, true
	if err := b.create(ctx, account, profile); !errors.Is(err, store.ErrConflict) {
		return wasDeleted, err
	}
	return wasDeleted, nil
}

// Inherit adds the games, beaten levels, lessons, mistakes, imports and blocks of a player who has gone to an
// account, once. The rating is taken only if the account has played no rated game. Each list keeps
// to its limit, except the imports, which a player would lose for good.
func (b *Book) Inherit(ctx context.Context, account, player string, left *stored.Profile) error {
	profile, err := b.Change(ctx, account, func(p *stored.Profile) {
		if slices.Contains(p.GetFormerIds(), player) {
			return
		}
		p.FormerIds = append(p.FormerIds, player)
		p.RatingTrail = p.Trail() // the history is about to hold the changes of two ratings
		if p.GetRating().GetUnixMs() == 0 {
			p.Rating, p.Rivals, p.RatingTrail = left.GetRating(), left.GetRivals(), left.Trail()
		}
		p.Ladder = ladder.Merge(ladder.Of(p), ladder.Of(left))
		history := union(p.GetHistory(), left.GetHistory(), (*stored.Finished).GetGame)
		slices.SortStableFunc(history, func(a, b *stored.Finished) int { return cmp.Compare(b.GetUnixMs(), a.GetUnixMs()) })
		p.EarlierGames = p.GetEarlierGames().Plus(left.GetEarlierGames())
		p.SetHistory(history)
		p.Imports = union(p.GetImports(), left.GetImports(), (*stored.Import).GetId)
		p.Blocked = slices.DeleteFunc(p.Blocked, func(o *stored.Occupant) bool { return o.Player() == player })
		for _, blocked := range left.GetBlocked() {
			if blocked.Player() != account {
				p.AddBlock(blocked)
			}
		}
		if mistakes := left.GetPractice().GetMistakes(); len(mistakes) > 0 {
			p.EnsurePractice().Add(mistakes)
		}
		p.Lessons = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.GetLessons(), left.GetLessons()))))
	})
	if err != nil || profile.GetRating().GetUnixMs() == 0 {
		return err
	}
	return b.rank(ctx, account, profile)
}

// union returns own, and then those of more whose keys are new.
func union[T any](own, more []T, key func(T) string) []T {
	for _, item := range more {
		if !slices.ContainsFunc(own, func(held T) bool { return key(held) == key(item) }) {
			own = append(own, item)
		}
	}
	return own
}
