// Package player keeps who people are. A player has a profile: a name, settings,
// a rating and games. A device has a token, its players and its phones. A seat
// holds a player.
package player

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/player/pictures"
	"github.com/rollroom/rollroom/server/internal/player/rating"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	format = 1
	day    = 24 * time.Hour
	// A profile that was never changed is kept for the shorter time; any other, for the
	// longer one from its last visit.
	visitorRetention = 30 * day
	playerRetention  = 730 * day
)

// Nudge tells a device, on whichever node, that something has changed for its
// player. It is only a hint: the device reads the store to learn what.
type Nudge func(ctx context.Context, device string)

// Book is all the players' profiles.
type Book struct {
	store   store.Store
	nudge   Nudge
	leaders leaderCache

	cleanUps []CleanUp
}

// NewBook returns the profiles in a store.
func NewBook(s store.Store, nudge Nudge) *Book { return &Book{store: s, nudge: nudge} }

func profileKey(player string) string { return "profile/" + player }

func today() uint32 { return stored.Day(time.Now()) }

// newProfile is that of a player who has done nothing yet.
func newProfile() *stored.Profile {
	return &stored.Profile{
		Format:   format,
		Name:     names.Generate(rand.Uint32()),
		Settings: &stored.Settings{PlayAs: pb.Side_SIDE_WHITE},
		Rating:   rating.Initial(),
		SeenDay:  today(),
	}
}

func (b *Book) create(ctx context.Context, player string, profile *stored.Profile) error {
	value, err := proto.Marshal(profile)
	if err != nil {
		return err
	}
	return b.store.Swap(ctx, profileKey(player), nil, value, visitorRetention)
}

// Get returns a profile, or store.ErrNotFound.
func (b *Book) Get(ctx context.Context, player string) (*stored.Profile, error) {
	value, err := b.store.Get(ctx, profileKey(player))
	if err != nil {
		return nil, err
	}
	return decodeProfile(value)
}

// Update changes a profile and returns it, or store.ErrNotFound. If another
// writer gets in between, change runs again on what that one wrote.
func (b *Book) Update(ctx context.Context, player string, change func(*stored.Profile)) (*stored.Profile, error) {
	var profile *stored.Profile
	err := store.Update(ctx, b.store, profileKey(player), playerRetention, func(old []byte) (_ []byte, err error) {
		if old == nil {
			return nil, store.ErrNotFound
		}
		if profile, err = decodeProfile(old); err != nil {
			return nil, err
		}
		change(profile)
		return proto.Marshal(profile)
	})
	return profile, err
}

// Change is Update by someone other than the player, who is notified.
func (b *Book) Change(ctx context.Context, player string, change func(*stored.Profile)) (*stored.Profile, error) {
	profile, err := b.Update(ctx, player, change)
	if err == nil {
		b.notify(ctx, player, profile)
	}
	return profile, err
}

// Notify nudges each of a player's devices.
func (b *Book) Notify(ctx context.Context, player string) {
	profile, _ := b.Get(ctx, player) // without it, the first device is the best guess
	b.notify(ctx, player, profile)
}

func (b *Book) notify(ctx context.Context, player string, profile *stored.Profile) {
	for _, device := range profile.DevicesOf(player) {
		b.nudge(ctx, device)
	}
}

// Forget deletes a profile and its place on the leaderboard.
func (b *Book) Forget(ctx context.Context, player string) error {
	if err := b.store.Unrank(ctx, leaderIndex, player); err != nil {
		return err
	}
	defer b.leaders.drop()
	return store.Delete(ctx, b.store, profileKey(player))
}

func decodeProfile(value []byte) (*stored.Profile, error) {
	profile := &stored.Profile{}
	if err := proto.Unmarshal(value, profile); err != nil {
		return nil, fmt.Errorf("read a profile: %w", err)
	}
	if profile.GetFormat() > format {
		return nil, fmt.Errorf("a profile has format %d, and this release reads up to %d", profile.GetFormat(), format)
	}
	return profile, nil
}

// Occupant returns a player as they would sit down now.
func Occupant(player string, profile *stored.Profile) *stored.Occupant {
	return &stored.Occupant{
		Device: player, Name: profile.GetName(), Picture: pictures.Of(player, profile.GetPicture()),
		Rating: profile.GetRating(), Program: profile.GetSettings().GetProgram(),
	}
}
