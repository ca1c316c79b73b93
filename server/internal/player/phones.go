package player

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// OfferLife is how long the secret on a screen can be used.
	OfferLife = 2 * time.Minute
	phoneLife = 12 * time.Hour
	// maxPhones are paired at once; one more takes the oldest's place.
	maxPhones = 4
)

// ErrNotPaired refuses a secret that is unknown, used, expired or revoked.
var ErrNotPaired = errors.New("that pairing is not valid")

// pairingKey leads from a secret to its device. Only its record says whether it still counts.
func pairingKey(secret string) string { return "pairing/" + PhoneID(secret) }

func (d *Devices) newPairing(ctx context.Context, device string, life time.Duration) (string, *stored.Phone, error) {
	secret := rand.Text()
	phone := &stored.Phone{Id: PhoneID(secret), ExpiresUnixMs: time.Now().Add(life).UnixMilli()}
	return secret, phone, d.store.Swap(ctx, pairingKey(secret), nil, []byte(device), life)
}

func expired(phone *stored.Phone) bool { return phone.GetExpiresUnixMs() <= time.Now().UnixMilli() }

// PhoneID returns the id of the phone, or of the offer, with a secret.
func PhoneID(secret string) string { return DeviceID(secret) }

// PhoneOf returns the phone with that id if its pairing still lasts, or nil.
func PhoneOf(phones []*stored.Phone, id string) *stored.Phone {
	for _, phone := range phones {
		if phone.GetId() == id && !expired(phone) {
			return phone
		}
	}
	return nil
}

// OfferPairing returns a secret with which one phone can pair, in place of any earlier one.
func (d *Devices) OfferPairing(ctx context.Context, device string) (string, error) {
	secret, offer, err := d.newPairing(ctx, device, OfferLife)
	if err == nil {
		_, err = d.Update(ctx, device, func(record *stored.Device) { record.PairingOffer = offer })
	}
	return secret, err
}

// WithdrawPairing makes a secret useless if it is still on offer. A later offer stays.
func (d *Devices) WithdrawPairing(ctx context.Context, device, secret string) error {
	_, err := d.Update(ctx, device, func(record *stored.Device) {
		if record.GetPairingOffer().GetId() == PhoneID(secret) {
			record.PairingOffer = nil
		}
	})
	return err
}

// PairedWith returns the device that an offer's or a phone's secret belongs to, or ErrNotPaired.
func (d *Devices) PairedWith(ctx context.Context, secret string) (string, error) {
	device, err := d.store.Get(ctx, pairingKey(secret))
	var record *stored.Device
	if err == nil {
		record, err = d.Get(ctx, string(device))
	}
	if errors.Is(err, store.ErrNotFound) || err == nil && record.GetPairingOffer().GetId() != PhoneID(secret) && PhoneOf(record.GetPhones(), PhoneID(secret)) == nil {
		return "", ErrNotPaired
	}
	return string(device), err
}

// Pair uses up an offer, and returns the phone's own secret or ErrNotPaired.
func (d *Devices) Pair(ctx context.Context, device, offered string) (string, error) {
	secret, phone, err := d.newPairing(ctx, device, phoneLife)
	if err != nil {
		return "", err
	}
	record, err := d.Update(ctx, device, func(record *stored.Device) {
		if offer := record.GetPairingOffer(); offer.GetId() == PhoneID(offered) && !expired(offer) {
			phones := append(slices.DeleteFunc(record.Phones, expired), phone)
			record.PairingOffer, record.Phones = nil, phones[max(len(phones)-maxPhones, 0):]
		}
	})
	if err == nil && PhoneOf(record.GetPhones(), phone.GetId()) == nil {
		return "", ErrNotPaired
	}
	return secret, err
}
