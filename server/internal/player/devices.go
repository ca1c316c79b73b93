package player

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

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
//
// A record only says which players to look at. Each one's profile says whether the
// device may act as them, so a record that is stale, lost or expired gives no access.
type Devices struct {
	store   store.Store
	players *Book
}

// NewDevices returns the devices in a book's store.
func NewDevices(players *Book) *Devices {
	d := &Devices{store: players.store, players: players}
	players.OnForget(func(ctx context.Context, player string, profile *stored.Profile) error {
		return d.Recovery().Discard(ctx, player, profile.GetRecoveryHash())
	})
	return d
}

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
	Others  int  // how many more players the device has
	Removed bool // the player who last used it has been removed from it since
}

// Register makes a device with one new player, and returns its token.
func (d *Devices) Register(ctx context.Context) (token string, _ Identity, _ error) {
	token = rand.Text()
	id, profile := DeviceID(token), newProfile()
	return token, Identity{Device: id, Player: id, Profile: profile}, d.players.create(ctx, id, profile)
}

// Visit returns a device that has just connected, with the first of its players that
// it still has. It renews the retention of both. A device whose last player was removed
// gets a new one; one whose players no longer exist is store.ErrNotFound.
func (d *Devices) Visit(ctx context.Context, device string) (Identity, error) {
	record, err := d.renew(ctx, device)
	if err != nil {
		return Identity{}, err
	}
	who, players := Identity{Device: device}, record.GetPlayers()
	if len(players) == 0 {
		players = []string{device}
	}
	for i, player := range players {
		profile, err := d.players.UpdateFrom(ctx, device, player, func(p *stored.Profile) { p.SeenDay = today() })
		if errors.Is(err, store.ErrNotFound) {
			who.Removed = who.Removed || errors.Is(err, ErrRemoved)
			continue
		} else if err != nil {
			return Identity{}, err
		}
		who.Player, who.Profile, who.Others = player, profile, len(players)-i-1
		who.Phones = cmp.Or(record, impliedDevice(device, profile)).GetPhones()
		return who, d.unlist(ctx, device, players[:i])
	}
	if !who.Removed {
		return Identity{}, store.ErrNotFound
	}
	who.Phones = record.GetPhones()
	who.Player, who.Profile, err = d.CreatePlayer(ctx, device, "")
	return who, err
}

// renew returns a device's record, which is nil if it has none.
func (d *Devices) renew(ctx context.Context, device string) (record *stored.Device, _ error) {
	err := store.Update(ctx, d.store, deviceKey(device), playerRetention, func(old []byte) (_ []byte, err error) {
		if record = nil; old == nil {
			return nil, nil
		}
		if record, err = decodeDevice(old); err != nil {
			return nil, err
		}
		record.SeenDay, record.CarryOffered = today(), false
		return proto.Marshal(record)
	})
	return record, err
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
		record.SeenDay = today()
		change(record)
		return proto.Marshal(record)
	})
	return record, err
}

// Forget deletes a player, and the device too unless it has others.
func (d *Devices) Forget(ctx context.Context, device, player string) error {
	if err := d.players.Forget(ctx, player); err != nil {
		return err
	}
	return d.unlist(ctx, device, []string{player})
}

// unlist takes players out of a device's record. A record with none left is deleted.
func (d *Devices) unlist(ctx context.Context, device string, players []string) error {
	if len(players) == 0 {
		return nil
	}
	return store.Update(ctx, d.store, deviceKey(device), playerRetention, func(old []byte) ([]byte, error) {
		record, err := decodeDevice(old)
		if err != nil {
			return nil, err
		}
		if record.Players = without(record.Players, players...); len(record.Players) == 0 {
			return nil, nil
		}
		return proto.Marshal(record)
	})
}

func without(ids []string, gone ...string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(gone, id) })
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
