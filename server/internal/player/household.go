package player

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/player/pictures"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var (
	// ErrRemoved says that a player exists, but not on this device. It is also a store.ErrNotFound.
	ErrRemoved = fmt.Errorf("the player is not on this device: %w", store.ErrNotFound)
	// ErrNotHere refuses the choice of a player whom the device does not have.
	ErrNotHere = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.not_here")

	errHouseFull = text.Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.house_full")
)

// UpdateFrom is Update by one of the player's devices, or ErrRemoved. Their other devices are told of a change.
func (b *Book) UpdateFrom(ctx context.Context, device, player string, change func(*stored.Profile)) (*stored.Profile, error) {
	var allowed bool
	var others []string
	profile, err := b.Update(ctx, player, func(p *stored.Profile) {
		if allowed, others = p.IsOn(device, player), nil; !allowed {
			return
		}
		if len(p.GetDevices()) < 2 {
			change(p)
			return
		}
		before := proto.CloneOf(p)
		if change(p); !proto.Equal(before, p) {
			others = without(before.GetDevices(), device)
		}
	})
	if err != nil {
		return nil, err
	} else if !allowed {
		return nil, ErrRemoved
	}
	for _, other := range others {
		b.nudge(ctx, other)
	}
	return profile, nil
}

// Household returns a device's players, the one who is playing first.
func (d *Devices) Household(ctx context.Context, device string) ([]*stored.Occupant, error) {
	members, gone, err := d.household(ctx, device)
	if err != nil || len(members) == 0 {
		return nil, err
	}
	return members, d.unlist(ctx, device, gone)
}

// household also returns the players that the record lists in vain.
func (d *Devices) household(ctx context.Context, device string) (members []*stored.Occupant, gone []string, _ error) {
	record, err := d.Get(ctx, device)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, nil, err
	}
	for _, player := range record.GetPlayers() {
		switch profile, err := d.players.Get(ctx, player); {
		case err == nil && profile.OpensTo(device, player):
			members = append(members, Occupant(player, profile))
		case err == nil || errors.Is(err, store.ErrNotFound):
			gone = append(gone, player)
		default:
			return nil, nil, err
		}
	}
	return members, gone, nil
}

// Housemate returns one of a device's players, or ErrNotHere.
func (d *Devices) Housemate(ctx context.Context, device, player string) (*stored.Occupant, error) {
	profile, err := d.players.Get(ctx, player)
	if errors.Is(err, store.ErrNotFound) || err == nil && !profile.OpensTo(device, player) {
		return nil, ErrNotHere
	}
	return Occupant(player, profile), err
}

// roomFor returns a device's players, or refuses if it can take no more and that one is not among them.
func (d *Devices) roomFor(ctx context.Context, device, player string) ([]*stored.Occupant, error) {
	members, _, err := d.household(ctx, device)
	if len(members) >= stored.MaxPlayers && !slices.ContainsFunc(members, func(m *stored.Occupant) bool { return m.Player() == player }) {
		return nil, errHouseFull
	}
	return members, err
}

// CreatePlayer gives a device a new player, who is then the one playing. An empty name is made up.
func (d *Devices) CreatePlayer(ctx context.Context, device, name string) (player string, _ *stored.Profile, _ error) {
	player = DeviceID(rand.Text()) // of a token that nobody holds
	members, err := d.roomFor(ctx, device, player)
	if err != nil {
		return "", nil, err
	}
	profile := newProfile()
	profile.Name, profile.Devices = cmp.Or(name, profile.GetName()), []string{device}
	if len(members) > 0 {
		var taken []string
		for _, member := range members {
			taken = append(taken, member.GetPicture())
		}
		profile.Picture = pictures.Unlike(player, taken)
	}
	if err := d.players.create(ctx, player, profile); err != nil {
		return "", nil, err
	}
	return player, profile, d.Switch(ctx, device, player)
}

// addIf lets a device act as a player if claim, which may change the profile, agrees; else ErrNotHere.
// They are then the one playing on it. A player with too many devices loses the oldest.
func (d *Devices) addIf(ctx context.Context, device, player string, claim func(*stored.Profile) bool) error {
	if _, err := d.roomFor(ctx, device, player); err != nil {
		return err
	}
	var before []string
	_, err := d.players.Update(ctx, player, func(p *stored.Profile) {
		if before = nil; !p.GetAccount() && claim(p) {
			before = p.DevicesOf(player)
			attach(p, device, player)
		}
	})
	if err != nil {
		return err
	}
	for _, other := range without(before, device) {
		d.players.nudge(ctx, other)
	}
	return d.Switch(ctx, device, player)
}

func attach(p *stored.Profile, device, player string) {
	if !p.IsOn(device, player) {
		devices := slices.Concat(p.DevicesOf(player), []string{device})
		p.Devices, p.NoDevice = devices[max(len(devices)-stored.MaxDevices, 0):], false
	}
}

// Switch makes a player the one playing on a device, if their profile lists it; else ErrNotHere.
func (d *Devices) Switch(ctx context.Context, device, player string) error {
	if _, err := d.Housemate(ctx, device, player); err != nil {
		return err
	}
	_, gone, err := d.household(ctx, device)
	if err != nil {
		return err
	}
	full := false
	_, err = d.Update(ctx, device, func(record *stored.Device) {
		others := without(record.Players, append(gone, player)...)
		if full = len(others) >= stored.MaxPlayers; !full {
			record.Players = slices.Insert(others, 0, player)
		}
	})
	if errors.Is(err, store.ErrNotFound) { // this is its first player
		return d.create(ctx, device, player)
	} else if full {
		return errHouseFull
	}
	return err
}

func (d *Devices) create(ctx context.Context, device, player string) error {
	value, err := proto.Marshal(&stored.Device{Format: deviceFormat, Players: []string{player}, SeenDay: today()})
	if err != nil {
		return err
	}
	return d.store.Swap(ctx, deviceKey(device), nil, value, playerRetention)
}

// Detach takes a device out of a player's profile. The device's record mends itself when it is next read.
func Detach(p *stored.Profile, device, player string) {
	p.Devices = without(p.DevicesOf(player), device)
	p.NoDevice = len(p.Devices) == 0
	if p.GetLinkOffer().GetShownOn() == device {
		p.LinkOffer = nil
	}
}

// DropPlaceholder deletes the player that a device began with, if it has gained
// just one other and the first has never been used.
func (d *Devices) DropPlaceholder(ctx context.Context, device string) error {
	members, _, err := d.household(ctx, device)
	if err != nil || len(members) != 2 {
		return err
	}
	first := members[1].Player()
	profile, err := d.players.Get(ctx, first)
	if err != nil || !untouched(profile) {
		return err
	}
	return d.Forget(ctx, device, first)
}

// untouched compares whole profiles, so that whatever any feature has stored counts as use.
func untouched(profile *stored.Profile) bool {
	fresh := newProfile()
	fresh.Name, fresh.SeenDay = profile.GetName(), profile.GetSeenDay()
	if len(profile.GetDevices()) == 1 {
		fresh.Devices = profile.GetDevices()
	}
	return names.IsGenerated(profile.GetName()) && proto.Equal(profile, fresh)
}
