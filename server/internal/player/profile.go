// Package player keeps what is known about each device: its name, settings,
// rating and games. A device's id is the hash of its token, which is never stored.
package player

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	mathrand "math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/names"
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

// Book is all the profiles.
type Book struct {
	store store.Store
	// Changed, if set, is told when a profile is changed other than by its own device.
	Changed func(ctx context.Context, device string)
	leaders leaderCache
}

// NewBook returns the profiles in a store.
func NewBook(s store.Store) *Book { return &Book{store: s} }

// ID returns the id of the device that holds a token.
func ID(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:16])
}

func key(device string) string { return "profile/" + device }

func today() uint32 { return uint32(time.Duration(time.Now().Unix()) * time.Second / day) }

// Register creates a profile and returns it with its token.
func (b *Book) Register(ctx context.Context) (token string, _ *stored.Profile, _ error) {
	token = rand.Text()
	profile := &stored.Profile{
		Format:   format,
		Name:     names.Generate(mathrand.Uint32()),
		Settings: &stored.Settings{PlayAs: pb.Side_SIDE_WHITE},
		Rating:   rating.Initial(),
		SeenDay:  today(),
	}
	value, err := proto.Marshal(profile)
	if err != nil {
		return "", nil, err
	}
	return token, profile, b.store.Swap(ctx, key(ID(token)), nil, value, visitorRetention)
}

// Get returns a profile, or store.ErrNotFound.
func (b *Book) Get(ctx context.Context, device string) (*stored.Profile, error) {
	value, err := b.store.Get(ctx, key(device))
	if err != nil {
		return nil, err
	}
	return decode(value)
}

// Visit is Get for a device that has just connected. It renews the retention.
func (b *Book) Visit(ctx context.Context, device string) (*stored.Profile, error) {
	return b.Update(ctx, device, func(p *stored.Profile) { p.SeenDay = today() })
}

// Update changes a profile and returns it, or store.ErrNotFound. If another
// writer gets in between, change runs again on what that one wrote.
func (b *Book) Update(ctx context.Context, device string, change func(*stored.Profile)) (*stored.Profile, error) {
	var profile *stored.Profile
	err := store.Update(ctx, b.store, key(device), playerRetention, func(old []byte) (_ []byte, err error) {
		if old == nil {
			return nil, store.ErrNotFound
		}
		if profile, err = decode(old); err != nil {
			return nil, err
		}
		change(profile)
		return proto.Marshal(profile)
	})
	return profile, err
}

// Change is Update by someone other than the device, which is told.
func (b *Book) Change(ctx context.Context, device string, change func(*stored.Profile)) (*stored.Profile, error) {
	profile, err := b.Update(ctx, device, change)
	if err == nil && b.Changed != nil {
		b.Changed(ctx, device)
	}
	return profile, err
}

// Forget deletes a profile and its place on the leaderboard.
func (b *Book) Forget(ctx context.Context, device string) error {
	if err := b.store.Unrank(ctx, leaderIndex, device); err != nil {
		return err
	}
	defer b.leaders.drop()
	return store.Update(ctx, b.store, key(device), 0, func([]byte) ([]byte, error) { return nil, nil })
}

func decode(value []byte) (*stored.Profile, error) {
	profile := &stored.Profile{}
	if err := proto.Unmarshal(value, profile); err != nil {
		return nil, fmt.Errorf("read a profile: %w", err)
	}
	if profile.GetFormat() > format {
		return nil, fmt.Errorf("a profile has format %d, and this release reads up to %d", profile.GetFormat(), format)
	}
	return profile, nil
}

// Occupant returns a device as it would sit down now.
func Occupant(device string, profile *stored.Profile) *stored.Occupant {
	return &stored.Occupant{Device: device, Name: profile.GetName(), Rating: profile.GetRating(), Program: profile.GetSettings().GetProgram()}
}
