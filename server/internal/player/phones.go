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

// pairingKey leads from a secret to its device. Only the profile says whether it still counts.
func pairingKey(secret string) string { return "pairing/" + ID(secret) }

func (b *Book) newPairing(ctx context.Context, device string, life time.Duration) (string, *stored.Phone, error) {
	secret := rand.Text()
	phone := &stored.Phone{Id: ID(secret), ExpiresUnixMs: time.Now().Add(life).UnixMilli()}
	return secret, phone, b.store.Swap(ctx, pairingKey(secret), nil, []byte(device), life)
}

func expired(phone *stored.Phone) bool { return phone.GetExpiresUnixMs() <= time.Now().UnixMilli() }

// PhoneOf returns the profile's paired phone with that id, or nil.
func PhoneOf(p *stored.Profile, id string) *stored.Phone {
	for _, phone := range p.GetPhones() {
		if phone.GetId() == id && !expired(phone) {
			return phone
		}
	}
	return nil
}

// OfferPairing returns a secret with which one phone can pair, in place of any earlier one.
func (b *Book) OfferPairing(ctx context.Context, device string) (string, error) {
	secret, offer, err := b.newPairing(ctx, device, OfferLife)
	if err == nil {
		_, err = b.Update(ctx, device, func(p *stored.Profile) { p.PairingOffer = offer })
	}
	return secret, err
}

// WithdrawPairing makes the secret on offer useless.
func (b *Book) WithdrawPairing(ctx context.Context, device string) error {
	_, err := b.Update(ctx, device, func(p *stored.Profile) { p.PairingOffer = nil })
	return err
}

// PairedWith returns the device that an offer's or a phone's secret belongs to, or ErrNotPaired.
func (b *Book) PairedWith(ctx context.Context, secret string) (string, error) {
	device, err := b.store.Get(ctx, pairingKey(secret))
	var p *stored.Profile
	if err == nil {
		p, err = b.Get(ctx, string(device))
	}
	if errors.Is(err, store.ErrNotFound) || err == nil && p.GetPairingOffer().GetId() != ID(secret) && PhoneOf(p, ID(secret)) == nil {
		return "", ErrNotPaired
	}
	return string(device), err
}

// Pair uses up an offer, and returns the phone's own secret or ErrNotPaired.
func (b *Book) Pair(ctx context.Context, device, offered string) (string, error) {
	secret, phone, err := b.newPairing(ctx, device, phoneLife)
	if err != nil {
		return "", err
	}
	p, err := b.Update(ctx, device, func(p *stored.Profile) {
		if offer := p.GetPairingOffer(); offer.GetId() == ID(offered) && !expired(offer) {
			phones := append(slices.DeleteFunc(p.Phones, expired), phone)
			p.PairingOffer, p.Phones = nil, phones[max(len(phones)-maxPhones, 0):]
		}
	})
	if err == nil && PhoneOf(p, phone.GetId()) == nil {
		return "", ErrNotPaired
	}
	return secret, err
}
