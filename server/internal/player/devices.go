package player

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const deviceFormat = 1

// Devices keeps what is known of each holder of a token: who plays on it, and its phones.
//
// A device has a record only once something in it has changed. Until then it has
// one player, whose id is the device's own. Release 1 knew no other arrangement,
// so its devices need no rewriting, and its logs and histories name the right player.
type Devices struct {
	store   store.Store
	players *Book
}

// NewDevices returns the devices in a book's store.
func NewDevices(players *Book) *Devices { return &Devices{store: players.store, players: players} }

// DeviceID returns the id of the device that holds a token. The token itself is never stored.
func DeviceID(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:16])
}

func deviceKey(device string) string { return "device/" + device }

// Identity is a device, and the player who is using it.
type Identity struct {
	Device  string
	Phones  []*stored.Phone
	Player  string
	Profile *stored.Profile
}

// Register makes a device with one new player, and returns its token.
func (d *Devices) Register(ctx context.Context) (token string, _ Identity, _ error) {
	token = rand.Text()
	id := DeviceID(token)
	profile, err := d.players.create(ctx, id)
	return token, Identity{Device: id, Player: id, Profile: profile}, err
}

// Visit returns a device that has just connected, or store.ErrNotFound. It renews
// the retention of the device and of its player.
func (d *Devices) Visit(ctx context.Context, device string) (Identity, error) {
	var record *stored.Device
	err := store.Update(ctx, d.store, deviceKey(device), playerRetention, func(old []byte) (_ []byte, err error) {
		if record = nil; old == nil {
			return nil, nil
		}
		if record, err = decodeDevice(old); err != nil {
			return nil, err
		}
		record.SeenDay = today()
		return proto.Marshal(record)
	})
	if err != nil {
		return Identity{}, err
	}
	who := Identity{Device: device, Player: device}
	if players := record.GetPlayers(); len(players) > 0 {
		who.Player = players[0]
	}
	who.Profile, err = d.players.Update(ctx, who.Player, func(p *stored.Profile) { p.SeenDay = today() })
	who.Phones = cmp.Or(record, impliedDevice(device, who.Profile)).GetPhones()
	return who, err
}

// Get returns a device's record, or store.ErrNotFound.
func (d *Devices) Get(ctx context.Context, device string) (*stored.Device, error) {
	value, err := d.store.Get(ctx, deviceKey(device))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	return d.read(ctx, device, value)
}

// Update changes a device's record and returns it, or store.ErrNotFound. change may run more than once.
func (d *Devices) Update(ctx context.Context, device string, change func(*stored.Device)) (*stored.Device, error) {
	var record *stored.Device
	err := store.Update(ctx, d.store, deviceKey(device), playerRetention, func(old []byte) (_ []byte, err error) {
		if record, err = d.read(ctx, device, old); err != nil {
			return nil, err
		}
		change(record)
		return proto.Marshal(record)
	})
	return record, err
}

// Forget deletes a device and its player.
func (d *Devices) Forget(ctx context.Context, device, player string) error {
	if err := d.players.Forget(ctx, player); err != nil {
		return err
	}
	return store.Update(ctx, d.store, deviceKey(device), 0, func([]byte) ([]byte, error) { return nil, nil })
}

// read takes a device's stored value, which is nil if it has none.
func (d *Devices) read(ctx context.Context, device string, value []byte) (*stored.Device, error) {
	if value != nil {
		return decodeDevice(value)
	}
	profile, err := d.players.Get(ctx, device)
	if err != nil {
		return nil, err
	}
	return impliedDevice(device, profile), nil
}

// impliedDevice is the record of a device that has none. Release 1 kept phones in the profile.
func impliedDevice(device string, profile *stored.Profile) *stored.Device {
	return &stored.Device{Format: deviceFormat, Players: []string{device}, Phones: profile.GetPhones(), PairingOffer: profile.GetPairingOffer()}
}

func decodeDevice(value []byte) (*stored.Device, error) {
	record := &stored.Device{}
	if err := proto.Unmarshal(value, record); err != nil {
		return nil, fmt.Errorf("read a device: %w", err)
	}
	if record.GetFormat() > deviceFormat {
		return nil, fmt.Errorf("a device has format %d, and this release reads up to %d", record.GetFormat(), deviceFormat)
	}
	return record, nil
}
