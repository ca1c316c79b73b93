package player

import (
	"context"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Tombstones say which players have been deleted. A log cannot be rewritten, and a
// player does not know every history that names them, so readers of both ask here.
type Tombstones struct{ store store.Store }

// TombstonesIn returns those of a store.
func TombstonesIn(s store.Store) Tombstones { return Tombstones{s} }

func tombstoneKey(player string) string { return "deleted/" + player }

// Raise marks a player as deleted, for ever: a history can outlast any term.
func (t Tombstones) Raise(ctx context.Context, player string) error {
	return store.Update(ctx, t.store, tombstoneKey(player), 0, func([]byte) ([]byte, error) { return []byte{}, nil })
}

// noteReturn limits any tombstone of an account to what it did before now, and reports whether it has one.
func (t Tombstones) noteReturn(ctx context.Context, player string) (found bool, _ error) {
	err := store.Update(ctx, t.store, tombstoneKey(player), 0, func(old []byte) ([]byte, error) {
		if found = old != nil; !found || len(old) > 0 {
			return old, nil
		}
		return proto.Marshal(&stored.Tombstone{ReturnedUnixMs: time.Now().UnixMilli()})
	})
	return found, err
}

// deleted holds the tombstones of some players, by id.
type deleted map[string]*stored.Tombstone

// among asks once about each player.
func (t Tombstones) among(ctx context.Context, players []string) (deleted, error) {
	found := deleted{}
	for _, player := range slices.Compact(slices.Sorted(slices.Values(players))) {
		value, err := t.store.Get(ctx, tombstoneKey(player))
		if err == nil {
			found[player] = &stored.Tombstone{}
			err = proto.Unmarshal(value, found[player])
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	return found, nil
}

// covers reports whether what a player did at that time has been deleted.
func (d deleted) covers(player string, unixMs int64) bool {
	tombstone := d[player]
	return tombstone != nil && (tombstone.GetReturnedUnixMs() == 0 || unixMs < tombstone.GetReturnedUnixMs())
}

// erase takes a deleted player out of a seat, and reports whether there was one.
// The rating stays, as the opponent's own follows from it.
func (d deleted) erase(seat *stored.Occupant, unixMs int64) bool {
	holderGone, ownerGone := d.covers(seat.Player(), unixMs), d.covers(seat.Owner(), unixMs)
	if holderGone {
		seat.Device = ""
	}
	if ownerGone {
		seat.Name, seat.Picture = deletedName(), ""
	}
	if ownerGone && seat.GetCredited() != "" {
		seat.Credited = stored.NoPlayer // or the side would count as its holder's
	}
	return holderGone || ownerGone
}

// Redact takes the deleted players out of a log that has just been read. It
// returns text.ErrNoGame if the room was theirs alone.
func (t Tombstones) Redact(ctx context.Context, log []*stored.Event) error {
	gone, err := t.among(ctx, stored.PlayersIn(log))
	if err != nil {
		return err
	}
	erased := false
	for _, event := range log {
		at := max(event.GetUnixMs(), log[0].GetUnixMs()) // the seats of an opening have no date of their own
		if gone.covers(event.GetReviewOpened().GetViewer(), at) {
			return text.ErrNoGame
		}
		for _, seat := range event.Occupants() {
			erased = gone.erase(seat, at) || erased
		}
	}
	if erased && len(stored.PlayersIn(log)) == 0 {
		return text.ErrNoGame
	}
	return nil
}

// RedactEntries takes the deleted players out of entries that have just been read.
// It returns those that are left, as a game goes with its last player.
func (t Tombstones) RedactEntries(ctx context.Context, entries []*stored.Entry) (left []*stored.Entry, _ error) {
	var players []string
	for _, entry := range entries {
		players = append(players, entry.Players()...)
	}
	gone, err := t.among(ctx, players)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		white, black := gone.erase(entry.GetWhite(), entry.GetUnixMs()), gone.erase(entry.GetBlack(), entry.GetUnixMs())
		if !white && !black || len(entry.Players()) > 0 {
			left = append(left, entry)
		}
	}
	return left, nil
}

// RedactProfile takes the deleted players out of a player's stored history, and their names
// out of the blocks, and returns the profile. It writes, and notifies the player, only if it finds one.
func (b *Book) RedactProfile(ctx context.Context, player string) (*stored.Profile, error) {
	profile, err := b.Get(ctx, player)
	if err != nil {
		return nil, err
	}
	var opponents []string
	for _, game := range profile.GetHistory() {
		opponents = append(opponents, game.GetOpponent().Players()...)
	}
	for _, blocked := range profile.GetBlocked() {
		opponents = append(opponents, blocked.Player())
	}
	gone, err := TombstonesIn(b.store).among(ctx, opponents)
	if err != nil || !gone.eraseFrom(profile) {
		return profile, err
	}
	return b.Change(ctx, player, func(p *stored.Profile) { gone.eraseFrom(p) })
}

func (d deleted) eraseFrom(profile *stored.Profile) (erased bool) {
	for _, game := range profile.GetHistory() {
		erased = d.erase(game.GetOpponent(), game.GetUnixMs()) || erased
	}
	for _, blocked := range profile.GetBlocked() { // the id stays, as an account can come back
		if d.covers(blocked.Player(), time.Now().UnixMilli()) && blocked.GetName() != deletedName() {
			blocked.Name, erased = deletedName(), true
		}
	}
	return erased
}

func deletedName() string { return text.New("seat.deleted").String() }
